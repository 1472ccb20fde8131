from io import BytesIO

import pypdfium2

from baitap.exporters.shared.merging import merge


def one_page(width):
    document = pypdfium2.PdfDocument.new()
    document.new_page(width, 100)
    document.save(data := BytesIO())
    return data.getvalue()


def test_several_batches_keep_their_order_and_each_document_its_own_sheet(tmp_path):
    widths = range(100, 501)
    merge(map(one_page, widths), path := tmp_path / "all.pdf", double_sided=True)
    merged = pypdfium2.PdfDocument(path)
    assert [merged.get_page_size(index)[0] for index in range(0, len(merged), 2)] == list(widths)
    assert list(tmp_path.iterdir()) == [path]
