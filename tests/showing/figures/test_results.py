"""Figures of results: residual plots, piles, folds and series."""

import numpy as np
import pytest

from lib import LessonError, Table, figures, stats


def test_a_residual_plot_stands_each_residual_at_its_prediction_or_feature(read):
    line = stats.fit_line(Table.of(x=[1, 3, 5, 7], y=[6, 8, 14, 16]), x="x", y="y")
    for x, across in [(None, [5.6, 9.2, 12.8, 16.4]), ("x", [1, 3, 5, 7])]:
        [plot] = read(figures.residual_plot(line, x))
        expected = np.c_[across, [0.4, -1.2, 1.2, -0.4]]
        assert plot.values(plot.dots()) == pytest.approx(expected, abs=0.02)


def test_a_pile_counts_every_value_as_dots_or_bars(read):
    [few] = read(figures.pile([1, 2, 2, 4], x="Slope", interval=(1, 4)))
    expected = np.array([[1, 0.5], [2, 0.5], [2, 1.5], [4, 0.5]])
    assert few.values(few.dots("pile")) == pytest.approx(expected, abs=0.05)
    assert "1 to 4" in few.texts()
    [many] = read(figures.pile([1] * 30 + [2] * 70, x="Slope"))
    tops = many.values(np.array([bar[1] for bar in many.lines("pile")]))
    assert tops == pytest.approx(np.array([[1, 30], [2, 70]]), abs=0.1)


def test_each_fold_fills_in_its_own_rows(read):
    [plot] = read(figures.folds([[0, 3], [1], [2]]))
    held = [cell[0, 0] for cell in plot.lines("held-out")]
    assert np.argsort(held).tolist() == [0, 2, 3, 1]
    assert len(plot.lines("train")) == 8
    assert "Fold 1 holds out rows 1, 4." in plot.alt


def test_series_ring_the_best(read):
    errors = {"training": {1: 5, 2: 3, 4: 2}, "held out": {4: 7, 1: 6, 2: 4}}
    [plot] = read(figures.series(errors, x="Degree", y="RMSE", lowest="held out"))
    assert plot.values(plot.dots("best")) == pytest.approx(np.array([[2, 4]]), abs=0.02)


def test_a_lone_text_feature_is_drawn_as_a_level_at_each_groups_mean(read):
    table = Table.of(Zone=["a", "a", "b", "b"], Fare=[1, 3, 8, 10])
    [plot] = read(figures.fit(stats.fit_line(table, x="Zone", y="Fare")))
    heights = [plot.values(line)[0, 1] for line in plot.lines("model")]
    assert heights == pytest.approx([2, 9], abs=0.02)


def test_bad_requests_get_a_remedy():
    tree = stats.grow_tree(Table.of(a=[1, 2, 2], b=[1, 1, 2], y=[1, 5, 9]), x=["a", "b"], y="y")
    for make, remedy in [
        (lambda: figures.pile([], x="Slope"), "Give a list"),
        (lambda: figures.folds(5), "counted from zero"),
        (lambda: figures.series({"a": [1, 2]}, x="x", y="y"), "settings that are numbers"),
        (lambda: figures.series({"a": {1: 2}}, x="x", y="y", lowest="b"), "Use one of"),
        (lambda: figures.along(tree, "a", {}), 'also predicts from "b"'),
    ]:
        with pytest.raises(LessonError, match=remedy):
            make()
