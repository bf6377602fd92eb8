"""Within one working a value prints the same each time, and a calculator takes every operand."""

import operator
import re
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import Phase, given, reject, settings
from hypothesis import strategies as st
from scipy import stats

from lib import (
    Column,
    LessonError,
    Number,
    Table,
    fit_line,
    fit_logistic,
    ln,
    load,
    mean,
    named,
    sqrt,
    total,
    working,
)
from lib.exact import rounding
from lib.extension.tools import bundle
from lib.showing.derivations import plain_step, precision, steps

LAST_RESORT = "more digits than a pocket calculator takes"
quick = settings(derandomize=True, deadline=None, phases=[Phase.generate], database=None)


@pytest.fixture
def holds(check_lines, read_symbols):
    """`holds(working, truths)` asserts the whole rule. `truths` has the exact values by symbol."""

    def check(shown, truths):
        shown = str(shown)
        for step in re.findall(r"\{\.step\}(.*?)\n::::\n", shown, re.DOTALL):
            keyed = re.sub(r"\| Total .*", "", step)
            digits = [len(n.replace(".", "")) for n in re.findall(r"[0-9][0-9.]*", keyed)]
            assert max(digits, default=0) <= 12 or LAST_RESORT in step, f"too long: {step}"
        assert not check_lines(shown).problems, f"not reached: {shown}"
        forms = read_symbols(shown).forms
        for (symbol, *_), printed in forms.items():
            assert len(printed) == 1 or LAST_RESORT in shown, f"two ways: {symbol} {shown}"
        for name, truth in truths.items():
            for printed in forms[("name", name), "", None] or [None]:
                assert printed and is_rounding_of(printed, truth), (
                    f"untrue: {name} {printed} {shown}"
                )

    return check


def is_rounding_of(printed, truth):
    is_negative, digits, power = printed[1]
    unit, size = Fraction(10) ** power, -truth if is_negative else truth
    return -unit / 2 <= size - int("".join(map(str, digits))) * unit < unit / 2


def true_line(table, x, y):
    """The two-feature fit in plain fractions."""
    columns = {k: [v.exact for v in table[name]] for k, name in zip("12y", [*x, y], strict=True)}
    means = {k: sum(values) / len(values) for k, values in columns.items()}
    s = {
        j + k: sum(
            (u - means[j]) * (v - means[k]) for u, v in zip(columns[j], columns[k], strict=True)
        )
        for j, k in ("11", "12", "22", "1y", "2y")
    }
    d = s["11"] * s["22"] - s["12"] ** 2
    b1 = (s["22"] * s["1y"] - s["12"] * s["2y"]) / d
    b2 = (s["11"] * s["2y"] - s["12"] * s["1y"]) / d
    a = means["y"] - b1 * means["1"] - b2 * means["2"]
    return {"D": d, "b_1": b1, "b_2": b2, "a": a} | {f"S_{jk}": s[jk] for jk in s}


def two_features_hold(holds, tables):
    rng = np.random.default_rng(0)
    for at in range(tables):
        n = rng.integers(4, 12)
        columns = {
            name: (rng.integers(0, 10 ** rng.integers(1, 5), n) + rng.choice([0, 0, 2000, -50]))
            / 10 ** rng.integers(0, 4)
            * 10 ** rng.choice([0, 0, 0, 3])
            for name in "uvy"
        }
        table = Table.of(**{name: values.round(3) for name, values in columns.items()})
        line = fit_line(table, x=["u", "v"], y="y")
        more = (line.sse, line.r_squared, line.standard_errors["u"]) if at % 2 else ()
        shown = working(line, *more, table=at % 4 < 2)
        assert LAST_RESORT not in str(shown)
        holds(shown, true_line(table, "uv", "y"))


DECIMALS = st.builds(lambda n, p: n * Fraction(10) ** p, st.integers(-999, 999), st.integers(-3, 1))
AWKWARD = st.sampled_from([1 / 3, 0.1 + 0.2, 2.4469118511449786, 1e-25, 6.02e23, 123456789012345])
ONE = [abs, lambda a: sqrt(abs(a)), lambda a: ln(abs(a) + 1), lambda a: a**2, lambda a: a / 7]
TWO = [operator.add, operator.sub, operator.mul, operator.truediv, operator.truediv]


@st.composite
def formulas(draw):
    """Named results, each made from earlier ones."""
    values = st.one_of(DECIMALS, DECIMALS, DECIMALS, AWKWARD)
    given = [named(name, draw(values)) for name in "pq"]
    given.append(named("x_i", Column.of(draw(st.lists(values, min_size=3, max_size=3)))))
    results = []
    for name in "abcdfg"[: draw(st.integers(2, 6))]:
        first = draw(st.sampled_from(results[-2:] or given))
        try:
            if isinstance(first, Column) and draw(st.booleans()):
                value = draw(st.sampled_from([total, mean, lambda c: total((c - mean(c)) ** 2)]))
                value = value(first)
            elif draw(st.integers(0, 2)):
                value = draw(st.sampled_from(TWO))(first, draw(st.sampled_from(given + results)))
            else:
                value = draw(st.sampled_from(ONE))(first)
        except LessonError:
            reject()
        results.append(named(name + "_i" * isinstance(value, Column), value))
    return results


def formulas_hold(holds, examples):
    resorts = []

    @settings(quick, max_examples=examples)
    @given(formulas(), st.booleans())
    def check(results, table):
        shown = str(working(*results, table=table))
        holds(shown, {r.label.tex: r.exact for r in results if isinstance(r, Number)})
        resorts.append(LAST_RESORT in shown)

    check()
    return resorts


