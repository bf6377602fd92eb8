"""`max` and `min` print as steps, and still do all that Python's own do."""

import builtins

import numpy as np
import pytest

from lib import Column, LessonError, Number, Table, max, min, named, sqrt, total, working
from lib.showing.derivations import plain_step


@pytest.mark.parametrize("greatest", [max, np.maximum])
@pytest.mark.parametrize(
    ("penalty", "step"),
    [(10, "max(|−36| − 10 / 2, 0) / 20 = 1.55"), (80, "max(|−36| − 80 / 2, 0) / 20 = 0")],
)
def test_a_soft_threshold_keeps_its_working_on_both_sides(greatest, penalty, step, check_lines):
    size = greatest(abs(named("S", -36)) - named(r"\lambda", penalty) / 2, 0) / 20
    assert plain_step(size) == step
    shown = str(working(size))
    assert r"\max\left(\lvert S \rvert - \frac{\lambda}{2}, 0\right)" in shown
    assert (check_lines(shown).problems, check_lines(shown).steps) == ([], 1)
    assert check_lines(shown.replace("max", "min")).problems


def test_columns_are_compared_row_by_row(check_lines):
    x, y = Column.of([-1, 0.5, 4], "x"), Column.of([2, 0.25, 3], "y")
    assert list(max(x, y, 1)) == [2, 1, 4]
    assert list(np.minimum(Number.of(1), x)) == [-1, 0.5, 1]
    shown = working(total(max(x, y)), table=True)
    assert (check_lines(shown).problems, check_lines(shown).steps) == ([], 4)


def test_an_exact_winner_stays_exact_beside_a_root():
    assert str(max(1 - sqrt(2), 0).equals) == "= 0"
    assert str(min(1 - sqrt(2), 0).equals) == "≈ −0.4142"


def test_pythons_other_uses_are_kept():
    assert (max("ab", "c", key=len), min([], default=3), max(n for n in (1, 2))) == ("ab", 3, 2)
    assert max(Column.of([1, 5, 2])) == 5
    assert min(Number.of(2), float("inf")) == 2
    assert list(range(max(Table.of(x=[1, 2, 3]).n - 1, 1))) == [0, 1]


def test_the_plain_zero_of_pythons_own_max_is_refused_with_the_remedy():
    with pytest.raises(LessonError, match="from lib import max"):
        working(builtins.max(Number.of(3) - 5, 0))


def test_pythons_own_max_of_a_column_is_refused_with_the_remedy():
    x = Column.of([-1, 4])
    with pytest.raises(LessonError, match="from lib import max"):
        builtins.max(x, 0)
    assert (repr(x > 0), (x > 0).sum(), (x > 0).any()) == ("array([False,  True])", 1, True)
