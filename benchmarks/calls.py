"""Time every public call beside its peer, in one run: `python -m benchmarks.calls [WORD ...]`.

With words, only the calls whose label has one of them. Exits with status 1 if a goal is missed.
"""

import argparse
import math
import random
import sys
import tempfile
import time
import tracemalloc
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path

import pandas as pd
from threadpoolctl import threadpool_limits

from benchmarks._cases import CASES, Case, Data

TIMES_PEER, TIMES_READING = 3, 10
MOST_MEGABYTES = 200
SMALL_ROWS = 100
# Our time depends on how many digits the values have, and a peer's doesn't.
TABLES = {"small": (SMALL_ROWS, 1), "large": (math.inf, 2), "floats": (math.inf, None)}
# A call is run at least twice, since its first run may import something.
_REPEATS, _ENOUGH_SECONDS = 5, 0.1


def seconds(*jobs: Callable[[], object]) -> list[float]:
    """Each job's least CPU time. The jobs take turns, so that a busy spell slows them alike."""
    least = [math.inf] * len(jobs)
    for repeat in range(_REPEATS):
        for index, job in enumerate(jobs):
            start = time.process_time()
            job()
            least[index] = min(least[index], time.process_time() - start)
        if repeat and sum(least) * repeat > _ENOUGH_SECONDS:
            break
    return least


def megabytes(job: Callable[[], object]) -> float:
    """The most memory that a job adds."""
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def measure(case: Case, kind: str, data: Data, with_memory: bool) -> bool:
    """Print a call's figures on one table, and say whether they meet the goals."""
    call = partial(case.ours, data)
    ours, peer, reading = seconds(call, partial(case.peer, data), partial(pd.read_csv, data.file))
    share = ours / max(TIMES_PEER * peer, TIMES_READING * reading)
    used = megabytes(call) if with_memory else 0
    met = share <= 1 and used <= MOST_MEGABYTES
    print(
        f"{case.label:<38}{kind:<7}{len(data.table):>7,}{ours * 1000:>9.1f}{peer * 1000:>9.1f}"
        f"{share:>9.2f}" + f"{used:>6.0f} MB" * with_memory + ("" if met else "  MISSED"),
        flush=True,
    )
    return met


def main() -> int:
    """Measure the chosen calls on each kind of table."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*")
    parser.add_argument("--seed", type=int, default=random.randrange(10_000))
    parser.add_argument("--table", choices=TABLES, action="append")
    parser.add_argument("--memory", action="store_true", help="also trace memory, which is slow")
    given = parser.parse_args()
    cases = [c for c in CASES if any(word in c.label for word in given.words or [""])]
    if not cases:
        parser.error("No call's label has one of these words. See benchmarks/_cases.py.")
    print(f"Seed {given.seed}. CPU time in ms, and ours as a share of the time allowed.")
    print(f"{'call':<38}{'table':<7}{'rows':>7}{'ours':>9}{'peer':>9}{'share':>9}")
    with tempfile.TemporaryDirectory() as folder, threadpool_limits(1):

        @cache
        def data(rows: int, decimals: int | None) -> Data:
            return Data(Path(tempfile.mkdtemp(dir=folder)), rows, decimals, given.seed)

        met = [
            measure(case, kind, data(min(rows, case.most_rows), decimals), given.memory)
            for case in cases
            for kind, (rows, decimals) in TABLES.items()
            if kind in (given.table or TABLES)
        ]
    print(f"{sum(met)} of {len(met)} meet the goal.")
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
