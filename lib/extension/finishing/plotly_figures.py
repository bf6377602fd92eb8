"""Draw plotly's figures with a copy of plotly.js that the site itself serves."""

import re
from importlib.util import find_spec
from pathlib import Path

from lxml.html import HtmlElement
from lxml.html.builder import CLASS, SCRIPT, P

from lib.extension.source.rendered import having

_LOADER = re.compile(r"cdn\.plot\.ly/plotly|cdnjs\.cloudflare\.com/ajax/libs/mathjax/")
_FALLBACK = "This figure is interactive. To see it, open the lesson's web page."


def serve_plotly(document: HtmlElement, site_dir: Path, root: str) -> None:
    """Put the installed package's plotly.js in place of the one on its makers' server.

    `root` leads from the page to `site_dir`. web/src/page/plotly.ts fits the figures to the screen.
    """
    figures = having(document, "plotly-graph-div")
    if not figures or not find_spec("plotly"):
        return
    for figure in figures:
        for script in figure.xpath("../script"):
            if _LOADER.search(script.get("src", "")):
                script.drop_tree()
            elif "Plotly.newPlot" in (code := script.text or ""):
                # A module waits for the deferred library. plotly 5 asks RequireJS for it instead.
                script.set("type", "module")
                script.text = code.replace('require(["plotly"], ', "(draw => draw(Plotly))(", 1)
        figure.addnext(P(CLASS("plotly-fallback"), _FALLBACK))
    for script in document.findall("head/script"):
        if "cdn.plot.ly/plotly" in (script.text or ""):
            script.drop_tree()
    document.findall("head")[0].append(SCRIPT(defer="", src=root + _library(site_dir)))


def _library(site_dir: Path) -> str:
    """Its address in the site. The file begins with its own licence notice."""
    from plotly.offline import get_plotlyjs, get_plotlyjs_version  # type: ignore[import-untyped]

    address = f"assets/plotly/plotly-{get_plotlyjs_version()}.min.js"
    if not (file := site_dir / address).is_file():
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(get_plotlyjs(), encoding="utf-8")
    return address
