import re

import numpy as np
import pytest

from lib import LessonError, Number, Table, grid, show, split


def test_each_row_is_marked_with_its_node(houses):
    rows = str(show(houses, by=split(houses, x="Year", y="Price", at=2010))).splitlines()[3:-1]
    assert ["tone-node-l" in row for row in rows] == [year > 2010 for year in houses["Year"]]
    assert rows[0] == "| 2010 | 3 | 1500 | 0.20 | [Right]{.tone-node-r} |"


def test_a_long_table_says_what_it_leaves_out():
    assert "The first 6 of 41 rows." in str(show(Table.of(x=range(41))))
    assert "The first" not in str(show(Table.of(x=range(40))))


def test_text_cells_and_gaps_are_shown_as_text():
    shown = str(show(Table.of(Note=["a | b", "<i>"], y=[1, None])))
    assert "a &#124; b" in shown
    assert "<i>" not in shown
    assert "nan" not in shown.lower()


def test_colours_from_another_table_are_refused(houses):
    s = split(houses, x="Year", y="Price", at=2010)
    with pytest.raises(LessonError, match="another table"):
        show(houses.take(range(7, -1, -1)), by=s)


def test_a_ragged_grid_is_refused():
    with pytest.raises(LessonError, match="same number of cells"):
        grid({"a": [1, 2], "b": [1]})


def test_a_grid_prints_intervals_gaps_and_floats_as_results():
    third = Number.of(1) / 3
    cells = [(-third, third), np.array([0.1 + 0.2, 2]), None, np.nan, -0.25, ("near", third), True]
    rows = re.findall(r"(?m)^\| (.*) \|$", grid({"Value": cells}).markdown)[1:]
    assert rows == ["(−0.3333, 0.3333)", "(0.3000, 2)", "—", "—", "−0.25", "near 0.3333", "True"]
