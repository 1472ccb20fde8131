"""The Canvas package, scored by a small evaluator of QTI 1.2 conditions."""

import re
from decimal import Decimal
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest

from tests.exporters.shared.lms.own_course import AWKWARD, CODE, NUMBERS
from tests.exporters.shared.lms.student import typed, words
from tests.samples import STATIC
from tests.support import run, write_course


def package(out, language="en"):
    with ZipFile(out / "qti" / language / f"canvas-{language}.zip") as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def parse(xml):
    return ElementTree.fromstring(re.sub(rb' xmlns="[^"]*"', b"", xml, count=1))


def groups(out, language="en"):
    """By the ids in their titles, such as "kv-cache: ratio"."""
    files = package(out, language)
    listed = parse(files["imsmanifest.xml"]).findall(".//resource[@type='imsqti_xmlv1p2']/file")
    quizzes = (parse(files[file.get("href")]) for file in listed)
    sections = (section for quiz in quizzes for section in quiz.findall("*/section/section"))
    return {re.search(r"\[([^\[]*)\]$", section.get("title"))[1]: section for section in sections}


def item_of(out, name):
    (item,) = groups(out)[name].iter("item")
    return item


def field(item, label):
    return item.findtext(f".//qtimetadatafield[fieldlabel='{label}']/fieldentry")


def statement(item):
    return item.findtext("presentation/material/mattext")


def labels(item):
    return {words(e.findtext(".//mattext")): e.get("ident") for e in item.iter("response_label")}


def holds(test, entries):
    match test.tag:
        case "or" | "and":
            return {"or": any, "and": all}[test.tag](holds(child, entries) for child in test)
        case "not":
            return not holds(test[0], entries)
        case "vargte":
            return Decimal(entries[0]) >= Decimal(test.text)
        case "varlte":
            return Decimal(entries[0]) <= Decimal(test.text)
        case "varequal":
            return test.text in entries
    assert test.tag == "other"
    return True


def respond(item, *entries):
    """The score, and the feedback's words."""
    score, shown = 0, ""
    for condition in item.iter("respcondition"):
        if holds(condition.find("conditionvar")[0], entries):
            score = int(condition.findtext("setvar", score))
            for link in condition.iter("displayfeedback"):
                shown += item.findtext(f"itemfeedback[@ident='{link.get('linkrefid')}']//mattext")
            if condition.get("continue") == "No":
                break
    return score, words(shown)


@pytest.mark.parametrize("language", ["vi", "en"])
def test_each_answer_is_a_group_whose_right_value_earns_the_mark(exercises, language):
    out, items = exercises
    found = groups(out, language)
    for variant_id, item in items(language).items():
        for answer in item.answers:
            group = found[f"{item.question_id}: {answer.id}"]
            assert group.findtext("selection_ordering/selection/selection_number") == "1"
            (asked,) = (i for i in group.iter("item") if f"[{variant_id}" in i.get("title"))
            if answer.type == "number":
                beside = statement(asked).rpartition("______")[2]
                assert respond(asked, typed(answer.key.value, beside))[0] == 100
                assert not any(
                    respond(asked, typed(m.band.value, beside))[0] for m in answer.mistakes
                )
            elif answer.type == "choice":
                idents = [label.get("ident") for label in asked.iter("response_label")]
                ticks = [i for i, o in zip(idents, answer.options, strict=True) if o.correct]
                assert respond(asked, *ticks)[0] == 100
                assert respond(asked, min({*idents} - {*ticks}))[0] == 0


@pytest.mark.parametrize("name", NUMBERS)
def test_a_static_number(own, name):
    item, (*_, right, wrong) = item_of(own[0], name), NUMBERS[name]
    assert respond(item, right)[0] == 100
    score, feedback = respond(item, wrong)
    assert score == 0
    assert "A usual slip." in feedback


def test_numbers_keep_to_canvas_limits(own, exercises):
    items = [
        i for out in (own[0], exercises[0]) for g in groups(out).values() for i in g.iter("item")
    ]
    numeric = [item for item in items if field(item, "question_type") == "numerical_question"]
    assert numeric
    for item in numeric:
        assert [blank.get("fibtype") for blank in item.iter("render_fib")] == ["Decimal"]
        # Canvas makes a right answer of every range, whatever its condition sets.
        ranges = [c for c in item.iter("respcondition") if c.find(".//other") is None]
        assert all(condition.findtext("setvar") == "100" for condition in ranges)
        for condition in ranges:
            texts = [condition.findtext(f".//{t}") for t in ("vargte", "varequal", "varlte")]
            assert all(re.fullmatch(r"-?[\d.]{1,16}", text) for text in texts)
            low, key, high = map(Decimal, texts)
            assert key - low == high - key
            assert low <= round(key, 4) <= high
            assert key == 0 or not low <= 0 <= high
    assert field(item_of(own[0], "long-count"), "question_type") == "short_answer_question"


