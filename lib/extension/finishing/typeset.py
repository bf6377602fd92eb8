"""Typeset formulas with KaTeX while building, so that no script has to."""

import json
from collections.abc import Iterable

from lxml.html import HtmlElement, fragment_fromstring

from lib.extension.tools import toolchain

_IN_WORKINGS = "ancestor::div[@class='workings']"


def typeset(spans: Iterable[HtmlElement]) -> bool:
    """Typeset these `span.math` in one run of Node, and say whether every formula worked.

    One that didn't keeps its TeX and gains a `data-error`, for the checks to report.
    """
    asked = {span: (span.text_content(), "display" in span.classes) for span in spans}
    formulas = list(set(asked.values()))
    answers = json.loads(toolchain.run_script("typeset.js", given=json.dumps(formulas)))
    results = dict(zip(formulas, answers, strict=True))
    for span, formula in asked.items():
        if "error" in results[formula]:
            span.set("data-error", results[formula]["error"])
        else:
            span.text, span[:] = None, [_element(span, results[formula]["html"])]
    return not any("error" in answer for answer in answers)


def _element(span: HtmlElement, html: str) -> HtmlElement:
    """A regression table has hundreds of formulas, of which a reader opens a few.

    Those keep only their MathML, and web/src/linked sets each one as it is opened.
    """
    element = fragment_fromstring(html)
    return element.findall(".//math")[0] if span.xpath(_IN_WORKINGS) else element
