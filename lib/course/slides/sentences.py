"""The sentences of a paragraph, with their formulas and emphasis."""

import copy
import re

from lxml.html import HtmlElement
from lxml.html import builder as html

_END = re.compile(r"(?:(?<=[.?!])|(?<=[.?!][)”’]))(?<!\b[a-z]\.[a-z]\.)\s+(?![a-z\s])")
_LOOKS_BACK = re.compile(r"\(|(Its?|They|Their|That|Th[eo]se|This|So|But|Then|And|Both|Instead)\b")
_TWO_LINES = 185


def sentences(paragraph: HtmlElement) -> list[HtmlElement]:
    """A copy of each sentence, as a paragraph of its own."""
    found: list[list[str | HtmlElement]] = [[]]
    for node in paragraph.xpath("node()"):
        if isinstance(node, str):
            first, *later = _END.split(node)
            found[-1].append(first)
            found += [[words] for words in later]
        else:
            found[-1].append(twin := copy.deepcopy(node))
            twin.tail = None
    return [each for parts in found if (each := html.P(*parts)).text_content().strip()]


def lead_in(paragraph: HtmlElement) -> list[HtmlElement]:
    """The end of a paragraph, to stand above what follows it: two lines at most, or nothing."""
    every = sentences(paragraph)
    kept = list(every)
    while sum(map(_length, kept)) > _TWO_LINES:
        kept.pop(0)
    # A sentence can't do without the one that it looks back to, unless it runs on into the thing.
    while 0 < len(kept) < len(every) and _LOOKS_BACK.match(kept[0].text or ""):
        kept.pop(0)
    if not kept and paragraph.text_content().rstrip()[-1:] not in ".?!)”":
        kept = every[-1:]
    return [joined(kept, "slide-lead")] if kept else []


def joined(some: list[HtmlElement], kind: str) -> HtmlElement:
    """Sentences as one paragraph again."""
    for sentence in some:
        sentence.tag, sentence.tail = "span", " "
    return html.P(html.CLASS(kind), *some)


def _length(sentence: HtmlElement) -> int:
    return sum(map(len, sentence.xpath(".//text()[not(ancestor::*[@class='katex-mathml'])]")))
