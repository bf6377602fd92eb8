"""The `--rw-*` colours of a course's `styles.css`, for the formats that don't load that sheet."""

import re
from collections.abc import Iterator
from pathlib import Path

import tinycss2
from lxml.html import HtmlElement
from lxml.html import builder as html

from lib.extension.finishing.brand import Brand
from lib.media.pictures import PALETTE


def colours(project: Path) -> HtmlElement:
    """A style element that sets the course's variables, and nothing else."""
    rules = (
        f"{selector}{{{';'.join(f'{name}:{value}' for name, value in variables.items())}}}"
        for selector, variables in _rules(project)
        if variables
    )
    return html.STYLE("".join(rules))


def palette(project: Path) -> dict[str, str]:
    """The colours for paper, by name: the defaults, then `styles.css`, then `_brand.yml`."""
    own = {
        name.removeprefix("--rw-"): value
        for selector, variables in _rules(project)
        if selector.endswith(":root")
        for name, value in variables.items()
    }
    return PALETTE | own | (brand.for_paper if (brand := Brand.of(project)) else {})


def _rules(project: Path) -> Iterator[tuple[str, dict[str, str]]]:
    """Each selector outside an at-rule, with those of our variables that it sets."""
    file = project / "styles.css"
    css = file.read_text(encoding="utf-8-sig") if file.is_file() else ""
    for rule in tinycss2.parse_stylesheet(css, skip_comments=True):
        if rule.type == "qualified-rule":
            variables = {
                each.name: tinycss2.serialize(each.value).strip()
                for each in tinycss2.parse_blocks_contents(rule.content)
                if each.type == "declaration" and re.fullmatch("--rw-.+|--tone", each.name)
            }
            yield tinycss2.serialize(rule.prelude).strip(), variables
