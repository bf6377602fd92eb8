"""Say whether a step is true as printed, and if not, how to mend it."""

import operator
from decimal import Context
from fractions import Fraction
from itertools import accumulate, pairwise

from lib.checks.arithmetic.calculator import UnreadableError, Value, decimal, evaluate, places
from lib.checks.arithmetic.chains import Step
from lib.checks.arithmetic.tokens import Kind, Token
from lib.source.problem import Fault, excerpt

_HOLDS = {
    "=": operator.eq,
    "≠": operator.ne,
    "<": operator.lt,
    ">": operator.gt,
    "≤": operator.le,
    "≥": operator.ge,
}
_KNOWN = "Write it with numbers, + − × / ±, brackets, powers, square roots, |…|, ln, exp and log₁₀."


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


def judge(step: Step, relation: str) -> Fault | None:
    """The step's fault, or None if it is true."""
    rough = any(token.text == "≈" for token in step.relations)
    mend: str | UnreadableError | None
    try:
        remedies = [remedy(a, relation, b, rough) for a, b in _compared(step, relation)]
        mend = next(filter(None, remedies), None)
    except UnreadableError as reason:
        mend = reason
    if mend is None:
        return None
    return fault(
        step.relations[-1].at, f'"{quoted(step.left)} {relation} {quoted(step.right)}"', mend
    )


def fault(at: int, step: str, mend: str | UnreadableError | None) -> Fault | None:
    """The fault of a step that has a remedy, or that could not be read."""
    if isinstance(mend, UnreadableError):
        return Fault(at, f"The step {step} can't be checked: {mend}", _KNOWN)
    return Fault(at, f"False arithmetic: {step}", mend) if mend else None


def remedy(left: Value, relation: str, right: Value, rough: bool = False) -> str | None:
    """How to mend the step, or None if it is true. If `rough`, its chain passed through a ≈."""
    rounds = right.places is not None and _rounded(left.amount, right.places) == right.amount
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


def _compared(step: Step, relation: str) -> list[tuple[Value, Value]]:
    """The values to compare: intervals part by part, and rounded sums term by term."""
    left, right = _ends(step.left), _ends(step.right)
    terms, rounded = _terms(step.left), _terms(step.right)
    if relation == "≈" and len(terms) == len(rounded) > 1 == len(left) and left[0] != right[0]:
        return [(evaluate(a), evaluate(b)) for a, b in zip(terms, rounded, strict=True)]
    if len(left) != len(right) or (len(left) > 1 and relation not in "=≈"):
        raise UnreadableError("an interval can only equal another, as a ± m or (low, high)")
    if "±" in (words := [token.text for token in step.right]):
        parts = step.right[: words.index("±")], step.right[words.index("±") + 1 :]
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
    if "," in words and words[0] + words[-1] == "()":
        return [evaluate(side[1 : words.index(",")]), evaluate(side[words.index(",") + 1 : -1])]
    return [evaluate(side)]


def _terms(side: list[Token]) -> list[list[Token]]:
    depths = accumulate((t.kind is Kind.OPEN) - (t.kind is Kind.CLOSE) for t in side)
    signs = [i for i, depth in enumerate(depths) if side[i].text == "+" and i and not depth]
    return [side[a + 1 : b] for a, b in pairwise([-1, *signs, len(side)])]
