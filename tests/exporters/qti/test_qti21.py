"""The QTI 2.1 package, validated against the schema and scored by pyslet."""

import os
import re
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import pytest
from lxml import etree
from pyslet.qtiv2.variables import ItemSessionState
from pyslet.qtiv2.xml import QTIDocument

from tests.exporters.shared.lms.kinds_course import KINDS, letters_of
from tests.exporters.shared.lms.own_course import AWKWARD, CODE, NUMBERS
from tests.exporters.shared.lms.student import typed

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning")  # pyslet calls its old names


def package(out, language="en"):
    with ZipFile(out / "qti" / language / f"qti21-{language}.zip") as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def items_of(out, language="en", essays=False):
    """By variant id."""
    roots = (
        etree.fromstring(xml) for xml in package(out, language).values() if b"<itemBody" in xml
    )
    return {
        re.search(r"\[([^\[:]*)[^\[]*\]$", root.get("title"))[1]: root
        for root in roots
        if (root.find(".//{*}extendedTextInteraction") is not None) == essays
    }


def text(element):
    return "".join(element.itertext())


def choices(root):
    return {text(choice): choice.get("identifier") for choice in root.iter("{*}simpleChoice")}


def scorer(root):
    """A function from responses to the share of the marks and the feedback's words."""
    document = QTIDocument()
    document.read(src=BytesIO(etree.tostring(root)))
    names = [declared.get("identifier") for declared in root.iter("{*}responseDeclaration")]

    def respond(*responses):
        state = ItemSessionState(document.root)
        state.begin_session()
        for name, response in zip(names, responses, strict=True):
            is_number = (
                isinstance(response, str) and state[name].baseType == state["SCORE"].baseType
            )
            state[name].set_value(float(response) if is_number else response)
        state.end_attempt()
        modals = root.iter("{*}modalFeedback")
        shown = (
            m for m in modals if state[m.get("outcomeIdentifier")].value == m.get("identifier")
        )
        return round(state["SCORE"].value / state["MAXSCORE"].value, 9), [*map(text, shown)]

    return respond


def right_and_wrong(answer, interaction):
    if answer.type == "number":
        beside = (interaction.tail or "") + "".join(map(text, interaction.itersiblings()))
        wrong = [typed(mistake.band.value, beside) for mistake in answer.mistakes]
        return typed(answer.key.value, beside), wrong
    marked = {True: [], False: []}
    for choice, option in zip(interaction, answer.options, strict=True):
        marked[option.correct].append(choice.get("identifier"))
    if answer.multiple:
        return marked[True], [marked[False], marked[True] + marked[False]]
    return marked[True][0], marked[False]


def test_every_file_is_valid(own, exercises, kinds):
    if not (folder := os.environ.get("BAITAP_QTI_SCHEMA")):
        pytest.skip("BAITAP_QTI_SCHEMA does not name the folder of the QTI 2.1 schema")
    schema = etree.XMLSchema(file=str(next(Path(folder).rglob("imsqti_v2p1.xsd"))))
    built = [(own[0], "fr"), (exercises[0], "vi"), (exercises[0], "en"), (kinds[0], "en")]
    for files in (package(*where) for where in built):
        for name, xml in files.items():
            if name.endswith(".xml") and name != "imsmanifest.xml":
                schema.assertValid(etree.fromstring(xml))


@pytest.mark.parametrize("language", ["vi", "en"])
def test_right_values_earn_full_marks_and_mistakes_none(exercises, language):
    out, items = exercises
    exported = items_of(out, language)
    assert exported.keys() == items(language).keys()
    for variant_id, item in items(language).items():
        root, answers = exported[variant_id], [a for a in item.answers if a.type != "open"]
        inputs = root.iter("{*}textEntryInteraction", "{*}choiceInteraction")
        pairs = [right_and_wrong(*pair) for pair in zip(answers, inputs, strict=True)]
        respond = scorer(root)
        assert respond(*(right for right, _ in pairs))[0] == 1, variant_id
        for index in range(max(len(wrong) for _, wrong in pairs) + 1):
            responses = (wrong[index] if index < len(wrong) else None for _, wrong in pairs)
            assert respond(*responses)[0] == 0, variant_id


