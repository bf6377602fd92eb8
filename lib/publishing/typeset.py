"""Typeset formulas with KaTeX while building, so that no script has to."""

import json
from collections.abc import Iterable

from selectolax.lexbor import LexborHTMLParser

from lib.tools import toolchain


def typeset(pages: Iterable[LexborHTMLParser]) -> bool:
    """Typeset all the pages in one run of Node, and say whether every formula worked.

    One that didn't keeps its TeX and gains a `data-error`, for the checks to report at its line.
    """
    spans = [
        (span, (span.text(), span.css_matches(".display")))
        for page in pages
        for span in page.css("span.math")
    ]
    formulas = list({formula for _, formula in spans})
    answers = json.loads(toolchain.run_script("typeset.js", stdin=json.dumps(formulas)))
    results = dict(zip(formulas, answers, strict=True))
    for span, formula in spans:
        if "error" in results[formula]:
            span.attrs["data-error"] = results[formula]["error"]
        else:
            span.inner_html = results[formula]["html"]
    return not any("error" in answer for answer in answers)
