"""Text that stays text, whatever Markdown, HTML, TeX or Quarto would make of it."""

import json
import re
from collections.abc import Iterable
from dataclasses import dataclass

from lib.media import medium, notebook
from lib.media.blocks import escape as escape
from lib.media.blocks import raw_html as raw_html

_HARMLESS = re.compile(r"(?!.*\b(nan|inf)\b)[^\W\d_]+( [^\W_]+)*", re.IGNORECASE)
_TEX = {
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "-": "-{}",
    **{sign: "\\" + sign for sign in "{}$&#%_"},
}


def escape_tex(text: str) -> str:
    """Spell the signs that TeX would act on as commands that print them."""
    return "".join(_TEX.get(c, c) for c in text)


class Displayed:
    """Something that a cell shows by its `markdown`, under Quarto or in a notebook."""

    __slots__ = ()

    @property
    def markdown(self) -> str:
        """It, written out for a page."""
        raise NotImplementedError

    def _repr_markdown_(self) -> str | None:
        return medium.cell_markdown(self.markdown)


class Shown(Displayed):
    """A record that is there to be read. To put one inside another, use its `markdown`."""

    def _repr_png_(self) -> tuple[str, dict[str, object]] | None:
        return None if medium.is_for_a_page() else notebook.png(self.markdown)

    def __str__(self) -> str:
        return medium.printed(self.markdown)

    def __repr__(self) -> str:
        return f"<{type(self).__name__}>" if medium.is_for_a_page() else str(self)


@dataclass(frozen=True, repr=False)
class Markup(Shown):
    """Finished Markdown. As a cell's last value, or inline, it goes into the page as it is."""

    source: str

    @property
    def markdown(self) -> str:
        """The Markdown."""
        return self.source

    def __format__(self, spec: str) -> str:
        return format(self.source, spec)


class TeX(Markup):
    """Part of a formula."""

    def __str__(self) -> str:
        return self.source


class Rule(Displayed):
    """Words that ask something of a row, such as Year > 2010. They stay on one line."""

    @property
    def words(self) -> tuple[object, ...]:
        """The parts of the rule, in order."""
        raise NotImplementedError

    @property
    def markdown(self) -> str:
        """The rule for prose."""
        return f"[{markdown(self.words)}]{{.rule}}"


class Name(str, Displayed):
    """A header or a cell from an instructor's table. It prints letter for letter.

    In prose write `` `{python} s.x` ``; inside `$…$` write `` `{python} s.x.tex` ``.
    """

    __slots__ = ()

    @property
    def markdown(self) -> str:
        """The name for prose. The `verbatim` class tells the page checks that it is data."""
        return str(self) if _HARMLESS.fullmatch(self) else f"[{escape(self)}]{{.verbatim}}"

    @property
    def tex(self) -> TeX:
        """The name for math."""
        return TeX(r"\text{" + escape_tex(" ".join(self.split())) + "}")


def data_table(rows: Iterable[Iterable[str]], numeric: Iterable[bool], remark: str = "") -> str:
    """Headers and then rows of Markdown as a table, with the numeric columns set to the right."""
    head, *body = ("| " + " | ".join(row) + " |" for row in rows)
    rule = "|" + "|".join("--:" if right else ":--" for right in numeric) + "|"
    under = f"\n\n[{remark}]{{.note}}" if remark else ""
    return "\n".join(["::: {.data-table}", head, rule, *body]) + f"{under}\n:::"


def json_script(name: str, data: object) -> str:
    """An element of class `name` that carries data to the page's script."""
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":"), allow_nan=False)
    # These would end the script or its block, or start a shortcode or inline code.
    safe = re.sub("[<>&`]", lambda sign: f"\\u{ord(sign[0]):04x}", text)
    return f'<script type="application/json" class="{name}">{safe}</script>'


def markdown(part: object) -> str:
    """The Markdown for an author's text, a result, or a tuple of them joined by spaces."""
    if isinstance(part, tuple):
        words = (markdown(item) for item in part)
        return "".join(w if w[:1] in ",.;:" else f" {w}" for w in words).strip()
    if isinstance(part, Displayed):
        return part.markdown
    represent = getattr(part, "_repr_markdown_", None)
    return str(represent()) if represent else str(part)


def counted(n: int, one: str, many: str | None = None) -> str:
    """A count with its noun, as in "1 row" and "3 rows"."""
    return f"{int(n)} {one if n == 1 else many or one + 's'}"


def listed(items: Iterable[object], last: str = "and") -> tuple[object, ...]:
    """A wording that lists the items, with commas between and `last` before the final one."""
    parts: list[object] = [part for item in items for part in (",", item)][1:]
    return (*parts[:-2], last, parts[-1]) if parts[1:] else tuple(parts)
