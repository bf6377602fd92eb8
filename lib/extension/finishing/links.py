"""Link lib's names in a page's highlighted code to their entries."""

import ast
import re
from collections import defaultdict
from html import escape, unescape
from pathlib import Path
from typing import NamedTuple

from lib.extension.finishing.names import PAGE, anchor, public_names
from lib.extension.source.document import read_document
from lib.extension.source.markdown import without_code_blocks
from lib.extension.source.names import LibNames, parse_code
from lib.extension.source.options import cell_code

_LISTING = re.compile(r'(<code class="sourceCode python">)(.*?)(?=</code>)', re.DOTALL)
_TAG = re.compile(r"(<[^>]*>)")


class _Use(NamedTuple):
    start: int
    end: int
    name: str


def link_code(html: str, root: str, source: Path) -> str:
    """Link each name that the page imports from `lib`. `root` is the site's, such as "../".

    The imports are read from the page's `source`, since the cell that holds them may be hidden.
    A listing that is not one of its cells, such as a lab's solution, stands alone.
    """
    project = source.parent / root
    if not (source.is_file() and (project / f"{PAGE}.qmd").is_file()):
        return html
    in_cells: defaultdict[str, list[list[_Use]]] = defaultdict(list)
    names = LibNames()
    for cell in without_code_blocks(read_document(project, source).text)[1]:
        code = cell_code(cell).text.strip()
        in_cells[code].append(_uses(code, names))

    def link(listing: re.Match[str]) -> str:
        code = unescape(_TAG.sub("", listing[2]))
        waiting = in_cells[code.rstrip()]
        uses = waiting.pop(0) if waiting else _uses(code, LibNames())
        return listing[1] + _with_links(listing[2], uses, f"{root}{PAGE}.html")

    return _LISTING.sub(link, html)


def _uses(code: str, names: LibNames) -> list[_Use]:
    """Where the public names stand. Of `figures.tree`, the whole is one use."""
    lines = code.split("\n")

    def offset(line: int, column: int) -> int:
        # Python counts columns in bytes.
        return sum(len(above) + 1 for above in lines[: line - 1]) + len(
            lines[line - 1].encode()[:column].decode()
        )

    longest: dict[int, _Use] = {}
    for node, path in names.uses(parse_code(code)).items():
        name = path.removeprefix("lib.")
        if name in public_names() and isinstance(node, ast.expr | ast.alias):
            start = offset(node.lineno, node.col_offset)
            written = node.name if isinstance(node, ast.alias) else ast.unparse(node)
            longest[start] = _Use(start, start + len(written), name)
    return sorted(longest.values())


def _with_links(highlighted: str, uses: list[_Use], page: str) -> str:
    pieces, at = _TAG.split(highlighted), 0
    for i in range(0, len(pieces), 2):
        text, linked, done = unescape(pieces[i]), "", 0
        for start, end, name in uses:
            if at <= start and end <= at + len(text):
                address = f"{page}#{anchor(name)}"
                linked += escape(text[done : start - at], quote=False)
                linked += f'<a class="lib-name" href="{address}">{text[start - at : end - at]}</a>'
                done = end - at
        if linked:
            pieces[i] = linked + escape(text[done:], quote=False)
        at += len(text)
    return "".join(pieces)
