"""Held-out rows and cross-validation."""

import numpy as np
import pytest
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import cross_val_predict
from sklearn.model_selection import cross_validate as oracle
from sklearn.tree import DecisionTreeRegressor

from lib import (
    LessonError,
    Table,
    cross_validate,
    depth_curve,
    fit_line,
    grow_tree,
    hold_out,
    leave_one_out,
    working,
)


@pytest.fixture(scope="module")
def wave():
    rng = np.random.default_rng(0)
    x = rng.integers(0, 40, 203)
    return Table.of(x=x, other=rng.permutation(203), y=np.sin(x / 4) + rng.normal(0, 0.3, 203))


def test_a_seed_picks_the_same_rows_everywhere(houses):
    # Python's random.Random(0).random() begins .84 .76 .42 .26 .51 .40 .78 .30, in every version.
    assert hold_out(houses).test_rows == (3, 7)
    assert hold_out(houses, seed=1).test_rows != (3, 7)


@pytest.mark.parametrize(("share", "held"), [(0.25, 3), (0.3, 3), (0.7, 7), (0.001, 1)])
def test_the_share_is_rounded_up_and_every_row_is_in_one_part(share, held):
    parts = hold_out({"row": range(10)}, share=share)
    assert len(parts.test) == held
    assert sorted(parts.train_rows + parts.test_rows) == list(range(10))
    assert (*parts.train["row"], *parts.test["row"]) == parts.train_rows + parts.test_rows


def test_depth_helps_on_the_training_rows_long_after_it_stops_helping_on_the_rest(wave):
    parts = hold_out(wave)
    curve = depth_curve(parts.train, parts.test, x=["x", "other"], y="y", depths=range(21))
    training = [point.train_r_squared for point in curve.points]
    assert (training, training[0], training[-1]) == (sorted(training), 0, 1)
    assert curve.best.held_out_r_squared == max(p.held_out_r_squared for p in curve.points)
    alone = grow_tree(parts.train, x=["x", "other"], y="y", max_depth=curve.best.depth)
    assert alone.score(parts.test).r_squared == curve.best.held_out_r_squared
    assert alone.r_squared < 1


def test_each_row_is_held_out_once_in_folds_of_near_equal_size(wave):
    folds = cross_validate(wave, x="x", y="y", depths=[1]).folds
    assert sorted(row for fold in folds for row in fold.test_rows) == list(range(203))
    assert [len(fold.test) for fold in folds] == [41, 41, 41, 40, 40]


def test_scores_are_scikit_learns_on_the_same_folds(wave):
    result = cross_validate(wave, x="x", y="y", depths=range(1, 6), k=4, seed=3, min_leaf=3)
    folds = [(list(fold.train_rows), list(fold.test_rows)) for fold in result.folds]
    x, y = wave["x"].to_numpy()[:, None], wave["y"].to_numpy()
    for trial in (result.line, *result.trees):
        tree = DecisionTreeRegressor(max_depth=trial.depth, min_samples_leaf=3)
        model = tree if trial.depth else LinearRegression()
        theirs = oracle(model, x, y, cv=folds, return_train_score=True)
        assert float(trial.r_squared) == pytest.approx(theirs["test_score"].mean())
        assert float(trial.train_r_squared) == pytest.approx(theirs["train_score"].mean())


def test_the_shallowest_of_equally_good_trees_is_best():
    table = Table.of(x=[1, 2, 3, 4] * 6, z=[0] * 24, y=[4, 4, 20, 20] * 6)
    result = cross_validate(table, x=["x", "z"], y="y", depths=[3, 0, 2, 1], k=3)
    assert (result.best.depth, result.has_line) == (1, False)
    assert "A line can't be fitted" in str(working(result))
    with pytest.raises(LessonError, match="With fold 1 held out: z is 0 in every row"):
        _ = result.line
    assert depth_curve(table, table, x="x", y="y", depths=[3, 0, 2, 1]).best.depth == 1


def test_a_fold_with_a_constant_y_is_explained_when_its_score_is_read():
    result = cross_validate({"x": range(8), "y": [0] * 7 + [1]}, x="x", y="y", k=2)
    with pytest.raises(LessonError, match=r"undefined.*every row of a fold"):
        _ = result.best


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"k": 1}, "k must be a whole number, 2 or more"),
        ({"k": 9}, "needs 9 rows, and the table has 8"),
        ({"depths": 3}, "list of depths"),
        ({"depths": []}, "list of depths"),
        ({"depths": [1, -1]}, "Each depth must be"),
        ({"seed": None}, "seed must be a whole number"),
    ],
)
def test_bad_settings_are_explained(houses, settings, message):
    with pytest.raises(LessonError, match=message):
        cross_validate(houses, x="Year", y="Price", **{"k": 2, **settings})


@pytest.mark.parametrize("share", [0, 1, 25, -0.1, 0.95])
def test_a_share_must_leave_rows_in_both_parts(houses, share):
    with pytest.raises(LessonError, match="share"):
        hold_out(houses, share=share)


def test_a_line_on_several_features_is_scored_with_no_tree_grown(wave):
    result = cross_validate(wave, x=["x", "other"], y="y")
    folds = [(list(fold.train_rows), list(fold.test_rows)) for fold in result.folds]
    x, y = np.column_stack([wave["x"], wave["other"]]), wave["y"].to_numpy()
    errors = y - cross_val_predict(LinearRegression(), x, y, cv=folds)
    assert float(result.line.rmse) == pytest.approx(np.sqrt(np.mean(errors**2)))
    assert float(result.line.mae) == pytest.approx(np.mean(abs(errors)))
    assert "trees" not in vars(result)


def test_folds_of_one_row_have_an_sse_and_are_leave_one_out(houses, check_lines):
    result = cross_validate(houses, x="Year", y="Price", k=8, depths=[1])
    left_out = leave_one_out(fit_line(houses, x="Year", y="Price"))
    assert (result.line.sse, result.line.mse) == (left_out.sse, left_out.mse)
    shown = str(working(result.line, result.line.mae, result, left_out, table=True))
    assert all(words in shown for words in ("Fold 8", "Held-out RMSE", "R² is undefined", "a_i"))
    assert not check_lines(shown).problems
