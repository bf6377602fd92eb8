import contextlib
import re

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from lib.data import load
from lib.data.levels import levels_of
from lib.errors import LessonError

PLAIN = "Town,Year,Price\nZürich,2010,0.20\nOslo,2015,0.35\nGent,2012,0.25\n"
GERMAN = PLAIN.replace(",", ";").replace(".", ",")
SAME = {
    "byte-order mark and CRLF": PLAIN.replace("\n", "\r\n").encode("utf-8-sig"),
    "old Mac line ends": PLAIN.replace("\n", "\r"),
    "Windows encoding": GERMAN.replace("0,20", "0,20\xa0€").encode("cp1252"),
    "Unicode text": PLAIN.replace(",", "\t").encode("utf-16"),
    "semicolons": GERMAN,
    "bars": PLAIN.replace(",", "|"),
    "declared separator": "sep=;\n" + GERMAN,
    "spaces and capitals": PLAIN.replace(",", " , ").replace("Year", "YEAR"),
    "all quoted": re.sub(r"[^,\n]+", r'"\g<0>"', PLAIN),
    "line break in a header": PLAIN.replace("Price", '"Price\n"'),
    "title": "Prices, by town; a sample\n\n" + PLAIN,
    "titles with commas over semicolons": "Prices, 2020\nBy town, in millions\n" + GERMAN,
    "export details": "Source,Registry,\nSaved,2024-01-31,\n,,\n" + PLAIN,
    "comments": "# Sales, 3, by town, in millions\n# town, year, price\n" + PLAIN,
    "comments among the rows": PLAIN.replace("Oslo", "# checked, 2024\nOslo") + "#\n# end,,\n",
    "comments over semicolons": "# Sales, by town\n# 1, 2, 3, 4, 5, 6, 7, 8\n" + GERMAN,
    "aligned": "  Town  Year Price\nZürich  2010  0.20 \n  Oslo  2015  0.35\n  Gent  2012  0.25\n",
    "R": '"Town" "Year" "Price"\n"4" "Zürich" 2010 0,2\n"9" "Oslo" 2015 0,35\n"a" "Gent" 2012 0,25',
    "R with tabs": "Town\tYear\tPrice\n1\tZürich\t2010\t.2\n2\tOslo\t2015\t.35\n3\tGent\t2012\t.25",
    "spaces and tabs": 'Town Year Price\nZürich 2010\t.2\nOslo  2015 \t.35\n"Gent"\t2012 .25\n',
    "a title as wide as the table": "Prices by town\n\n" + PLAIN.replace(",", "\t"),
    "empty rows": PLAIN.replace("Oslo", ",,\n  \nOslo") + ",,\n\n",
    "empty columns around": re.sub(r".+", r",\g<0>,", PLAIN),
    "separator after each data row": re.sub(r"(\d)\n", r"\1,\n", PLAIN),
    "unnamed index": ",Town,Year,Price\n0,Zürich,2010,.2\n1,Oslo,2015,.35\n2,Gent,2012,.25",
}


@pytest.mark.parametrize("content", SAME.values(), ids=SAME)
def test_every_way_of_saving_gives_the_same_table(read, content):
    table = read(content)
    assert len(table.names) == 3
    assert table.text("Town") == ("Zürich", "Oslo", "Gent")
    assert list(table["Year"]) == [2010, 2015, 2012]
    assert list(table["Price"]) == [0.2, 0.35, 0.25]


@pytest.mark.parametrize(
    ("content", "last"),
    [
        ('a b name\n1.0   20.\t"p q"\n2.0   30.\t"r s"\n3.0   45.\t"t u"\n', "t u"),
        ('a b\tname\n1.0   20.\t"p q"\n2.0   30.\t"r s"\n3.0   45.\t"t u"\n', "t u"),
        ('a b name\n1 \t20 \t"p"\n2 \t30 \t"r"\n3 \t45 \t"t"\n', "t"),
        ('a b name\n1 20 "p"\n2 30 "r, Sr."\n3 45 "t, Jr."\n', "t, Jr."),
        ('a b name\n1 20 "p, q"\n2 30 "r, s"\n3 45 "t, u"\n', "t, u"),
        ('name a b\n"p, q" 1 20\n"r, s" 2 30\n"t, u" 3 45\n', "t, u"),
        ('a "x, y" b name\n1 "u, v" 20 p\n2 "u, 7" 30 r\n3 "u, 8" 45 t\n', "t"),
        ("a\tb\tname\n1 20 p\n2\t30\tr\n3\t45\tt\n", "t"),
        ("name a b\np 1\t20\nr 2\t30\nt 3\t45\n", "t"),
        ("a\tb\tname\n1\t20\tp 1\n2\t30\tr 2\n3\t45\tt 3\n", "t 3"),
    ],
)
def test_spaces_and_tabs_separate_cells_but_not_inside_quotes(read, content, last):
    table = read(content)
    assert (list(table["a"]), list(table["b"])) == ([1, 2, 3], [20, 30, 45])
    assert table.text("name")[-1] == last


