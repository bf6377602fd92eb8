"""Questions whose answers are computed from the data. web/src/questions.ts judges the replies."""

import html
import json
import math
import numbers
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from lib.errors import LessonError
from lib.exact.number import Number
from lib.exact.rounding import magnitude, round_to
from lib.showing.margins import Margin, margin_of
from lib.showing.prose import worded
from lib.text import Shown, json_script, markdown, raw_html

Working = Shown | Sequence[Shown] | None
# Past this many digits or places, a question asks for significant figures instead.
_MOST_DIGITS = 7
_FIGURES = 5
_FEWEST_FIGURES = 2
_MOST_PLACES = 100


class Precision(NamedTuple):
    """The place that an answer is rounded to, and the sentence that asks for it."""

    places: int
    request: str
    whole: bool = False
    """The answer is a whole number, so nothing that only rounds to it counts."""


@dataclass(frozen=True)
class Option:
    """One choice in a multiple-choice question, with its text and its reason as Markdown."""

    text: str
    right: bool
    why: str


@dataclass(frozen=True, repr=False)
class Ask(Shown):
    """A question with a number for its answer."""

    answer: Number
    precision: Precision
    slips: tuple[tuple[str, Number], ...]
    """Each known mistake's reason, and the value that it leads to."""
    working: tuple[Shown, ...]
    left_out: int
    """How many mistakes can't be told from the answer, or from another, on this data."""
    tolerance: Fraction | None = None
    """How far from the answer a reply may be, in place of the allowance for rounding."""

    @cached_property
    def margin(self) -> Margin | None:
        """What else is right, besides the answer at its precision."""
        places, _, whole = self.precision
        return margin_of(self.answer, places, whole, [v for _, v in self.slips], self.tolerance)

    @property
    def markdown(self) -> str:
        """The question for a page."""
        answer, precision = self.answer.exact, self.precision
        key = {
            "places": precision.places,
            "whole": precision.whole,
            "answer": _ratio(answer),
            "wrong": [_ratio(value.exact) for _, value in self.slips],
        }
        reasons = [
            f"- **{printed(value.exact, precision)}**: [{reason}]{{.question-why}}"
            for reason, value in self.slips
        ]
        rounded = round_to(answer, precision.places) != answer
        return _question(
            f"[{precision.request}]{{.question-request}}",
            key,
            f"{'about ' * rounded}{printed(answer, precision)}",
            [*map(markdown, self.working), *_remarks("Common slips", reasons)],
            self.margin,
        )


@dataclass(frozen=True, repr=False)
class Choose(Shown):
    """A question with options, of which exactly one is right."""

    options: tuple[Option, ...]
    working: tuple[Shown, ...]

    @property
    def markdown(self) -> str:
        """The question for a page."""
        right = next(i for i, choice in enumerate(self.options) if choice.right)
        lettered = {chr(ord("A") + i): choice for i, choice in enumerate(self.options)}
        listing = [f"{letter}.  [{c.text}]{{.question-option}}" for letter, c in lettered.items()]
        reasons = [
            f"- **{letter}** {'is right' if c.right else 'is wrong'}. "
            f'[{c.why}]{{.question-why data-option="{i}"}}'
            for i, (letter, c) in enumerate(lettered.items())
            if c.why
        ]
        return _question(
            _div("question-options", "\n".join(listing)),
            {"right": right},
            f"{list(lettered)[right]}. {self.options[right].text}",
            [*_remarks("Why", reasons), *map(markdown, self.working)],
        )


def ask(
    answer: object,
    places: int | None = None,
    wrong: Mapping[Any, object] | None = None,
    working: Working = None,
    tolerance: object = None,
) -> Ask:
    """A question with a number for its answer. End a cell inside `::: {.question}` with it.

    It tells the student what precision to give: the answer's usual places, unless you set
    `places`. `wrong` maps the reason for each known mistake to the value that it leads to. One
    that, on the present data, can't be told from the answer or an earlier mistake is left out.

    A student who carries the values on the way to three figures is marked right. To accept
    whatever is within some distance of the answer instead, give that as `tolerance`. Neither
    margin ever reaches a value in `wrong`.

    >>> from lib import Table
    >>> price = Table.of(Price=[0.20, 0.15, 0.45])["Price"]
    >>> ask(price.total() / 3, places=3, wrong={"That is the sum.": price.total()})
    <Ask>
    """
    number = Number.of(answer)
    if (
        isinstance(answer, float | np.floating)
        and number.shown_places + magnitude(number.exact) >= _MOST_DIGITS
    ):
        number = Number(number.exact)  # a float that has this many digits was itself rounded
    precision = _usual_precision(number) if places is None else _given_precision(number, places)
    wrong = {} if wrong is None else wrong
    slips = _distinct_slips(number.exact, wrong, precision)
    left_out = len(wrong) - len(slips)
    return Ask(number, precision, tuple(slips), _workings(working), left_out, _distance(tolerance))


def option(text: object, right: bool = False, why: object = "") -> Option:
    """One choice for `choose`. Compute `right` from the data, so that it follows an edit.

    `why` is shown to a student who picks it. Either text may be Markdown, a result, or a tuple of
    them.

    >>> option(("It falls to", Number.of(0.35), "."), right=0.35 < 1).text
    'It falls to 0.35.'
    """
    if not isinstance(right, bool | np.bool_):
        raise LessonError(
            f"An option has right={right!r:.40}, which is neither true nor false. "
            "Give a comparison, as in right=tree.sse < line.sse."
        )
    if not _one_line(text):
        raise LessonError("An option has no text. Give it some.")
    return Option(_one_line(text), bool(right), _one_line(why))


