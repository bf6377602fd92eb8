"""Read practice questions from the HTML that a page has for them, key and all."""

import json
import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from lxml.html import HtmlElement, document_fromstring

from lib.course.quiz.bare import inner_html, strip_down
from lib.extension.source.rendered import having


class Span(NamedTuple):
    """The replies that count as a value: those within `reach` of it, and perhaps at that reach."""

    centre: Decimal
    reach: Decimal
    edges: tuple[Decimal, ...] = ()


class Choice(NamedTuple):
    """An option, as HTML."""

    text: str
    right: bool
    why: str


@dataclass(frozen=True)
class Part:
    """One thing to answer, with `right` if it is a number and `choices` if not. Texts are HTML."""

    prompt: str
    working: str
    remarks: str
    """Every slip or option, with its reason."""
    right: Span | None = None
    slips: tuple[tuple[Span, str], ...] = ()
    choices: tuple[Choice, ...] = ()
    margin: tuple[Decimal, Decimal] | None = None
    """The replies from one of these to the other are right too."""


class Question(NamedTuple):
    """A variant of a practice question."""

    story: str
    parts: tuple[Part, ...]


class Pool(NamedTuple):
    """The variants of one practice question, of which a student gets one."""

    title: str
    file: str
    questions: list[Question]


def read_questions(html: str, palette: Mapping[str, str]) -> Iterator[Question]:
    """The question in each `.practice` div."""
    for box in having(document_fromstring(html), "practice"):
        strip_down(box, palette)
        parts = tuple(_part(_taken(asked)) for asked in having(box, "question"))
        yield Question(inner_html(box), parts)


def span(value: Fraction, places: int) -> Span:
    """What web/src/questions/judge.ts takes for this value, when it asks for these places.

    That is whatever rounds as the value does, or is the value rounded to more places.
    """
    centre, reach = _rounded(value, places), Decimal(5).scaleb(-places - 1)
    edges = [
        edge
        for edge in (centre - reach, centre + reach)
        if _rounded(Fraction(edge), places) == centre or _rounded(value, places + 1) == edge
    ]
    return Span(centre, reach, tuple(edges))


def _rounded(value: Fraction, places: int) -> Decimal:
    units = math.floor(abs(value) * Fraction(10) ** places + Fraction(1, 2))
    return Decimal(-units if value < 0 else units).scaleb(-places)


def _taken(element: HtmlElement) -> HtmlElement:
    element.drop_tree()
    return element


def _part(asked: HtmlElement) -> Part:
    [live], [folded] = having(asked, "question-live"), having(asked, "answer")
    [data] = having(_taken(live), "question-data")
    key = json.loads(data.text_content())
    reasons = {
        int(why.get("data-option", place)): inner_html(why)
        for place, why in enumerate(having(folded, "question-why"))
    }
    remarks = "".join(inner_html(_taken(each)) for each in having(folded, "question-reasons"))
    working = inner_html(_taken(folded))
    if "right" in key:
        [listed] = map(_taken, having(asked, "question-options"))
        options = map(inner_html, having(listed, "question-option"))
        # The working names an option by its letter, and neither platform shows one.
        choices = (
            Choice(f"{chr(ord('A') + n)}. {text}", n == key["right"], reasons.get(n, ""))
            for n, text in enumerate(options)
        )
        return Part(inner_html(asked), working, remarks, choices=tuple(choices))

    def replies(ratio: list[str]) -> Span:
        value = Fraction(*map(int, ratio))
        if not key["whole"]:
            return span(value, key["places"])
        # Where the answer is whole, no precision is asked for, and a slip's value may not be.
        return Span(Decimal(int(value)), Decimal(0)) if value.denominator == 1 else span(value, 1)

    slips = ((replies(ratio), reasons[place]) for place, ratio in enumerate(key["wrong"]))
    right, margin = replies(key["answer"]), _margin(data)
    return Part(inner_html(asked), working, remarks, right, tuple(slips), margin=margin)


def _margin(data: HtmlElement) -> tuple[Decimal, Decimal] | None:
    if not (margin := json.loads(data.get("data-margin", "null"))):
        return None
    low, high = (Decimal(top) / Decimal(bottom) for top, bottom in (margin["low"], margin["high"]))
    return low, high
