"""The few shapes of step that the course needs. Each obeys the rounding rule, by `settle`."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction

from lib.exact.number import Number
from lib.showing.derivations.chain import Chain, Printed, Writer, added, settle

MAX_TERMS = 40
"""A sum of up to this many terms is written out whole."""
HEAD_TERMS = 5
"""A longer sum shows this many, and one subtotal for the rest."""

Pair = tuple[Number, Number]
_ONE, _TWO = Printed.in_full(Fraction(1)), Printed.in_full(Fraction(2))


def terms_shown(n: int) -> int:
    """How many terms of a sum of n are written out."""
    return n if n <= MAX_TERMS else HEAD_TERMS


def sum_step(result: Number, terms: Sequence[Number]) -> Chain:
    """a + b + c."""
    return _long_sum(result, len(terms), lambda write, i: [write(terms[i])])


def squares_step(result: Number, n: int, pair: Callable[[int], Pair]) -> Chain:
    """Σ(a − b)², by way of the differences and the squares. `pair(i)` gives row i's a and b."""

    def term(write: Writer, i: int) -> list[Printed]:
        gap = _gap(write, pair(i))
        square = gap.squared()
        return [square, Printed.in_full(gap.value).squared(), Printed.in_full(square.value)]

    return _long_sum(result, n, term, totalled=True)


def products_step(result: Number, n: int, pairs: Callable[[int], tuple[Pair, Pair]]) -> Chain:
    """Σ(a − b)(c − d), by way of the differences and the products."""

    def term(write: Writer, i: int) -> list[Printed]:
        first, second = (_gap(write, pair) for pair in pairs(i))
        product = Printed.in_full(first.value).times(Printed.in_full(second.value))
        return [first.times(second), product, Printed.in_full(product.value)]

    return _long_sum(result, n, term, totalled=True)


def quotient_step(result: Number, top: Number, bottom: Number) -> Chain:
    """a / b."""
    return settle(result, lambda write: [write(top).over(write(bottom))])


def difference_step(result: Number, larger: Number, smaller: Number) -> Chain:
    """a − b."""
    return settle(result, lambda write: [write(larger).minus(write(smaller))])


def double_step(result: Number, half: Number) -> Chain:
    """2 × a."""
    return settle(result, lambda write: [_TWO.times(write(half))])


def average_step(result: Number, values: Sequence[Number]) -> Chain:
    """(a + b + c) / n, for a few values that are themselves rounded."""
    n = Printed.in_full(Fraction(len(values)))

    def lines(write: Writer) -> list[Printed]:
        total = added([write(value) for value in values])
        # Plain brackets and a slash, as a stacked fraction of many terms could not wrap.
        spread = Printed(
            total.value / n.value, f"({total.tex}) / {n.tex}", f"({total.plain}) / {n.plain}"
        )
        return [spread, Printed.in_full(total.value).over(n)]

    return settle(result, lines)


def r_squared_step(result: Number, ss_res: Number, ss_tot: Number) -> Chain:
    """1 − a / b."""
    return settle(result, lambda write: [_ONE.minus(write(ss_res).over(write(ss_tot)))])


def intercept_step(result: Number, y_mean: Number, slope: Number, x_mean: Number) -> Chain:
    """a − b × c."""
    return settle(result, lambda write: [write(y_mean).minus(write(slope).times(write(x_mean)))])


def line_step(result: Number, intercept: Number, slope: Number, x: Number) -> Chain:
    """a + b × c."""
    return settle(result, lambda write: [added([write(intercept), write(slope).times(write(x))])])


def correlation_step(result: Number, sxy: Number, sxx: Number, syy: Number) -> Chain:
    """a² / (b × c)."""
    return settle(result, lambda write: [write(sxy).squared().over(write(sxx).times(write(syy)))])


def _gap(write: Writer, pair: Pair) -> Printed:
    return write(pair[0]).minus(write(pair[1]))


def _long_sum(
    result: Number, n: int, term: Callable[[Writer, int], list[Printed]], totalled: bool = False
) -> Chain:
    """A sum whose terms each pass through the same stages, one line a stage."""
    head = range(terms_shown(n))
    rest: list[Number] = []
    if len(head) < n:
        written = sum(term(lambda v: Printed.in_full(v.exact), i)[0].value for i in head)
        rest = [Number(result.exact - written, result.shown_places)]

    def lines(write: Writer) -> list[Printed]:
        stages = zip(*(term(write, i) for i in head), strict=True)
        sums = [added([*stage, *map(write, rest)]) for stage in stages]
        return [*sums, Printed.in_full(sums[0].value)] if totalled else sums

    chain = settle(result, lines)
    if not rest:
        return chain
    left_out = (
        f"Only the first {len(head)} of the {n} terms are written out. "
        f"The last term is the sum of the other {n - len(head)}."
    )
    return replace(chain, notes=(left_out, *chain.notes))
