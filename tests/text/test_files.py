import io
import struct
import zlib
from fractions import Fraction

import pytest
from PIL import Image

from baitap import figures
from baitap.text.composer import Composer
from baitap.text.rich_text import Text
from tests.text.rendering import EN, VI, Renderer, faults


class Paper(Renderer):
    holds_files = False


def image(kind):
    Image.new("L", (8, 8)).save(output := io.BytesIO(), kind)
    return output.getvalue()


def claiming(kind, side):
    """An image whose header says that it is this large."""
    data = image(kind)
    if kind == "GIF":
        return data[:6] + struct.pack("<HH", side, side) + data[10:]
    if kind == "JPEG":
        start = data.index(b"\xff\xc0") + 5
        return data[:start] + struct.pack(">HH", side, side) + data[start + 4 :]
    header = b"IHDR" + struct.pack(">II", side, side) + data[24:29]
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


@pytest.mark.parametrize("kind", ["PNG", "GIF", "JPEG"])
@pytest.mark.parametrize("side", [13_000, 60_000])
def test_a_huge_image_is_refused_before_it_is_decoded(tmp_path, kind, side):
    (tmp_path / "a.png").write_bytes(claiming(kind, side))
    assert "million pixels" in faults("![a](a.png)", folder=tmp_path)[0].cause


@pytest.mark.parametrize(
    ("before", "inside", "is_refused"),
    [
        ("", '<foreignObject><script xmlns="http://www.w3.org/1999/xhtml"/></foreignObject>', True),
        ("", '<foreignObject><img src="b.png"/></foreignObject>', True),
        ("", '<style>@import "b.css";</style>', True),
        ("", r"<style>a { fill: \75rl(b.svg) }</style>", True),
        ("", "<rect style=\"fill: URL( 'b.svg#c')\"/>", True),
        ("", '<rect fill="url(b.svg#c)"/>', True),
        ("", '<a><set attributeName="href" to="b.html"/></a>', True),
        ("", '<image href="data:image/svg+xml,b"/>', True),
        ('<?xml-stylesheet href="b.css"?>', "", True),
        ("", '<rect fill="url(#b)" style="mask:url(\'#c\')"/><use href="#b"/>', False),
        ('<?xml version="1.0"?>', "<foreignObject><p>words</p></foreignObject>", False),
    ],
)
def test_an_svg_runs_and_loads_nothing(tmp_path, before, inside, is_refused):
    svg = f'{before}<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">{inside}</svg>'
    (tmp_path / "a.svg").write_text(svg)
    causes = [fault.cause for fault in faults("![a](a.svg)", folder=tmp_path)]
    assert causes == (["'a.svg' holds a script or refers to another file"] if is_refused else [])


@pytest.mark.parametrize(("width", "pixels"), [("2.54cm", 96), ("1in", 96), ("50%", 300)])
def test_a_picture_takes_a_width(tmp_path, width, pixels):
    (tmp_path / "a b.png").write_bytes(image("PNG"))
    text, found = Composer(tmp_path, tmp_path, VI).text(f"![c](a b.png){{width={width}}}")
    assert not found
    assert (
        Renderer().inline(text) == f'<img width="{pixels}" src="{text.pictures[0].name}" alt="c"/>'
    )


def test_a_file_travels_with_its_text_and_is_printed_on_paper(tmp_path):
    (tmp_path / "chiều cao.csv").write_text("h,w\n160,50\n")
    (tmp_path / "a.png").write_bytes(image("PNG"))
    text, found = Composer(tmp_path, tmp_path, VI).text("Get [it](chiều cao.csv). ![a](a.png)")
    file, picture = text.pictures
    assert not found
    assert Text.restored(text.stored(), {p.name: p.data for p in text.pictures}) == text
    assert text.markdown() == f"Get [it]({file.name}). ![a]({picture.name})"
    link = '<a href="data:text/csv;base64,aCx3CjE2MCw1MAo=" download="chieu-cao.csv">it</a>'
    assert link in Renderer().block(text)
    paper = Paper().block(text)
    assert paper.startswith("<p>Get it. <img")
    assert paper.endswith("<tbody><tr><td>160</td><td>50</td></tr></tbody></table>")


@pytest.mark.parametrize("name", ["other.md", "final.toml", ".hidden.txt", "../outside.csv"])
def test_files_that_may_hold_keys_are_never_attached(tmp_path, name):
    (bank := tmp_path / "bank").mkdir()
    (bank / name).write_text("the key")
    assert faults(f"[see]({name})", folder=bank)


def test_a_variant_attaches_its_own_table(tmp_path):
    composer = Composer(tmp_path, tmp_path, VI)
    source = composer.functions["attach"]("d.csv", {"x": [12345, 2], "y": [Fraction(1, 4), -1.5]})
    text, found = composer.text(source)
    assert (found, text.pictures[0].data) == ([], b"x,y\n12345,0.25\n2,-1.5\n")


def test_a_plot_is_the_same_each_time_and_speaks_each_language(tmp_path):
    from matplotlib.figure import Figure

    def plot(label):
        figure = Figure(figsize=(2, 1))
        figure.subplots().set(xlabel=label, xlim=(0, 0.5))
        return figure

    def drawn(figure, notation, **words):
        composer = Composer(tmp_path, tmp_path, notation, figures={"f": figure})
        return composer.text(composer.functions["figure"]("f", alt="a", **words))[0].pictures

    figure = plot("height")
    vietnamese = drawn(figure, VI, height="Chiều cao")
    assert vietnamese == drawn(plot("Chiều cao"), VI)
    assert vietnamese != drawn(plot("Chiều cao"), EN)
    assert drawn(figure, EN) == drawn(plot("height"), EN)


@pytest.mark.parametrize(("width", "is_size"), [("8cm", True), ("$d_k$", False)])
def test_a_figures_width_is_its_size_only_if_it_is_a_length(tmp_path, width, is_size):
    figure = figures.Figure([figures.Line([(0, 0), (1, 1)])], x=figures.Axis("width"))
    composer = Composer(tmp_path, tmp_path, VI, figures={"f": figure})
    text, found = composer.text(composer.functions["figure"]("f", alt="a", width=width))
    assert (found, 'width="302"' in Renderer().block(text)) == ([], is_size)
