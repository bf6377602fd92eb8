from decimal import ROUND_HALF_UP, Decimal, localcontext
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lib import LessonError, Number, Table, either, grid, split
from lib.exact.number import exact
from lib.exact.rounding import digits, magnitude


@pytest.mark.parametrize(
    ("value", "places", "printed"),
    [(0.125, 2, "0.13"), (2.675, 2, "2.68"), (-0.125, 2, "-0.13"), (-0.0004, 3, "0.000")],
)
def test_a_half_rounds_away_from_zero_and_zero_has_no_sign(value, places, printed):
    assert str(Number.of(value).rounded(places)) == printed
    assert f"{Number.of(value):.{places}f}" == printed


@settings(derandomize=True, deadline=None)
@given(st.integers(-(10**12), 10**12), st.integers(0, 8), st.integers(0, 8))
def test_rounding_agrees_with_the_decimal_module(units, shift, places):
    with localcontext(prec=50):
        expected = Decimal(units).scaleb(-shift).quantize(Decimal(1).scaleb(-places), ROUND_HALF_UP)
    assert Decimal(digits(Fraction(units, 10**shift), places)) == expected


@pytest.mark.parametrize("value", [0.1, np.float64(0.1), np.float32(0.1), Decimal("0.1")])
def test_a_float_means_its_shortest_decimal(value):
    assert exact(value) == Fraction(1, 10)


@pytest.mark.parametrize("value", [float("nan"), float("inf"), "ten", None, "1e999999999"])
def test_what_is_not_a_number_is_refused_in_words(value):
    with pytest.raises(LessonError):
        exact(value)


@pytest.mark.parametrize("power", [-30, -1, 0, 3, 15, 40])
def test_magnitude_is_right_on_both_sides_of_a_power_of_ten(power):
    edge = Fraction(10) ** power
    assert magnitude(edge) == power
    assert magnitude(edge * (1 - Fraction(1, 10**25))) == power - 1


def test_arithmetic_and_comparison_are_exact():
    tenth = Number.of(0.1)
    assert tenth + 0.2 == 0.3
    assert (1 - tenth * 3) / 7 == tenth
    assert 1 / tenth**2 == 100
    assert -tenth < 0 < abs(-tenth) <= np.float64(0.1) < float("inf")
    with pytest.raises(LessonError, match="divides by zero"):
        tenth / 0


def test_a_negative_number_needs_no_escape_in_prose_or_math():
    assert Number.of(-0.056)._repr_markdown_() == "−0.056"


def test_equals_picks_the_true_sign():
    assert str(Number(Fraction(7, 20), 3).equals) == "= 0.35"
    assert str(Number(Fraction(1, 3), 3).equals) == "≈ 0.333"


def test_a_small_result_never_prints_as_zero():
    assert str(Number(Fraction(1, 3_000_000), 3)) == "0.00000033"


@pytest.mark.parametrize(
    ("factor", "mean", "sse"),
    [
        (1, "0.267", "0.06899"),
        (10**6, "266667", "6.899e10"),
        (Fraction(1, 1000), "0.000267", "0.00000006899"),
    ],
)
def test_usual_places_follow_the_scale_of_the_data(houses, factor, mean, sse):
    scaled = Table.of(Year=houses["Year"], Price=houses["Price"] * factor)
    s = split(scaled, x="Year", y="Price", at=2010)
    assert (str(s.right.mean), str(s.sse)) == (mean, sse)


@pytest.mark.parametrize(
    ("value", "spec", "printed"),
    [
        (0.125, ".0%", "13%"),
        (2.675, ".3g", "2.68"),
        (2.675, ".2e", "2.68e+0"),
        (2.675, ".3", "2.68"),
        (1234567.5, ",", "1,234,567.5"),
        (1234567.5, ",.0f", "1,234,568"),
        (-0.0004, "+.2f", "+0.00"),
        (Fraction(1, 3), ">7", " 0.3333"),
        (Fraction(2, 3), "f", "0.666667"),
        (7, "03d", "007"),
    ],
)
def test_every_format_rounds_as_the_course_does(value, spec, printed):
    assert format(Number.of(value), spec) == printed


@pytest.mark.parametrize("printed", ["0.9999997", "1.0002", "-0.9996"])
def test_what_is_not_one_never_prints_as_one(printed):
    assert str(Number(Fraction(printed) + Fraction(1, 3 * 10**12), 3)) == printed


def test_two_results_in_one_sentence_never_print_alike():
    before, after = Number(Fraction(1, 3), 2), Number(Fraction(1, 3) - Fraction(1, 3000), 2)
    assert str(either(True, ("from", before, "to", after), "")) == "from 0.3333 to 0.333"
    assert str(either(True, (before, "and", before), "")) == "0.33 and 0.33"
    assert "| 0.3333 |" in str(grid({"SSE": [before, after]}))


def test_a_count_is_an_int_that_divides_exactly(houses):
    assert list(range(houses.n - 6)) == [0, 1]
    assert (1 / (houses.n - 5)).exact == Fraction(1, 3)


def test_numpy_scalars_and_arrays_still_mix_with_numbers():
    assert (np.float64(0.5) * Number.of(0.1)).exact == Fraction(1, 20)
    assert list(np.array([1, 2]) + Number.of(0.5)) == [1.5, 2.5]
