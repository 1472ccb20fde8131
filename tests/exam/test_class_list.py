import csv
import datetime

import pytest
from openpyxl import Workbook

from baitap.errors import BaitapError
from baitap.exam import table_file
from baitap.exam.class_list import read_class_list

OFFICE = [
    ["TRƯỜNG ĐẠI HỌC MẪU", "", "", "", "CỘNG HÒA XÃ HỘI CHỦ NGHĨA VIỆT NAM"],
    [],
    ["", "BẢNG ĐIỂM, HỌC KỲ 1, NĂM 2027"],
    ["Mã lớp:", "L01", "Tên:", "Học sâu"],
    ["STT", "Mã", "Họ và tên", "", "Ngày sinh", "Lớp", "Điểm"],
    ["", "sinh viên", "Họ lót", "Tên", "", "", "Giữa kỳ", "Thi"],
    ["(1)", "(2)", "(3)", "(4)", "(5)", "(6)", "(7)", "(8)"],
    [1, "B20DCCN001", "Mẫu  Văn", "An", "01/02/2004", "L01"],
    [],
    [2, "00123456", "Mẫu Thị", "Bình ", "", "L02"],
    [3, 20120003, "=Mẫu", "Chi"],
    [4],
    [],
    ["Tổng số:", 3, "sinh viên"],
    ["", "Cán bộ coi thi 1", "", "", "Trưởng khoa"],
    ["", "(Ký, ghi rõ họ tên)", "Mẫu Văn Ký"],
]
READ = [("B20DCCN001", "Mẫu Văn An"), ("00123456", "Mẫu Thị Bình"), ("20120003", "=Mẫu Chi")]


def as_csv(folder, rows, separator=","):
    with (folder / "list.csv").open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file, delimiter=separator).writerows(rows)
    return folder / "list.csv"


def as_xlsx(folder, *sheets, id_format=None):
    book = Workbook()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
        for cell in (cell for row in sheet for cell in row):
            cell.data_type = "s" if cell.data_type == "f" else cell.data_type
            if id_format and cell.column == 1:
                cell.number_format = id_format
    book.save(folder / "list.xlsx")
    return folder / "list.xlsx"


def pairs(path):
    return [(student.id, student.name) for student in read_class_list(path).students]


def refusal(path):
    with pytest.raises(BaitapError) as error:
        read_class_list(path)
    return str(error.value)


@pytest.mark.parametrize("separator", ",;\t")
def test_an_office_list_as_csv(tmp_path, separator):
    assert pairs(as_csv(tmp_path, OFFICE, separator)) == READ


def test_an_office_list_as_xlsx_after_a_sheet_of_notes(tmp_path):
    listed = read_class_list(as_xlsx(tmp_path, [["Ghi chú"]], OFFICE))
    assert [(s.id, s.name) for s in listed.students] == READ
    first = listed.students[0]
    assert (first.group, first.born, first.row) == ("L01", "01/02/2004", 8)
    assert not listed.warnings


def test_a_web_page_named_xls(tmp_path):
    page = """<html><body><table><tr><td colspan=4>Danh sách</td></tr>
    <tr><th rowspan=2>MSSV</th><th colspan=2>Họ và tên</th><th rowspan=2>Lớp</th></tr>
    <tr><th>Họ đệm</th><th>Tên</th></tr>
    <tr><td>007</td><td>Mẫu&nbsp;Văn</td><td><b>An</b></td><td>L01</td></tr></table></body>"""
    (tmp_path / "list.xls").write_text(page, encoding="utf-16")
    assert pairs(tmp_path / "list.xls") == [("007", "Mẫu Văn An")]


@pytest.mark.parametrize(
    "rows",
    [
        [["MSSV", "Họ và tên", "", "Lớp"], ["01", "Mẫu Văn", "An", "L1"]],
        [["MSSV", "Họ và tên", "Tên"], ["01", "Mẫu Văn", "An"]],
        [["MSSV", "Họ và tên", "Tên"], ["01", "Mẫu Văn An", "An"]],
        [["First name", "Last name", "ID number"], ["An", "Mẫu Văn", "'01"]],
        [["ho_ten", "MA SV (*)", "SBD"], ["Ma\u0302\u0303u Văn\nAn", '="01"', ""]],
        [["", "Họ tên"], ["Mã SV", ""], ["01", "Mẫu Văn An"], ["Mã SV", "Họ tên"]],
    ],
)
def test_layouts_of_ids_and_names(tmp_path, rows):
    assert pairs(as_csv(tmp_path, rows)) == [("01", "Mẫu Văn An")]


