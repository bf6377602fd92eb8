"""The parts of an error, against every possible sample and against scikit-learn."""

from itertools import product

import numpy as np
import pytest
from sklearn.base import clone


@pytest.fixture(scope="module")
def lesson(run_lesson):
    return run_lesson("bias-and-variance")


def every_prediction(lesson, degree, push):
    """At two scoops, from each of the eight ways in which three coins can fall."""
    harvests = lesson.true_means + push * np.array(list(product([1, -1], repeat=3)))
    return np.array([np.polyval(np.polyfit([1, 2, 3], row, degree), 2) for row in harvests])


def every_miss(lesson, degree, push):
    return np.subtract.outer([16 - push, 16 + push], every_prediction(lesson, degree, push))


@pytest.mark.parametrize(("name", "degree"), [("line", 1), ("parabola", 2)])
def test_the_four_gardeners_stand_for_every_sample(lesson, name, degree):
    predictions = every_prediction(lesson, degree, lesson.push)
    mse = np.mean(every_miss(lesson, degree, lesson.push) ** 2)
    ours = [float(getattr(lesson, f"{name}_{part}")) for part in ("bias", "variance", "mse")]
    assert ours == pytest.approx([predictions.mean() - 16, predictions.var(), mse], abs=1e-9)
    assert lesson.shows("MSE", mse)


def test_with_less_noise_the_parabola_wins(lesson):
    line, parabola = (np.mean(every_miss(lesson, degree, 1) ** 2) for degree in (1, 2))
    assert parabola < line


@pytest.mark.parametrize(("degree", "size", "table"), [(4, 50, "small"), (1, 200, "large")])
def test_the_students_code_gives_the_other_cells_too(lesson, degree, size, table):
    model = clone(lesson.model).set_params(polynomialfeatures__degree=degree)
    draws = (lesson.df.sample(size, replace=True, random_state=seed).index for seed in range(200))
    runs = np.array([model.fit(lesson.X[rows], lesson.y[rows]).predict(lesson.X) for rows in draws])
    ours = getattr(lesson, table)[degree]
    assert float(ours["Variance"]) == pytest.approx(runs.var(axis=0).mean())
    assert float(ours["MSE"]) == pytest.approx(np.mean((runs - lesson.y) ** 2))


def test_practice_with_the_three_parts(sheets):
    for sheet in sheets("error_parts"):
        predictions, truth = sheet.tables[0]["Prediction"].to_numpy(), sheet.number("time is #")
        new = truth + np.sqrt(sheet.number("= #")) * np.array([1, -1])
        mse = np.mean(np.subtract.outer(new, predictions) ** 2)
        assert sheet.has_key(predictions.mean() - truth, predictions.var(), mse)


def test_practice_with_two_models(sheets):
    for sheet in sheets("biased_or_unbiased"):
        models = sheet.tables[0].set_index("Model")
        fixed = models["Bias"] ** 2 + sheet.number("= #")
        later = fixed + models["Variance"] / sheet.number("variance by #")
        best = (fixed + models["Variance"]).idxmin()
        assert sheet.has_key(f"The {best.lower()}.", later["Curve"])


def test_other_draws_at_degree_four(lesson):
    variances = []
    for seed in range(9):
        samples = np.random.default_rng(seed).choice(len(lesson.mpg), (lesson.repeats, lesson.few))
        fits = [np.polynomial.Polynomial.fit(lesson.power[i], lesson.mpg[i], 4) for i in samples]
        variances.append(np.var([fit(lesson.power) for fit in fits], axis=0).mean())
    assert np.median(variances) < float(lesson.small[4]["Variance"])
    assert min(variances) > 3 * float(lesson.small[2]["Variance"])
