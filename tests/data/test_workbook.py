import datetime
import io
import zipfile
from fractions import Fraction

import openpyxl
import pytest

from lib.errors import LessonError


def workbook(edits=(), hidden=(), **sheets):
    """An xlsx file. `edits` are replacements in its XML, for what openpyxl can't write."""
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        sheet.sheet_state = "hidden" if title in hidden else "visible"
        for row in rows:
            sheet.append(row)
    saved, edited = io.BytesIO(), io.BytesIO()
    book.save(saved)
    with zipfile.ZipFile(saved) as old, zipfile.ZipFile(edited, "w") as new:
        parts = {
            name: old.read(name).decode().replace("<v />", "<v></v>") for name in old.namelist()
        }
        for before, after in edits:
            assert any(before in xml for xml in parts.values())
            parts = {name: xml.replace(before, after) for name, xml in parts.items()}
        for name, xml in parts.items():
            new.writestr(name, xml)
    return edited.getvalue()


def test_a_stored_number_is_its_shortest_decimal_form_and_never_ambiguous(read):
    rows = [["Sales"], [], [None, "x", "y"], [None, "0,5", 1.125], [None, "1,5", 0.35]]
    table = read(workbook([("0.35", "0.34999999999999998")], Data=rows), "sales.xlsx")
    assert (list(table["x"]), list(table["y"])) == ([0.5, 1.5], [1.125, 0.35])


def test_a_formula_gives_its_saved_result_as_the_spreadsheet_shows_it(read):
    saved = [("<v></v>", "<v>0.30000000000000004</v>")]
    assert list(read(workbook(saved, Data=[["y"], ["=0.1+0.2"]]))["y"]) == [0.3]


@pytest.mark.parametrize("edits", [[], [("<v></v>", "<v>0</v>")]], ids=["none", "placeholder"])
def test_a_formula_never_calculated_is_neither_zero_nor_missing(read, edits):
    table = read(workbook(edits, Data=[["x", "y"], [1, 2], [2, "=A3*2"]]))
    with pytest.raises(LessonError, match=r'row 3, column "y": "=A3\*2" is a formula'):
        table.complete()["y"]


def test_a_formula_that_was_calculated_may_be_zero(read):
    edits = [("<v></v>", "<v>0</v>"), ('fullCalcOnLoad="1"', "")]
    assert list(read(workbook(edits, Data=[["y"], ["=1-1"]]))["y"]) == [0]


@pytest.mark.parametrize(
    ("cell", "cause"),
    [
        (datetime.date(2024, 1, 31), "a date"),
        (True, "not a number"),
        (datetime.timedelta(hours=3), "a time"),
        ("#REF!", "spreadsheet error"),
    ],
)
def test_other_kinds_of_cell_are_not_numbers(read, cell, cause):
    with pytest.raises(LessonError, match=f"row 2, .*{cause}"):
        read(workbook(Data=[["x", "y"], [1, cell], [2, 5]]))["y"]


def test_a_constant_loses_the_noise_that_the_spreadsheet_hides(read):
    noisy = [("0.25", "0.30000000000000004")]
    assert read(workbook(noisy, Data=[["y"], [0.25]]))["y"][0].exact == Fraction(3, 10)


def test_a_strict_workbook_is_read(read):
    strict = [
        (f"schemas.openxmlformats.org/{part}/2006/{end}", f"purl.oclc.org/ooxml/{part}/{end}")
        for part, end in [("spreadsheetml", "main"), ("officeDocument", "relationships")]
    ] + [("<workbook ", '<workbook conformance="strict" ')]
    table = read(workbook(strict, Data=[["x", "y"], [True, 0.35], [False, 2]]))
    assert (list(table["x"]), list(table["y"])) == ([1, 0], [0.35, 2])


def test_rows_beyond_the_declared_range_are_read(read):
    assert read(workbook([('ref="A1:A3"', 'ref="A1:A2"')], Data=[["y"], [1], [2]])).n == 2


def test_the_only_visible_sheet_of_numbers_is_chosen(read):
    content = workbook(hidden=["Old"], Notes=[["Read me"]], Old=[["y"], [1]], New=[["y"], [2]])
    assert list(read(content)["y"]) == [2]


def test_among_several_sheets_of_numbers_the_lesson_must_choose(read):
    content = workbook(May=[["y"], [1]], June=[["y"], [2]])
    with pytest.raises(LessonError, match=r'"May", "June". .*sheet='):
        read(content)
    with pytest.raises(LessonError, match='no sheet "July"'):
        read(content, sheet="July")
    assert list(read(content, sheet="june")["y"]) == [2]


def test_a_damaged_workbook_is_refused(read):
    rows = [["y"], [1]]
    for content in (workbook(Data=rows)[:900], workbook([("</row>", "</")], Data=rows)):
        with pytest.raises(LessonError, match="is damaged"):
            read(content)


def test_a_small_file_that_unpacks_to_a_huge_one_is_refused(read):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("xl/worksheets/sheet1.xml", "")
        archive.infolist()[0].file_size = 2**30
    with pytest.raises(LessonError, match="250 MB once unpacked"):
        read(packed.getvalue())
