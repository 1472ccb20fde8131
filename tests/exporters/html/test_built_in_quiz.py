"""Every question of the built-in course, answered in the browser from the core's own items."""

import re
from html import unescape

import pytest

from baitap.answers.choice import ChoiceAnswer
from baitap.answers.formula_answer import FormulaAnswer
from baitap.answers.number import NumberAnswer
from baitap.course import Purpose
from baitap.exporters.html.site_html import SiteRenderer
from baitap.items.render import render
from baitap.variants.drawing import canonical_variant, draw_variants
from tests.support import built_in, run

# For each field, makes each try and reports the verdict with the explanation shown.
TRY_ALL = """(fields) => [...document.querySelectorAll(".field:not(.rubric)")].map((field, n) => {
  const words = (node) => node?.textContent.replace(/\\s/g, "") ?? "";
  return fields[n].map((entry) => {
    for (const input of field.querySelectorAll("input")) {
      if (input.type === "text") input.value = entry;
      else input.checked = entry.includes(words(input.parentNode.querySelector(".prose")));
      input.dispatchEvent(new Event(input.type === "text" ? "input" : "change", { bubbles: true }));
    }
    field.closest("form").requestSubmit();
    const why = field.querySelector(
      ".notice .prose, .option:not([data-status=right]) .feedback .prose");
    return [field.dataset.status, words(why)];
  });
})"""


@pytest.fixture(scope="module")
def course_site(tmp_path_factory):
    out = tmp_path_factory.mktemp("built-in")
    run("build", "--course", built_in().info.root, "--format=html", "--variants=1", "--out", out)
    return out / "html"


def words(text):
    return "".join(unescape(re.sub("<[^>]*>", "", SiteRenderer().html(text))).split())


def tries(answer, language):
    """Each entry with the verdict that it deserves. The key comes last, so that it stays."""
    notation = language.notation
    match answer:
        case ChoiceAnswer():
            key = [words(option.text) for option in answer.options if option.correct]
            wrong = {
                option: [words(option.text)] for option in answer.options if not option.correct
            }
        case NumberAnswer():
            key = notation.number(answer.key.value, answer.precision).text
            wrong = {
                m: notation.number(m.band.value, answer.precision).text for m in answer.mistakes
            }
        case FormulaAnswer():
            key = answer.printed(answer.key, notation).text
            wrong = {m: answer.printed(m.tree, notation).text for m in answer.mistakes}
        case _:
            return []
    explained = [
        (entry, ["partial" if mistake.credit else "wrong", words(mistake.feedback)])
        for mistake, entry in wrong.items()
    ]
    return [*explained, (key, ["right", ""])]


def instances(question):
    drawn = next(draw_variants(question, built_in().info.seed, Purpose.PRACTICE))
    return [canonical_variant(question), drawn] if question.canonical else [drawn]


@pytest.mark.parametrize(("code", "which"), [("vi", slice(1)), ("en", slice(-1, None))])
def test_keys_are_accepted_and_mistakes_explained(new_student, course_site, code, which):
    """In Vietnamese the instance that a question opens on, and in English a drawn one."""
    student = new_student(course_site.as_uri()).open("", code)
    language = built_in().info.languages[code]
    for question in built_in().questions.values():
        if Purpose.PRACTICE not in question.metadata.use:
            continue
        for index, variant in list(enumerate(instances(question)))[which]:
            answers = render(question, variant, language).answers
            fields = [tries(answer, language) for answer in answers if answer.type != "open"]
            student.open(f"q/{question.id}/{index}", code)
            found = student.page.evaluate(TRY_ALL, [[entry for entry, _ in f] for f in fields])
            assert found == [[verdict for _, verdict in field] for field in fields], variant.id
            student.open_panels()
            assert student.sticking_out() == [], variant.id


def test_any_first_view_stays_under_500_kb(course_site):
    """Uncompressed, with every font, and with the largest picture and a full file of variants."""
    folder = course_site / "vi"
    shared = [folder / "index.html", *folder.glob("quiz.*"), *folder.glob("fonts/*.woff")]
    picture = max(path.stat().st_size for path in folder.glob("pictures/*"))
    variants = max(100_000, *(path.stat().st_size for path in folder.glob("data/*")))
    assert sum(path.stat().st_size for path in shared) + picture + variants < 500_000
