from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lib.data import Column
from lib.errors import LessonError

FLOATS = st.floats(-1e30, 1e30) | st.decimals(-1000, 1000, places=3).map(float)


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(FLOATS, min_size=1, max_size=5))
def test_a_float_means_its_shortest_decimal_form_and_comes_back_unchanged(floats):
    column = Column.of(np.array(floats))
    assert [cell.exact for cell in column] == [Fraction(repr(value)) for value in floats]
    assert column.to_numpy().tolist() == floats


@pytest.mark.parametrize(
    "values",
    [
        [0.1, 2],
        (value for value in [Fraction(1, 10), 2]),
        np.array([0.1, 2], np.float32),
        np.array([[0.1], [2]]),
        pd.Series([0.1, 2], index=[7, 3]),
    ],
)
def test_every_kind_of_list_gives_the_same_values(values):
    assert list(Column.of(values)) == [Fraction(1, 10), 2]


def test_integers_never_overflow():
    assert list(Column.of(np.array([16], np.uint8)) ** 2) == [256]
    assert list(Column.of(np.array([2**64 - 1], np.uint64))) == [2**64 - 1]
    assert Column.of([2**62] * 4).total() == 2**64
    assert list(Column.of([2**62]) * 4 + 0.5) == [2**64 + Fraction(1, 2)]


def test_a_large_integer_beside_a_float_keeps_its_digits():
    assert Column.of([10**17 + 1, 0.5])[0] == 10**17 + 1


def test_cells_print_with_the_columns_decimals_even_in_a_subset(houses):
    price = houses["Price"]
    assert [str(cell) for cell in price.take([0, 4])] == ["0.20", "0.40"]
    assert price.take([0]).scale == price.scale


def test_one_long_cell_does_not_pad_the_others():
    assert str(Column.of([0.2, 0.1 + 0.2])[0]) == "0.2"


def test_arithmetic_is_exact():
    column = Column.of([0.1, 0.3])
    assert list(column + 0.2) == [0.3, 0.5]
    assert list(1 - column) == [0.9, 0.7]
    assert list(column - [0.3, 0.1]) == [-0.2, 0.2]
    assert list(column / 3) == [Fraction(1, 30), 0.1]
    assert list(column / column) == [1, 1]


def test_rounding_goes_row_by_row_and_changes_the_values(houses):
    assert repr(round(houses["Price"], 1)) == "Price: [0.2, 0.4, 0.3, 0.2, 0.4, 0.3, 0.5, 0.3]"
    assert round(houses["Area"], -3).total() == 15_000


def test_a_comparison_goes_row_by_row(houses):
    rooms, price = houses["Rooms"], houses["Price"]
    assert (np.sum(rooms == 3), np.sum(rooms != 3)) == (5, 3)
    assert [np.sum(rows) for rows in (rooms < 4, rooms <= 4, rooms > 4, rooms >= 4)] == [5, 7, 1, 3]
    assert list(houses.take(price.min() + 0.2 < price)["Price"]) == [0.4, 0.45]
    assert (rooms[:3] == [3, 3, 3]).tolist() == [True, False, True]


def test_a_comparison_is_exact():
    tenths = Column.of([0.1, 0.7])
    assert (tenths + 0.2 == Column.of([0.3, 0.9])).all()
    assert (np.sqrt(tenths) ** 2 == tenths).all()
    assert (tenths + 1e-30 > tenths).all()


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda: Column.of([1, float("nan")], "y"), 'Value 2 of "y": A value is missing'),
        (lambda: Column.of(np.ma.array([1, 2], mask=[0, 1])), "Value 2"),
        (lambda: Column.of(np.ones((2, 2))), "single column"),
        (lambda: Column.of("Price"), "Give a list"),
        (lambda: Column.of([1, 2]) + Column.of([1]), "one value for each row"),
        (lambda: Column.of([1, 2]) == Column.of([1]), "one value for each row"),
        (lambda: Column.of([1]) / 0, "divides by zero"),
        (lambda: Column.of([]).min(), "no values"),
        (lambda: Column.of([1]).take([1]), "from 0 to 0"),
    ],
)
def test_a_mistake_gets_a_plain_message(attempt, message):
    with pytest.raises(LessonError, match=message):
        attempt()
