"""A run of slides under one heading. The browser measures it, and cuts it into slides."""

import copy
from dataclasses import dataclass, field, replace

from lxml.html import HtmlElement
from lxml.html import builder as html

from lib.extension.source.rendered import having


@dataclass(frozen=True)
class Place:
    """Where in the lesson a slide is: its headings, from the outermost."""

    headings: tuple[HtmlElement, ...] = ()
    folded: bool = False
    """Whether the page keeps it in a folded box."""

    def within(self, heading: HtmlElement | str, folded: bool = False) -> "Place":
        """The place under one more heading."""
        words = html.SPAN(heading) if isinstance(heading, str) else _as_span(heading)
        return replace(self, headings=(*self.headings, words), folded=self.folded or folded)


@dataclass(eq=False)
class Part:
    """What the class sees, among the notes that the speaker sees."""

    place: Place
    content: list[HtmlElement] = field(default_factory=list)
    kind: str = "topic"

    def section(self) -> HtmlElement:
        """The part as reveal.js wants it."""
        *outer, own = map(copy.deepcopy, self.place.headings)
        header = html.E.header(html.P(html.CLASS("slide-place"), *outer[-2:]), html.H2(own))
        names = f"slide-{self.kind}" + " slide-folded" * self.place.folded
        return html.E.section(html.CLASS(names), header, *self.content)


def block(*content: HtmlElement, kind: str = "") -> HtmlElement:
    """Things that come into view together, and stay on one slide if they can."""
    for element in content:
        element.tail = None
    return html.DIV(html.CLASS(f"slide-block {kind}".strip()), *content)


def notes(prose: list[HtmlElement]) -> HtmlElement:
    """A copy of the prose for the speaker's window. That has no styles, so formulas are MathML."""
    aside = html.E.aside(html.CLASS("notes"), *map(copy.deepcopy, prose))
    for drawn in having(aside, "katex-html"):
        drawn.drop_tree()
    return aside


def _as_span(heading: HtmlElement) -> HtmlElement:
    words = copy.deepcopy(heading)
    words.tag, words.tail = "span", None
    words.attrib.clear()
    return words
