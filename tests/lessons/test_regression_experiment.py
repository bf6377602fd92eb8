"""The experiment's scores against scikit-learn, and the seal on its test birds."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from sklearn.linear_model import LinearRegression
from sklearn.metrics import mean_squared_error, r2_score
from sklearn.model_selection import cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler
from sklearn.tree import DecisionTreeRegressor


@pytest.fixture(scope="module")
def lesson(run_lesson):
    return run_lesson("regression-experiment")


def test_no_test_bird_takes_part_in_a_choice(lesson):
    assert list(lesson.df.index[lesson.test_rows]) == list(lesson.test.index)
    assert list(lesson.df.index[lesson.train_rows]) == list(lesson.X.index)
    for model in lesson.line, lesson.parabola, lesson.winner, *lesson.stairs.values():
        assert list(model.table["Body mass"]) == list(lesson.y)


def test_the_errors_from_flipper_length_agree_with_scikit_learn(lesson):
    folds = [(list(fold.train_rows), list(fold.test_rows)) for fold in lesson.by_flipper.folds]
    models = {
        "Line": LinearRegression(),
        "Parabola": make_pipeline(StandardScaler(), PolynomialFeatures(2), LinearRegression()),
        "Tree": DecisionTreeRegressor(max_depth=lesson.best_depth),
    }
    for name, model in models.items():
        guesses = cross_val_predict(model, lesson.X[["Flipper length"]], lesson.y, cv=folds)
        squares = (lesson.y.to_numpy() - guesses) ** 2
        truths = [*(squares[rows].mean() for _, rows in folds), squares.mean()]
        assert lesson.errors[name] == [round(each**0.5) for each in truths]


def test_the_bend_goes_once_the_other_features_join(lesson):
    birds = lesson.train.rename(columns=lambda name: name.replace(" ", "_"))
    bent = "Body_mass ~ Flipper_length + I(Flipper_length**2)"
    alone, full = (
        smf.ols(formula, birds).fit().tvalues["I(Flipper_length ** 2)"]
        for formula in (bent, f"{bent} + Species + Bill_length + Bill_depth")
    )
    assert alone > 4 and abs(full) < 2


def test_the_chosen_model_scores_one_new_bird(lesson):
    for species in "Adelie", "Chinstrap", "Gentoo":
        bird = pd.DataFrame([[species, 205, 45, 17]], columns=lesson.features)
        truth = float(lesson.winner.predict(bird)[0])
        assert lesson.chosen.predict(bird)[0] == pytest.approx(truth)


@pytest.mark.parametrize("third", ["Town", "Noise"])
def test_the_code_serves_a_project_on_another_table(lesson, tmp_path, monkeypatch, third):
    rng = np.random.default_rng(0)
    flats = pd.DataFrame({"Area": rng.uniform(20, 90, 120), "Floor": rng.integers(0, 9, 120)})
    flats["Town"], flats["Noise"] = rng.choice(["Ayr", "Bath"], 120), rng.normal(size=120)
    flats["Rent"] = 0.5 + (flats["Area"] > 50) * (flats["Floor"] > 3) + rng.normal(0, 0.05, 120)
    flats.assign(Note=None).to_csv(tmp_path / "flats.csv", index=False)
    code = "\n".join(cell for cell, _ in lesson.visible[:4])
    edits = {"penguins": "flats", "Body mass": "Rent", "Flipper length": "Area", "Species": third}
    edits |= {'"Bill length", "Bill depth"': '"Floor"', 'pipes["Linear"]': 'pipes["Tree"]'}
    for old, new in edits.items():
        code = code.replace(old, new)
    monkeypatch.chdir(tmp_path)
    exec(code, names := {})
    assert (names["by_fold"]["Tree"] < names["by_fold"]["Linear"]).all()
    assert names["rmse"] < 0.2


def test_unshuffled_folds_spoil_the_score(lesson):
    assert "falls from 0.745 to 0.225" in lesson.prose


def test_practice_with_paired_differences(sheets):
    for sheet in sheets("paired_differences"):
        [folds] = sheet.tables
        gaps = folds["Tree"] - folds["Line"]
        verdict = {
            (-1,): "The tree, which wins every fold.",
            (1,): "The line, which wins every fold.",
            (-1, 1): "The line, since it is a draw and the line is simpler.",
        }[tuple(np.unique(np.sign(gaps)))]
        assert sheet.has_key(folds["Line"].mean(), gaps.mean(), verdict)


def test_practice_with_a_final_test(sheets):
    for sheet in sheets("final_test"):
        age, price = sheet.tables[0].to_numpy().T
        guess = sheet.number("y = #") - sheet.number("- #x") * age
        assert sheet.has_key(r2_score(price, guess), mean_squared_error(price, guess) ** 0.5)
