"""Decide whether a column holds numbers or levels, or leaves that in doubt."""

import re
from collections import Counter
from collections.abc import Sequence
from enum import StrEnum

from lib.data.numerals import is_quantity, parse_number

_DIGIT = re.compile(r"\d")


class Kind(StrEnum):
    """What a column holds. The last two are in doubt, and no model takes them unless declared."""

    NUMBERS = "numbers"
    LEVELS = "levels"
    QUANTITIES = "quantities"
    """Dates, numbers with a unit, or a few numbers among words."""
    IDENTIFIERS = "identifiers"
    """Words that differ in every row."""


def kind_of(texts: Sequence[str], numbers: int, numbers_vary: bool) -> Kind:
    """The kind of a column that has these texts, and so many numbers besides.

    One quantity among several labels, as 0 is beside 1-5 and 6-10, is a label too.
    """
    counts = Counter(texts)
    with_digits = list(filter(_DIGIT.search, counts))
    quantities = sum(map(is_quantity, with_digits))
    labels = len(counts) - quantities
    quantities += bool(numbers) + numbers_vary
    if quantities <= 1 and labels > quantities:
        return Kind.IDENTIFIERS if len(counts) == len(texts) > 1 >= numbers else Kind.LEVELS
    # A number such as 1,500 is still a number while its decimal mark is unsettled.
    unsettled = sum(counts[text] for text in with_digits if parse_number(text))
    return Kind.NUMBERS if numbers + unsettled >= len(texts) - unsettled else Kind.QUANTITIES
