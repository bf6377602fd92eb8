"""Anything with a table, a target and `predict` gets the same figures."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn.tree import DecisionTreeRegressor

from lib import LessonError, Table, figures, stats

pytestmark = pytest.mark.filterwarnings("error")

X, Y = np.array([1, 2, 3, 4, 5, 6]), np.array([9.5, 3, 1.5, 0.5, 5, 8])
ROWS = Table.of(x=X, y=Y)


class Parabola:
    y = "y"

    def __init__(self, table=ROWS):
        self.table = table

    def predict(self, table):
        return [(float(x) - 3.5) ** 2 + 1 for x in table["x"]]


class Estimator:
    table, y, features, name = pd.DataFrame({"x": X, "z": -X, "y": Y}), "y", ("x",), "learnt tree"
    fitted = DecisionTreeRegressor(max_depth=2).fit(table[["x"]], Y)

    def predict(self, table):
        return self.fitted.predict(table[["x"]])


class Logarithm(Parabola):
    def predict(self, table):
        return 5 * np.log(np.array(table["x"]) - 0.9)


def test_a_curve_is_drawn_from_predict(read):
    [plot] = read(figures.fit(Parabola(), beyond=7))
    x, y = plot.values(np.vstack(plot.lines("model"))).T
    assert 10 < len(x) < 100
    assert_allclose(y, (x - 3.5) ** 2 + 1, atol=0.03)
    assert {"Parabola", "predicts 13.25"} <= set(plot.texts("label"))


def test_an_estimators_steps_are_upright_and_at_its_thresholds(read):
    [plot] = read(figures.fit(Estimator()))
    [corners] = plot.lines("model")
    runs, rises = np.diff(corners, axis=0).T
    assert not rises[::2].any()
    assert not runs[1::2].any()
    tree = Estimator.fitted.tree_
    assert_allclose(
        plot.values(corners)[1:-1:2, 0], sorted(tree.threshold[tree.feature == 0]), atol=0.01
    )
    assert plot.texts("label") == ["learnt tree"]


@pytest.mark.parametrize("model", [Parabola(), Estimator()])
def test_every_figure_of_a_model_takes_its_sums_from_its_predictions(read, model):
    score = stats.score(Y, model.predict(model.table))
    [squares], [residuals] = read(figures.squares(model)), read(figures.residuals(model))
    assert squares.texts("readout") == [f"SSE {score.ss_res.equals}"]
    gaps = [np.subtract(*residuals.values(gap)[:, 1]) for gap in residuals.lines("gaps")]
    assert_allclose(gaps, score.residuals, atol=0.02)
    assert read(figures.three_sums(model))[1].texts("heading")[0] == f"SSEXP {score.ss_exp.equals}"
    [panel] = read(figures.gallery({"Mine": model}))
    assert panel.texts("readout") == [f"R² {score.r_squared.equals}"]


def test_models_of_any_kind_share_a_figure_and_differ_in_look(read):
    line, guess = stats.fit_line(ROWS, x="x", y="y"), stats.constant(ROWS, y="y")
    [plot] = read(figures.fit(line, Parabola(), Estimator(), guess))
    assert plot.tones("model") == ["model", "model", "node-ll", "total"]
    assert len({group.get("style") for group in plot.element.find_class("model")}) == 4


def test_a_model_that_names_no_feature_takes_x(read):
    model = Parabola(ROWS.with_column("z", -X))
    with pytest.raises(LessonError, match="name it in x="):
        figures.residuals(model)
    assert read(figures.residuals(model, x="x"))[0].texts("title") == ["y", "x"]


def test_a_curve_stops_where_it_has_no_value_or_leaves_the_frame(read):
    [plot] = read(figures.fit(Logarithm()))
    x, y = plot.values(np.vstack(plot.lines("model"))).T
    assert 0.9 < x.min() < 1
    assert y.min() > -14
