"""Time trees and forests beside scikit-learn, in one run: `python -m benchmarks.tree`.

Exits with status 1 if a goal is missed.
"""

import math
import multiprocessing
import sys
import time
import tracemalloc
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np
import psutil
from sklearn.ensemble import RandomForestRegressor
from sklearn.tree import DecisionTreeRegressor

from lib import Table, grow_forest, grow_tree, load
from lib.stats import Tree

ROWS = 100_000
FEATURES = ["a", "b", "c", "d", "e"]
DEPTH = 6
REPEATS = 5
MOST_TIME = 1.5
FULL_ROWS = 30_000
TREES = 100
MOST_TIME_IN_FULL = 3
MOST_MEGABYTES = 500
MOST_SCALING = 15
# Integers decide between splits, so the number of digits matters to us and not to scikit-learn.
KINDS = {"whole numbers": 0, "3 decimals": 3, "17-digit floats": None}
USUAL_DECIMALS = 3


def random_table(rows: int, decimals: int | None) -> Table:
    """A smooth trend, an interaction and noise. The last feature is of no use."""
    rng = np.random.default_rng(0)
    a, b, c, d, _ = x = rng.uniform(0, 100, (len(FEATURES), rows))
    y = 30 * np.sin(a / 15) + b * c / 100 + d / 4 + rng.normal(0, 10, rows)
    columns = [values if decimals is None else values.round(decimals) for values in (*x, y)]
    return Table.of(dict(zip([*FEATURES, "y"], columns, strict=True)))


def grow(table: Table, depth: int | None = DEPTH) -> Tree:
    """Grow the tree and work out its SSE, which it would otherwise leave until asked."""
    tree = grow_tree(table, x=FEATURES, y="y", max_depth=depth)
    float(tree.sse)
    return tree


def seconds(*jobs: Callable[[], object]) -> list[float]:
    """Each job's least CPU time. The jobs take turns, so that a busy spell slows them alike."""
    least = [math.inf] * len(jobs)
    for _ in range(REPEATS):
        for index, job in enumerate(jobs):
            start = time.process_time()
            job()
            least[index] = min(least[index], time.process_time() - start)
    return least


def beside_scikit_learn(table: Table, depth: int | None = DEPTH) -> list[float]:
    """Our time and scikit-learn's, once it is certain that both grow as good a tree."""
    x, y = np.column_stack([table[name] for name in FEATURES]), table["y"].to_numpy()
    rival = DecisionTreeRegressor(max_depth=depth, random_state=0)
    if not math.isclose(grow(table, depth).r_squared, rival.fit(x, y).score(x, y), rel_tol=1e-6):
        sys.exit("The two trees differ in R², so their times can't be compared.")
    return seconds(lambda: grow(table, depth), lambda: rival.fit(x, y))


def forests() -> list[float]:
    """Our time and scikit-learn's to grow a forest on the penguins and predict their masses."""
    features, target = ["Bill length", "Bill depth", "Flipper length"], "Body mass"
    table = load(Path(__file__).parents[1] / "lessons/data/penguins.csv").complete()
    x, y = np.column_stack([table[name] for name in features]), table[target].to_numpy()
    rival = RandomForestRegressor(TREES, random_state=0)
    return seconds(
        lambda: grow_forest(table, x=features, y=target, trees=TREES).predict(table),
        lambda: rival.fit(x, y).predict(x),
    )


def megabytes(decimals: int | None) -> float:
    """This process's memory with the table loaded, plus the most that growing the tree adds."""
    table = random_table(ROWS, decimals)
    loaded = psutil.Process().memory_info().rss
    tracemalloc.start()
    grow(table)
    return float(loaded + tracemalloc.get_traced_memory()[1]) / 1e6


def report(what: str, value: float, goal: float) -> bool:
    """Print a figure beside its goal, and say whether it is met."""
    met = value <= goal
    print(f"{what:<66}{value:>7.2f}   goal {goal:<4} {'met' if met else 'MISSED'}", flush=True)
    return met


def main() -> int:
    """Measure the time, the memory and the scaling."""
    print(f"grow_tree to depth {DEPTH} on {ROWS:,} rows and {len(FEATURES)} features (CPU time)")
    met = []
    for kind, decimals in KINDS.items():
        ours, theirs = beside_scikit_learn(random_table(ROWS, decimals))
        what = f"{kind}: {ours:.2f} s over scikit-learn's {theirs:.2f} s"
        met.append(report(what, ours / theirs, MOST_TIME))
    # A process of its own, so that the memory of the runs above isn't counted.
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as fresh:
        used = fresh.submit(megabytes, None).result()
    met.append(report("17-digit floats: megabytes, the whole process", used, MOST_MEGABYTES))
    small, large = (random_table(rows, USUAL_DECIMALS) for rows in (ROWS, 10 * ROWS))
    short, long = seconds(lambda: grow(small), lambda: grow(large))
    what = f"3 decimals, ten times the rows: {long:.2f} s over {short:.2f} s"
    met.append(report(what, long / short, MOST_SCALING))
    print(f"grow_tree in full on {FULL_ROWS:,} rows, and a forest of {TREES} on the penguins")
    small, large = (random_table(rows, USUAL_DECIMALS) for rows in (FULL_ROWS, 10 * FULL_ROWS))
    for kind, (ours, theirs) in ("tree", beside_scikit_learn(small, None)), ("forest", forests()):
        what = f"{kind}: {ours:.2f} s over scikit-learn's {theirs:.2f} s"
        met.append(report(what, ours / theirs, MOST_TIME_IN_FULL))
    short, long = seconds(lambda: grow(small, None), lambda: grow(large, None))
    what = f"tree, ten times the rows: {long:.2f} s over {short:.2f} s"
    met.append(report(what, long / short, MOST_SCALING))
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
