"""The lesson on pruning, against scikit-learn."""

import re

import numpy as np
import pytest
from sklearn.linear_model import LinearRegression
from sklearn.tree import DecisionTreeRegressor

from lib import practice
from lib.extension.tools import bundle
from lib.text import markdown


@pytest.fixture(scope="module")
def lesson(run_lesson):
    return run_lesson("pruning")


def test_the_commute_skips_the_tree_with_two_leaves(lesson):
    assert [each.cost(50) for each in lesson.sizes] == [200, 152, 156, 154]
    assert lesson.cuts.alphas == (0, 2, 51)
    for symbol, alpha in (r"\alpha_LR", 2), (r"\alpha_L", 54), (r"\alpha_root", 51):
        assert lesson.shows(symbol, alpha)


def test_the_patients_trees_agree_with_scikit_learn(lesson):
    train, test = lesson.training.to_pandas(), lesson.sealed.to_pandas()
    x, y = lesson.measures, "Progression"
    assert list(lesson.X_test.index) == lesson.test_rows
    tree = DecisionTreeRegressor(ccp_alpha=lesson.chosen / len(train)).fit(train[x], train[y])
    line = LinearRegression().fit(train[x], train[y])
    ours, theirs = (np.mean((test[y] - m.predict(test[x])) ** 2) ** 0.5 for m in (tree, line))
    assert tree.get_n_leaves() == lesson.kept.n_leaves
    assert f"to {ours:.0f}." in lesson.prose
    assert f"has a test RMSE of {theirs:.0f}" in lesson.prose


@pytest.mark.parametrize("alpha", [40_000, 80_000, 200_000, 1_000_000])
def test_each_cross_validated_error_agrees_with_scikit_learn(lesson, alpha):
    # Larger trees have tied splits, which scikit-learn breaks at random.
    for deal, errors in zip(lesson.deals, lesson.errors, strict=True):
        misses = []
        for fold in deal.folds:
            # Whole numbers, so that float32 moves no patient across a threshold.
            x, x_new = (
                (10_000 * each.to_pandas()[lesson.measures]).round()
                for each in (fold.train, fold.test)
            )
            model = DecisionTreeRegressor(ccp_alpha=alpha / len(x), random_state=0)
            model.fit(x, np.array(fold.train["Progression"]))
            misses += list(np.array(fold.test["Progression"]) - model.predict(x_new))
        assert float(errors[alpha]) == pytest.approx(np.sqrt(np.mean(np.square(misses))))


def test_the_practice_working_stops_where_the_pruning_does():
    source = practice(bundle.root() / "lessons/practice/prune_tree.py")
    for seed in range(1, 13):
        question = source.variant(seed).parts[2].question
        sizes = re.findall(r"The tree with (\d) leaves", markdown(question))
        assert min(map(int, sizes)) >= question.answer


def test_practice_keeps_the_cheapest_of_all_the_subtrees(sheets):
    subtrees = ["Root", "L R", "LL LR R", "L RL RR", "LL LR RL RR"]
    for sheet in sheets("prune_tree"):
        sse, alpha = sheet.tables[0].set_index("Node")["SSE"], sheet.number("alpha of #")
        costs = {tree: (sse[tree.split()] + alpha).sum() for tree in subtrees}
        cheapest, next_best = sorted(costs, key=costs.get)[:2]
        assert costs[cheapest] < costs[next_best]
        assert sheet.has_key(
            costs[subtrees[-1]],
            (sse["Root"] - sse[subtrees[-1].split()].sum()) / 3,
            len(cheapest.split()),
            alpha / sheet.number("on # days"),
        )
