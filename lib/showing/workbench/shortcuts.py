"""The other formulas that textbooks give for a step. They round differently from the working's own.

Each is exactly equal to its step. A student writes down its named parts, and keys in the rest.
"""

from collections.abc import Iterator, Sequence

from lib.data import Column
from lib.exact.functions import named, sqrt, total
from lib.exact.number import Number
from lib.stats import Line, Regression
from lib.stats.regression import MAX_EQUATIONS

Shortcuts = list[tuple[Number, Number]]
"""Pairs of a step's value and another formula for it."""


def of_sum(centred: Number) -> Iterator[Number]:
    """Σuv − n ū v̄ and its like, if the value is Σ(u − ū)(v − v̄) or Σ(u − ū)²."""
    match centred.formula:
        case ("total", (Column(formula=("**", (first, _))),)):
            gaps = first, first
        case ("total", (Column(formula=("*", gaps)),)):
            pass
        case _:
            return
    match [gap.formula for gap in gaps]:
        case [("-", (u, Number() as u_mean)), ("-", (v, Number() as v_mean))]:
            for term in (len(u) * u_mean * v_mean, u_mean * _sum(v), _sum(u) * _sum(v) / len(u)):
                yield _sum(u * v) - _written(term)


def of_line(line: Line | Regression, syy: Number, r_squared: Number | None) -> Shortcuts:
    """Those of a line's slopes, SSE, R² and standard errors."""
    if isinstance(line, Line):
        found, products = _of_one_slope(line, syy, r_squared), [line.sxy]
    elif len(line.features) > 1 and len(line.slopes) <= MAX_EQUATIONS:
        found = _of_equations(line)
        products = [line.sums[f"{j}y"] for j in range(1, len(line.slopes) + 1)]
    else:
        return []
    pairs = zip(line.slopes.values(), products, strict=True)
    explained = _written(total([slope * product for slope, product in pairs]))
    found.append((line.sse, syy - explained))
    return found if r_squared is None else [*found, (r_squared, explained / syy)]


def _of_one_slope(line: Line, syy: Number, r_squared: Number | None) -> Shortcuts:
    x, y, n = line.feature, line.root.values, len(line.feature)
    a, b, sxx, sxy = line.intercept, line.slope, line.sxx, line.sxy
    found = [
        (line.sse, syy - _written(sxy**2 / sxx)),
        (line.sse, syy - _written(b**2 * sxx)),
        (line.sse, _sum(y * y) - _written(a * _sum(y)) - _written(b * _sum(x * y))),
    ]
    if r_squared is not None:
        r = _written(sxy / sqrt(sxx * syy))
        found += [
            (b, r * _written(sqrt(syy / (n - 1))) / _written(sqrt(sxx / (n - 1)))),
            (line.sse, syy * (1 - _written(r**2))),
            (r_squared, r**2),
            (r_squared, _written(b**2 * sxx) / syy),
        ]
    if line.has_standard_errors:
        s, error = _written(sqrt(line.residual_variance)), line.standard_errors[line.x]
        leverage = _written(1 / Number.of(n) + line.x_mean**2 / sxx)
        found += [
            (error, s / _written(sqrt(sxx))),
            (line.intercept_standard_error, s * _written(sqrt(leverage))),
            (line.intercept_standard_error, s * _written(sqrt(_sum(x * x) / (n * sxx)))),
            (line.intercept_standard_error, error * _written(sqrt(_sum(x * x) / n))),
        ]
    return found


def _of_equations(line: Regression) -> Shortcuts:
    """The working leaves the elimination out, but a student has to do it."""
    slopes, js = list(line.slopes.values()), range(1, len(line.slopes) + 1)
    sums = [[line.sums[f"{min(j, k)}{max(j, k)}"] for k in js] for j in js]
    sides = [line.sums[f"{j}y"] for j in js]
    found = list(zip(slopes, _solved(sums, sides), strict=True))
    for row, side in zip(sums, sides, strict=True):
        if row[-1]:
            known = total([each * slope for each, slope in zip(row[:-1], slopes, strict=False)])
            found.append((slopes[-1], (side - _written(known)) / row[-1]))
    if line.has_standard_errors:
        variance, means = line.residual_variance, line.means[:-1]
        for j, error in zip(js, line.standard_errors.values(), strict=True):
            inverse = _solved(sums, [Number.of(int(j == k)) for k in js])[j - 1]
            found.append((error, sqrt(variance * inverse)))
        distance = total([m * each for m, each in zip(means, _solved(sums, means), strict=True)])
        leverage = _written(1 / Number.of(int(line.n)) + distance)
        found.append((line.intercept_standard_error, sqrt(variance * leverage)))
    return found


def _solved(rows: Sequence[Sequence[Number]], sides: Sequence[Number]) -> list[Number]:
    """Eliminate the first unknown, solve for the rest, and put them back."""
    if not rows:
        return []
    (pivot, *first), side = rows[0], sides[0]
    shares = [_written(row[0] / pivot) for row in rows[1:]]
    rest = _solved(
        [
            [_written(each - share * above) for each, above in zip(row[1:], first, strict=True)]
            for row, share in zip(rows[1:], shares, strict=True)
        ],
        [_written(each - share * side) for each, share in zip(sides[1:], shares, strict=True)],
    )
    for coefficient, unknown in zip(first, rest, strict=True):
        side -= coefficient * unknown
    return [_written(side / pivot), *rest]


def _sum(column: Column) -> Number:
    """A sum of the data or of their products, which a calculator holds in full."""
    return Number.of(column.total().exact)


def _written(value: Number) -> Number:
    return named("w", value)
