"""Words that depend on the data, so that a sentence stays true when the data changes."""

from collections.abc import Iterable
from typing import Any

from lib.errors import LessonError
from lib.exact.functions import apart
from lib.exact.number import Number, exact
from lib.text import Markup, counted, listed, markdown

# Floats keep about 16 digits. A slip in the code loses far more of them than this allows.
_FLOAT_NOISE = 1e-6


def worded(wording: object) -> str:
    """The Markdown of a wording, in which two results that differ never print alike."""
    if not isinstance(wording, tuple):
        return markdown(wording)
    return markdown(apart(*wording))


def claim(condition: object, text: str) -> None:
    """Stop the build unless `condition` holds. `text` says what the prose nearby relies on.

    >>> claim(2 < 3, "the tree beats the line")
    """
    if isinstance(condition, str) or callable(condition):
        raise LessonError('Give claim a comparison, then its words: claim(a < b, "a is lower").')
    if not condition:
        raise LessonError(
            f"This is no longer true: {text}. Rewrite the prose that says so, then the claim."
        )


def confirm(value: float, result: Number) -> Number:
    """Give `result` back if `value`, a float from numpy or scikit-learn, agrees with it.

    Otherwise the build stops.

    >>> confirm(0.1 + 0.2, Number.of(0.3))
    0.3
    """
    result = Number.of(result)
    size = max(abs(float(result)), 10.0 ** -(result.places or 0))
    if not abs(float(value) - float(result)) <= _FLOAT_NOISE * size:
        raise LessonError(
            f"The lesson's code gives {float(value)}, but the exact result is {result}. "
            "Check that both use the same data and settings."
        )
    return result


def either(condition: object, yes: object, no: object) -> Markup:
    """One wording if the condition holds, and the other if not.

    A wording is text, or a tuple of text and results.

    >>> print(either(2 < 3, ("lower by", Number.of(1)), "no lower"))
    lower by 1
    """
    return Markup(worded(yes if condition else no))


def compare(a: Any, b: Any, less: object, same: object, more: object) -> Markup:
    """The wording for whichever holds: a < b, a = b or a > b.

    >>> print(compare(0.2, 0.35, "lower than", "equal to", "higher than"))
    lower than
    """
    gap = Number.of(a) - Number.of(b)
    return Markup(worded(less if gap < 0 else more if gap > 0 else same))


def agree(n: int, one: object, many: object) -> Markup:
    """The singular wording if n is one, and the plural if not.

    >>> print(agree(3, "goes", "go"))
    go
    """
    return either(n == 1, one, many)


def count(n: int, one: str, many: str | None = None) -> Markup:
    """A count with its noun. Give `many` where the plural is more than an added s.

    >>> print(count(1, "house"), "and", count(3, "leaf", "leaves"))
    1 house and 3 leaves
    """
    return Markup(counted(n, markdown(one), many and markdown(many)))


def listing(items: Iterable[object], last: str = "and") -> Markup:
    """Items in a sentence, with commas between and `last` before the final one.

    >>> print(listing([1, 3, 5]))
    1, 3 and 5
    """
    if not (words := listed(items, last)):
        raise LessonError("There is nothing to list. Use either(...) to word the empty case.")
    return Markup(worded(words))


def ordinal(n: int) -> Markup:
    """A place in a ranking.

    >>> print(ordinal(2), ordinal(12))
    2nd 12th
    """
    endings = {} if n % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}
    return Markup(f"{int(n)}{endings.get(n % 10, 'th')}")


def percent(share: object) -> Markup:
    """A share as a percentage, for prose. Only a true whole prints as 100%.

    >>> print(percent(0.35), percent(0.99964))
    35% 99.96%
    """
    value = Number(exact(share) * 100, places=0)
    printed = value.rounded(0 if abs(value) >= 10 else value.shown_places)
    while printed.shown == 100 and value != 100:
        printed = value.rounded(printed.shown_places + 1)
    return Markup(f"{printed.text}%")