def test_multiple_answers(own):
    item = item_of(own[0], "multiple")
    assert field(item, "question_type") == "multiple_answers_question"
    assert respond(item, *(labels(item)[text] for text in "246"))[0] == 100
    score, feedback = respond(item, *labels(item).values())
    assert (score, "Odd." in feedback) == (0, True)


def test_each_part_repeats_the_givens_and_text_stays_text(own):
    pick, essay = (item_of(own[0], f"awkward-parts: {name}") for name in ("pick", "why"))
    for item in (pick, essay):
        assert all(text in words(statement(item)) for text in (*AWKWARD, CODE, r"\(a\lt b\)"))
    assert labels(pick).keys() == set(AWKWARD)
    assert field(essay, "question_type") == "essay_question"
    assert "Already known" in statement(essay)
    assert "(2) Names the convention." in respond(essay, "An essay.")[1]
    assert field(item_of(own[0], "awkward-parts: root"), "points_possible") == "3.0"


def test_the_manifest_lists_every_file_and_every_image_is_shipped(own, exercises):
    for out in (own[0], exercises[0]):
        files = package(out)
        manifest = files.pop("imsmanifest.xml")
        assert b"imsqti_v2" not in manifest
        assert {file.get("href") for file in parse(manifest).iter("file")} == files.keys()
        xml = b"".join(data for name, data in files.items() if name.endswith(".xml")).decode()
        shown = set(re.findall(r'img src="\$IMS-CC-FILEBASE\$/([^"]+)"', xml))
        assert shown == {name for name in files if not name.endswith(".xml")}
        assert all(files[name].startswith(b"\x89PNG") for name in shown)


def test_identifiers_are_unique_and_spell_nothing(exercises):
    found = [*groups(exercises[0], "vi").values(), *groups(exercises[0], "en").values()]
    idents = [e.get("ident") for group in found for e in group.iter() if e.get("ident")]
    idents = [ident for ident in idents if ident not in {"general_fb", "response1", "answer1"}]
    assert len(set(idents)) == len(idents)
    assert all(re.fullmatch(r"i[0-9a-f]+(_fb)?", ident) for ident in idents)


def test_a_quiz_keeps_pinned_options_in_place_and_earlier_answers_locked(own):
    (settings,) = (parse(data) for name, data in package(own[0]).items() if "meta" in name)
    assert settings.findtext("shuffle_answers") == "false"
    assert settings.findtext("cant_go_back") == "true"
    assert [*labels(item_of(own[0], "pinned"))][-1] == "None of these"


def test_a_text_too_long_for_canvas_is_reported(tmp_path):
    long = "Many words.\n" * 1500
    files = {"solved.md": STATIC + long, "asked.md": STATIC.replace("What is", long)}
    flags = ("--format", "qti", "--jobs", 1, "--out", tmp_path / "out")
    summary = run("build", "--course", write_course(tmp_path, files), *flags).output
    assert "a longer question is left out. (asked)" in summary
    assert "a longer solution gives only its key. (solved)" in summary
    assert groups(tmp_path / "out").keys() == {"solved"}
    assert respond(item_of(tmp_path / "out", "solved"), "")[1] == "Answer: Hanoi"


def test_the_other_kinds_become_questions_of_their_own(kinds):
    out, summary = kinds
    right = {
        "cluster: main_a": "True", "cluster: main_b": "False", "matching: main_2": "odd",
        "ordering: main_3": "dress", "lettered: a": "C. A and B", "blanks: verb": "boils",
    }  # fmt: skip
    for name, key in right.items():
        item = item_of(out, name)
        assert [text for text, label in labels(item).items() if respond(item, label)[0]] == [key]
    typed_in = {"matrix: main_2_1": "-1000", "derivative": "13", "words": "Hoà Bình"}
    for name, entry in typed_in.items():
        assert (respond(item_of(out, name), entry)[0], respond(item_of(out, name), "7")[0]) == (
            100,
            0,
        )
    assert field(item_of(out, "cluster: main_a"), "points_possible") == "0.25"
    assert "as a question of its own" in summary
    assert "no part marks" in summary


def test_a_displayed_formula_starts_mathjax_and_a_file_travels(kinds):
    item = item_of(kinds[0], "lettered: b")
    assert "$$1 + 4$$" in item.findtext("itemfeedback[@ident='general_fb']//mattext")
    [path] = re.findall(r'href="\$IMS-CC-FILEBASE\$/([^"]+)"', statement(item))
    assert package(kinds[0])[path] == b"x\n5\n"
