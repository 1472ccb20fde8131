import base64
import io
import logging
import os
import subprocess
import sys

import pypdfium2
import pytest
from PIL import Image

from baitap.errors import BaitapError
from baitap.exporters.shared.printing import page, typeset
from tests.exporters.shared.printing.pdf_reading import darkness, page_texts, print_body, words

SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="96" height="96">{}</svg>'


def image(media_type, data):
    return f'<img src="data:{media_type};base64,{base64.b64encode(data).decode()}"/>'


def black_square(image_format):
    buffer = io.BytesIO()
    Image.new("RGB", (96, 96)).save(buffer, image_format)
    return buffer.getvalue()


def run_python(code, **environment):
    return subprocess.run(
        [sys.executable, "-c", code], capture_output=True, env=os.environ | environment, check=True
    )


def test_vietnamese_text_and_page_count(caplog):
    caplog.set_level(logging.WARNING)
    pdf = print_body("<p>Học sâu</p><p><b>đầy</b> <i>đủ</i></p>", "p { break-after: page }")
    assert pdf.pages == 2
    assert page_texts(pdf.data) == ["Học sâu", "đầy đủ"]
    assert not caplog.records, "every rule of base.css is understood"


@pytest.mark.parametrize(
    "html",
    [
        image("image/png", black_square("PNG")),
        image("image/jpeg", black_square("JPEG")),
        image("image/svg+xml", SVG.format('<rect width="96" height="96"/>').encode()),
    ],
    ids=["png", "jpeg", "svg"],
)
def test_embedded_pictures_are_printed(html):
    assert darkness(print_body(html).data).sum() == pytest.approx(72 * 72, rel=0.04)


def test_content_cannot_load_local_files(tmp_path):
    picture = tmp_path / "private.png"
    picture.write_bytes(black_square("PNG"))
    nested = SVG.format(f'<image href="{picture.as_uri()}" width="9" height="9"/>')
    for html in (
        f'<img src="{picture.as_uri()}"/>',
        f'<link rel="attachment" href="{picture.as_uri()}"/>',
        image("image/svg+xml", nested.encode()),
    ):
        with pytest.raises(BaitapError, match="incomplete"):
            print_body(html)


@pytest.mark.parametrize("html", [image("image/png", b"no picture"), "<p>\U0010fff0</p>"])
def test_nothing_is_left_out_silently(html):
    with pytest.raises(BaitapError, match="incomplete"):
        print_body(html)
    assert words(print_body("<p>next</p>").data) == "next"


def test_a_missing_character_is_reported_with_its_place_every_time():
    for _ in range(2):
        with pytest.raises(
            BaitapError, match=r"(?s)U\+10FFF0.*“Câu 1: \U0010fff0 & x”.*install a font"
        ):
            print_body("<p><b>Câu 1:</b> \U0010fff0 &amp; x</p>")


def test_another_process_writes_the_same_bytes_and_leaves_no_files(tmp_path):
    print_body(f"<p>earlier work {typeset('x_2')}</p>")
    html = f"<p>Vậy {typeset('x_1 = 2')} và {typeset('y = 3')}</p>"
    whole = page("Đề 101", "vi", html)
    code = "import sys, baitap.exporters.shared.printing as p\n"
    code += f"sys.stdout.buffer.write(p.render_pdf({whole!a})[0])"
    other = run_python(code, TMPDIR=str(tmp_path))
    assert other.stdout == print_body(html).data
    assert other.stderr == b""
    assert not list(tmp_path.iterdir())


def test_metadata_holds_only_the_title_and_the_producer():
    document = pypdfium2.PdfDocument(print_body("<p>x</p>").data)
    metadata = document.get_metadata_dict(skip_empty=True)
    assert metadata.keys() == {"Title", "Producer"}
    assert metadata["Title"] == "Đề 101"


def test_missing_pango_gives_one_message_and_no_noise():
    result = run_python(
        """
import cffi
def no_library(self, name, flags=0):
    raise OSError(name)
cffi.FFI.dlopen = no_library

from baitap.errors import BaitapError
from baitap.exporters.shared.printing import formula_picture, option_columns, require_pango
from baitap.text.rich_text import Text
assert option_columns([Text('$x^2$')]) == 4 and formula_picture('x^2').width
try:
    require_pango()
except BaitapError as error:
    print(error)
"""
    )
    message = result.stdout.decode()
    assert message.startswith("PDF needs the Pango library")
    for advice in ("apt install", "brew install", "pacman -S", "conda-forge", "#troubleshooting"):
        assert advice in message
    assert result.stderr == b""
