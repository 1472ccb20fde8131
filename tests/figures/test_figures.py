"""Figures are judged by their pixels where possible, and by their XML otherwise."""

import base64
import io
from fractions import Fraction
from itertools import combinations
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image, ImageFilter, ImageFont

import baitap
from baitap.errors import BaitapError
from baitap.figures import Axis, Bars, Box, Figure, Line, Name, Note
from baitap.figures.layout import lay_out
from baitap.figures.painting import paint
from baitap.figures.raster import to_png
from baitap.figures.svg import to_svg

SVG = "{http://www.w3.org/2000/svg}"
LABELS = {
    "short": "Sai số",
    "long": "Một nhãn rất dài, dài hơn hẳn bề rộng của cả hình, nên phải được ngắt thành vài dòng",
}
RISE = [(0, 0), (10, 10)]
CROWDED = {
    "titles": Figure([Line(RISE, "long"), Line(RISE, "short")], Axis("long"), Axis("long")),
    "legend": Figure([Line(RISE, ("short", n)) for n in range(7)], Axis(), Axis()),
    "ticks": Figure([Line([(0, 0), (7 * 10**12, 1)])], Axis(), Axis(ticks=range(60))),
    "names": Figure([Bars(range(8), numbered=True)], Axis(names=[Name("Transformer")] * 8), Axis()),
    "bars": Figure([Bars([0.125, -0.125] * 2, "short", numbered=True)] * 3, Axis(), Axis()),
    "notes": Figure([Line(RISE), *[Note(10, 10, "short", side="right")] * 4], Axis(), Axis()),
    "boxes": Figure([Box(0, 0, 9, 9, Name(f"P{n}")) for n in range(6)], equal_aspect=True),
}


def laid_out(figure, labels=LABELS):
    return lay_out(figure, labels, lambda value: f"{float(value):.13g}".replace(".", ","))


def draw(figure, labels=LABELS):
    return to_svg(laid_out(figure, labels))


def texts(svg):
    return ["".join(text.itertext()) for text in ElementTree.fromstring(svg).iter(f"{SVG}text")]


def grey(svg):
    return np.asarray(Image.open(io.BytesIO(to_png(svg.encode()))).convert("L"))


def inked(figure):
    """The pixels that are not white, cropped."""
    ink = grey(draw(figure)) < 245
    rows, columns = np.nonzero(ink)
    return ink[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1]


def text_extents(svg):
    """Where each text lies, by the font's own metrics."""
    font = ImageFont.truetype(Path(baitap.__file__).parent / "fonts/STIXTwoText-Regular.ttf", 130)
    for group in ElementTree.fromstring(svg).iterfind(".//*[@text-anchor]"):
        anchor = {"start": "ls", "middle": "ms", "end": "rs"}[group.get("text-anchor")]
        for text in group:
            origin = [float(text.get("x")), float(text.get("y"))] * 2
            yield np.array(font.getbbox(text.text, anchor=anchor)) / 10 + origin


def test_texts_are_keys_names_and_numbers():
    note = Note(0, 0, ("short", Name("short"), Fraction(1, 4)))
    assert texts(draw(Figure([note]))) == ["Sai số short 0,25"]


def test_a_key_without_words_is_named():
    with pytest.raises(KeyError, match="recall"):
        draw(Figure([Line(RISE)], Axis("recall")))


@pytest.mark.parametrize("words", ['<script>a & "b"</script>', "from $5 to $8", "file_name^2"])
def test_words_stay_text(words):
    assert texts(draw(Figure([Note(0, 0, "key")]), {"key": words})) == [words]


def test_math_is_italic_and_returns_to_the_baseline():
    root = ElementTree.fromstring(draw(Figure([Note(0, 0, Name("$d_k$ and $2^{n+1}$."))])))
    runs = {run.text: run for run in root.iter(f"{SVG}tspan")}
    assert runs["d"].get("font-style") == "italic"
    assert float(runs["k"].get("dy")) > 0 > float(runs["n+1"].get("dy"))
    assert sum(float(run.get("dy", 0)) for run in runs.values()) == 0


