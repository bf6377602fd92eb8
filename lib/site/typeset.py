"""Typeset a page's formulas with KaTeX while building, so that no script has to."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser, LexborNode

from lib.site import toolchain


class Formula(NamedTuple):
    """TeX, and whether it stands on a line of its own."""

    tex: str
    display: bool

    @classmethod
    def of(cls, span: LexborNode) -> "Formula":
        return cls(span.text(), span.css_matches(".display"))


@dataclass(frozen=True)
class Typeset:
    """KaTeX's answer: markup, or the reason why there is none."""

    html: str = ""
    error: str = ""


def typeset(pages: Iterable[LexborHTMLParser]) -> list[list[str]]:
    """Typeset all the pages in one run of Node. Returns each page's faults."""
    spans = [[(span, Formula.of(span)) for span in page.css("span.math")] for page in pages]
    formulas = list({formula for page in spans for _, formula in page})
    answers = json.loads(toolchain.run_script("typeset.js", stdin=json.dumps(formulas)))
    results = {f: Typeset(**answer) for f, answer in zip(formulas, answers, strict=True)}
    for page in spans:
        for span, formula in page:
            span.inner_html = results[formula].html
    return [
        [
            f"the formula ${' '.join(formula.tex.split())}$ doesn't typeset: {error}."
            for formula in dict.fromkeys(formula for _, formula in page)
            if (error := results[formula].error)
        ]
        for page in spans
    ]
