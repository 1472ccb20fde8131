import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from baitap.errors import BaitapError
from baitap.exam.sheet import Sheet, SheetRow
from baitap.exam.sheet_layout import columns_for, columns_like, lay_out

ROWS = st.builds(
    SheetRow,
    kind=st.sampled_from(["choices", "clusters", "numbers"]),
    label=st.just("1"),
    size=st.integers(2, 26),
    part=st.integers(0, 1),
)


@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.lists(ROWS, min_size=1, max_size=14))
def test_every_row_has_its_bubbles_inside_the_marks_and_none_overlap(rows):
    sheet = lay_out(rows, ["101"], "mark", columns_like("B20DCCN001"))
    bubbles = [bubble for page in sheet.pages for bubble in page.bubbles()]
    for name, row in sheet.row_fields.items():
        expected = {"choices": row.size, "clusters": 2 * row.size, "numbers": 11 * row.size - 1}
        assert sum(bubble.field == name for bubble in bubbles) == expected[row.kind]
    assert all(18 < bubble.x < 192 and 20 < bubble.y < 280 for bubble in bubbles)
    for page in sheet.pages:
        places = np.array([complex(bubble.x, bubble.y) for bubble in page.bubbles()])
        assert (abs(places - places[:, None]) < 5).sum() == len(places)
    assert Sheet.model_validate_json(sheet.model_dump_json()) == sheet


@pytest.mark.parametrize("counts", [(12, 4, 6), (18, 4, 6), (24, 4, 0), (100, 0, 0)])
def test_the_usual_exams_fit_one_page(counts):
    rows = [
        SheetRow(kind=kind, label=str(number), size=4, part=part)
        for part, kind in enumerate(["choices", "clusters", "numbers"])
        for number in range(counts[part])
    ]
    assert len(lay_out(rows, ["0101"], "mark").pages) == 1


def test_a_class_gets_the_letters_that_its_ids_use():
    assert columns_for(["b1", "A-2C", "07"]) == ("0123456789AB", "0123456789", "C")


@pytest.mark.parametrize(
    ("size", "codes", "example", "cause"),
    [
        (27, ["1"], "1", "holds 26"),
        (4, ["a1", "A-1"], "1", "alike"),
        (4, ["1"], "A" * 11, "32 in all"),
    ],
)
def test_what_cannot_be_bubbled_is_refused(size, codes, example, cause):
    with pytest.raises(BaitapError, match=cause):
        lay_out([SheetRow(kind="choices", label="1", size=size)], codes, "", columns_like(example))