@pytest.mark.parametrize(
    "cells", ["12 kg\n15 kg\n9 kg", "Ann\nLee, Bo\nCy", "Lee, A\nEk, B\nOh, C"]
)
def test_one_column_of_text_keeps_its_header(read, cells):
    assert read(f"Item\n{cells}\n").text("Item") == tuple(cells.split("\n"))


def test_a_star_is_missing(read):
    table = read("Dose\tGain\n1\t3\n*\t4\n*\t5\n*\t6\n2\t*\n4\t9\n").complete()
    assert (list(table["Dose"]), table.dropped) == ([1, 4], 4)


def test_the_marks_for_a_missing_value_can_be_replaced(read):
    content = "Region,x,y\nNA,n.d.,N.D.\nEU,-99,2\nNA,-99.0,3\nEU,,4\nNA,99,5\nEU,-9.9,6\n"
    table = read(content, missing=["n.d.", -99]).complete()
    assert (table.text("Region"), list(table["x"])) == (("NA", "EU"), [99, -9.9])


def test_the_advice_on_marks_keeps_the_others_that_the_file_uses(read):
    table = read("Region,x,y\nNA,2,3\nEU,1,-\nNA,?,-\nEU,4,5\n")
    with pytest.raises(LessonError, match=r'"NA" is a real value.*missing=\["", "\?"\]'):
        levels_of(table, "Region")
    with pytest.raises(LessonError, match=r'missing=\["", "-", "\?", "NA"\]'):
        table["y"]


@pytest.mark.parametrize(
    ("name", "content", "reader"),
    [
        ("a.dta", b"<stata_dta><header>\x02\0", "read_stata"),
        ("a.SAV", b"$FL2@(#) \x02\0\0\0", "read_spss"),
        ("a.xls", b"\xd0\xcf\x11\xe0\xa1\xb1", "read_excel"),
    ],
)
def test_another_programs_file_gets_the_pandas_call_that_reads_it(read, name, content, reader):
    with pytest.raises(LessonError, match=rf'Table\.of\(pd\.{reader}\(".*{name}"\)\)'):
        read(content, name)
    assert read(PLAIN, name).n == 3


def test_one_column_of_decimal_commas_is_one_column(read):
    assert list(read("Price\n0,20\n1,35\n")["Price"]) == [0.2, 1.35]


def test_headers_may_be_years(read):
    assert list(read("Town,2019,2020\nOslo,1,2\nGent,3,4\n")["2020"]) == [2, 4]


def test_headers_keep_every_character(read):
    names = ("<i>{{< var a >}}</i>", "# of `x`", r"a_b^2 & 5% \ *$*")
    assert read(",".join(names) + "\n1,2,3\n").names == names


@pytest.mark.parametrize(
    "content",
    [
        ",Species,Mass\nAnn,Adelie,unknown\nBo,Gentoo,5000\nCy,Adelie,3700\n",
        ",Mass\nAnn,unknown\nBo,5000\nCy,3700\n",
        "# id,Species,Mass\nAnn,Adelie,unknown\nBo,Gentoo,5000\nCy,Adelie,3700\n",
        "Name,Mass\n# Ann,unknown\nBo,5000\nCy,3700\n",
        "# rooms,Mass\n#1,5\n#N/A,#N/A\n# 3,7\n",
        '"Species" "Mass"\n"Ann" "Adelie" "unknown"\n"Bo" "Gentoo" 5000\n"Cy" "Adelie" 3700\n',
        '"Mass"\n"Ann" 4\n"Bo" 5\n"Cy" 7\n',
        '"Kind" "Sex"\n"Ann" "Tit" "f"\n"Bo" "Jay" "m"\n"Cy" "Tit" "f"\n',
        "Country,2020,2021\nChad,..,3\nPeru,1,3\nFiji,2,4\n",
        "Country,2020,2021\nChad,..,..\nPeru,1,3\nFiji,2,4\n",
        "Full name,Address\nAnn Lee,Route 66 west\nBo Ek,High Street\nCy Oh,1 2 3\n",
    ],
)
def test_the_first_line_is_the_header_and_no_row_under_it_is_lost(read, content):
    table = read(content)
    assert table.row_numbers.tolist() == [2, 3, 4]
    assert all(name in content.splitlines()[0] for name in table.names)


