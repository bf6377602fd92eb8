"""The quick search finds what trying every split in fractions finds, however awkward the digits."""

from fractions import Fraction
from itertools import pairwise
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lib import Table, grow_tree, rank_splits
from lib.stats import search


def sse(values):
    mean = Fraction(sum(values), len(values))
    return sum((value - mean) ** 2 for value in values)


def by_hand(rows, min_leaf):
    """Each split of the full tree, with its rivals, as (feature, threshold). y is the last cell."""
    found = []
    for feature in range(len(rows[0]) - 1):
        for low, high in pairwise(sorted({row[feature] for row in rows})):
            sides = [r for r in rows if r[feature] > low], [r for r in rows if r[feature] <= low]
            if min(map(len, sides)) >= min_leaf:
                error = sum(sse([row[-1] for row in side]) for side in sides)
                found.append((error, "ab"[feature], Fraction(low + high, 2), sides))
    if not found or len({row[-1] for row in rows}) == 1:
        return []
    least, _, _, (left, right) = min(found)
    best = [(x, at) for error, x, at, _ in found if error == least]
    return [best, *by_hand(left, min_leaf), *by_hand(right, min_leaf)]


small = st.integers(-2, 2)
KINDS = [
    small,
    st.builds(lambda a, b: a * 10**39 + b, small, small),
    st.builds(lambda a, b: a * 4 * 10**18 + b, small, small),
    st.builds(lambda a, b: a * 2**31 + b, small, st.integers(-20, 20)),
    st.builds(lambda a, b: a * Fraction(10) ** b, small, st.sampled_from([-300, 0, 300])),
    st.floats(-1, 1).map(lambda value: Fraction(repr(value))),
]
tables = st.tuples(*[st.sampled_from(KINDS)] * 3).flatmap(
    lambda kinds: st.lists(st.tuples(*kinds), min_size=4, max_size=14)
)


@settings(derandomize=True, deadline=None, max_examples=200)
@given(tables, st.sampled_from([1, 1, 2, 3]), st.sampled_from([5, 1000]))
def test_every_split_and_every_tie_is_that_of_brute_force(rows, min_leaf, block_cells):
    table = dict(zip("aby", zip(*rows, strict=True), strict=True))
    with patch.object(search, "_BLOCK_CELLS", block_cells):
        tree = grow_tree(table, x=["a", "b"], y="y", min_leaf=min_leaf)
    grown = [[(s.x, s.at.exact) for s in (split, *split.ties)] for split in tree.splits]
    assert grown == by_hand(rows, min_leaf)


def test_digits_that_the_short_list_drops_still_decide():
    rng = np.random.default_rng(0)
    for _ in range(200):
        y = [int(v) for v in np.array([0, 1, 1, 1, 1, 0]) * 2**40 + rng.integers(0, 2**12, 6)]
        tree = grow_tree({"a": range(6), "y": y}, x="a", y="y", max_depth=1)
        assert ("a", tree.root.split.at) == by_hand(list(enumerate(y)), 1)[0][0]


@pytest.mark.parametrize("unit", [1, 10**39 + 7])
def test_a_mass_of_exact_ties_is_counted_in_full(unit):
    rows = np.arange(40_000)
    table = Table.of(a=rows // 2, b=-(rows // 2), y=(rows % 2).astype(object) * unit)
    split = grow_tree(table, x=["a", "b"], y="y", max_depth=1).root.split
    assert (split.rule.text, split.gain, len(split.ties)) == ("a > 0.5", 0, 2 * 19_999 - 1)
    assert split.ties[-1].rule.text == "b > −0.5"


def test_on_a_large_table_each_split_heads_its_nodes_ranking():
    table = Table.of(dict(zip("aby", np.random.default_rng(0).random((3, 40_000)), strict=True)))
    for split in grow_tree(table, x=["a", "b"], y="y", max_depth=2, max_leaves=3).splits:
        best = rank_splits(table.take(split.parent.rows), x=["a", "b"], y="y").best
        assert (split.rule, split.sse) == (best.rule, best.sse)


@pytest.mark.parametrize("seed", range(25))
def test_max_leaves_takes_the_splits_of_the_full_tree_best_first(seed):
    table = dict(zip("aby", np.random.default_rng(seed).integers(0, 5, (3, 30)), strict=True))
    leaves = [grow_tree(table, x=["a", "b"], y="y").root]
    while True:
        tree = grow_tree(table, x=["a", "b"], y="y", max_leaves=len(leaves))
        assert {leaf.path for leaf in tree.leaves} == {leaf.path for leaf in leaves}
        if not (offers := [leaf for leaf in leaves if leaf.split]):
            break
        leaves.remove(best := max(offers, key=lambda leaf: leaf.split.gain))
        leaves += best.split.left, best.split.right
