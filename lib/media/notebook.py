"""A result for a notebook: CommonMark with tables, `$` math and folds, or a PNG.

JupyterLab, VS Code, Colab and GitHub all show those. Only the first sets math in an HTML output.
"""

import html
import re
import textwrap
from collections.abc import Iterable, Iterator

from lib.media import tex
from lib.media.blocks import Block, Div, Drawings, Fenced, Fold, Span, read, rewrite, still_parts
from lib.media.pictures import picture

_STRONG = {"working-title", "run-in", "lab-label"}
# MathJax never breaks a formula, so a longer one is given to it term by term.
_LONGEST_FORMULA = 90
_DISPLAY_SIZE = "\\displaystyle "


def lone_drawing(markdown: str) -> str | None:
    """The SVG, if the result is one drawing and nothing else."""
    match list(_parts(read(markdown))):
        case [Drawings([svg])]:
            return svg
    return None


def png(markdown: str) -> tuple[str, dict[str, object]] | None:
    """That drawing as a cell's output, with its metadata."""
    if not (svg := lone_drawing(markdown)):
        return None
    drawn = picture(svg)
    return drawn.png, {"width": drawn.width, "alt": drawn.alt}


def commonmark(markdown: str) -> str:
    """A page's Markdown without what only Pandoc reads."""
    return _written(read(markdown))


def _written(blocks: Iterable[Block]) -> str:
    return "\n\n".join(map(_part, _parts(blocks)))


def _parts(blocks: Iterable[Block]) -> Iterator[Drawings | Fold | str]:
    for block in blocks:
        match block:
            case Div(is_hidden=True):
                pass
            case Div() if "working" in block.classes:
                yield textwrap.indent(_written(block.blocks), "> ", lambda _: True)
            case Div():
                yield from _parts(block.blocks)
            case Fenced(is_html=True):
                yield from (_words(p) if isinstance(p, str) else p for p in still_parts(block.text))
            case Fenced():
                language = re.sub(r"\{\.?(\w*).*", r"\1", block.opening)
                yield f"{language}\n{block.text}\n{block.closing}"
            case _ if block.strip():
                yield re.sub(r"(?m)^([A-Z]\.)  ", r"\n**\1** ", _words(block)).strip("\n")


def _part(part: Drawings | Fold | str) -> str:
    match part:
        case Drawings():
            return " ".join(
                f'<img alt="{_no_math(html.escape(each.alt))}" width="{each.width}" '
                f'src="{each.address}">'
                for each in map(picture, part.svgs)
            )
        case Fold(summary):
            return f"<details><summary>{summary}</summary>" if summary else "</details>"
    return part


def _no_math(text: str) -> str:
    return text.replace("$", "&#36;")


def _words(markdown: str) -> str:
    written = rewrite(markdown, text=_text, code=str, math=_math, span=_span)
    return re.sub(r"(?m)^<br>", "", written)


def _text(words: str) -> str:
    # MathJax reads the finished page, but pairs no dollar signs across elements.
    return re.sub(r"&#92;|&#36;|^\\?\$$", lambda s: f"<span>{_unmarked(s[0])}</span>", words)


def _unmarked(sign: str) -> str:
    return sign if sign.startswith("&") else "&#36;"


def _math(formula: str, is_displayed: bool) -> str:
    formula = tex.portable(formula)
    if is_displayed:
        return f"$${formula}$$"
    if len(formula) <= _LONGEST_FORMULA or not formula.startswith(_DISPLAY_SIZE):
        return f"${formula}$"
    terms = tex.terms(formula.removeprefix(_DISPLAY_SIZE))
    return " ".join(f"${_DISPLAY_SIZE}{term}$" for term in terms)


def _span(words: str, marks: Span) -> str:
    if marks.target is not None and "table-download" in marks.classes:
        return f'<a download="{words}" href="{marks.target}">{words}</a>'
    if marks.target is not None:
        return f"{'!' * marks.is_image}[{words}]({marks.target})"
    if "line" in marks.classes:
        return f"<br>{'&emsp;' * (1 + ('continued' in marks.classes))} {words}"
    if _STRONG.intersection(marks.classes):
        return f"**{words}**"
    return f"<em>{words}</em>" if "note" in marks.classes and words else words
