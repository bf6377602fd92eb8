"""Figures of models of classes and counts."""

import numpy as np
import pytest
import statsmodels.api as sm
from sklearn.linear_model import LogisticRegression

from lib import LessonError, Table, figures, fit_estimator, fit_logistic, fit_poisson

STUDY = Table.of(
    x=[1, 2, 3, 4, 5, 6], y=["no", "no", "yes", "no", "yes", "yes"], z=[1, 3, 2, 1, 0, 1]
)
WARDS = Table.of(x=[1, 2, 3, 4, 5], y=[0, 2, 1, 5, 9], t=[1, 2, 4, 2, 3])
LOGISTIC = fit_logistic(STUDY, x="x", y="y")
POISSON = fit_poisson(WARDS, x="x", y="y", exposure="t")


def test_classes_stand_at_zero_and_one_about_the_fitted_curve(read):
    [drawing] = read(figures.fit(LOGISTIC, test=STUDY.take([0, 5])))
    assert "Probability that y is yes" in drawing.texts()
    assert drawing.values(drawing.dots())[:, 1] == pytest.approx([0, 0, 1, 0, 1, 1], abs=0.01)
    x, p = drawing.values(drawing.lines("model")[0]).T
    assert p == pytest.approx(1 / (1 + np.exp(4.249 - 1.214 * x)), abs=0.01)


def test_counts_with_an_exposure_are_drawn_as_rates(read):
    [drawing] = read(figures.fit(POISSON))
    assert drawing.values(drawing.dots())[:, 1] == pytest.approx([0, 1, 0.25, 2.5, 3], abs=0.02)
    x, rate = drawing.values(drawing.lines("model")[0]).T
    wanted = np.exp(float(POISSON.intercept) + float(POISSON.slopes["x"]) * x)
    assert rate == pytest.approx(wanted, abs=0.03)


def test_a_slice_a_classifier_and_a_level_are_drawn_as_probabilities(read):
    twice = STUDY.take([*range(6)] * 2).with_column("g", [*"aabbaabbaabb"])
    for model in (
        figures.along(fit_logistic(twice.with_column("z", range(12)), "y ~ x + z"), "x", {"z": 1}),
        fit_estimator(STUDY, x="x", y="y", estimator=LogisticRegression()),
        fit_logistic(twice, "y ~ x + g"),
    ):
        assert read(figures.fit(model))[0].alt.startswith("Probability that y is yes")


def test_the_residual_plot_has_deviance_residuals(read):
    x = sm.add_constant(np.arange(1.0, 7))
    for model, peer in (
        (LOGISTIC, sm.GLM([0, 0, 1, 0, 1, 1], x, sm.families.Binomial())),
        (
            POISSON,
            sm.GLM(np.array(WARDS["y"]), x[:5], sm.families.Poisson(), exposure=[1, 2, 4, 2, 3]),
        ),
    ):
        [drawing] = read(figures.residual_plot(model))
        heights = drawing.values(drawing.dots())[:, 1]
        assert heights == pytest.approx(peer.fit().resid_deviance, abs=0.02)


def test_no_figure_shows_squares_for_another_loss():
    assert "mean log loss ≈ 0.4130" in figures.gallery({"A": LOGISTIC}).markdown
    for figure in (figures.squares, figures.three_sums):
        with pytest.raises(LessonError, match="scored by log loss"):
            figure(LOGISTIC)


def test_the_roc_curve_has_the_area_that_it_states(read):
    [drawing] = read(figures.roc(LOGISTIC, at=0.3))
    across, up = drawing.values(drawing.lines("curve")[0]).T
    assert np.trapezoid(up, across) == pytest.approx(8 / 9, abs=0.01)
    assert "AUC ≈ 0.889" in drawing.texts()
    assert drawing.values(drawing.dots("threshold"))[0] == pytest.approx([1 / 3, 1], abs=0.01)
    [both] = read(figures.roc({"One": LOGISTIC, "Two": fit_logistic(STUDY, x="z", y="y")}))
    assert len(both.lines("curve")) == 2
