"""Formula strings, against statsmodels."""

import sys

import numpy as np
import pandas as pd
import pytest
from statsmodels.formula.api import ols

from lib import LessonError
from lib.stats.design import specify

RNG = np.random.default_rng(0)
FRAME = pd.DataFrame(
    {
        "x": RNG.integers(10, 99, 60) / 10,
        "z": RNG.integers(-20, 20, 60),
        "g": RNG.choice(list("abc"), 60),
        "k": RNG.integers(1, 4, 60),
        "Body mass": RNG.integers(1, 50, 60),
        "y": RNG.integers(1, 999, 60) / 100,
    }
)
FORMULAS = [
    "y ~ x + z",
    "y ~ x * z + C(k)",
    "y ~ x * g",
    "y ~ x:g",
    "y ~ g * C(k)",
    "y ~ g:C(k)",
    "y ~ g + g:C(k) - 1",
    "y ~ g + x + C(k) + 0",
    "y ~ x - 1",
    "y ~ x + z - 1",
    "y ~ x + z + I(x * z) - 1",
    "y ~ (x + z + g)**2",
    "y ~ C(k, Treatment(2)) + C(g, Treatment(reference='c'))",
    "y ~ C(g, levels=['b', 'c', 'a'])",
    "y ~ x + I(x**2) + I(-z / 3 + 0.5)",
    "y ~ np.log(x)",
    "np.log(y) ~ np.sqrt(x) + np.log10(Q('Body mass'))",
]


@pytest.mark.parametrize("formula", FORMULAS)
def test_the_columns_and_their_names_are_statsmodels(formula):
    table, y, design = specify(FRAME, formula)
    theirs = ols(formula, FRAME)
    expected = dict(zip(theirs.exog_names, theirs.exog.T, strict=True))
    assert design.has_intercept == (expected.pop("Intercept", None) is not None)
    assert {*design.names} == {*expected} and y == theirs.endog_names
    assert table[y].to_numpy() == pytest.approx(theirs.endog)
    for column in design.columns(table):
        assert column.to_numpy() == pytest.approx(expected[column.name])


def test_a_name_may_stand_between_backticks_and_a_full_stop_is_every_other_column():
    names = specify(FRAME, "y ~ `Body mass` + log(`Body mass`)").design.names
    assert names == ("Body mass", "log(`Body mass`)")
    assert specify(FRAME, "y ~ . - g - k").design.names == ("x", "z", "Body mass")


@pytest.mark.parametrize(
    ("formula", "message"),
    [
        ("x", "not a formula"),
        ("~ x", "column before the ~"),
        ("y + z ~ x", "one column before"),
        ("y ~ Body mass", "between backticks"),
        ("y ~ x +", "Can't read"),
        ("y ~ x | z", "Can't read"),
        ("y ~ I(x +)", "Can't read"),
        ("y ~ w", 'no column "w"'),
        ("y ~ x + y", "column to be predicted"),
        ("y ~ x + x**2", r"I\(x\*\*2\)"),
        ("y ~ x + x^2", r"I\(x\*\*2\)"),
        ("y ~ I(x^2)", r"written with \*\*"),
        ("y ~ I(3)", "names no column"),
        ("y ~ 2:x", "names no column"),
        ("y ~ poly(x, 2)", "with_column"),
        ("y ~ x.mean()", "can't work out"),
        ("y ~ C(g, Sum)", "against a baseline"),
        ("y ~ C(g, Treatment('d'))", 'no level "d"'),
        ("y ~ C(g, Treatment(c))", "against a baseline"),
        ("y ~ log(z)", "above zero"),
        ("y ~ log(g)", "holds text"),
        ("y ~ g * C(k) * C(z)", "the most is 40|at most 30 levels"),
    ],
)
def test_a_bad_formula_gets_words(formula, message):
    with pytest.raises(LessonError, match=message):
        table, _, design = specify(FRAME, formula)
        design.columns(table)


def test_a_formula_is_never_run(capsys):
    with pytest.raises(LessonError, match="can't work out"):
        specify(FRAME, "y ~ I(x + print('ran'))")
    assert not capsys.readouterr().out


@pytest.mark.parametrize("given", [{}, {"x": "x"}, {"formula": "y ~ x", "y": "y"}])
def test_a_fit_takes_a_formula_or_else_x_and_y(given):
    with pytest.raises(LessonError, match="either a formula"):
        specify(FRAME, **given)


def test_without_formulaic_as_in_a_browser_a_formula_gets_words(monkeypatch):
    monkeypatch.setitem(sys.modules, "formulaic", None)
    with pytest.raises(LessonError, match="x= and y="):
        specify(FRAME, "y ~ x")
