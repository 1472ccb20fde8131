from baitap.course import Purpose, load_course
from baitap.items.render import render
from baitap.variants.drawing import draw_variants, is_shared
from tests.support import run, write_course


def pooled(tmp_path, right, wrong):
    options = [f"- [x] right {n}" for n in range(right)] + [
        f"- [ ] wrong {n}" for n in range(wrong)
    ]
    text = "---\noptions: 4\n---\n# Q\n\nWhat does `cout << x >> y` do?\n\n" + "\n".join(options)
    return load_course(write_course(tmp_path, {"q.md": text}))


def drawn(course, purpose):
    question, language = course.question("q"), course.info.languages["en"]
    items = (render(question, v, language) for v in draw_variants(question, "s", purpose))
    return [{o.text.source: o.correct for o in item.sole_choice.options} for item in items]


def test_every_set_of_options_comes_once_with_one_right(tmp_path):
    course = pooled(tmp_path, 3, 5)
    sets = drawn(course, Purpose.PRACTICE)
    assert len({frozenset(options) for options in sets}) == len(sets) == 3 * 10
    for options in sets:
        assert sorted(text.split()[0] for text in options) == ["right", "wrong", "wrong", "wrong"]
        assert all(text.startswith("right") == correct for text, correct in options.items())
    assert is_shared(course.question("q"))


def test_an_exam_shows_no_statement_of_practice_or_the_lms(tmp_path):
    course = pooled(tmp_path, 4, 8)
    practice, lms, exam = ({text for s in drawn(course, p) for text in s} for p in Purpose)
    assert len(exam) == 6
    assert not exam & (practice | lms)
    assert not is_shared(course.question("q"))
    assert "All checks passed" in run("check", "--course", tmp_path).output


def test_too_few_wrong_options_are_refused(tmp_path):
    pooled(tmp_path, 3, 2)
    assert "q.md:6: 4 options need" in run("check", "--course", tmp_path, status=1).output
