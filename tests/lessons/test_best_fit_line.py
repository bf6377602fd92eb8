"""The lesson on the best-fit line, against numpy."""

import numpy as np
import pytest


@pytest.fixture(scope="module")
def lesson(run_lesson):
    return run_lesson("best-fit-line")


def test_the_rides_line_is_worked(lesson):
    for symbol, truth in {"S_xy": 36, "S_xx": 20, "b": 1.8, "a": 3.8, "SSE": 3.2}.items():
        assert lesson.shows(symbol, truth), symbol
    assert lesson.shortcut == lesson.taxi.sse


def test_the_line_through_the_end_rides_wins_only_without_squares(lesson):
    km, fare = np.array([[1, 3, 5, 7], [6, 8, 14, 16]])
    misses = fare - np.interp(km, [1, 7], [6, 16])
    assert "our misses happen to add up to 3.2 as well" in lesson.prose
    assert f"last rides to only {np.abs(misses).sum():.2f}." in lesson.prose
    assert f"its SSE is higher, at {np.sum(misses**2):.2f}." in lesson.prose


def test_the_sons_line_agrees_with_numpy(lesson):
    slope, intercept = np.polyfit(lesson.df["Father"], lesson.df["Son"], 1)
    assert lesson.shows("b", slope)
    assert lesson.shows("a", intercept)
    assert lesson.shows(r"\hat y", intercept + slope * 72)
    assert f"is {np.sqrt(np.mean(lesson.fit.resid**2)):.1f} inches" in lesson.prose
