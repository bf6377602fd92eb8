"""Typeset formulas with KaTeX while building, so that no script has to."""

import json
from collections.abc import Iterable

from lxml.html import HtmlElement, fragment_fromstring

from lib.tools import toolchain


class Typesetter:
    """One run of Node. It starts at once, and so is ready by the time that the pages are."""

    def __init__(self) -> None:
        self._katex = toolchain.start_script("typeset.js")

    def typeset(self, pages: Iterable[HtmlElement]) -> bool:
        """Typeset all the pages, and say whether every formula worked.

        One that didn't keeps its TeX and gains a `data-error`, for the checks to report.
        """
        spans = {
            span: (span.text_content(), "display" in span.classes)
            for page in pages
            for span in page.cssselect("span.math")
        }
        formulas = list(set(spans.values()))
        answers = json.loads(self._katex(json.dumps(formulas)))
        results = dict(zip(formulas, answers, strict=True))
        for span, formula in spans.items():
            if "error" in results[formula]:
                span.set("data-error", results[formula]["error"])
            else:
                span.text, span[:] = None, [fragment_fromstring(results[formula]["html"])]
        return not any("error" in answer for answer in answers)
