from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.dtypes import StringDType

from lib.data.notation import Cells, read_fields
from lib.data.numerals import parse_number
from lib.errors import LessonError


@pytest.fixture
def column(read):
    def column_(*cells, **options):
        rows = "".join(f"a\t{cell}\n" for cell in cells)
        return read(f"Shop\tSales\n{rows}", **options)["Sales"]

    return column_


@pytest.mark.parametrize(
    ("value", "spellings"),
    [
        ("0.35", [".35", "0,35", "+0.350", "3.5E-1", "3,5e-01", "35%", "35 %", "０．３５", "٠٫٣٥"]),
        ("-1.5", ["-1.5", "−1,5", "–1.5", "(1.5)", "1.5-", "-$1.50", "$-1.50", "$ (1.50)"]),
        ("1234.5", ["1,234.5", "1.234,5", "1 234,5", "1\u202f234,5", "1’234.5", "\u200e1234.5"]),
        ("1234567", ["1,234,567", "1.234.567", "12,34,567", "1234567.0", "1.234567E+06"]),
        ("12", ["£12", "12,00\xa0€", "R$ 12,00", "CHF 12", "12 zł", "kr. 12", "￥12", "US$12"]),
        ("0", ["-0.0", "$ -", "0e999999999"]),
        ("1000000000000.4000000000000000001", ["1000000000000.4000000000000000001"]),
    ],
)
def test_a_number_is_read_exactly_however_it_is_spelt(column, value, spellings):
    assert {s: column(s)[0].exact for s in spellings} == dict.fromkeys(spellings, Fraction(value))


@pytest.mark.parametrize(
    ("cell", "cause"),
    [
        *[
            (c, "not a number")
            for c in ("2O15", "1,23,4", "1_0", "0x1F", "--1", "<5", "1/2", "inf")
        ],
        *[(c, "not a number") for c in ("(5", "-(5)", "1 2", "No.5", "M$5", "1.2.3,4,5")],
        *[(c, "not a plain number") for c in ("12 kg", "1.5k", "10²", "1½")],
        *[(c, "date or a time") for c in ("2024-01-31", "31.01.2024", "1/2/24", "12:30")],
        *[(c, "past the limit") for c in ("1e999999999", "1e-101", "9" * 41, "1" * 5000)],
        ("-", "zero or a missing value"),
        ("#DIV/0!", "spreadsheet error"),
    ],
    ids=lambda text: text[:20],
)
def test_anything_else_is_refused_with_its_cause(column, cell, cause):
    with pytest.raises(LessonError, match=f'row 3, column "Sales": .*{cause}'):
        column("1", cell)


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.lists(st.text("0012579..,,-e$ ", max_size=8).map(str.strip), min_size=1, max_size=4))
def test_whole_columns_are_read_as_their_cells_are_one_by_one(texts):
    texts = [text for text in texts if "$" not in text or parse_number(text)]
    cells = Cells("x", np.array(texts, StringDType()), np.zeros(len(texts), bool))
    for mark in ".,":
        (field,) = read_fields([cells], mark, comma_separated=False)
        expected = [
            s.digits / Fraction(10) ** s.places[mark] if s and mark in s.places else None
            for s in map(parse_number, texts)
        ]
        found = [
            n.exact if ok else None for n, ok in zip(field.numbers, field.readable, strict=True)
        ]
        assert found == expected


@pytest.mark.parametrize(
    ("content", "first"),
    [
        ("x,y\n1,1.500\n2,2.250\n", 1.5),
        ("y\n1.500\n2\n", 1.5),
        ("x;y\n1;1,500\n2;0,125\n", 1.5),
        ("x;y\n1;1.500\n2;1.250.000\n", 1500),
        ("x;y\n0,5;1.500\n2;2.250\n", 1500),
        ('x,y\n0.5,"1,500"\n2,850\n', 1500),
        ('x,y\n"0,5",1.500\n2,850\n', 1500),
        ("x;y\n0,5;1.500\n2;0.25\n", 1.5),
    ],
)
def test_the_column_and_then_the_file_settle_what_a_mark_means(read, content, first):
    assert read(content)["y"][0] == first


@pytest.mark.parametrize(
    "content",
    [
        'x,y\n1,"1,500"\n2,850\n',
        "x,y\n1,1.500\n2,850\n",
        "x;y\n1;1,500\n",
        "x\ty\n1\t1.500\n",
        "w;x;y\n0.5;0,5;1.500\n",
    ],
)
def test_an_unsettled_mark_is_refused_until_the_lesson_names_it(read, content):
    with pytest.raises(LessonError, match=r'row 2, column "y": "1.500" is ambiguous.*decimal='):
        read(content)["y"]
    assert {read(content, decimal=mark)["y"][0].exact for mark in ".,"} == {1.5, 1500}


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        (["0.5", "0.25", "0,75"], "decimal mark is a point"),
        (["$5", "$6", "€7"], r"cells that are in \$"),
        (["5%", "6%", "7"], "cells that are in %"),
        (["5", "6", "7%"], "cells that have no unit"),
    ],
)
def test_a_cell_out_of_step_with_its_column_is_refused(column, cells, cause):
    with pytest.raises(LessonError, match=f"row 4, .*{cause}"):
        column(*cells)


def test_a_comma_after_a_dollar_sign_marks_thousands(read):
    table = read('x,y,z\n1,"$205,000","1,459 €"\n2,"350,000","1,529 €"\n')
    assert list(table["y"]) == [205_000, 350_000]
    with pytest.raises(LessonError, match="ambiguous"):
        table["z"]


def test_true_and_false_are_one_and_zero_but_not_among_numbers(column):
    assert list(column("TRUE", "False", "true")) == [1, 0, 1]
    with pytest.raises(LessonError, match=r'row 3, .*"TRUE" is not a number'):
        column("0.35", "TRUE")


def test_a_currency_sign_may_stand_on_the_first_row_only(column):
    assert list(column("$5", "6")) == [5, 6]


def test_cells_print_with_the_decimals_of_the_file(column):
    assert [str(cell) for cell in column("0.20", "0.30")] == ["0.20", "0.30"]
    assert [str(cell) for cell in column("2010.0", "2.015e3")] == ["2010", "2015"]
