"""Time `fit_line` beside statsmodels, in one run: `python -m benchmarks.line`.

Exits with status 1 if a goal is missed.
"""

import sys

import numpy as np
from statsmodels.api import OLS
from threadpoolctl import threadpool_limits

from benchmarks.tree import KINDS, MOST_SCALING, USUAL_DECIMALS, report, seconds
from lib import Table, fit_line

ROWS = 100_000
FEATURES = list("abcdefghij")
MOST_TIME = 2


def random_table(rows: int, decimals: int | None) -> Table:
    """A plane and noise."""
    rng = np.random.default_rng(0)
    x = rng.uniform(0, 100, (len(FEATURES), rows))
    y = rng.normal(0, 1, len(FEATURES)) @ x + rng.normal(0, 10, rows)
    columns = [values if decimals is None else values.round(decimals) for values in (*x, y)]
    return Table.of(dict(zip([*FEATURES, "y"], columns, strict=True)))


def fit(table: Table) -> list[float]:
    """The intercept, the slopes and their standard errors, which would otherwise wait."""
    line = fit_line(table, x=FEATURES, y="y")
    errors = line.intercept_standard_error, *line.standard_errors.values()
    return [float(number) for number in (line.intercept, *line.slopes.values(), *errors)]


def beside_statsmodels(table: Table) -> list[float]:
    """Our time and statsmodels', once it is certain that both give the same answers."""
    x = np.column_stack([np.ones(len(table)), *(table[name] for name in FEATURES)])
    y = table["y"].to_numpy()

    def rival() -> list[float]:
        result = OLS(y, x).fit()
        return [*result.params, *result.bse]

    if not np.allclose(fit(table), rival()):
        sys.exit("The two lines differ, so their times can't be compared.")
    return seconds(lambda: fit(table), rival)


def main() -> int:
    """Measure the time and the scaling, on one thread."""
    print(f"fit_line with standard errors on {ROWS:,} rows and {len(FEATURES)} features (CPU time)")
    met = []
    with threadpool_limits(1):
        for kind, decimals in KINDS.items():
            ours, theirs = beside_statsmodels(random_table(ROWS, decimals))
            what = f"{kind}: {ours:.3f} s over statsmodels' {theirs:.3f} s"
            met.append(report(what, ours / theirs, MOST_TIME))
        small, large = (random_table(rows, USUAL_DECIMALS) for rows in (ROWS, 10 * ROWS))
        short, long = seconds(lambda: fit(small), lambda: fit(large))
    what = f"3 decimals, ten times the rows: {long:.3f} s over {short:.3f} s"
    met.append(report(what, long / short, MOST_SCALING))
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
