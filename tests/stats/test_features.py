"""Every model takes a feature as the kind that its table says, or refuses it."""

from functools import partial

import numpy as np
import pandas as pd
import pytest
from sklearn.cluster import KMeans
from sklearn.linear_model import LinearRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

from lib import (
    Column,
    LessonError,
    Table,
    boost,
    bootstrap,
    cross_validate,
    figures,
    fit_estimator,
    fit_line,
    grow_forest,
    grow_tree,
    indicators,
    rank_splits,
    split,
    working,
)

Y = [4, 6, 9, 11, 5, 7] * 2
ARMS = Table.of(g=[1, 1, 2, 2, 3, 3] * 2, x=range(12), y=Y).categorical("g")
ENCODED = make_pipeline(OneHotEncoder(), LinearRegression())
FITS = {
    "line": fit_line,
    "tree": grow_tree,
    "ranking": lambda table, **names: rank_splits(table, **names).best,
    "split": lambda table, **names: split(table, **names, at=table.text("g")[2]),
    "forest": partial(grow_forest, trees=3),
    "boosting": partial(boost, rounds=2),
    "folds": lambda table, **names: cross_validate(table, **names, k=12).line.models[0],
    "estimator": partial(fit_estimator, estimator=ENCODED),
}
IN_DOUBT = {
    "no unit": ["1,500", "1,500", "2,000", "2,000", "2,500", "2,500"],
    "with no unit": ["5 kg", "5 kg", "9 kg", "9 kg", "12 kg", "12 kg"],
    "days since": pd.to_datetime([f"2024-01-0{day}" for day in "112233"]).tolist(),
}


@pytest.mark.parametrize("fit", FITS.values(), ids=FITS)
@pytest.mark.parametrize("remedy", IN_DOUBT)
def test_quantities_are_levels_only_once_declared(fit, remedy):
    table = Table.of(g=IN_DOUBT[remedy] * 2, y=Y)
    with pytest.raises(LessonError, match=rf'{remedy}.*table\.categorical\("g"\)'):
        fit(table, x="g", y="y")
    assert float(fit(table.categorical("g"), x="g", y="y").r_squared) > 0


@pytest.mark.parametrize("fit", FITS.values(), ids=FITS)
def test_a_different_word_in_every_row_is_refused(fit):
    with pytest.raises(LessonError, match=r"different value in every row.*categorical"):
        fit(Table.of(g=list("abcdefghijkl"), y=Y), x="g", y="y")


@pytest.mark.parametrize("fit", FITS.values(), ids=FITS)
def test_declared_codes_predict_as_words_do(fit):
    words = Table.of(g=list("aabbcc") * 2, y=Y)
    assert list(fit(ARMS, x="g", y="y").predict({"g": [3, 2]})) == list(
        fit(words, x="g", y="y").predict({"g": ["c", "b"]})
    )


def test_a_category_from_pandas_has_a_slope_for_each_level_but_its_first(check_lines):
    frame = pd.DataFrame({"g": pd.Categorical([1, 1, 2, 2, 3, 3] * 2, [3, 1, 2]), "y": Y})
    line = fit_line(frame, x="g", y="y")
    assert (dict(line.slopes), line.at(g=2)) == ({"g: 1": -1, "g: 2": 4}, 10)
    assert list(bootstrap(line, draws=3).slopes) == ["g: 1", "g: 2"]
    assert indicators(frame, "g").names[2:] == ("g: 1", "g: 2")
    assert not check_lines(working(line)).problems


def test_figures_go_by_the_declaration():
    assert "Groups by g" in str(figures.fit(fit_line(ARMS, x=["x", "g"], y="y")))
    tree = grow_tree(ARMS, x=["x", "g"], y="y", max_depth=2)
    assert "g is 2" in str(figures.tree(tree, route=tree.route(x=1, g=2)))
    with pytest.raises(LessonError, match="declared as levels"):
        figures.partition(tree)


def test_a_model_that_knows_na_as_a_level_predicts_for_it():
    table = Table.of(g=["NA", "NA", "EU", "EU"], y=[1, 3, 7, 9]).categorical("g", ["EU", "NA"])
    assert fit_line(table, x="g", y="y").at(g="NA") == 2


def test_a_level_too_rare_for_the_folds_gets_a_remedy():
    table = Table.of(g=[*"aabbaabbaab", "c"], y=Y)
    with pytest.raises(LessonError, match=r'g is "c".*merge it with another'):
        _ = cross_validate(table, x="g", y="y").line


A, B = np.array([61, 64, 66, 67, 70, 73, 75.0]), np.array([2.1, 7.3, 1.9, 8.8, 4.7, 3.3, 6.1])


@pytest.mark.parametrize(
    "columns",
    [
        {"a": A, "c": A * 2.54},
        {"c": A * 2.54, "b": B, "a": A},
        {"a": A, "c": [float(f"{value:.15g}") for value in A / 2.54]},
        {"a": A, "c": (A - A.mean()) / A.std()},
        {"a": A + 1e6, "b": np.round(B + 1e6, 1), "c": (A + 1e6) - np.round(B + 1e6, 1)},
        {"a": A, "c": np.log(A), "d": np.log10(A)},
        {"c": (B + 0.3) - B},
        {"a": A, "c": (B + 0.3) - B},
    ],
)
def test_features_that_depend_on_each_other_but_for_float_noise_are_refused(columns):
    with pytest.raises(LessonError, match="but for rounding in the last digits"):
        fit_line(Table.of(columns, y=Y[:7]), x=list(columns), y="y")


@pytest.mark.parametrize(
    ("x", "degree"),
    [(np.linspace(-8.7, -3.1, 40), 10), (Column.of(range(2000, 2040)), 8)],
    ids=["floats", "whole numbers"],
)
def test_high_powers_still_fit(x, degree):
    powers = {f"x{k}": x**k for k in range(1, degree + 1)}
    assert fit_line(Table.of(powers, y=x), x=list(powers), y="y").sse == 0


@pytest.mark.parametrize("estimator", [KMeans(2), make_pipeline(StandardScaler(), KMeans(2))])
def test_an_estimator_that_does_not_predict_y_is_refused(estimator):
    with pytest.raises(LessonError, match="Give fit_estimator a regressor"):
        fit_estimator(ARMS, x="x", y="y", estimator=estimator)


def test_an_estimator_never_takes_declared_codes_for_amounts():
    with pytest.raises(LessonError, match=r'"g" holds levels.*OneHotEncoder'):
        fit_estimator(ARMS, x="g", y="y", estimator=LinearRegression())
