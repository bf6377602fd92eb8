"""The course's exercises on the tests' own data, and a small exercise to spoil."""

from pathlib import Path

import pytest

from lib import Column, exercise

FOLDER = Path(__file__).parents[3] / "lessons" / "exercises"
STOCK = sorted(path.stem for path in FOLDER.glob("*.py") if b"def starter" in path.read_bytes())
AFTER = {
    "r_squared": "sq_err",
    "intercept": "slope",
    "best_fit_line": "intercept",
    "held_out_r_squared": "best_fit_line",
    "tree_predict": "best_split",
}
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
    """The exercises by name, each made when it is first asked for."""
    x = Column.of([181, 195, 210, 217, 230, 188, 199], "Flipper")
    y = Column.of([3750, 3250, 4400, 5200, 5700, 3300, 4100], "Mass")
    held_out = {"x_train": x[:4], "y_train": y[:4], "x_test": x[4:], "y_test": y[4:]}
    options = {
        **{name: {"data": {"x": x, "y": y}} for name in ("slope", "intercept", "best_fit_line")},
        "held_out_r_squared": {"data": held_out},
        "growth_factor": {"data": {"x": x / 100, "y": y / 1000}},
        "two_slopes": {"data": {"x1": x, "x2": [3, 1, 4, 1, 5, 9, 2], "y": y}},
        "best_split": {"given": ["node_sse"]},
        "boosted_fit": {"given": ["stump_fit"]},
    }

    class Course(dict):
        def __missing__(self, name):
            after = [self[AFTER[name]]] if name in AFTER else []
            self[name] = exercise(FOLDER / f"{name}.py", after, **options.get(name, {}))
            return self[name]

    return Course()


@pytest.fixture(params=STOCK)
def stock(course, request):
    """Each of the course's exercises in turn."""
    return course[request.param]


@pytest.fixture
def write_exercise(tmp_path):
    """`write_exercise(old, new)`: the path of the small exercise, with that edit made."""

    def write(old="", new=""):
        assert old in TOTAL
        path = tmp_path / "total.py"
        path.write_text(TOTAL.replace(old, new, 1), encoding="utf-8")
        return path

    return write