def choose(*options: Option, working: Working = None) -> Choose:
    """A multiple-choice question. End a cell inside `::: {.question}` with it.

    It stops the build unless exactly one option is right. A wrong option that, on the present
    data, reads the same as another is left out.

    >>> choose(option("It falls.", right=True), option("It rises.", why="No split adds error."))
    <Choose>
    """
    return Choose(tuple(_distinct_options(options)), _workings(working))


def _usual_precision(number: Number) -> Precision:
    value = number.exact
    places = number.shown_places if number.places is None else max(number.places, 0)
    if round_to(value, places) != value:
        places = max(places, number.usual_places, _FEWEST_FIGURES - 1 - magnitude(value))
    if places == 0 and value.denominator == 1 and len(str(abs(value)).rstrip("0")) <= _MOST_DIGITS:
        return Precision(0, "Give a whole number.", whole=True)
    if places == 0 and magnitude(value) >= _MOST_DIGITS:
        places = _FIGURES - 1 - magnitude(value)
    return _given_precision(number, places)


def _given_precision(number: Number, places: int) -> Precision:
    if not isinstance(places, numbers.Integral) or abs(places) > _MOST_PLACES:
        raise LessonError(f"places={places!r} is not a number of places. Write, say, places=2.")
    if number and not round_to(number.exact, places):
        raise LessonError(
            f"The answer, {number}, rounds to zero at places={places}. "
            "Ask for more places, or leave places out."
        )
    if places == 0:
        return Precision(0, "Round to the nearest whole number.")
    if number and not 0 < places <= _MOST_DIGITS:
        count, noun = magnitude(round_to(number.exact, places)) + 1 + places, "significant figure"
    else:
        count, noun = max(places, 0), "decimal place"
    return Precision(int(places), f"Round to {count} {noun}{'s' * (count != 1)} if need be.")


def _distance(tolerance: object) -> Fraction | None:
    if tolerance is None:
        return None
    if isinstance(tolerance, bool) or not (
        isinstance(tolerance, Number | numbers.Real | Decimal) and 0 <= float(tolerance) < math.inf
    ):
        raise LessonError(
            f"tolerance={tolerance!r:.40} is not a distance from the answer. Write, say, "
            "tolerance=0.05, or tolerance=abs(answer) / 100 for one per cent."
        )
    return Number.of(tolerance).exact


def _distinct_slips(
    answer: Fraction, wrong: Mapping[Any, object], precision: Precision
) -> list[tuple[str, Number]]:
    if not isinstance(wrong, Mapping) or any(isinstance(v, str) for v in wrong.values()):
        raise LessonError('Give each wrong answer after its reason: wrong={"No square.": 0.5}.')

    def as_typed(value: Fraction) -> Fraction:
        return value if precision.whole else round_to(value, precision.places)

    slips: dict[Fraction, tuple[str, Number]] = {}
    for reason, value in wrong.items():
        number = Number.of(value)
        slips.setdefault(as_typed(number.exact), (_one_line(reason), number))
    return [slip for typed, slip in slips.items() if typed != as_typed(answer)]


def _distinct_options(options: Sequence[Option]) -> list[Option]:
    if not 2 <= len(options) <= 26 or not all(isinstance(o, Option) for o in options):
        raise LessonError('choose needs from 2 to 26 options, each written option("text", ...).')
    right = [choice for choice in options if choice.right]
    if len(right) != 1:
        found = " and ".join(f'"{choice.text}"' for choice in right)
        raise LessonError(
            f"On the present data, {f'the options {found} are' if right else 'no option is'} "
            "right. Reword the question, so that exactly one option is."
        )
    firsts = {choice.text: choice for choice in reversed(options)} | {right[0].text: right[0]}
    return [choice for choice in options if firsts[choice.text] is choice]


def printed(value: Fraction, precision: Precision) -> str:
    """A value as a student would type it: in full if it ends in time, otherwise rounded."""
    if round_to(value, precision.places) == value:
        return Number.of(value).text
    return (Number(value) if precision.whole else Number(value).rounded(precision.places)).text


def _ratio(value: Fraction) -> list[str]:
    # As strings, since JSON's numbers become floats.
    return [str(value.numerator), str(value.denominator)]


def _one_line(text: object) -> str:
    return " ".join(worded(text).split())


def _workings(working: Working) -> tuple[Shown, ...]:
    parts = working if isinstance(working, Sequence) and not isinstance(working, str) else [working]
    if not all(part is None or isinstance(part, Shown) for part in parts):
        raise LessonError("Give a derivation, as in working=working(s.sse), or a list of them.")
    return tuple(part for part in parts if part)


def _remarks(title: str, items: list[str]) -> list[str]:
    return [_div("question-reasons", f"**{title}**\n\n" + "\n".join(items))] if items else []


def _question(
    task: str,
    key: Mapping[str, object],
    answer: str,
    rest: list[str],
    margin: Margin | None = None,
) -> str:
    data = json_script("question-data", key)
    if margin:
        # Saved answers are tied to the key's text, so a change of margin must leave that as it is.
        ends = {"low": _ratio(margin.low), "high": _ratio(margin.high), "carried": margin.carried}
        data = data.replace("<script", f'<script data-margin="{html.escape(json.dumps(ends))}"', 1)
    parts = [
        task,
        raw_html(f'<div class="question-live">{data}</div>'),
        raw_html(f'<details class="answer"><summary>Answer{" and working" * bool(rest)}</summary>'),
        f"[**Answer:** {answer}]{{.question-answer}}" + (f"\\\n{margin.note}" if margin else ""),
        *rest,
        raw_html("</details>"),
    ]
    return "\n\n".join(parts)


def _div(name: str, content: str) -> str:
    return f"::: {{.{name}}}\n{content}\n:::"