def test_the_rule_holds_for_two_features_on_random_tables(holds):
    two_features_hold(holds, 24)


def test_the_rule_holds_for_any_formula_and_the_last_resort_is_rare(holds):
    resorts = formulas_hold(holds, 150)
    assert sum(resorts) < 0.1 * len(resorts)


@pytest.mark.parametrize(
    "x", [["Bill depth", "Flipper length"], ["Bill length", "Flipper length"]], ids=" and ".join
)
def test_the_rule_holds_on_the_penguins(holds, x):
    penguins = load(bundle.root() / "lessons/data/penguins.csv").complete()
    line = fit_line(penguins, x=x, y="Body mass")
    shown = working(line, line.sse, line.r_squared, line.standard_errors[x[0]])
    assert LAST_RESORT not in str(shown)
    holds(shown, true_line(penguins, x, "Body mass"))


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ((rounding, "CALCULATOR_DIGITS", 30), "too long"),
        ((precision.Digits, "keep", lambda digits: None), "two ways"),
        ((steps, "reaches", lambda side, result: True), "not reached"),
    ],
    ids=["no limit", "no agreement", "no calculator"],
)
def test_a_fault_in_the_choice_of_digits_is_caught(fault, message, holds, monkeypatch):
    monkeypatch.setattr(*fault)
    for hold, size in (two_features_hold, 24), (formulas_hold, 150):
        with pytest.raises(AssertionError, match=message):
            hold(holds, size)


def test_a_result_that_is_not_the_true_one_is_caught(holds):
    third = named("a", Number.of(1) / 3)
    holds(working(third), {"a": Fraction(1, 3)})
    with pytest.raises(AssertionError, match="untrue"):
        holds(working(third), {"a": Fraction(3334, 10000)})


def test_a_total_has_the_digits_that_the_next_step_needs():
    x = named("x_i", Column.of([3, 20, 9]))
    squares = named("S", total((x - mean(x)) ** 2), places=1)
    product = named("k", squares * 4, places=1)
    assert "148.67" in str(working(squares, product))
    assert not re.search(r"148\.7\b|is written as 148", str(working(squares, product)))
    assert "Here 148.7 is written as 148.67" in str(working(product))


def test_many_rounds_of_newtons_method_agree_on_digits_round_by_round(check_lines):
    table = Table.of(
        Year=[2006, 2018, 1996, 2014, 2010, 1993, 2001, 2015], y=[0, 1, 1, 0, 1, 0, 1, 1]
    )
    shown = str(working(*fit_logistic(table, x="Year", y="y").rounds))
    assert LAST_RESORT not in shown
    assert not re.search(r"[\d.]{14}", shown)
    assert not check_lines(shown).problems


def test_a_tie_on_values_with_steps_of_their_own_takes_one_more_place(holds):
    a, b = named("a", Number.of(1) / 3), named("b", Number.of(203) / 600)
    shown = working(a, b, named("c", a + a + b).rounded(2))
    holds(shown, {"c": Fraction(201, 200)})
    assert "1.005$" in str(shown)


def test_only_a_step_that_twelve_digits_cannot_do_takes_more_and_says_so():
    shown = str(working(named("a", 10**15 + 3) - named("b", 10**15 + 1)))
    assert "1000000000000003 - 1000000000000001" in shown
    assert LAST_RESORT in shown


X = named("x", 2)


@pytest.mark.parametrize(
    ("number", "step"),
    [
        (X * stats.t.ppf(0.975, 6), "2 × 2.447 = 4.894"),
        (X ** (1 / 3), "2^(1 / 3) ≈ 1.260"),
        (X * 1e-25, "2 × 1×10⁻²⁵ = 2×10⁻²⁵"),
        (X / -1.5e25, "2 / (−1.5×10²⁵) ≈ −1.333×10⁻²⁵"),
        (X + 1e-25, "2 + 1×10⁻²⁵ ≈ 2.000"),
        (X**50, "2⁵⁰ ≈ 1.126×10¹⁵"),
        (+X + 1, "2 + 1 = 3"),
        (-7 // X, "⌊(−7) / 2⌋ = −4"),
        (7.5 % X, "7.5 − 2 × ⌊7.5 / 2⌋ = 1.5"),
    ],
)
def test_everyday_python_prints_as_a_calculator_takes_it(number, step, check_lines):
    assert plain_step(number) == step
    shown = str(working(number))
    assert (check_lines(shown).problems, check_lines(shown).steps) == ([], 1)
    wrong = re.sub(r"(?s)(.*(?:=|approx) \{?-?)(\d)", lambda m: f"{m[1]}{int(m[2]) + 1}", shown)
    assert check_lines(wrong).problems


def test_a_column_divides_and_leaves_remainders_as_python_does(check_lines):
    x = Column.of([7, -7, 2.5], "x")
    assert (list(x // 2), list(x % 2), list(15 % +x)) == ([3, -4, 1], [1, 1, 0.5], [1, -6, 0])
    assert not check_lines(working(total(x % 2), table=True)).problems


def test_prose_has_no_run_of_zeros_or_of_a_floats_digits():
    numbers = map(Number.of, (1e-25, -2.5e25, 0.1 + 0.2, 0.00001))
    assert [n.text for n in numbers] == ["1×10⁻²⁵", "−2.5×10²⁵", "0.3000", "0.00001"]