@settings(max_examples=150, derandomize=True, deadline=None, suppress_health_check=HealthCheck)
@given(
    st.sampled_from(["a,b,c", ",b,c", "a,b,", ",,c", "a,2020,2021", "#,b,c"]),
    st.lists(st.lists(st.sampled_from(["u", "v w", "NA", "7", "2010"]), min_size=3, max_size=3)),
)
def test_any_table_is_read_whole_or_refused(read, header, rows):
    with contextlib.suppress(LessonError):
        assert read("\n".join([header, *map(",".join, rows)])).n == len(rows)


@pytest.mark.parametrize(
    ("above", "row"), [("Source,Registry,\nRows,3,\n", 3), ("Place,Sale,Sale\n", 2)]
)
def test_a_header_in_doubt_is_reported_until_the_lesson_names_it(read, above, row):
    with pytest.raises(LessonError, match=rf"row {row}: .*second header.*header={row}"):
        read(above + PLAIN)
    assert list(read(above + PLAIN, header=row)["Year"]) == [2010, 2015, 2012]


@pytest.mark.parametrize("first", ["Oslo,2015,0.35", "Oslo,2015,NA", "Dose,1,2"])
def test_a_first_row_with_numbers_is_a_header_only_if_the_lesson_says_so(read, first):
    content = f"{first}\nGent,2012,0.25\nBern,2018,0.4\n"
    with pytest.raises(LessonError, match=r"row 1: .* no header.*header=1"):
        read(content)
    assert read(content, header=1).names == tuple(first.split(","))


def test_a_title_over_one_column_is_pointed_out(read):
    with pytest.raises(LessonError, match=r"If the header is row 2, write .*header=2"):
        read("Sales\nx\n1\n")["x"]


@pytest.mark.parametrize("content", ["x,y\n1,0,20\n2,0,35\n", "x\ty\n2010\t3\t5\n2015\t4\t6\n"])
def test_a_header_one_name_short_is_not_taken_for_row_names(read, content):
    with pytest.raises(LessonError, match=r"row 2: .* has 3 cells"):
        read(content)


def test_one_column_with_spaces_between_thousands_is_one_column(read):
    assert list(read("Price\n1 234\n2 500\n")["Price"]) == [1234, 2500]


def test_another_encoding_can_be_named(read):
    content = "Год;Цена\n2010;0,2\n".encode("cp1251")
    with pytest.raises(LessonError, match="garbled"):
        read(content)["Цена"]
    assert list(read(content, encoding="windows-1251")["Цена"]) == [0.2]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("Total,,0.80", "a total"),
        ("Average,2012.3,0.27", "a total or a summary"),
        ("Yhteensä,6037,0.80", "a total"),
        (",,0.80", "a total"),
        (",2012.33333333333,0.266666666666667", "a summary"),
        (",2012,0.27", "a summary"),
        (",,0.2667", "a summary"),
        ("Keskiarvo,2012.3,0.27", "a summary"),
        (",2012.3,0.80", "a summary"),
        ("Source: the registry,,", "a note"),
        ("Registry", "has 1 cell, but the header in row 1 has 3"),
        ("Bern,0.40", "has 2 cells"),
        ("Bern,2018,0,40", "has 4 cells"),
        ("Bern,2,018,", "has 4 cells"),
    ],
)
def test_a_row_that_is_not_data_is_refused_until_the_lesson_skips_it(read, row, cause):
    with pytest.raises(LessonError, match=rf"sales.csv, row 5: .*{cause}.*skip_rows=\[5\]"):
        read(PLAIN + row)
    assert read(PLAIN + row, skip_rows=[5]).n == 3


