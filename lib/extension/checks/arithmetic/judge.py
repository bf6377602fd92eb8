"""Say whether a step is true as printed, and if not, how to mend it."""

import operator
from decimal import Context, Decimal
from enum import Enum, auto
from fractions import Fraction
from itertools import pairwise

from lib.extension.checks.arithmetic.calculator import (
    UnreadableError,
    Value,
    decimal,
    evaluate,
    places,
)
from lib.extension.checks.arithmetic.chains import Step, depths
from lib.extension.checks.arithmetic.readings import Side, readings
from lib.extension.checks.arithmetic.tokens import Kind, Token
from lib.extension.source.problem import Fault, excerpt

_HOLDS = {
    "=": operator.eq,
    "≠": operator.ne,
    "<": operator.lt,
    ">": operator.gt,
    "≤": operator.le,
    "≥": operator.ge,
}
_KNOWN = (
    "Write it with numbers, + − × / ±, brackets, powers, roots, |…|, ln and exp. "
    "Or check it yourself, and mark it as [$…$]{.unchecked} or with ::: {.unchecked}."
)
_ROUGHLY = Fraction(1, 10)
_FLOAT_ERROR = Fraction(1, 10**15)


class Rigour(Enum):
    """What a step is held to."""

    EXACT = auto()  # our own working: true as printed, in the one notation that we print
    STRICT = auto()  # true as printed, in some usual notation
    LENIENT = auto()  # true of some values that round to the printed ones


class Unreadable(Fault):
    """A step that could not be worked out, and so is neither true nor false."""


def net_relation(step: Step) -> str | None:
    """What the relations together say of the two sides. `a < x > b` says nothing."""
    written = [token.text for token in step.relations if token.text != "="]
    signs = set(written)
    if len(written) <= 1 or signs == {"≈"}:
        return written[0] if written else "="
    for strict, loose in ("<≤", ">≥"):
        if signs <= {strict, loose, "≈"}:
            return strict if strict in signs and "≈" not in signs else loose
    return None


def judge(step: Step, relation: str, rigour: Rigour, english: bool) -> Fault | None:
    """None if the step is true in some reading, or else its fault in the likeliest."""
    rough = any(token.text == "≈" for token in step.relations)
    mends: list[str | UnreadableError] = []
    for left, right in readings(step, english, rigour is Rigour.EXACT):
        try:
            mend = _mend(left, relation, right, rough, rigour)
        except UnreadableError as reason:
            mends.append(reason)
            continue
        if mend is None:
            return None
        mends.append(mend)
    written = f'"{quoted(step.left)} {relation} {quoted(step.right)}"'
    return fault(step.relations[-1].at, written, mends[0])


def fault(at: int, step: str, mend: str | UnreadableError | None) -> Fault | None:
    """The fault of a step that has a remedy, or that could not be read."""
    if isinstance(mend, UnreadableError):
        return Unreadable(at, f"The step {step} can't be checked: {mend}", _KNOWN)
    return Fault(at, f"False arithmetic: {step}", mend) if mend else None


def _mend(left: Side, relation: str, right: Side, rough: bool, rigour: Rigour) -> str | None:
    if rigour is not Rigour.EXACT:
        if right[-1].text == "…" and places(right[:-1]) is not None and relation in "=≈":
            right, relation = right[:-1], "≈"
            if _is_cut_short(evaluate(left), evaluate(right)):
                return None
        elif relation == "≈" and places(right) is None and places(left) is not None:
            left, right = right, left
    pairs = _compared(left, relation, right)
    mend = next(filter(None, (remedy(a, relation, b, rough) for a, b in pairs)), None)
    if mend and rigour is not Rigour.EXACT:
        if relation == "≈" and all(_is_round_figure(*pair) for pair in pairs):
            return None
        if rigour is Rigour.LENIENT and _may_be_rounded(left, relation, right):
            return None
    return mend


def _is_cut_short(value: Value, printed: Value) -> bool:
    """Whether the printed digits are the value's first, as in 2/3 = 0.666…."""
    if not printed.places or value.amount * printed.amount < 0:
        return False
    return 0 <= abs(value.amount) - abs(printed.amount) < Fraction(10) ** -printed.places


def _is_round_figure(value: Value, printed: Value) -> bool:
    """The zeros that end a whole number needn't be significant, as in 48 × 21 ≈ 1000."""
    if printed.places != 0:
        return _rounds(value, printed)
    digits = str(abs(printed.amount))
    zeros = len(digits) - len(digits.rstrip("0")) if printed.amount else 0
    return _rounded(value.amount, -zeros) == printed.amount


