import unicodedata

import pypdfium2

from baitap.exporters.exam.answer_sheet import NamedCopy, SheetWords, blank_sheet, named_sheets
from baitap.text.language import load_language
from tests.marking.sheets.papers import SHEET

WORDS = SheetWords(load_language("vi"), ["TRƯỜNG <MẪU>"], ["Học kì 1"], {1: "Phần II"}, "ĐỀ MẪU")


def test_the_sheet_prints_its_words_and_the_mark_of_its_exam():
    [page] = pypdfium2.PdfDocument(blank_sheet(SHEET, WORDS))
    text = page.get_textpage().get_text_bounded()
    for words in ("TRƯỜNG <MẪU>", "Học kì 1", "Phần II", "ĐỀ MẪU", "7F3A-91C2", "Trang 1/1"):
        assert words in text


def test_each_bubble_lies_under_its_letter_and_beside_its_number():
    [page] = pypdfium2.PdfDocument(blank_sheet(SHEET, WORDS))

    def words_at(x, y):
        box = [length * 72 / 25.4 for length in (x - 1.5, 296 - y, x + 1.5, 298 - y)]
        return page.get_textpage().get_text_bounded(*box).strip()

    bubbles = list(SHEET.pages[0].bubbles())
    for bubble in bubbles:
        if bubble.field == "choices.1" or (bubble.field, bubble.line) == ("clusters.1", 0):
            letter = {"T": "Đ", "F": "S"}.get(bubble.symbol, bubble.symbol)
            assert words_at(bubble.x, bubble.y - 4.4) == letter
        if bubble.field.startswith("choices") and bubble.symbol == "A":
            assert words_at(bubble.x - 4.5, bubble.y) == bubble.field[-1]
        if (bubble.field, bubble.line) == ("numbers.1", 0):
            assert words_at(bubble.x - 4.5, bubble.y) == bubble.symbol.replace("-", "−")
        if bubble.field == "student":
            assert words_at(bubble.x, bubble.y) == bubble.symbol


def test_a_class_shares_one_blank_and_its_names_stay_text():
    name = "Nguyễn (<b>) Ánh"
    copies = [NamedCopy(unicodedata.normalize("NFD", name), f"B2{n:03}", "101") for n in range(210)]
    pdf = named_sheets(SHEET, WORDS, copies)
    document = pypdfium2.PdfDocument(pdf)
    text = document[209].get_textpage().get_text_bounded()
    assert (len(document), name in text, "B2209" in text) == (210, True, True)
    assert len(pdf) < 400_000
