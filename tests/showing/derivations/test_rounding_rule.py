"""The two promises: a calculator reaches each printed result, and it is the true one, rounded."""

import re
from decimal import ROUND_HALF_UP, Decimal, localcontext
from fractions import Fraction
from itertools import pairwise
from unicodedata import normalize

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from lib import (
    Number,
    Table,
    decomposition,
    fit_line,
    grow_tree,
    named,
    score,
    split,
    total,
    working,
)
from lib.showing.derivations import plain_step

quick = settings(derandomize=True, deadline=None, max_examples=120)
POWER = re.compile("([⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+)")


def key_in(side):
    """What a calculator with no limit on digits gives for a printed side."""
    python = normalize("NFKC", POWER.sub(r"**\1", side)).replace("−", "-").replace("×", "*")
    return eval(re.sub(r"(?<![\d.])\d+\.?\d*", r"Fraction('\g<0>')", python))


def rounded_like(value, printed):
    with localcontext(prec=200):
        quotient = Decimal(value.numerator) / Decimal(value.denominator)
        model = Decimal(normalize("NFKC", printed.replace("×10", "e")).replace("−", "-"))
        return Fraction(quotient.quantize(model, ROUND_HALF_UP))


def assert_keeps_both_promises(plain, truth):
    parts = re.split(" ([=≈]) ", plain)
    sides, signs = parts[::2], parts[1::2]
    assert key_in(sides[-1]) == rounded_like(truth, sides[-1]), plain
    for sign, (left, right) in zip(signs, pairwise(sides), strict=True):
        assert (key_in(left) == key_in(right)) == (sign == "="), plain
        terms = zip(left.split(" + "), right.split(" + "), strict=True) if "+" in right else []
        for a, b in () if sign == "=" else list(terms) or [(left, right)]:
            assert "/" in b or rounded_like(key_in(a), b.strip("()")) == key_in(b), plain
    assert not re.search(r"−0\.?0*(?![\d.])|[+−×/] −", plain)


@pytest.mark.parametrize(
    ("plain", "truth"),
    [
        ("0.8 / 3 = 0.267", Fraction(4, 15)),
        ("0.8 / 3 ≈ 0.266", Fraction(4, 15)),
        ("0.33 + 0.33 = 0.66", Fraction(2, 3)),
        ("68986666667 ≈ 6.898×10¹⁰", Fraction(68986666667)),
        ("0.15² + 0.25² ≈ 0.022 + 0.064 = 0.086 ≈ 0.09", Fraction(85, 1000)),
        ("1 + −2 = −1", Fraction(-1)),
    ],
)
def test_the_calculator_catches_a_broken_promise(plain, truth):
    with pytest.raises(AssertionError):
        assert_keeps_both_promises(plain, truth)


@st.composite
def tables(draw):
    n = draw(st.integers(3, 9))
    unit = Fraction(10) ** draw(st.integers(-6, 5))
    y = draw(st.lists(st.integers(-99, 99), min_size=n, max_size=n))
    x = draw(st.lists(st.integers(0, 30), min_size=n, max_size=n))
    assume(len(set(x)) > 1 and len(set(y)) > 1)
    start = draw(st.sampled_from([0, 2000, -15]))
    return Table.of(x=[start + v for v in x], y=[v * unit for v in y])


def sse_of(values):
    mean = sum(values) / len(values)
    return sum((value - mean) ** 2 for value in values)


@quick
@given(tables())
def test_every_step_of_a_split_keeps_both_promises(table):
    s = split(table, x="x", y="y", at=table["x"].min())
    true = {node: [v.exact for v in node.values] for node in (s.left, s.right, s.parent)}
    for node, values in true.items():
        assert_keeps_both_promises(plain_step(node.mean), sum(values) / len(values))
        assert_keeps_both_promises(plain_step(node.sse), sse_of(values))
    left, right, root = map(sse_of, true.values())
    assert_keeps_both_promises(plain_step(s.sse), left + right)
    assert_keeps_both_promises(plain_step(s.r_squared), 1 - (left + right) / root)


