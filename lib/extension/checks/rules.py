"""Which checks a page asks for, under `worked:` in the project's settings or its own."""

import re
from collections.abc import Iterator
from decimal import Decimal
from difflib import get_close_matches
from typing import NamedTuple

from lib.extension.source.contents import page_options
from lib.extension.source.markdown import Span
from lib.extension.source.options import Option, split_front_matter
from lib.extension.source.problem import Fault
from lib.extension.source.settings import Setting, Settings
from lib.extension.source.solutions import page_source

_KEYS = ("strict", "constants")
_CONSTANT = re.compile(r"[-−]?(\d*[.,]?\d+)\s?(%?)")
_EXAMPLE = 'Under "worked:", write "strict: true" or "constants: [1.96, 9.81]".'


class Rules(NamedTuple):
    """The settings of the checks for one page."""

    strict: bool = False
    constants: frozenset[str] = frozenset()
    lang: str = "en"

    def is_constant(self, number: str) -> bool:
        """Whether this number, as it is typed, is among the listed constants."""
        return any(
            _value(spelling) in self.constants for spelling in (number, number.replace(",", ""))
        )


def is_english(lang: str) -> bool:
    """Whether a language tag, such as en-GB, is English."""
    return lang.lower().partition("-")[0] == "en"


def rules_for(settings: Settings, source: str | None) -> Rules:
    """A page's own `strict` overrides its folder's and the project's. Its constants are added."""
    given: list[Setting | Option] = [*settings.under()]
    if source:
        given += page_options(settings.project, source)
        if source.endswith(".ipynb"):
            given += split_front_matter(page_source(settings.project, source).text)[0]
    last = {each.keys: each.value for each in given}
    listed = (_value(each.value) for each in given if each.keys == ("worked", "constants"))
    return Rules(
        last.get(("worked", "strict"), "").lower() in ("true", "yes"),
        frozenset(filter(None, listed)),
        last.get(("lang",), "en"),
    )


def rule_faults(option: Option) -> Iterator[Fault]:
    """A slip under `worked:`, which would otherwise switch a check off unseen."""
    match option:
        case Option(("worked",), value, Span(at)) if value:
            yield Fault(at, f'"worked: {value}" sets nothing', _EXAMPLE)
        case Option(("worked", "strict"), value, Span(at)):
            if value.lower() not in ("true", "yes", "false", "no"):
                yield Fault(at, "strict is neither true nor false", _EXAMPLE)
        case Option(("worked", "constants"), value, Span(at)):
            if value and not _value(value):
                yield Fault(at, f'The constant "{value}" is not a number', _EXAMPLE)
        case Option(("worked", key, *_), _, Span(at)) if get_close_matches(key, _KEYS, cutoff=0.8):
            yield Fault(at, f'"{": ".join(option.keys)}" is not a setting', _EXAMPLE)


def _value(number: str) -> str:
    """One spelling for 1.96, 1.960 and −1,96. For what is no number, none."""
    if found := _CONSTANT.fullmatch(number):
        return f"{Decimal(found[1].replace(',', '.')).normalize():f}{found[2]}"
    return ""
