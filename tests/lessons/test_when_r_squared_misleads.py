"""The traps of R², against scikit-learn."""

import numpy as np
import pytest
from sklearn.metrics import r2_score
from sklearn.tree import DecisionTreeRegressor


@pytest.fixture(scope="module")
def lesson(run_lesson):
    return run_lesson("when-r-squared-misleads")


def held_out(train, test, x, y, depth=None):
    # Whole tenths, so that float32 moves no row across a threshold.
    train, test = ((10 * each.to_pandas()[[x, y]]).round() for each in (train, test))
    tree = DecisionTreeRegressor(max_depth=depth).fit(train[[x]], train[y])
    return tree.score(test[[x]], test[y])


def test_the_squared_correlation_stands_beside_r_squared(lesson):
    for case in lesson.cases:
        real, predicted = np.array(case.real), np.array(case.predicted)
        assert lesson.rounds_to(np.corrcoef(real, predicted)[0, 1] ** 2, case.correlation_squared)
        assert lesson.rounds_to(r2_score(real, predicted), case.r_squared)


def test_the_raffle_trees_fail_on_new_rows(lesson):
    assert lesson.shows("R^2", held_out(lesson.ticketed, lesson.new_rides, "Ticket", "Fare"))
    assert np.mean([float(each) for each in lesson.raffles]) == pytest.approx(-1, abs=0.1)


def test_each_draw_has_the_best_depth_that_scikit_learn_finds(lesson):
    assert lesson.draws[0] == [lesson.train_rows, lesson.valid_rows]
    for draw, winner in zip(lesson.draws, lesson.winners, strict=True):
        train, valid = map(lesson.patients.take, draw)
        scores = {d: held_out(train, valid, "BMI", "Progression", d) for d in lesson.depths}
        assert winner == max(scores, key=scores.get)


def test_no_test_patient_helps_to_choose_the_depth(lesson):
    assert list(lesson.test.index) == lesson.test_rows
    for train, valid in lesson.draws:
        assert sorted([*train, *valid, *lesson.test_rows]) == list(range(442))


def test_the_flipper_question_has_the_depth_that_scikit_learn_finds(lesson):
    train, test = lesson.held.train, lesson.held.test
    scores = {d: held_out(train, test, "Flipper length", "Body mass", d) for d in [1, 3, 10]}
    assert lesson.choice.depth == max(scores, key=scores.get)
    assert float(lesson.choice.held_out_r_squared) == pytest.approx(max(scores.values()))


def test_practice_with_a_constant_guess(sheets):
    for sheet in sheets("constant_guess"):
        real = sheet.tables[0]["Loaves"]
        assert sheet.has_key(r2_score(real, [sheet.number("sell #")] * len(real)))


def test_practice_with_held_out_scores(sheets):
    for sheet in sheets("held_out_scores"):
        real, predicted = sheet.tables[0].to_numpy().T
        assert sheet.has_key(r2_score(real, predicted), np.corrcoef(real, predicted)[0, 1] ** 2)


def test_practice_with_a_raffle_tree(sheets):
    for sheet in sheets("raffle_tree"):
        old, new = (table.to_numpy() for table in sheet.tables)
        guesses = DecisionTreeRegressor().fit(old[:, :1], old[:, 1]).predict(new[:, :1])
        assert sheet.has_key(((new[:, 1] - guesses) ** 2).sum(), r2_score(new[:, 1], guesses))