@quick
@given(st.integers(-5000, 5000), st.integers(1, 500), st.sampled_from([3, 7, 9, 11]))
def test_an_exact_tie_between_unending_operands_keeps_both_promises(units, part, divisor):
    tie = Fraction(10 * units + 5, 10**4)
    first = Fraction(part, 1000 * divisor)
    terms = [Number(first, 3), Number(first, 3), Number(tie - 2 * first, 3)]
    assert_keeps_both_promises(plain_step(total(terms).rounded(3)), tie)


def test_a_tie_that_no_number_of_digits_reaches_is_written_with_fractions():
    thirds = [Number(Fraction(1, 3), 2)] * 2 + [Number(Fraction(1, 3) + Fraction(1, 200), 2)]
    tie = total(thirds).rounded(2)
    assert plain_step(tie) == "1 / 3 + 1 / 3 + 203 / 600 ≈ 1.01"
    assert "written exactly" in str(working(tie))


def test_an_operand_that_gains_digits_is_pointed_out():
    third = Number(Fraction(1, 3), 2)
    assert plain_step(third + third) == "0.333 + 0.333 ≈ 0.67"
    assert "Here 0.33 is written as 0.333" in str(working(third + third))


def test_squares_get_one_place_more_than_their_total(houses):
    root = split(houses, x="Year", y="Price", at=2010).parent
    assert plain_step(root.sse).endswith("0.025202 + 0.000977 = 0.071891 ≈ 0.07189")
    assert "≈ 0.008327 + " in plain_step(root.sse)
    assert "the total is exactly 0.0718875" in str(working(root.sse))


def test_a_square_too_small_for_those_places_does_not_print_as_zero():
    gaps = named("d_i", Table.of(d=[0.00001, 0.3, -0.25])["d"])
    assert " 0.0000000001 + 0.090000 + " in plain_step(total(gaps**2))


def test_prices_in_full_are_worked_as_briefly_as_prices_in_millions(houses, check_lines):
    table = houses.with_column("Euros", houses["Price"] * 10**6)
    s, line = split(table, x="Year", y="Euros", at=2010), fit_line(table, x="Year", y="Euros")
    assert plain_step(s.sse) == "1.732×10¹⁰ + 5.167×10¹⁰ = 6.899×10¹⁰"
    shown = str(working(line.sse, line.score(), line.score().ss_exp))
    assert "written exactly" not in shown
    assert not check_lines(shown).problems


@settings(quick, max_examples=60)
@given(tables(), st.booleans())
def test_the_page_check_accepts_the_working_of_lines_trees_and_scores(check_lines, table, columns):
    line = fit_line(table, x="x", y="y")
    tree = grow_tree(table, x=["x"], y="y", max_depth=2)
    rough = score(table["y"], table["y"].take(range(len(table) - 1, -1, -1)) / 3)
    shown = working(
        *(line, line.sse, line.r_squared, line.at(7), line.score(), line.score().cross),
        *(tree, tree.r_squared, tree.route(x=3), tree.score().ss_exp),
        *(rough, rough.cross, rough.explained_share, rough.correlation_squared),
        table=columns,
    )
    markdown = f"{shown} {decomposition(line)} {decomposition(rough)}"
    report = check_lines(markdown)
    assert not report.problems
    assert report.steps > 30


def test_a_line_on_large_values_gains_digits_rather_than_fractions_too_long_to_type():
    houses = Table.of(
        Area=[2656, 1556, 2242, 1082, 2463],
        Year=[1951, 2016, 1981, 1967, 1986],
        Price=[448000, 355000, 431000, 183000, 446900],
    )
    line = fit_line(houses, x=["Area", "Year"], y="Price")
    assert line.intercept.exact.denominator > 10**9
    assert not re.search(r"\d{12}", str(working(line, line.predict(houses))))
