"""Options stay as typed, and stay true."""

import pytest

from baitap.answers.displayed import plain_text
from baitap.errors import BaitapError
from tests.answers.written import LANGUAGES, answer_of


def orders(options, after="", code="vi"):
    """The orders in which 20 seeds show the options, of which the first is right."""
    lines = "\n".join(f"- [{' x'[not n]}] {option}" for n, option in enumerate(options))
    answers = (answer_of(f"Hỏi?\n\n{lines}\n{after}", code, seed) for seed in range(20))
    return {tuple(plain_text(option.text) for option in answer.options) for answer in answers}


@pytest.mark.parametrize(
    "naming",
    [
        "A và B", "Cả A, B, C đều đúng", "cả a và b", "Both A and B", "A & C", "Câu A và B sai",
        "Đáp án A và C", "a, b đúng", "Chỉ có A", "A đúng, B sai", "Neither A nor B", "A only",
        "Cả 2 câu a. và b. đều đúng", "Tùy trường hợp mà a. hoặc b. hoặc c. đúng", "(A) and (B)",
        "Hai đáp án đầu", "Cả hai đáp án trên", "Both of the above", "Tất cả trừ B", "A+B",
        "Tùy ý mà dùng a. hay b.", "Ca A va B deu dung", "Không phải A cũng không phải B",
        "AB đều đúng", "Phương án 1 và 2", "The first two", "Ngược lại với ý trên",
    ],
)  # fmt: skip
def test_an_option_that_names_others_keeps_all_in_place(naming):
    options = ("một", "hai", naming, "bốn")
    assert orders(options) == {options}


def test_a_solution_that_names_a_letter_keeps_the_order_and_shows_letters():
    assert len(orders(("một", "hai", "ba"), "## Lời giải\nVậy chọn A.")) == 1
    assert answer_of("Q?\n- [ ] 2\n- [ ] 4\n- [x] A and B").is_lettered


@pytest.mark.parametrize(
    "options",
    [
        ("A và B", "A và C", "B và C"), ("Vitamin A", "Vitamin B", "Vitamin D"), ("A", "B", "O"),
        ("A. thaliana", "E. coli", "S. aureus"), ("A cat", "A dog or a fox", "A hen"),
        ("(1) và (2)", "(2) và (3)", "(3) và (1)"), ("(1) là este", "(2) là axit", "(3) là muối"),
        ("(a) và (b)", "(b) và (c)", "(c) và (a)"), ("A.B", "B.C", "C.A"),
        ("%d", "%s", "// note", "/* note */"), ("*p", "&p", "p"), ("A - B", "B - A", "C - A"),
        ("Solution A", "Solution B", "Solution C"), ("Lời giải 1", "Lời giải 2", "{salt}"),
        ("> 5", "- 3", "+ 4", "1."), ("2*3*4", "a_1 + b_2", "# 3"),
    ],
)  # fmt: skip
def test_other_options_are_shuffled_as_typed(options):
    shown = orders(options)
    assert len(shown) > 3
    assert {frozenset(order) for order in shown} == {frozenset(options)}


@pytest.mark.parametrize(
    "last",
    [
        "Tất cả đều đúng",
        "Kết hợp cả 3 cách trên",
        "None",
        "khác {last}",
        "Cả 3 lớp trên.",
        "Tat ca deu sai",
        "All three",
    ],
)
def test_some_options_go_last(last):
    shown = orders((last, "một", "hai", "ba"))
    assert len(shown) > 3
    assert {order[-1] for order in shown} == {last.removesuffix(" {last}")}


def test_a_pinned_option_keeps_its_place():
    assert {order[1] for order in orders(("một", "hai {pinned}", "ba", "bốn"))} == {"hai"}


@pytest.mark.parametrize("label", ["{}. ", "{}) ", "({}) ", "**{}.** ", "**{}**. ", "{}."])
def test_typed_labels_go(label):
    options = [label.format(letter) + word for letter, word in zip("ABC", "xyz", strict=True)]
    assert {frozenset(order) for order in orders(options)} == {frozenset("xyz")}


def test_labels_out_of_order_still_mean_their_options():
    assert orders(("A. x", "C. A và B", "B. y")) == {("x", "y", "A và B")}
    with pytest.raises(BaitapError, match=r"q\.md:5: .*labels"):
        orders(("A. x", "B. y", "B. z", "D. t"))


@pytest.mark.parametrize("solution", ["B sai vì lẻ.", "Loại B và C.", "Ta thấy ý C đúng một nửa."])
def test_a_solution_that_rules_out_a_letter_keeps_the_order(solution):
    assert len(orders(("một", "hai", "ba"), f"## Lời giải\n{solution}")) == 1


@pytest.mark.parametrize("solution", ["Chọn A làm gốc.", "Có 3 hàng loại B."])
def test_a_letter_that_names_no_option_leaves_them_shuffled(solution):
    assert len(orders(("một", "hai", "ba"), f"## Lời giải\n{solution}")) > 3


def test_a_solution_may_not_choose_another_option_than_the_tick():
    with pytest.raises(BaitapError, match=r"q\.md:4: The solution chooses B"):
        orders(("một", "hai", "ba"), "## Lời giải\nVậy chọn B.")
    assert orders(("B", "O", "AB"), "## Lời giải\nĐáp án: B")  # a blood group


def test_options_that_are_their_own_labels_keep_their_order():
    assert orders(("A", "B", "C")) == {("A", "B", "C")}


@pytest.mark.parametrize("label", ["{}. ", "({}) ", "Bước {}: ", "**Step {}:** "])
def test_the_steps_of_an_ordering_lose_their_numbers(label):
    steps = ["cộng 2 và 3", "chia", "làm tròn"]
    lines = "".join(f"\n- [order] {label.format(n)}{step}" for n, step in enumerate(steps, 1))
    assert [tile.text.source for tile in answer_of(f"Q?{lines}").in_order] == steps


def test_the_pairs_of_a_matching_lose_their_labels():
    answer = answer_of("Q?\n- [match] 1. Huế -> a. Việt Nam\n- [match] 2. Pakse -> b. Lào")
    assert answer.key_text(LANGUAGES["en"]).source == "Huế → Việt Nam; Pakse → Lào"


@pytest.mark.parametrize("tag", ["{lats}", "{pined}", "{100%}", "{-25%}"])
def test_a_mistyped_tag_is_refused(tag):
    with pytest.raises(BaitapError, match=r"q\.md:4: The tag"):
        orders(("một", f"hai {tag}", "ba"))


def test_in_code_spaces_count():
    options = '- [x] `"  7"`\n- [ ] `" 7"`\n- [ ] ```\n  a\n   b\n  ```\n- [ ] ```\n  a\n  b\n  ```'
    assert len(answer_of(f"Q?\n\n{options}").options) == 4


def test_one_right_option_can_be_asked_as_several():
    assert answer_of("Q?\n- [x] a {choose all}\n- [ ] b\n- [ ] c").multiple
