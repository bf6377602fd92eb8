"""A result for Quarto: whole in any format and any website, with or without the extension."""

import json
import os
from pathlib import Path
from typing import Any

from lib.media import tex
from lib.media.blocks import raw_html
from lib.media.document import Document
from lib.media.pictures import PALETTE, TONE

# Each tone leans towards the text's own colour, and so suits a light theme and a dark one.
_TONES = {
    **{name: f"color-mix(in srgb,{hue} 68%,currentColor)" for name, hue in PALETTE.items()},
    "paper": "var(--r-background-color,var(--bs-body-bg,Canvas))",
    "panel": "color-mix(in srgb,currentColor 5%,var(--rw-paper))",
    "rule": "color-mix(in srgb,currentColor 20%,var(--rw-paper))",
    "muted": "color-mix(in srgb,currentColor 75%,var(--rw-paper))",
    "ink": "currentColor",
}
_MATH = "html-math-method"
_RULES = {
    "{.working ": (
        ".working{margin:1em 0;padding-left:1em;border-left:3px solid #8888}"
        ".working-title{font-weight:700}.step p{margin:0 0 .4em}"
        ".step .line{display:block;padding:.3em 0 .3em 1em;overflow:auto hidden}"
        ".step .continued{padding-left:2em}.working .note{font-style:italic}"
        # MathJax 3 breaks no formula, but a browser will, between its terms.
        ".line mjx-math{white-space:normal}"
        ".line :is(mjx-mstyle,mjx-texatom)>:not(mjx-texatom){white-space:nowrap}"
        ".line mjx-math>mjx-mstyle>*{margin-block:.2em}"
    ),
    "{.data-table": (
        ".data-table table{width:auto;margin-bottom:1em}.data-table colgroup{display:none}"
        ".data-table :is(th,td){padding-inline:.35em}"
    ),
    "{.workings}": (
        ".linked .data-table{overflow-x:auto}.linked td a{display:block;padding-block:.35em}"
        ".linked .data-table :is(th,td)+*{white-space:nowrap}.linked>p{margin-bottom:.4em}"
        ".linked td{vertical-align:middle}@media screen and (max-width:36em){"
        ".linked-rows .data-table table{width:100%}.linked-rows tr>:first-child{grid-column:1/-1}"
        ".linked-rows tr{display:grid;grid-template-columns:repeat(3,1fr)}}"
        ".operands a{display:inline-block;min-width:3em;margin:.15em;padding:.55em .8em;"
        "border:1px solid;border-radius:1.4em;text-align:center;text-decoration:none}"
        "@media screen{.workings>.entry{scroll-margin-top:40vh}"
        ".workings>.entry:not(:target){display:none}}"
        "@media print{.linked .screen-only{display:none}}"
    ),
    # The text then fits its room in whichever font stands in for the course's.
    "<svg": "svg.plot{font-size-adjust:.48}",
    "<details": "details:is(.answer,.solution){margin-bottom:1em}",
    ".run-in": ".run-in{font-weight:700}",
}


def output(markdown: str) -> str:
    """A cell's Markdown. Words and tables are the same in every format."""
    target = _target()
    if "\\text" in markdown and "katex" not in str(target.get("pandoc", {}).get(_MATH)):
        markdown = tex.without_text_commands(markdown)
    if "\n" not in markdown:
        return markdown
    page = f"{markdown}{_style(markdown)}"
    if ("{=html}" not in markdown and "{.working " not in markdown) or _is_surely_html(target):
        return page
    return f"{_only('when', page)}\n\n{_only('unless', Document().write(markdown))}\n"


def _style(markdown: str) -> str:
    """The least that the result needs in a site with none of our styles. The extension drops it."""
    used = sorted({"paper", *TONE.findall(markdown)} & _TONES.keys())
    tones = ";".join(f"--rw-{name}:{_TONES[name]}" for name in used)
    rules = [rule for sign, rule in _RULES.items() if sign in markdown]
    if "<svg" in markdown:
        rules.append(f":where(:root){{{tones}}}")
    style = raw_html(f'<style class="worked-fallback">{"".join(rules)}</style>')
    return f"\n\n{style}\n" if rules else ""


def _only(condition: str, markdown: str) -> str:
    return f'::: {{.content-visible {condition}-format="html"}}\n{markdown}\n:::'


def _target() -> dict[str, Any]:
    """The settings of the format that Quarto started this kernel for, while that render lasts."""
    file = Path(os.environ.get("QUARTO_EXECUTE_INFO", ""))
    return json.loads(file.read_bytes())["format"] if file.is_file() else {}


def _is_surely_html(target: dict[str, Any]) -> bool:
    """Quarto's daemon may keep a kernel for the next render, and not tell it the new format."""
    is_html = target.get("identifier", {}).get("base-format") == "html"
    return is_html and target.get("execute", {}).get("daemon") in (False, 0)
