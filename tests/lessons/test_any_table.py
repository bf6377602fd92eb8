"""The house lessons run, and say what is true, on any ordinary table of houses."""

import re

import numpy as np
import pytest

from lib import LessonError
from lib.extension.tools import bundle

ON_HOUSES = sorted(
    path.stem
    for path in (bundle.root() / "lessons").glob("[!_]*.qmd")
    if "_houses.qmd" in path.read_text(encoding="utf-8")
)
YEARS = [2010, 2015, 2012, 2000, 2018, 2014, 2008, 2011]


def table(prices, years=YEARS, separator=","):
    rows = [
        (year, 2 + i * 3 % 4, 900 + i * 371 % 1700, price)
        for i, (year, price) in enumerate(zip(years, prices, strict=True))
    ]
    lines = [("Year", "Rooms", "Area", "Price"), *rows]
    return "\n".join(separator.join(map(str, line)) for line in lines)


def sixty_old_houses():
    rng = np.random.default_rng(60)
    prices = [f"{v},5" for v in rng.choice(900, 60, replace=False)]
    return table(prices, rng.integers(1900, 2000, 60), ";")


TABLES = {
    "percentages": table([f"{p}%" for p in (20, 35, 25, 15, 40, 27, 45, 26)]),
    "a perfect step": table([200 + 100 * (year > 2010) for year in YEARS]),
    "a nearly perfect line": table([(y - 1990) * 10**4 + y % 3 * 50 for y in YEARS]),
    "a tiny gain": table(
        [270000, 150000, 500000, 560000, 290000, 160000, 550000],
        [2003, 2017, 1990, 2018, 1995, 2019, 2013],
    ),
    "sixty old houses, with decimal commas": sixty_old_houses(),
}
NUMBER = r"−?\d[\d.]*\d(?:×10[⁰¹²³⁴⁵⁶⁷⁸⁹]+)?"


@pytest.mark.parametrize("kind", TABLES)
@pytest.mark.parametrize("name", ON_HOUSES)
def test_a_house_lesson_follows_another_table(run_lesson, check_lines, name, kind):
    lesson = run_lesson(name, TABLES[kind])
    report = check_lines(" ".join(lesson.outputs))
    assert report.steps
    assert not report.problems
    assert "million" not in lesson.prose
    assert not re.search(rf"from ({NUMBER}) to \1(?![\d×])", lesson.prose)
    assert not re.search(r"(?<![\d.])1\.000(?!\d)", lesson.prose)


def test_the_courses_own_prices_keep_their_unit(run_lesson):
    assert "in millions" in run_lesson("regression-trees").prose


def test_a_constant_price_is_traced_to_the_table(run_lesson):
    with pytest.raises(LessonError, match=r'houses\.csv, column "Price": every row is 5'):
        run_lesson("regression-trees", table([5] * 8))
