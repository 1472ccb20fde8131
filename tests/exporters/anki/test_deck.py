"""The deck in Anki's own importer and renderer, and its cards in Chromium."""

import re
from pathlib import Path

import pytest
from anki.collection import Collection, ImportAnkiPackageRequest

from tests.exporters.html.kinds_course import write_kinds_course
from tests.exporters.html.quiz_course import write_quiz_course
from tests.samples import STATIC, sum_question
from tests.support import run, write_course

AWKWARD = r"<script>x</script> ]]> a<b {{Front}} {{c1::x}} [sound:x.mp3] [latex]y[/latex] \\(z\\)"
OPTIONS = 'Number(a + b, options=3, mistakes={"product": a * b, "difference": a - b})'
SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>'


@pytest.fixture
def collection(tmp_path):
    (tmp_path / "anki").mkdir()
    opened = Collection(str(tmp_path / "anki/collection.anki2"))
    yield opened
    opened.close()


def build_and_import(collection, out, *flags):
    summary = run("build", "--format=anki", "--out", out, "--jobs=1", *flags).output
    for deck in sorted(out.glob("anki/*/*.apkg")):
        collection.import_anki_package(ImportAnkiPackageRequest(package_path=str(deck)))
    return summary


def assert_clean(collection):
    media = collection.media.check()
    assert (list(media.missing), list(media.unused)) == ([], [])
    assert collection.fix_integrity() == ("Database rebuilt and optimized.", True)
    assert not collection.get_empty_cards().notes


def card_of(collection, tmp_path, files):
    build_and_import(collection, tmp_path / "out", "--course", write_course(tmp_path / "c", files))
    [card] = collection.find_cards("")
    return collection.get_card(card)


def test_a_rebuilt_deck_updates_its_cards_and_keeps_their_history(
    collection, tmp_path, monkeypatch
):
    both = STATIC + STATIC.replace("# en", "# vi")
    files = {"capital.md": both, **sum_question(languages=["vi", "en"])}
    root = write_course(tmp_path / "c", files, ["vi", "en"])
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "1700000000")
    build_and_import(collection, tmp_path / "out", "--course", root)
    collection.decks.select(collection.decks.id_for_name("Test (en)"))
    reviewed = collection.sched.getCard()
    assert "capital" in reviewed.question()
    collection.sched.answerCard(reviewed, 4)

    (root / "bank/01-basics/capital.md").unlink()
    moved = {"bank/02-more/capital.md": both.replace("Vietnam?", "Viet Nam? ![map](map.svg)")}
    write_course(root, {**moved, "bank/02-more/map.svg": SVG}, ["vi", "en"])
    monkeypatch.delenv("SOURCE_DATE_EPOCH")
    build_and_import(collection, tmp_path / "out", "--course", root, "--seed=other", "--variants=5")

    assert collection.card_count() == collection.note_count() == 4
    updated = collection.get_card(reviewed.id)
    assert "Viet Nam?" in updated.question()
    assert (updated.reps, len(collection.card_stats_data(reviewed.id).revlog)) == (1, 1)
    assert_clean(collection)


def test_a_deck_of_the_first_release_is_updated_in_place(collection, tmp_path, monkeypatch):
    old = Path(__file__).with_name("deck-0.1.apkg")
    collection.import_anki_package(ImportAnkiPackageRequest(package_path=str(old)))
    cards = collection.find_cards("")
    assert len(cards) == 10
    for card in map(collection.get_card, cards):
        card.start_timer()
        collection.sched.answerCard(card, 4)
    built = max(collection.get_card(card).note().mod for card in cards)

    monkeypatch.setenv("SOURCE_DATE_EPOCH", str(built + 1))
    course = write_quiz_course(tmp_path)
    build_and_import(collection, tmp_path / "out", "--course", course, "--lang=en", "--variants=2")

    assert collection.find_cards("") == cards
    updated = map(collection.get_card, cards)
    assert {(card.reps, card.note().mod) for card in updated} == {(1, built + 1)}
    names = [notetype.name for notetype in collection.models.all_names_and_ids()]
    assert [name for name in names if "baitap" in name] == ["baitap"]


def test_what_identifies_a_note_is_frozen(collection, tmp_path):
    """A change here would part every learner's cards from their history."""
    note = card_of(collection, tmp_path, {"capital.md": STATIC}).note()
    notetype = note.note_type()
    assert note.guid == "70faddbc6c554f791bfa"  # SHA-256 of "test\0capital\0main\0en"
    assert (notetype["id"], notetype["sortf"]) == (1798761600001, 0)
    assert [(field["name"], field["id"] - notetype["id"]) for field in notetype["flds"]] == [
        ("Key", 1), ("Title", 2), ("Front", 3), ("Back", 4), ("Spare 1", 5), ("Spare 2", 6),
    ]  # fmt: skip
    assert [(t["name"], t["id"]) for t in notetype["tmpls"]] == [("Question", 1798761600101)]