@pytest.mark.parametrize("name", NUMBERS)
def test_a_static_number(own, name):
    respond, (*_, right, wrong) = scorer(items_of(own[0])[name]), NUMBERS[name]
    assert respond(right)[0] == 1
    score, feedback = respond(wrong)
    assert (score, feedback[0]) == (0, "A usual slip.")
    assert respond("7")[0] == 0


def test_parts_have_their_weights(own):
    respond = scorer(items_of(own[0])["awkward-parts"])
    assert respond(None, "3", None, None)[0] == 3 / 6


def test_multiple_answers_earn_partial_credit_and_ticking_all_earns_none(own):
    root = items_of(own[0])["multiple"]
    scores = {
        ticks: scorer(root)([choices(root)[tick] for tick in ticks])[0]
        for ticks in ("246", "24", "7", "2467")
    }
    assert scores == pytest.approx({"246": 1, "24": 2 / 3, "7": 0, "2467": 0})


def test_text_stays_text(own):
    root = items_of(own[0])["awkward-choice"]
    assert all(words in text(root.find("{*}itemBody")) for words in (*AWKWARD, CODE))
    assert choices(root).keys() == set(AWKWARD)
    score, feedback = scorer(root)(choices(root)[AWKWARD[1]])
    assert (score, feedback[0]) == (0, f"Why: {AWKWARD[1]}")
    assert r"a\lt b" in [span.text for span in root.iterfind(".//{*}span[@class='math']")]


def test_a_pinned_option_is_fixed(own):
    shown = items_of(own[0])["pinned"].iter("{*}simpleChoice")
    assert [choice.get("fixed") for choice in shown] == ["false", "false", "true"]


def test_only_the_scorer_sees_a_rubric(own):
    rubric = items_of(own[0], essays=True)["essay"].find(".//{*}rubricBlock")
    assert rubric.get("view") == "scorer"
    assert "(2) A clear thesis." in text(rubric)


def test_the_test_draws_one_variant_of_each_question(exercises):
    files = package(exercises[0])
    drawn = []
    for section in etree.fromstring(files["test.xml"]).iterfind("*/*/{*}assessmentSection"):
        assert section.find("{*}selection").get("select") == "1"
        paths = [reference.get("href") for reference in section.iter("{*}assessmentItemRef")]
        titles = (etree.fromstring(files[path]).get("title") for path in paths)
        assert len({re.sub(r"\.L\d+\.\w+", "", title) for title in titles}) == 1
        drawn += paths
    assert sorted(drawn) == sorted(name for name, xml in files.items() if b"<itemBody" in xml)


def test_essays_come_in_a_later_part_than_the_results_that_they_state(own):
    files = package(own[0])
    kinds = [
        {b"extendedText" in files[item.get("href")] for item in part.iter("{*}assessmentItemRef")}
        for part in etree.fromstring(files["test.xml"]).iter("{*}testPart")
    ]
    assert kinds == [{False}, {True}]


def test_the_manifest_lists_each_item_with_its_images(own):
    files = package(own[0])
    manifest = etree.fromstring(files.pop("imsmanifest.xml"))
    assert {file.get("href") for file in manifest.iter("{*}file")} == files.keys()
    for resource in manifest.iter("{*}resource"):
        path, *images = (file.get("href") for file in resource.iter("{*}file"))
        assert {*images} == {img.get("src") for img in etree.fromstring(files[path]).iter("{*}img")}


@pytest.mark.parametrize("name", KINDS)
def test_each_kind_earns_its_share(kinds, name):
    root = items_of(kinds[0])[name]
    inputs = list(root.iter("{*}choiceInteraction", "{*}textEntryInteraction"))
    order = [declared.get("identifier") for declared in root.iter("{*}responseDeclaration")]
    inputs.sort(key=lambda interaction: order.index(interaction.get("responseIdentifier")))
    for entries, share in KINDS[name][1]:
        if "cluster" in name:
            entries = ["True" if mark == "T" else "False" for mark in entries]
        elif name in {"matching", "ordering"}:
            entries = letters_of(entries, text(root))
        responses = (
            choices(interaction).get(entry.strip("\\()"), entry)
            for interaction, entry in zip(inputs, entries, strict=True)
        )
        assert scorer(root)(*responses)[0] == pytest.approx(share), entries
