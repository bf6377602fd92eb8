"""Any formula can be worked, and the independent check redoes every line of it."""

import dataclasses
import math
import operator
import re
import tracemalloc

import numpy as np
import pytest
from hypothesis import given, reject, settings
from hypothesis import strategies as st

from lib import (
    Column,
    LessonError,
    Number,
    Table,
    ask,
    exp,
    fit_line,
    ln,
    mean,
    named,
    sqrt,
    total,
    working,
)
from lib.showing.derivations import plain_step


@pytest.fixture
def taxi():
    return fit_line(Table.of(Km=[1, 3, 5, 7], Fare=[6, 8, 14, 16]), x="Km", y="Fare")


def flat(derivation):
    lines = re.findall(r"\[\$\\displaystyle (.*?)\$\]\{\.line", str(derivation))
    return " ".join(lines).replace(r"\approx", "≈")


def test_the_steps_of_inference_are_worked_from_nothing_but_their_formulas(houses, check_lines):
    line = fit_line(houses, x="Year", y="Price")
    variance = named("s^2", line.sse / (houses.n - 2))
    error = named(r"\text{SE}", sqrt(variance / line.sxx))
    t = named("t", line.slope / error)
    adjusted = 1 - (1 - line.r_squared) * (houses.n - 1) / (houses.n - 2)
    shown = working(variance, error, t, adjusted.rounded(5))
    assert (str(error), str(t)) == ("0.006442", "1.552")
    assert r"s^2 = \frac{\text{SSE}}{n - 2} = \frac{0.0512875}{8 - 2}" in flat(shown)
    assert flat(shown).endswith("≈ 0.16765")
    report = check_lines(shown)
    assert (report.problems, report.steps) == ([], 6)


def test_a_sum_as_a_table_has_a_column_for_each_stage_and_a_total(taxi, check_lines):
    shown = str(working(taxi.sxy, table=True))
    assert "| $x_i$ | $y_i$ | $x_i - 4$ | $y_i - 11$ | $(x_i - 4) (y_i - 11)$ |" in shown
    assert "| 1 | 6 | −3 | −5 | 15 |" in shown
    assert "| Total |  |  |  | 36 |" in shown
    assert (check_lines(shown).problems, check_lines(shown).steps) == ([], 13)
    assert len(check_lines(shown.replace("| −5 | 15 |", "| −5 | 16 |")).problems) == 2


def test_a_named_difference_gets_its_own_column(taxi):
    e = named("e_i", taxi.table["Fare"] - taxi.predict(taxi.table))
    shown = working(named(r"\text{MAE}", mean(abs(e))), table=True)
    assert r"$e_i = \text{Fare}_i - \hat y_i$ | $\lvert e_i \rvert$ |" in str(shown)
    assert flat(shown).endswith(r"\frac{3.2}{4} = 0.8")


def test_two_columns_of_one_name_get_two_symbols(check_lines):
    price = Column.of([1, 4, 9, 3], "Price")
    shown = working(total((price[:2] - price[2:]) ** 2), table=True)
    assert r"| $\text{Price}_{A,i}$ | $\text{Price}_{B,i}$ |" in str(shown)
    assert not check_lines(shown).problems


def test_a_long_table_shows_its_first_rows_and_a_subtotal(check_lines):
    y = Column.of([i * i % 17 / 4 for i in range(100)], "y")
    shown = working(total((y - mean(y)) ** 2), table=True)
    assert "| 95 more rows |" in str(shown)
    assert not check_lines(shown).problems


