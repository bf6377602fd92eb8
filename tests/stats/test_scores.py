"""Sums of squares and R²: the lab's figures, and the mistakes that people really make."""

from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.metrics import r2_score

from lib import Column, LessonError, Number, r_squared, score, sq_err

REAL, PREDICTED = [1, 3, 5, 7], [1, 5, 5, 10]


def test_the_labs_results():
    assert sq_err(REAL, [1, 4, 5, 8]) == 2
    assert r_squared(REAL, PREDICTED).exact == Fraction(35, 100)


def test_the_explained_share_is_not_r_squared_unless_the_cross_term_vanishes():
    s = score(REAL, PREDICTED)
    assert (s.ss_tot, s.ss_exp, s.ss_res, s.cross) == (20, 47, 13, -40)
    assert s.explained_share == 2.35


def test_r_squared_is_not_clipped_at_zero():
    assert r_squared([1, 2, 3], [3, 2, 1]) == -3


def test_the_real_values_come_first():
    assert str(r_squared(PREDICTED, REAL)) == "0.681"


def test_r_squared_is_not_the_squared_correlation():
    s = score(REAL, PREDICTED)
    assert (str(s.r_squared), str(s.correlation_squared)) == ("0.35", "0.894")


@pytest.mark.parametrize("ratio", ["r_squared", "explained_share", "correlation_squared"])
@pytest.mark.parametrize("predicted", [[0.2] * 3, [0.1] * 3, [1, 2, 3]])
def test_a_constant_y_leaves_every_ratio_undefined(ratio, predicted):
    s = score([0.1] * 3, predicted)
    assert not s.has_r_squared
    with pytest.raises(LessonError, match="undefined"):
        getattr(s, ratio)


def test_constant_predictions_have_an_r_squared_but_no_correlation():
    s = score(REAL, 4)
    assert s.r_squared == 0
    with pytest.raises(LessonError, match="every prediction is the same"):
        _ = s.correlation_squared


@pytest.mark.parametrize(
    "kind",
    [
        tuple,
        np.float32,
        pd.DataFrame,
        Column.of,
        lambda values: np.array(values).reshape(-1, 1),
        lambda values: pd.Series(values, index=[9, 8, 7, 6]),
    ],
)
def test_values_pair_up_by_position_without_broadcasting(kind):
    assert sq_err(kind(REAL), np.array([1, 4, 5, 8])) == 2
    assert sq_err(pd.Series([1, 4, 5, 8]), kind(REAL)) == 2


@pytest.mark.parametrize("dtype", [np.uint8, np.int8, np.int32, np.int64, np.uint64])
def test_no_integer_type_overflows(dtype):
    low, high = int(np.iinfo(dtype).min), int(np.iinfo(dtype).max)
    assert sq_err(np.array([0], dtype), np.array([16], dtype)) == 256
    assert sq_err(np.full(3, low, dtype), np.full(3, high, dtype)) == 3 * (high - low) ** 2


@pytest.mark.parametrize("guess", [4, 4.0, np.float64(4), np.array(4), Fraction(4), Number.of(4)])
def test_one_number_stands_for_every_row(guess):
    assert sq_err(REAL, guess) == sq_err(guess, REAL) == 20


@pytest.mark.parametrize(("value", "printed"), [(0.125, "0.13"), (2.675, "2.68")])
def test_a_result_rounds_half_away_from_zero(value, printed):
    assert str(score([value] * 3, 0).mean.rounded(2)) == printed


@pytest.mark.parametrize(
    ("real", "predicted", "message"),
    [
        ([1, 2, 3], [1, 2], "3 real and 2 predicted"),
        ([1, 2, 3], [1], "3 real and 1 predicted"),
        ([], [], "no values"),
        ([1, float("nan")], [1, 2], "Value 2.*missing"),
        ([1, 2], [None, 2], "Value 1"),
        ([1, 2], float("inf"), "infinite"),
        ([1, "two"], [1, 2], "not a number"),
        (np.ones((2, 2)), [1, 2], "single column"),
    ],
)
def test_bad_input_is_explained(real, predicted, message):
    for function in (sq_err, r_squared):
        with pytest.raises(LessonError, match=message):
            function(real, predicted)


@pytest.mark.parametrize(
    ("unit", "mean", "ss_res"),
    [(10**6, "266667", "5.167e10"), (Fraction(1, 1000), "0.000267", "0.00000005167")],
)
def test_places_follow_the_scale_of_the_real_values(unit, mean, ss_res):
    real = [Fraction(cents, 100) * unit for cents in (20, 15, 45)]
    s = score(real, sum(real) / 3)
    assert (str(s.mean), str(s.ss_res)) == (mean, ss_res)


values = st.fractions(max_denominator=50) | st.integers(-(2**64), 2**64)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(st.tuples(values, values), min_size=1, max_size=8))
def test_every_sum_equals_its_definition(pairs):
    s = score(*zip(*pairs, strict=True))
    mean = Fraction(sum(y for y, _ in pairs), len(pairs))
    assert list(s.residuals) == [y - guess for y, guess in pairs]
    assert s.ss_res == sum((y - guess) ** 2 for y, guess in pairs)
    assert s.ss_tot == sum((y - mean) ** 2 for y, _ in pairs)
    assert s.ss_exp == sum((guess - mean) ** 2 for _, guess in pairs)
    assert s.cross == 2 * sum((y - guess) * (guess - mean) for y, guess in pairs)


def test_random_predictions_score_as_in_scikit_learn():
    for real, predicted in np.random.default_rng(0).normal(size=(20, 2, 15)):
        s = score(real, predicted)
        assert float(s.r_squared) == pytest.approx(r2_score(real, predicted))
        assert float(s.correlation_squared) == pytest.approx(
            np.corrcoef(real, predicted)[0, 1] ** 2
        )
