"""Whether a column holds numbers or levels, and how a lesson declares it."""

import numpy as np
import pandas as pd
import pytest

from lib import LessonError, Table
from lib.data.levels import levels_of

KINDS = {
    "levels": [
        "North|South",
        "18-24|25–34|65+|<18",
        "18 to 24|65 or over|Under 18",
        "1st|2nd class|10th",
        "0|1-5|6-10",
        "Q1|Q2",
        "Site 1|Site 2",
        "1 - Poor|2. Fair",
        "$0-$9,999|>50K",
        "May|June",
        "1980s|1990s",
    ],
    "quantities": [
        "12 kg|15kg",
        "−3 °C|20 °C",
        "5'11\"|6 ft 1 in",
        "£1.2m|£3m",
        "2024-01-01|2024-01-02",
        "1/2/2024|1/3/2024",
        "2024-01|2024-02",
        "Jan 2024|Feb 2024",
        "5 Jan|6 Jan",
        "2024Q1|2024Q2",
        "9:30|10:15",
        "1/2|3/4",
        "1|2|trace|trace|trace",
    ],
    "numbers": ["1,500|2,000", "1|2|3O", "0|1|2|3+", "1|2|*|*|*", "TRUE|FALSE"],
}


@pytest.mark.parametrize(("kind", "cells"), [(k, c) for k, each in KINDS.items() for c in each])
def test_a_column_has_one_kind_in_every_subset(read, kind, cells):
    table = read("x\ty\n" + "".join(f"{cell}\t1\n" for cell in cells.split("|") * 2))
    last = table.take([len(table) - 1])
    assert table.kind("x") == last.kind("x") == last.with_column("z", [0]).kind("x") == kind


def test_words_that_differ_in_every_row_are_identifiers_even_in_a_resample():
    table = Table.of(x=["Ann", "Bo", "Cy"])
    assert table.kind("x") == table.take([0, 0, 1]).kind("x") == "identifiers"


def test_the_rows_that_hold_only_numbers_are_numbers():
    table = Table.of(x=["none", "none", "none", 1, 2])
    assert (table.kind("x"), table.take([3, 4]).kind("x")) == ("quantities", "numbers")


def test_declared_numbers_sort_by_value_and_match_by_value(read):
    plain = read("g,y\n10,1\n2,2\n2.0,3\n1,4\n")
    table = plain.categorical("G")
    found = levels_of(table, "g")
    assert (found.levels, found.codes.tolist()) == (("1", "2", "10"), [2, 1, 1, 0])
    assert found.codes_in(Table.of(g=[10.0, "2"])).tolist() == [2, 1]
    assert list(table.where("g", 2)["y"]) == [2, 3]
    assert (table.numeric_names, plain.numeric_names) == (("y",), ("g", "y"))
    with pytest.raises(LessonError, match='"g" is declared as levels'):
        table["g"]


def test_levels_that_look_alike_are_one():
    table = Table.of(g=["Le Café", "Le\xa0Café", "Le  Cafe\u0301", "Bar", "Bar"])
    assert levels_of(table, "g").codes.tolist() == [1, 1, 1, 0, 0]


def test_an_order_outlasts_subsets_and_new_columns():
    table = Table.of(g=["low", "high", "mid", None]).categorical("g", ["low", "mid", "high"])
    later = table.complete().with_column("y", [1, 2, 3]).categorical("g")
    assert levels_of(later, "g").levels == ("low", "mid", "high")
    assert levels_of(later.take([1, 2]), "g").levels == ("mid", "high")


@pytest.mark.parametrize(
    ("order", "cause"),
    [
        (["a"], 'lacks "b"'),
        (["a", "b", "c"], '"c", which no row has'),
        (["a", "b", "a"], '"a" twice'),
        ("ab", "takes a list"),
        ({"a", "b"}, "takes a list"),
    ],
)
def test_a_wrong_order_is_explained(order, cause):
    with pytest.raises(LessonError, match=cause):
        Table.of(g=list("aab")).categorical("g", order)


def test_na_is_a_level_where_the_order_lists_it():
    table = Table.of(g=["NA", "EU", None], x=["NA", 1, 2]).categorical("g", ["NA", "EU"])
    assert (table.complete("g").n, table.complete("x").n) == (2, 2)


@pytest.mark.parametrize("categories", [[3, 1, 9, 2], ["c", "NA", "z", "b"], [0.5, 1.0, 9.0, 2.5]])
def test_pandas_categories_keep_their_order_there_and_back(categories):
    given = pd.Series(pd.Categorical.from_codes([1, 3, -1, 0, 1], categories))
    table = Table.of(pd.DataFrame({"g": given}))
    assert levels_of(table.complete(), "g").codes.tolist() == [1, 2, 0, 1]
    back = table.to_pandas()["g"]
    assert back.cat.codes.tolist() == [1, 2, -1, 0, 1]
    assert list(back.cat.categories) == [categories[i] for i in (0, 1, 3)]


def test_the_bins_of_pandas_are_levels_in_their_own_order():
    table = Table.of(g=pd.cut(np.array([30, 1, 7, 8]), [0, 5, 10, 50]))
    assert levels_of(table, "g").levels == ("(0, 5]", "(5, 10]", "(10, 50]")
