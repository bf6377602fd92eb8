"""A result for Word, Typst and Quarto's other formats, which have no raw HTML."""

from collections.abc import Iterator

from lib.media import tex
from lib.media.blocks import WORKING_LINK, Div, Fold, Span, escape, raw_html
from lib.media.notebook import CommonMark, Part
from lib.media.pictures import Picture

# The extension's filters number these, hold them back, or move them to the end.
_MARKERS = {"question", "lab", "answer", "solution", "hint"}
_PIXELS_TO_AN_INCH = 96
# Pandoc drops \displaystyle on the way to Typst.
_FULL_SIZE = """\
> ```{=typst}
> #show math.frac: math.display
> #show math.equation: set text(top-edge: "bounds", bottom-edge: "bounds")
> ```
>
"""


class Document(CommonMark):
    """Writes what a notebook shows, in Pandoc's own syntax for pictures and divs."""

    def div(self, div: Div) -> Iterator[Part]:
        """What a div holds, and the div too if a filter looks for it."""
        if "working" in div.classes:
            yield from (f"{_FULL_SIZE}{quotation}" for quotation in super().div(div))
        elif _MARKERS.isdisjoint(div.classes):
            yield from super().div(div)
        else:
            yield f"::: {{.{' .'.join(div.classes)}}}"
            yield from self.parts(div.blocks)
            yield ":::"

    def linked(self, div: Div) -> Iterator[Part]:
        """On paper the workings follow their table, each after those that it uses."""
        return self.parts(div.blocks)

    def span(self, words: str, marks: Span) -> str:
        """Words in square brackets, less what only leads from one working to another."""
        if "screen-only" in marks.classes:
            return ""
        is_link = marks.target is not None and marks.target.startswith(WORKING_LINK)
        return words if is_link else super().span(words, marks)

    def image(self, drawn: Picture) -> str:
        """A picture among words."""
        width = f"{drawn.width / _PIXELS_TO_AN_INCH:.2f}in"
        # The space after it keeps a lone picture from taking its alt text for a caption.
        return f"![{escape(drawn.alt)}]({drawn.address}){{width={width}}}\\ "

    def formula(self, formula: str) -> str:
        """A formula's TeX."""
        return tex.for_pandoc(formula)

    def fold(self, fold: Fold) -> str:
        """A fold for the filters. Nothing folds on paper, so its title is written out."""
        is_titled = fold.summary and not fold.summary.startswith("Answer")
        return raw_html(fold.html) + (f"\n\n**{fold.summary}**" if is_titled else "")
