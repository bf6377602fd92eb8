"""Cost-complexity pruning, against the worked answers, brute force and scikit-learn."""

from fractions import Fraction
from itertools import pairwise, product

import numpy as np
import pytest
from sklearn.tree import DecisionTreeRegressor

from lib import LessonError, Table, grow_tree, leave_one_out, ln, pruning_path, working

FEATURES = ["Year", "Rooms", "Area"]


@pytest.fixture
def tree(houses):
    return grow_tree(houses, x=FEATURES, y="Price", max_depth=2)


def paths(tree):
    return {split.parent.path for split in tree.splits}


def subtrees(node):
    """The SSE and the leaves of every way to prune below a node."""
    yield node.sse.exact, 1
    if node.split:
        for (a, m), (b, n) in product(subtrees(node.split.left), subtrees(node.split.right)):
            yield a + b, m + n


def test_the_house_tree_loses_its_weakest_link_first(tree):
    path = pruning_path(tree)
    assert path.alphas == (0, 0.00375, 0.00867, 0.0567675)
    assert [each.sse for each in path.trees] == [0.0027, 0.00645, 0.01512, 0.0718875]
    assert [link.alpha for link in tree.links] == [0.0230625, 0.00375, 0.00867]
    assert [link.node.path for link in tree.weakest] == ["L"]
    assert (tree.cost(0.005), tree.prune(0.005).cost(0.005)) == (0.0227, 0.02145)


def test_links_that_tie_go_together(houses):
    path = pruning_path(grow_tree(houses, x=FEATURES, y="Price"))
    assert path.alphas == (0, 0.00005, 0.00015, 0.00125, 0.00375, 0.00867, 0.0567675)
    assert [each.n_leaves for each in path.trees] == [8, 7, 6, 4, 3, 2, 1]
    assert "node LL and node RR tie for the lowest alpha" in str(working(path))


@pytest.mark.parametrize("seed", range(30))
def test_a_pruned_tree_is_the_smallest_of_the_cheapest(seed):
    cells = np.random.default_rng(seed).integers(0, 4, (3, 14))
    tree = grow_tree(dict(zip("aby", cells, strict=True)), x=["a", "b"], y="y")
    path, every = pruning_path(tree), set(subtrees(tree.root))
    for alpha in (
        a.exact + Fraction(d, 10**9) for a in path.alphas for d in (-1, 0, 1) if a or d >= 0
    ):
        pruned = tree.prune(alpha)
        assert (pruned.cost(alpha), len(pruned.leaves)) == min((s + alpha * n, n) for s, n in every)
        assert pruned.score().ss_res == pruned.sse
    for alpha, (larger, smaller) in zip(path.alphas[1:], pairwise(path.trees), strict=True):
        assert paths(smaller) < paths(larger)
        assert larger.weakest[0].alpha == alpha


@pytest.mark.parametrize("seed", range(10))
def test_scikit_learns_alpha_is_ours_divided_by_n(seed):
    rng = np.random.default_rng(seed)
    x, y = rng.integers(0, 999, (80, 2)), rng.normal(size=80)
    path = pruning_path(grow_tree({"a": x[:, 0], "b": x[:, 1], "y": y}, x=["a", "b"], y="y"))
    theirs = DecisionTreeRegressor(random_state=0).cost_complexity_pruning_path(x, y)
    assert [float(alpha) / 80 for alpha in path.alphas] == pytest.approx(theirs.ccp_alphas)
    assert [float(tree.sse) / 80 for tree in path.trees] == pytest.approx(theirs.impurities)


def test_a_links_alpha_prunes_it_even_if_y_is_a_logarithm(houses):
    tree = grow_tree(houses.with_column("Log", ln(houses["Price"])), x=FEATURES, y="Log")
    path = pruning_path(tree)
    for larger, smaller in pairwise(path.trees):
        assert paths(tree.prune(larger.weakest[0].alpha)) == paths(smaller)
    assert all(alpha.approximate for alpha in path.alphas[1:])


def test_a_refit_prunes_at_the_same_alpha(houses):
    full, rows = grow_tree(houses, x=FEATURES, y="Price"), houses.take(slice(1, None))
    assert full.prune(0.003).refit(rows).splits == full.refit(rows).prune(0.003).splits
    assert len(full.prune(0.003).refit(rows).leaves) < len(full.refit(rows).leaves)
    assert leave_one_out(full.prune(1)).ss_res == leave_one_out(full.cut(0)).ss_res


def test_a_refit_cuts_and_prunes_in_the_order_given():
    table = Table.of(a=[0, 0, 1, 1], b=[0, 1, 0, 1], y=[0, 9, 9, 0])
    tree = grow_tree(table, x=["a", "b"], y="y")
    assert tree.prune(1).cut(1).refit(table).n_leaves == 2
    assert tree.cut(1).prune(1).refit(table).n_leaves == 1


def test_the_working_is_right(tree, check_lines):
    rng = np.random.default_rng(0)
    big = grow_tree({"x": range(60), "y": rng.integers(0, 99, 60)}, x="x", y="y")
    for each in tree, big:
        path = pruning_path(each)
        shown = working(path, each.links[0], each.cost(0.005), *path.alphas[1:4])
        assert (check_lines(shown).problems, check_lines(shown).steps > 10) == ([], True)
    assert r"\frac{0.005 - 0.00125}{2 - 1}" in str(working(tree.links[1]))
    assert "starts once the tree is down to" in str(shown)


def test_a_lone_root_has_a_path_of_one_tree(tree):
    path = pruning_path(tree.cut(0))
    assert (path.alphas, len(path.trees), path.trees[0].weakest) == ((0,), 1, ())
    assert "no link left" in str(working(path))


def test_a_bad_request_is_explained(tree):
    with pytest.raises(LessonError, match="0 or more"):
        tree.prune(-1)
    with pytest.raises(LessonError, match="result of grow_tree"):
        pruning_path(tree.splits[0])
