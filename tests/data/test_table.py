import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

from lib.data import Table
from lib.errors import LessonError

BIRDS = "Kind,Wing,Mass,Ring\nTit,7,18,a1\nTit,NA,,\nJay,18,170,b2\nJay,19,,c3\n"


def test_a_name_is_found_whatever_its_case_spaces_or_accent_encoding():
    table = Table.of({"Body mass": [1], "Anne\u0301e": [2]})
    assert table["BODYMASS "].name == "Body mass"
    assert list(table["année"]) == [2]


def test_a_misspelt_name_suggests_the_near_one(houses):
    with pytest.raises(LessonError, match=r'no column "Prize". Did you mean "Price"'):
        houses["Prize"]


def test_a_repeated_header_stops_only_a_lesson_that_uses_it(read):
    table = read("x,y,y\n1,2,3\n")
    assert list(table["x"]) == [1]
    with pytest.raises(LessonError, match=r'sales.csv: columns 2 and 3 are each named "y"'):
        table["y"]


def test_a_bad_cell_stops_only_a_lesson_that_uses_its_column(read):
    table = read("Sales\n\nx,y\n1,2\n\n2,l0\n3,?!\n")
    assert list(table["x"]) == [1, 2, 3]
    with pytest.raises(LessonError, match=r'sales.csv, row 6, column "y": "l0" .* also row 7'):
        table["y"]


def test_incomplete_rows_go_only_when_asked_and_are_counted(read):
    table = read(BIRDS)
    with pytest.raises(LessonError, match=r'row 3, column "Wing": .*"NA".*\.complete\(\)'):
        table["Wing"]
    kept = table.complete("Wing")
    assert (list(kept["Wing"]), kept.dropped) == ([7, 18, 19], 1)
    assert kept.complete().dropped == 2


def test_a_mistyped_cell_is_never_dropped_as_incomplete(read):
    with pytest.raises(LessonError, match='row 3, column "y": "2O"'):
        read("x,y\n1,\n2,2O\n3,4\n").complete()["y"]


def test_a_subset_still_names_the_row_in_the_file(read):
    jays = read(BIRDS).where("kind", "jay").with_column("Age", [1, 2])
    with pytest.raises(LessonError, match='row 5, column "Mass"'):
        jays["Mass"]


def test_where_matches_numbers_exactly_and_refuses_no_match(houses):
    assert list(houses.where("Price", 0.2)["Year"]) == [2010]
    with pytest.raises(LessonError, match=r'no row whose "Rooms" is "1.5". Use one of "3", "4"'):
        houses.where("Rooms", 1.5)


def test_with_column_replaces_in_place_and_leaves_the_original(houses):
    changed = houses.with_column("Year", houses["Year"] - 2000)
    assert changed.names == houses.names
    assert (changed["Year"][0], houses["Year"][0]) == (10, 2010)


def test_columns_of_unequal_length_are_refused():
    with pytest.raises(LessonError, match='"y" has 1 values, but the table has 2 rows'):
        Table.of(x=[1, 2], y=[1])


def test_a_table_goes_to_pandas_and_back(read):
    frame = read(BIRDS).to_pandas()
    expected = {"Kind": ["Tit", "Tit", "Jay", "Jay"], "Wing": [7, None, 18, 19]}
    pd.testing.assert_frame_equal(frame[["Kind", "Wing"]], pd.DataFrame(expected))
    table = Table.of(frame)
    assert table.numeric_names == ("Wing", "Mass")
    assert list(table.complete()["Mass"]) == [18, 170]


def test_reading_a_csv_imports_no_heavy_package(tmp_path, pytestconfig):
    (tmp_path / "t.csv").write_text("x,y\n1,2\n", encoding="utf-8")
    code = "import sys, lib; lib.load(sys.argv[1]); print({*sys.argv[2:]} & {*sys.modules})"
    command = [sys.executable, "-c", code, tmp_path / "t.csv", "pandas", "matplotlib", "openpyxl"]
    assert subprocess.check_output(command, cwd=pytestconfig.rootpath, text=True) == "set()\n"


@pytest.mark.parametrize("kind", ["timedelta64[ns]", "timedelta64[D]", "datetime64[ns]"])
@pytest.mark.parametrize("holder", [np.asarray, list, pd.Series])
def test_a_column_of_times_stops_only_a_lesson_that_uses_it(kind, holder):
    table = Table.of(x=[1, 2, 3], t=holder(np.array([1, 2, "NaT"], kind)))
    assert table.numeric_names == ("x",) and table.complete().dropped == 1
    with pytest.raises(LessonError, match=r'row 1, column "t": .*years or days'):
        table["t"]


def test_true_and_false_count_beside_a_gap():
    assert list(Table.of(x=[True, None, np.False_]).complete()["x"]) == [1, 0]


@pytest.mark.parametrize("index", [None, list("cab"), [2, 0, 1]])
def test_series_are_never_paired_against_their_labels(index):
    a = pd.Series([1, 2, 4], index)
    table = Table.of(a=a)
    for pair in (
        lambda: Table.of(a=a, b=a.iloc[::-1]),
        lambda: table.with_column("b", a.iloc[::-1]),
        lambda: table.with_column("b", [0, 0, 0]).with_column("c", a.iloc[::-1]),
    ):
        with pytest.raises(LessonError, match="same row labels in another order"):
            pair()
    assert list(table.with_column("b", table.to_pandas()["a"] * 2)["b"]) == [2, 4, 8]
    assert list(table.take([2, 0]).with_column("b", a.iloc[[2, 0]])["b"]) == [4, 1]
    assert list(Table.of(a=a, b=a.to_numpy()[::-1])["b"]) == [4, 2, 1]


def test_different_labels_are_refused_unless_one_side_has_only_positions():
    a = pd.Series([1, 2], [7, 5])
    assert Table.of(a=a, b=pd.Series([3, 4])).n == 2
    with pytest.raises(LessonError, match='different row labels: "5" would be paired with "6"'):
        Table.of(a=a, b=pd.Series([3, 4], [7, 6]))
