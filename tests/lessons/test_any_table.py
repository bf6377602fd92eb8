"""The house lessons run, and say what is true, whatever the table holds."""

import shutil

import numpy as np
import pytest

from lib import LessonError
from lib.tools import bundle

ON_HOUSES = [
    "sum-of-squares",
    "regression-trees",
    "growing-a-tree",
    "best-fit-line",
    "r-squared",
    "r-squared-lab",
]


@pytest.fixture
def course_with(tmp_path, house_settings):
    shutil.copytree(bundle.root() / "lessons", tmp_path / "lessons")
    (tmp_path / "lessons/_houses.qmd").write_text(house_settings, encoding="utf-8")

    def write(years, prices):
        rows = [
            f"{x},{3 + i % 2},{90 + i * 7 % 5},{y}"
            for i, (x, y) in enumerate(zip(years, prices, strict=True))
        ]
        text = "\n".join(["Year,Rooms,Area,Price", *rows])
        (tmp_path / "lessons/data/houses.csv").write_text(text, encoding="utf-8")
        return tmp_path

    return write


@pytest.mark.parametrize(
    ("years", "prices", "sentences"),
    [
        ([2000, 2020], [1, 2], ["1 house, which goes", "remaining house goes", "is perfect"]),
        ([2000, 2001, 2020, 2021], [1, 3, 0, 4], ["stays at 10", "no use", "lower than the left"]),
        (
            [2000, 2001, 2020, 2021],
            [1, 2, 8, 9],
            ["strong split", "the same as", "none has a lower"],
        ),
        ([2000, 2001, 2020, 2021], [1, 5, 4, 8], ["at least half of the error is still there"]),
        ([2000, 2001, 2020, 2021], [-9, 9, 1, 2], ["poor split", "higher than", "ours comes"]),
        ([2000, 2001, 2020], [5, 5, 5], ["no error for a split to remove"]),
    ],
)
def test_the_verdict_on_a_split_follows_the_data(course_with, run_lesson, years, prices, sentences):
    prose = run_lesson(course_with(years, prices), "regression-trees").prose
    assert [sentence for sentence in sentences if sentence not in prose] == []


@pytest.mark.parametrize(
    ("n", "form"), [(2, "{}"), (5, "0.000{:03}"), (9, "-{}.5"), (60, "{}000")], ids=str
)
def test_every_house_lesson_runs_on_other_magnitudes(course_with, run_lesson, check_lines, n, form):
    rng = np.random.default_rng(n)
    years = [2003, 2017, *rng.integers(1990, 2030, n - 2)]
    course = course_with(years, [form.format(v) for v in rng.choice(900, n, replace=False)])
    for name in ON_HOUSES:
        report = check_lines(" ".join(run_lesson(course, name).outputs))
        assert report.steps
        assert not report.problems


def test_a_lesson_that_needs_prices_to_differ_says_so(course_with, run_lesson):
    with pytest.raises(LessonError, match="prices are not all the same"):
        run_lesson(course_with([2000, 2020], [5, 5]), "r-squared")