def test_ids_stored_as_numbers_keep_the_zeros_that_excel_shows(tmp_path):
    rows = [["MSSV", "Tên", "Ngày sinh"], [12345, "An", datetime.date(2004, 2, 1)], [212345, "Bé"]]
    listed = read_class_list(as_xlsx(tmp_path, rows, id_format="000000"))
    assert [(s.id, s.born) for s in listed.students] == [("012345", "01/02/2004"), ("212345", "")]
    (warning,) = read_class_list(as_xlsx(tmp_path, rows)).warnings
    assert "12345 is shorter" in warning.cause


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        ([["MSSV", "SBD", "Tên"], ["11", "21", "An"]], ["A (MSSV), B (SBD)"]),
        ([["MSSV", "Tên", "Tên"], ["11", "An", "Bé"]], ["names", "B (Tên), C (Tên)"]),
        ([["MSSV", "Tên"], ["b1", "An"], ["2", "Bé"], ["B1", "Chi"]], [":4:", "B1", "row 2"]),
        ([["STT", "MSSV", "Tên"], [1, "11", "An"], [2, "", "Bé"]], [":3:", "Bé"]),
        ([["MSSV", "Tên"], ["11", "An"], ["12", ""], ["13", "Chi"]], [":3:", "'12'"]),
        ([["MSSV", "Tên"], ["2.01E+11", "An"]], ["lost digits"]),
        ([["MSSV", "Tên"]], ["no student"]),
        ([["11", "An"]], ["No header"]),
        ([], ["No header"]),
    ],
)
def test_an_unsafe_list_is_refused_by_its_cause(tmp_path, rows, words):
    message = refusal(as_csv(tmp_path, rows))
    assert all(word in message for word in words), message


def test_a_last_row_without_an_id_is_named(tmp_path):
    listed = read_class_list(as_csv(tmp_path, [["MSSV", "Tên"], ["11", "An"], ["", "Bé"]]))
    assert [warning.line for warning in listed.warnings] == [3]


def test_two_classes_in_one_workbook_are_refused(tmp_path):
    one, other = ([["MSSV", "Tên"], [ident, "An"]] for ident in ("11", "12"))
    assert "different class lists" in refusal(as_xlsx(tmp_path, one, other))


def test_files_that_cannot_be_read(tmp_path, monkeypatch):
    (tmp_path / "a.csv").write_bytes("MSSV,Tên".encode("cp1252"))
    (tmp_path / "a.xlsx").write_bytes(as_xlsx(tmp_path, OFFICE).read_bytes()[:999])
    (tmp_path / "a.ods").touch()
    assert "UTF-8" in refusal(tmp_path / "a.csv")
    assert "damaged" in refusal(tmp_path / "a.xlsx")
    assert "damaged" in refusal(tmp_path / "a.ods")
    assert "cannot be read" in refusal(tmp_path / "absent.xlsx")
    monkeypatch.setattr(table_file, "MAX_CELLS", 50)
    assert "limit" in refusal(tmp_path / "list.xlsx")


def test_a_first_row_without_an_id_is_not_taken_for_the_header(tmp_path):
    listed = read_class_list(as_csv(tmp_path, [["MSSV", "Tên"], ["", "Bé"], ["11", "An"]]))
    assert [warning.line for warning in listed.warnings] == [2]


def test_one_of_two_columns_of_ids_is_named_or_already_known(tmp_path):
    path = as_csv(tmp_path, [["SBD", "Mã SV", "Tên"], ["01", "B71", "An"], ["02", "B72", "Bé"]])

    def ids(**choice):
        return [student.id for student in read_class_list(path, **choice).students]

    assert ids(id_column="ma sv") == ids(id_column="b") == ["B71", "B72"]
    assert ids(known_ids=["B71", "B72", "B73"]) == ["B71", "B72"]
    assert ids(id_column="SBD", known_ids=["B71", "B72"]) == ["01", "02"]
    with pytest.raises(BaitapError, match="--id-column A"):
        ids(known_ids=["01", "B72"])
    with pytest.raises(BaitapError, match=r"C is not among .* A \(SBD\), B \(Mã SV\)"):
        ids(id_column="C")