def test_averages_are_found_in_a_table_of_numbers_alone_and_under_sums(read):
    rows = "x,y\n1,2\n2,4\n6,9\n"
    with pytest.raises(LessonError, match=r"row 5: .*summary"):
        read(rows + "3,5\n")
    with pytest.raises(LessonError, match=r"row 5: .*summary"):
        read(rows + "9,15\n3,5\n")


def test_a_row_of_units_and_a_subtotal_are_refused(read):
    with pytest.raises(LessonError, match=r"row 2: .* units.*skip_rows=\[2\]"):
        read(PLAIN.replace("Zürich", ",,(millions)\nZürich"))
    with pytest.raises(LessonError, match=r"row 3: .* total"):
        read(PLAIN.replace("Oslo", "Subtotal,,0.20\nOslo") + "Bern,2018,0.4\n" * 5)


def test_data_that_resembles_a_total_or_a_note_is_kept(read):
    assert read("Grade,y\nAverage,1\nGood,2\nAverage,7\n").n == 3
    assert read("x,y\n1,1\n2,2\n3,3\n4,6\n").n == 4
    assert read("x,y\n1,2\n5,4\n2,5\n4,2\n3,3\n").n == 5
    assert read("x,y\n1,-1\n-1,1\n1,1\n1,1\n").n == 4
    assert read(PLAIN + "Bern,2012,0.27\n").n == 4
    assert read(PLAIN + "New York,,\n").complete().dropped == 1
    assert read(PLAIN + "Total,2018,0.4\n", keep_totals=True).n == 4


def test_a_second_wider_table_does_not_hide_the_first(read):
    table = read("x,y,\n1,2,\n3,4,\n\nx,y,z\n5,6,7\n")
    with pytest.raises(LessonError, match=r'row 5, column "x": .*skip_rows=\[5\]'):
        table["x"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "is empty"),
        ("x,y\n", "no rows under its header"),
        ("1,2\n3,4\n", "row 1: .* no header"),
        ("7,2,1500\n9,4,2300\n", "row 1: .* no header"),
        ('7.0  2  1500.\t"a b"\n9.0  4  2300.\t"c d"\n', "row 1: .* no header"),
        ("Vans\n7,2,1500\n9,4,2300\n", "row 2: .* 3 cells"),
        (PLAIN.replace("Oslo", '"Oslo'), "row 3: a quotation mark"),
        (PLAIN.replace("Oslo", '"').replace("Gent", '"'), "row 3: a quotation mark"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01", "not a table of text"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "has a password"),
        ("x," * 1001 + "x\n" + "1," * 1001 + "1\n", "limit of 1,000 columns"),
        ("x\n" + "1\n" * 2_000_001, "limit of 2,000,000 rows"),
    ],
    ids=lambda value: repr(value[:20]),
)
def test_a_file_with_no_usable_table_is_refused(read, content, message):
    with pytest.raises(LessonError, match=f"sales.csv.*{message}"):
        read(content)


def test_a_file_past_the_size_limit_is_refused(tmp_path):
    with (tmp_path / "big.csv").open("wb") as file:
        file.truncate(50 * 2**20 + 1)
    with pytest.raises(LessonError, match="limit of 50 MB"):
        load(tmp_path / "big.csv")


def test_a_misspelt_file_suggests_the_near_one(tmp_path):
    (tmp_path / "houses.csv").touch()
    with pytest.raises(LessonError, match=r'Did you mean "houses.csv"'):
        load(tmp_path / "house.csv")


@pytest.mark.parametrize(
    "options",
    [
        {"decimal": ";"},
        {"header": 0},
        {"header": 9},
        {"skip_rows": 2},
        {"missing": "NA"},
        {"sheet": "Data"},
        {"encoding": "runes"},
    ],
)
def test_a_wrong_option_is_named(read, options):
    with pytest.raises(LessonError, match=next(iter(options))):
        read(PLAIN, **options)


def test_a_long_table_keeps_every_row_and_its_number(read):
    rows = "".join(f"{i},{i}.5\n" for i in range(60_000))
    table = read(f"x,y\n{rows}7,oops\n")
    assert table["x"].units.tolist() == [*range(60_000), 7]
    with pytest.raises(LessonError, match="row 60002,"):
        table["y"]