def test_the_built_in_course(collection, tmp_path):
    build_and_import(collection, tmp_path / "out", "--variants=2", "--lang=vi")
    assert_clean(collection)
    decks = [d.name for d in collection.decks.all_names_and_ids() if "::" in d.name]
    assert [name.partition("::")[2][:2] for name in decks] == [f"{n:02}" for n in range(1, 13)]
    cards = [collection.get_card(card) for card in collection.find_cards("", order="c.due")]
    chapters = [collection.decks.name(card.did) for card in cards]
    assert chapters == sorted(chapters)
    assert len(collection.find_cards("tag:deep-learning::trắc-nghiệm")) == 59
    assert len(collection.find_cards("Key:*/kv-cache/*")) >= 3


def test_text_stays_text(collection, tmp_path, browser):
    card = card_of(collection, tmp_path, {"q.md": STATIC.replace("What is", f"{AWKWARD} $a<b$")})
    assert not card.question_av_tags()
    with browser.new_page() as page:
        page.set_content(card.question())
        assert AWKWARD + r" \(a\lt b\)" in page.inner_text("#baitap")


def load(page, html):
    """From a mocked origin: on file://, Chromium now and then loses an inline script's storage."""
    reply = {"body": html, "content_type": "text/html; charset=utf-8"}
    page.route("**/*", lambda route: route.fulfill(**reply))
    page.goto("http://127.0.0.1/card")


def review(page, card):
    """Load each side as a page of its own, as AnkiDroid does."""
    sides = []
    for html in (card.question(), card.answer()):
        load(page, html)
        sides.append((page.inner_text(".front"), page.locator("li").all_inner_texts()))
    assert sides[0] == sides[1]
    a, b = map(int, re.search(r"What is (\d+) plus (\d+)", sides[0][0]).groups())
    assert page.inner_text(".key").split() == ["Sum:", str(a + b), "kg"]
    return a + b, sides[0][1]


def test_each_review_has_fresh_numbers_and_a_matching_back(collection, tmp_path, browser):
    card = card_of(
        collection, tmp_path, sum_question("rng.integer(3, 30), rng.integer(3, 30)", OPTIONS)
    )
    shown = []
    with browser.new_page() as page:
        for _ in range(12):
            total, _ = review(page, card)
            assert page.inner_text("li.right").split() == [str(total), "kg"]
            shown.append(page.inner_text(".back > div > .note"))
    assert all(now != before for now, before in zip(shown[1:], shown, strict=False))


def test_options_are_shuffled_at_each_review(collection, tmp_path, browser):
    card = card_of(
        collection, tmp_path, {"q.md": STATIC.replace("Da Nang", "Vinh\n- [ ] None of these")}
    )
    orders = set()
    with browser.new_page() as page:
        for _ in range(15):
            load(page, card.question())
            orders.add(tuple(page.locator("li").all_inner_texts()))
    assert len(orders) > 2
    assert {order[-1] for order in orders} == {"None of these"}


@pytest.mark.parametrize("scripts", [True, False])
def test_a_card_works_without_storage_or_scripts(collection, tmp_path, browser, scripts):
    card = card_of(
        collection, tmp_path, sum_question("rng.integer(3, 30), rng.integer(3, 30)", OPTIONS)
    )
    with browser.new_context(java_script_enabled=scripts) as context:
        context.add_init_script("Storage.prototype.setItem = () => { throw new Error('blocked') }")
        page = context.new_page()
        assert review(page, card) == review(page, card)


def test_every_further_kind_has_a_card(collection, tmp_path, browser):
    course = write_kinds_course(tmp_path / "c", ["en"])
    summary = build_and_import(collection, tmp_path / "out", "--course", course, "--variants=1")
    assert "'opinion' attaches a file that a card cannot hold" in " ".join(summary.split())
    assert_clean(collection)
    expected = {
        "derivative": ("?", r"3 x^{2} + 1"),
        "inverse": ("? ? ? ?", r"\frac{3}{2}"),
        "province": ("?", "Hoa Binh province"),
        "cluster": ("is bounded", "True False Not left of 0. True False"),
        "matching": ("zero", "a constant → zero"),
        "ordering": ("Solve", "Draw Solve Check Print"),
        "blanks": ("(1)", "regular"),
        "opinion": ("192 439", "no model answer"),
    }
    with browser.new_page() as page:
        for name, (asked, key) in expected.items():
            [card] = map(collection.get_card, collection.find_cards(f"Key:*/{name}/*"))
            page.set_content(card.answer())
            front, back = (" ".join(page.inner_text(side).split()) for side in (".front", ".back"))
            assert asked in front and key in back and key not in front, name
