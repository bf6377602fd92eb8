"""Typeset formulas with KaTeX while building, so that no script has to."""

import json
from collections.abc import Iterable

from lxml.html import HtmlElement, fragment_fromstring

from lib.tools import toolchain


def typeset(pages: Iterable[HtmlElement]) -> bool:
    """Typeset all the pages in one run of Node, and say whether every formula worked.

    One that didn't keeps its TeX and gains a `data-error`, for the checks to report at its line.
    """
    spans = {
        span: (span.text_content(), "display" in span.classes)
        for page in pages
        for span in page.cssselect("span.math")
    }
    formulas = list(set(spans.values()))
    answers = json.loads(toolchain.run_script("typeset.js", stdin=json.dumps(formulas)))
    results = dict(zip(formulas, answers, strict=True))
    for span, formula in spans.items():
        if "error" in results[formula]:
            span.set("data-error", results[formula]["error"])
        else:
            span.text, span[:] = None, [fragment_fromstring(results[formula]["html"])]
    return not any("error" in answer for answer in answers)
