"""A result for a notebook: CommonMark with tables, `$` math and folds, or a PNG.

JupyterLab, VS Code, Colab and GitHub all show those, but not all set math in an HTML output.
"""

import html
import re
import textwrap
from collections.abc import Iterable, Iterator
from itertools import count

from lib.media import tex
from lib.media.blocks import Block, Div, Drawings, Fenced, Fold, Span, read, rewrite, still_parts
from lib.media.pictures import Picture, picture

Part = Drawings | Fold | str
_STRONG = {"working-title", "run-in", "lab-label"}
_LINKED = {"linked", "workings", "entry"}
_SCROLLING = "max-height:30em;overflow:auto;border:1px solid #888888;padding:0 1em"
_LINE_CHARACTERS = 52
_DISPLAY_SIZE = "\\displaystyle "


def lone_drawing(markdown: str) -> str | None:
    """The SVG, if the result is one drawing and nothing else."""
    if "<svg" in markdown:
        match list(CommonMark().parts(read(markdown))):
            case [Drawings([svg])]:
                return svg
    return None


def png(markdown: str) -> tuple[str, dict[str, object]] | None:
    """That drawing as a cell's output, with its metadata."""
    if not (svg := lone_drawing(markdown)):
        return None
    drawn = picture(svg)
    return drawn.png, {"width": drawn.width, "alt": drawn.alt}


class CommonMark:
    """Writes a page's Markdown without what needs Pandoc, scripts or the course's styles."""

    def __init__(self) -> None:
        self._questions = count(1)

    def write(self, markdown: str) -> str:
        """The whole of it. Questions are numbered on from the last call."""
        return self.joined(self.parts(read(markdown)))

    def parts(self, blocks: Iterable[Block]) -> Iterator[Part]:
        """What the blocks show, with their text written out."""
        for block in blocks:
            match block:
                case Div(is_hidden=True):
                    pass
                case Div():
                    yield from self.div(block)
                case Fenced(is_html=True):
                    for part in still_parts(block.text):
                        yield self._words(part) if isinstance(part, str) else part
                case Fenced():
                    language = re.sub(r" ?\{\.?((?<=\.)\w+)?.*", r"\1", block.opening)
                    yield f"{language}\n{block.text}\n{block.closing}"
                case _ if block.strip():
                    lettered = re.sub(r"(?m)^([A-Z]\.)  ", r"\n**\1** ", self._words(block))
                    yield re.sub(r"\n{3,}", "\n\n", lettered).strip("\n")

    def joined(self, parts: Iterable[Part]) -> str:
        """The parts as one text."""
        return "\n\n".join(map(self._part, parts))

    def div(self, div: Div) -> Iterator[Part]:
        """What a div holds. Working is set off as a quotation."""
        if "working" in div.classes:
            yield textwrap.indent(self.joined(self.parts(div.blocks)), "> ", lambda _: True)
            return
        if not _LINKED.isdisjoint(div.classes):
            yield from self.linked(div)
            return
        if "question" in div.classes:
            yield f"**Question {next(self._questions)}**"
        yield from self.parts(div.blocks)

    def linked(self, div: Div) -> Iterator[Part]:
        """A table whose numbers are links. Their workings lie in a box that scrolls.

        A fold would not do, as JupyterLab follows no link into a closed one.
        """
        if "workings" in div.classes:
            yield f'<div style="{_SCROLLING}" tabindex="0">'
            yield from self.parts(div.blocks)
            yield "</div>"
        else:
            yield f'<div id="{div.identifier}"></div>'
            yield from self.parts(div.blocks)

    def span(self, words: str, marks: Span) -> str:
        """Words in square brackets."""
        return _span(words, marks)

    def image(self, drawn: Picture) -> str:
        """A picture among words."""
        alt = html.escape(drawn.alt).replace("$", "&#36;")
        return f'<img alt="{alt}" width="{drawn.width}" src="{drawn.address}">'

    def formula(self, formula: str) -> str:
        """A formula's TeX."""
        return tex.portable(formula)

    def fold(self, fold: Fold) -> str:
        """The start or the end of a fold."""
        return fold.html

    def _part(self, part: Part) -> str:
        if isinstance(part, Drawings):
            return " ".join(self.image(picture(svg)) for svg in part.svgs)
        return self.fold(part) if isinstance(part, Fold) else part

    def _words(self, markdown: str) -> str:
        return rewrite(markdown, text=_text, code=str, math=self._math, span=self.span)

    def _math(self, formula: str, is_displayed: bool) -> str:
        if is_displayed:
            return f"$${self.formula(formula)}$$"
        if not formula.startswith(_DISPLAY_SIZE):
            return f"${self.formula(formula)}$"
        lines = map(self.formula, tex.lines(formula.removeprefix(_DISPLAY_SIZE), _LINE_CHARACTERS))
        return f"  \n{_indent(3)}".join(f"${_DISPLAY_SIZE}{line}$" for line in lines)


def _text(words: str) -> str:
    # MathJax reads the finished page, but pairs no delimiters across elements.
    dollars = re.sub(r"^\\?\$$", "&#36;", words)
    return re.sub("&#36;|&#92;", r"<span>\g<0></span>", dollars)


def _span(words: str, marks: Span) -> str:
    if marks.target is not None and "table-download" in marks.classes:
        return f'<a download="{words}" href="{marks.target}">{words}</a>'
    if marks.target is not None:
        return f"{'!' * marks.is_image}[{words}]({marks.target})"
    if "line" in marks.classes:
        # A paragraph each, as fractions on the lines of one paragraph would touch.
        return f"\n\n{_indent(2 if 'continued' in marks.classes else 1)}{words}"
    if "operands" in marks.classes:
        return words.replace(") [", "), [")
    if _STRONG.intersection(marks.classes):
        return f"**{words}**"
    return f"*{words}*" if "note" in marks.classes and words else words


def _indent(ems: int) -> str:
    # GitHub sets a formula only if a space comes before it.
    return f"{'&emsp;' * ems} "