@pytest.mark.parametrize(
    ("number", "step"),
    [
        (sqrt(0.25), "√(0.25) = 0.5"),
        (Number.of(2) ** 0.5, "√(2) ≈ 1.414"),
        (np.sqrt(Number.of(2)), "√(2) ≈ 1.414"),
        (ln(1), "ln(1) = 0"),
        (np.log(Number.of(2)), "ln(2) ≈ 0.6931"),
        (abs(Number.of(-3.6)), "|−3.6| = 3.6"),
        (-(Number.of(3) ** 2), "−3² = −9"),
        (Number.of(-3) ** 2, "(−3)² = 9"),
        (1 - (2 - Number.of(3)), "1 − (2 − 3) = 1 − (−1) = 2"),
        (1 / (2 * Number.of(4)), "1 / (2 × 4) = 0.125"),
        (sum(Column.of([1, 2, 4])), "1 + 2 + 4 = 7"),
    ],
)
def test_a_formula_prints_as_its_author_wrote_it(number, step):
    assert plain_step(number) == step


def test_a_root_is_never_called_exact_and_its_noise_is_not_shown():
    assert str(sqrt(2).equals) == "≈ 1.414"
    assert str((sqrt(2) * sqrt(2)).equals) == "≈ 2"
    assert sqrt(2) * sqrt(3) == sqrt(6)
    assert str(sqrt(2) * sqrt(3) - sqrt(6)) == "0"


def test_a_question_on_a_root_asks_for_a_few_digits(taxi):
    for answer in sqrt(taxi.sse / 4), math.sqrt(0.8):
        assert "Round to 4 decimal places" in str(ask(answer))
        assert "about 0.8944" in str(ask(answer))


def test_a_derivation_and_a_question_are_frozen_records(taxi):
    derivation = working(taxi.slope)
    question = ask(taxi.slope, working=derivation)
    assert question.working[0].parts[0].steps[0].chains[0].plain == "36 / 20 = 1.8"
    for record, field in (derivation, "parts"), (question, "answer"):
        with pytest.raises(dataclasses.FrozenInstanceError):
            setattr(record, field, None)


def test_a_million_rows_make_no_million_objects():
    y = named("y_i", Column.of(np.arange(10**6) % 997))
    tracemalloc.start()
    shown = working(total((y - mean(y)) ** 2), table=True)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert "999995 more rows" in str(shown)
    assert peak < 24 * 10**6


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda: sqrt(-1), "no square root"),
        (lambda: ln(Column.of([1, 0])), "above zero"),
        (lambda: exp(10**6), "too large"),
        (lambda: Number.of(10) ** 10**9, "too large"),
        (lambda: named("$s$", 1), r"no \$ signs"),
        (lambda: named("\text{MSE}", 1), "Put r before it"),
        (lambda: total([]), "no values"),
        (lambda: working(named("k", 3)), "wasn't computed"),
    ],
)
def test_a_mistake_gets_a_plain_message(attempt, message):
    with pytest.raises(LessonError, match=message):
        attempt()


ROWS = 4
DECIMALS = st.builds(lambda n, p: n / 10**p, st.integers(-300, 300), st.integers(0, 3))
ONE = [operator.neg, abs, sqrt, ln, lambda a: a**2, lambda a: a**3, lambda a: exp(a / 100)]
TWO = [operator.add, operator.sub, operator.mul, operator.truediv, np.maximum, np.minimum]
TWO += [operator.floordiv, operator.mod]


@st.composite
def formulas(draw):
    """Results, each made from earlier ones, of which some have names."""
    numbers = [Number.of(draw(DECIMALS)) for _ in range(3)]
    columns = [
        Column.of(draw(st.lists(DECIMALS, min_size=ROWS, max_size=ROWS)), name) for name in "xy"
    ]
    results = []
    for index in range(draw(st.integers(1, 6))):
        recent = st.sampled_from([*results[-2:], *numbers, *columns, *results])
        first = draw(recent)
        try:
            if isinstance(first, Column) and draw(st.booleans()):
                value = draw(st.sampled_from([total, mean]))(first)
            elif draw(st.integers(0, 2)):
                value = draw(st.sampled_from(TWO))(first, draw(recent))
            else:
                value = draw(st.sampled_from(ONE))(first)
        except LessonError:
            reject()
        if draw(st.booleans()):
            value = named("abcdfg"[index] + "_i" * isinstance(value, Column), value)
        results.append(value)
    last = results[-1]
    return [*results, total(last) if isinstance(last, Column) else last]


