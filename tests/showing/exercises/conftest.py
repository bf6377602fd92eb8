"""The course's exercises on the tests' own data, and a small exercise to spoil."""

from pathlib import Path

import pytest

from lib import Column, exercise

FOLDER = Path(__file__).parents[3] / "lessons" / "exercises"
TOTAL = '''\
import numpy as np


def total(values):
    return np.sum(values)


def starter(values):
    return ...


def example():
    return ([1, 2, 4],)


CASES = [([5, -1],)]
HINTS = ["Add them up."]


def mistake_mean(values):
    """Mean for sum.

    Don't divide.
    """
    return np.mean(values)
'''


@pytest.fixture(scope="session")
def course():
    x = Column.of([181, 195, 210, 217, 230, 188, 199], "Flipper")
    y = Column.of([3750, 3250, 4400, 5200, 5700, 3300, 4100], "Mass")
    held_out = {"x_train": x[:4], "y_train": y[:4], "x_test": x[4:], "y_test": y[4:]}
    made = {}
    for name, earlier, data in [
        ("sq_err", [], None),
        ("r_squared", ["sq_err"], None),
        ("slope", [], {"x": x, "y": y}),
        ("intercept", ["slope"], {"x": x, "y": y}),
        ("best_fit_line", ["intercept"], {"x": x, "y": y}),
        ("held_out_r_squared", ["best_fit_line"], held_out),
    ]:
        made[name] = exercise(FOLDER / f"{name}.py", [made[each] for each in earlier], data)
    return made


@pytest.fixture
def write_exercise(tmp_path):
    """`write_exercise(old, new)`: the path of the small exercise, with that edit made."""

    def write(old="", new=""):
        assert old in TOTAL
        path = tmp_path / "total.py"
        path.write_text(TOTAL.replace(old, new, 1), encoding="utf-8")
        return path

    return write