@pytest.mark.parametrize("name", CROWDED)
def test_texts_neither_collide_nor_leave_the_picture(name):
    svg = draw(CROWDED[name])
    for a, b in combinations(text_extents(svg), 2):
        assert (np.minimum(a[2:], b[2:]) <= np.maximum(a[:2], b[:2])).any()
    pixels = grey(svg)
    assert pixels[[0, -1]].min() == pixels[:, [0, -1]].min() == 255
    assert pixels.shape[1] <= 2 * 410


@pytest.mark.parametrize("name", CROWDED)
def test_the_svg_is_small_and_self_contained(name):
    svg = draw(CROWDED[name])
    root = ElementTree.fromstring(svg)
    assert root.get("viewBox") == f"0 0 {root.get('width')} {root.get('height')}"
    assert {node.tag.removeprefix(SVG) for node in root.iter()} <= {
        "svg", "rect", "g", "path", "text",
    }  # fmt: skip
    assert len(svg.encode()) < 4000


@pytest.mark.parametrize(
    ("axis", "values", "expected"),
    [
        (Axis(), [0.03, 0.6], ["0", "0,1", "0,2", "0,3", "0,4", "0,5", "0,6"]),
        (Axis(), [1, 3], ["1", "2", "3"]),
        (Axis(), [5, 5], ["4", "5", "6"]),
        (Axis(low=0, high=1), [0, 25], ["0", "5", "10", "15", "20", "25"]),
        (Axis(log=True), [2, 900], ["1", "10", "100", "1000"]),
        (Axis(log=True), [1e-14, 20], ["10⁻¹⁵", "10⁻¹⁰", "10⁻⁵", "1", "10⁵"]),
        (Axis(log=True), [Fraction(1, 10**400), 1], ["10⁻⁴⁰⁰", "10⁻³⁰⁰", "10⁻²⁰⁰", "10⁻¹⁰⁰", "1"]),
        (Axis(ticks=()), [0, 1], []),
    ],
)
def test_ticks(axis, values, expected):
    assert texts(draw(Figure([Line(list(enumerate(values)))], y=axis))) == expected


@pytest.mark.parametrize(("value", "log"), [(0, True), (float("nan"), False), (np.inf, False)])
def test_a_value_that_an_axis_cannot_show_is_refused(value, log):
    with pytest.raises(ValueError, match=r"cannot show|finite"):
        draw(Figure([Line([(0, 1), (1, value)])], y=Axis(log=log)))


def test_a_log_axis_spaces_ratios_evenly():
    svg = draw(Figure([], Axis(log=True, ticks=[4, 16, 64])))
    assert [text.get("x") for text in ElementTree.fromstring(svg).iter(f"{SVG}text")] == [
        "0", "150", "300",
    ]  # fmt: skip


@pytest.mark.parametrize(("steps", "area"), [(None, 5 / 8), ("before", 2 / 8), ("after", 1)])
def test_the_shade_is_the_area_under_the_line(steps, area):
    line = Line([(0, 1), (2, 1), (8, 0)], steps=steps, shade=True)
    assert inked(Figure([line])).mean() == pytest.approx(area, abs=0.02)


def test_equal_aspect_keeps_proportions():
    height, width = inked(Figure([Box(0, 0, 30, 10)], equal_aspect=True)).shape
    assert width / height == pytest.approx(3, abs=0.05)


def test_a_reversed_axis_grows_downwards():
    ink = inked(Figure([Line(RISE)], y=Axis(ticks=(), reverse=True)))
    assert ink[-5:, -5:].any()
    assert not ink[:5, -5:].any()


def test_bars_start_at_zero():
    ink = inked(Figure([Bars([30, 40])]))
    assert ink[:, 20].sum() / ink[:, -20].sum() == pytest.approx(3 / 4, abs=0.01)


def test_labelled_lines_differ_without_colour():
    root = ElementTree.fromstring(draw(Figure([Line(RISE, n) for n in range(4)])))
    assert len({path.get("stroke-dasharray") for path in root.iter(f"{SVG}path")}) == 4