def _may_be_rounded(left: Side, relation: str, right: Side) -> bool:
    """Whether rounding, of the result or of decimals with two digits or more, explains the gap."""
    pairs = _compared(left, relation, right)
    slack = [Fraction(0)] * len(pairs)
    both = [*left, *right]
    for at, token in enumerate(both):
        if token.kind is Kind.NUMBER and "." in token.text and len(token.text.strip("0.")) > 1:
            half_unit = Decimal(5).scaleb(-1 - (places([token]) or 0))
            nudged = both.copy()
            nudged[at] = token._replace(text=f"{Decimal(token.text) + half_unit:f}")
            moved = _compared(nudged[: len(left)], relation, nudged[len(left) :])
            for part, ((a, b), (c, d)) in enumerate(zip(pairs, moved, strict=False)):
                slack[part] += abs((a.amount - b.amount) - (c.amount - d.amount))
    share = _ROUGHLY if relation == "≈" else _FLOAT_ERROR
    return all(
        abs(a.amount - b.amount) < max(allowed, share * abs(a.amount))
        or any(_is_shortened(*pair) for pair in ((a, b), (b, a)))
        for (a, b), allowed in zip(pairs, slack, strict=True)
    )


def _is_shortened(value: Value, printed: Value) -> bool:
    if printed.places == 0:
        is_near = abs(value.amount - printed.amount) < _ROUGHLY * abs(value.amount)
        return is_near and _rounds(value, printed)
    return _rounds(value, printed) or _is_cut_short(value, printed)


def _rounds(value: Value, printed: Value) -> bool:
    return printed.places is not None and _rounded(value.amount, printed.places) == printed.amount


def remedy(left: Value, relation: str, right: Value, rough: bool = False) -> str | None:
    """How to mend the step, or None if it is true. If `rough`, its chain passed through a ≈."""
    rounds = _rounds(left, right)
    if relation == "≈":
        if rounds or left.amount == right.amount:
            return None
        if right.places is None:
            raise UnreadableError("≈ means that the left rounds to one number on the right")
    elif rough and (printed := [v.places for v in (left, right) if v.places is not None]):
        slack = Fraction(10) ** -min(printed) / 2
        if _HOLDS[relation](left.amount, right.amount + (slack if relation == "≤" else -slack)):
            return None
    elif _HOLDS[relation](left.amount, right.amount):
        return None
    elif relation == "=" and rounds:
        return "The right side is rounded: write ≈, or let `{python} result.equals` choose."
    shown = decimal(left.amount, Context(prec=12))
    return (
        f"It comes to {shown:f}{'' if Fraction(shown) == left.amount else '…'}. "
        "Let working(...) print the step, or correct it."
    )


def quoted(side: list[Token]) -> str:
    """The side in plain text, for a message."""
    words = (f" {t.text} " if t.text in "+−×/±" and i else t.text for i, t in enumerate(side))
    return excerpt("".join(words))


def _rounded(amount: Fraction, places: int) -> Fraction:
    """Round half away from zero."""
    scale = Fraction(10) ** places
    size = (2 * abs(amount) * scale + 1) // 2 / scale
    return -size if amount < 0 else size


def _compared(one: Side, relation: str, other: Side) -> list[tuple[Value, Value]]:
    """The values to compare: intervals part by part, and rounded sums term by term."""
    left, right = _ends(one), _ends(other)
    terms, rounded = _terms(one), _terms(other)
    if relation == "≈" and len(terms) == len(rounded) > 1 == len(left) and left[0] != right[0]:
        return [(evaluate(a), evaluate(b)) for a, b in zip(terms, rounded, strict=True)]
    if len(left) != len(right) or (len(left) > 1 and relation not in "=≈"):
        raise UnreadableError("an interval can only equal another, as a ± m or (low, high)")
    if "±" in (words := [token.text for token in other]):
        parts = other[: words.index("±")], other[words.index("±") + 1 :]
        left, right = (
            [Value((high + low) / 2, places(parts[0])), Value((high - low) / 2, places(parts[1]))]
            for (low, _), (high, _) in (left, right)
        )
    return list(zip(left, right, strict=True))


def _ends(side: list[Token]) -> list[Value]:
    """A side's one value, or the two ends of a ± m or (low, high)."""
    words = [token.text for token in side]
    if "±" in words:
        ends = ([t._replace(text=sign) if t.text == "±" else t for t in side] for sign in "−+")
        return sorted(Value(evaluate(end).amount, None) for end in ends)
    commas = [at for at, depth in enumerate(depths(side)) if words[at] == "," and depth == 1]
    if commas and words[0] + words[-1] == "()" and all(depths(side)[:-1]):
        return [evaluate(side[1 : commas[0]]), evaluate(side[commas[0] + 1 : -1])]
    return [evaluate(side)]


def _terms(side: list[Token]) -> list[list[Token]]:
    signs = [i for i, depth in enumerate(depths(side)) if side[i].text == "+" and i and not depth]
    return [side[a + 1 : b] for a, b in pairwise([-1, *signs, len(side)])]