@settings(derandomize=True, deadline=None, max_examples=400)
@given(formulas(), st.booleans())
def test_the_independent_check_redoes_every_line_of_any_formula(
    check_lines, read_symbols, results, table
):
    shown = working(*results, table=table)
    report = check_lines(shown)
    assert not report.problems, str(shown)
    assert not read_symbols(shown).problems, str(shown)
    answer = re.split("[=≈] ", plain_step(results[-1]))[-1]
    assert answer in (results[-1].text, results[-1].rounded(results[-1].usual_places).text)


@pytest.mark.parametrize(
    "symbol",
    [
        *(r"\hat y_i^{\text{new}}", "x_i^2", r"y_i - \hat y_i", r"\ln x_i", r"\lvert e_i \rvert"),
        *("x_i y_i", r"\frac{x_i}{2}", "2x_i", r"\sqrt{y_i}", "e", "y_i"),
    ],
)
def test_a_column_may_have_any_symbol_and_its_table_is_still_checked(symbol, check_lines):
    y = named("y_i", Column.of([1, 2, 4]))
    for column in (named(symbol, y * y + 1), named(symbol, y - 7), named(symbol, [2, 5, 17])):
        shown = str(working(total((y - column) ** 2), total(column**3), table=True))
        assert not check_lines(shown).problems
        planted = re.sub(r"\| (4913|−27) \|", "| 5 |", shown)
        assert any("row 3" in problem.what for problem in check_lines(planted).problems)


@pytest.mark.parametrize("symbol", ["2x_i", "x_i y_i", r"\ln x_i", r"b_1 \bar x", r"a \cdot b"])
def test_a_power_of_a_product_has_brackets(symbol):
    assert flat(working(named(symbol, 3) ** 2)).startswith(f"({symbol})^2")


def test_a_number_named_e_is_not_taken_for_eulers(check_lines):
    e = named("e", Number.of(1) / 3)
    for number in (e**2, e**3, 2 * e**-1, named("e^3", e**3)):
        report = check_lines(working(number))
        assert report.steps
        assert not report.problems


def test_a_column_keeps_one_symbol_through_the_steps_of_a_value():
    e = named("e_i", Column.of([1, -2, 4, 3]))
    shown = flat(working(total((e[1:] - e[:-1]) ** 2) / total(e**2)))
    assert shown.count(r"\sum e_{C,i}^2") == 2


def test_brackets_and_bars_grow_around_a_fraction(check_lines):
    half = named("a", 1) / 2
    shown = working(ln(half) + abs(half))
    assert r"\ln\left(\frac{a}{2}\right)" in flat(shown)
    assert r"\left\lvert \frac{a}{2} \right\rvert" in flat(shown)
    assert not check_lines(shown).problems


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        (lambda line: line.sse ^ 2, r"written with \*\*"),
        (lambda line: line.table["Km"] ^ 2, r"written with \*\*"),
        (lambda line: total(line.table), "whole table"),
        (lambda line: line.table["Km"] - line.table, "whole table"),
        (total, "and not this Line"),
        (lambda line: named(r"\text{SSE", line.sse), "braces"),
        (lambda line: named("s", line.sse, places="2"), "whole number"),
    ],
)
def test_a_slip_in_a_formula_gets_a_plain_message(taxi, mistake, words):
    with pytest.raises(LessonError, match=words):
        mistake(taxi)


def test_numpys_other_functions_give_plain_floats(taxi):
    fare = taxi.table["Fare"]
    assert np.isclose(3.2, taxi.sse)
    assert np.isfinite(taxi.sse)
    assert (np.round(taxi.sse), np.log10(taxi.sse)) == (3, math.log10(3.2))
    assert (np.min(fare), np.max(fare), np.sum(fare)) == (6, 16, 44)
    assert np.linspace(fare.min(), fare.max(), 3).dtype == float
    assert np.concatenate([fare, fare]).tolist() == [6, 8, 14, 16] * 2
