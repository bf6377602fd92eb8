"""What is done to a whole column at once gives what a number gives for each cell."""

import math
import operator
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lib import Column, Number, sqrt

quick = settings(max_examples=60, derandomize=True, deadline=None)
COMPARISONS = [operator.eq, operator.ne, operator.lt, operator.le, operator.gt, operator.ge]
VALUES = st.one_of(
    st.integers(-(2**63), 2**63), st.fractions(max_denominator=40), st.decimals(-9, 9, places=3)
)
LISTS = st.lists(VALUES, min_size=1, max_size=6)


@quick
@given(LISTS, st.integers(-20, 20))
def test_a_column_rounds_as_its_cells_do(values, places):
    column = Column.of(values)
    assert list(round(column, places)) == [round(cell, places) for cell in column]


@quick
@given(LISTS, VALUES)
def test_a_column_compares_as_its_cells_do(values, other):
    column = Column.of([*values, other])
    for op in COMPARISONS:
        assert op(column, other).tolist() == [op(cell, other) for cell in column]
        assert op(column, column[::-1]).tolist() == list(map(op, column, column[::-1]))


def test_the_noise_in_a_root_decides_no_comparison():
    column = sqrt(Column.of([2, 8, 18])) * sqrt(2)
    assert (column == 4).tolist() == [False, True, False]
    assert (column <= [2, 3, 6]).tolist() == [True, False, True]
    assert (column < 4 + Number.of(Fraction(1, 10**30))).tolist() == [True, True, False]


def test_a_column_compares_with_what_is_no_finite_number():
    column = Column.of([1, 2])
    assert (column < math.inf).all() and (column != math.nan).all() and (column != "1").all()
    with pytest.raises(TypeError):
        operator.lt(column, "1")


@quick
@given(st.lists(st.floats(allow_nan=False, allow_infinity=False), min_size=1, max_size=6))
def test_an_array_of_floats_means_their_shortest_decimals(floats):
    assert [cell.exact for cell in Column.of(np.array(floats))] == [
        Fraction(repr(value)) for value in floats
    ]