ZIGZAG = [(0, 0), (1, 7), (2, 2), (2, 9), (5, 9)]
PAINTED = {
    **{name: CROWDED[name] for name in ("titles", "bars", "boxes")},
    "dashes": Figure([Line([(x, y + 3 * n) for x, y in ZIGZAG], n) for n in range(4)]),
    "markers": Figure(
        [Line(ZIGZAG[n:], marker=m) for n, m in enumerate(("square", "dot", "ring"))]
    ),
    "shade": Figure([Line(ZIGZAG, "short", steps="before", shade=True, bold=True)], Axis(), Axis()),
    "math": Figure([Note(0, 0, Name("$√d_k$ ≈ $2^{n+1}$ Ểỵ"), framed=True, bold=True)]),
    "empty": Figure([Line([], shade=True), Line([(1, 1)], "short"), Line([(0, 0), (0, 0)])]),
}


@pytest.mark.parametrize("name", PAINTED)
def test_the_painter_agrees_with_an_svg_renderer(name):
    drawing = laid_out(PAINTED[name])
    painted, rendered = (
        Image.open(io.BytesIO(png)) for png in (paint(drawing), to_png(to_svg(drawing).encode()))
    )
    assert (painted.size, painted.info["dpi"]) == (rendered.size, rendered.info["dpi"])
    assert painted.convert("RGB").getpixel((0, 0)) == (255, 255, 255)
    # The blur forgives a shift of a pixel or two, but not a missing word, dash or dot.
    ours, theirs = (
        np.asarray(picture.convert("RGB").filter(ImageFilter.GaussianBlur(4)), dtype=int)
        for picture in (painted, rendered)
    )
    assert np.abs(ours - theirs).max() < 50
    assert np.abs(ours - theirs).mean() < 2


def test_a_painted_figure_is_small():
    assert len(paint(laid_out(PAINTED["shade"]))) < 6000


def own_svg(content="", size='width="20" height="10"'):
    namespaces = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
    return f"<svg {namespaces} {size}>{content}</svg>"


def embedded(media_type, content):
    address = f"data:{media_type};base64,{base64.b64encode(content).decode()}"
    return own_svg(f'<image width="20" height="10" href="{address}"/>')


@pytest.fixture
def black_png(tmp_path):
    Image.new("L", (20, 10)).save(tmp_path / "private.png")
    return tmp_path / "private.png"


@pytest.mark.parametrize(
    ("size", "pixels", "dpi"),
    [
        ('width="20" height="10"', (40, 20), 192),
        ('width="1in" height="36pt"', (192, 96), 192),
        ('width="100%" viewBox="0,0,30,10"', (60, 20), 192),
        ('width="24000" height="100"', (2400, 10), 9.6),
    ],
)
def test_the_png_records_the_size_of_the_svg(size, pixels, dpi):
    picture = Image.open(io.BytesIO(to_png(own_svg(size=size).encode())))
    assert picture.size == pixels
    assert picture.info["dpi"][0] == pytest.approx(dpi, abs=0.1)


@pytest.mark.parametrize("family", ["Arial", "sans-serif", "monospace", "cursive"])
def test_text_in_an_absent_font_is_still_drawn(family):
    assert grey(own_svg(f'<text y="9" font-family="{family}">ế</text>')).min() < 100


@pytest.mark.parametrize(
    "element",
    ['<image href="{}"/>', '<image xlink:href="{}"/>', '<filter><feImage href="{}"/></filter>'],
)
def test_a_linked_file_is_refused(black_png, element):
    with pytest.raises(BaitapError, match="embed"):
        to_png(own_svg(element.format(black_png)).encode())


def test_an_embedded_image_is_drawn_but_cannot_link_to_a_file(black_png):
    assert grey(embedded("image/png", black_png.read_bytes())).max() < 50
    linking = own_svg(f'<image width="20" height="10" href="{black_png}"/>')
    assert grey(embedded("image/svg+xml", linking.encode())).min() == 255


@pytest.mark.parametrize("svg", ["<svg", own_svg(size=""), own_svg(size='viewBox="0 0 5"')])
def test_a_broken_svg_is_refused(svg):
    with pytest.raises(BaitapError, match="SVG"):
        to_png(svg.encode())
