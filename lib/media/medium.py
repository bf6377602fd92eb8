"""Choose the writer for the place where Python is running."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from lib.media import notebook, plain, quarto

_AS_SOURCE = ContextVar("as_source", default=False)


@contextmanager
def as_source() -> Iterator[None]:
    """Within this, a result's text is its own Markdown, wherever Python runs."""
    token = _AS_SOURCE.set(True)
    try:
        yield
    finally:
        _AS_SOURCE.reset(token)


def is_for_a_page() -> bool:
    """Whether a result's text will be read by Pandoc."""
    return _AS_SOURCE.get() or "QUARTO_DOCUMENT_FILE" in os.environ


def printed(markdown: str) -> str:
    """A result for `print`. Under Quarto that is Markdown, which `output: asis` sets."""
    if _AS_SOURCE.get():
        return markdown
    return quarto.output(markdown) if is_for_a_page() else plain.text(markdown)


def cell_markdown(markdown: str) -> str | None:
    """A result as a cell's Markdown output, unless it is a picture."""
    if is_for_a_page():
        return printed(markdown)
    return None if notebook.lone_drawing(markdown) else notebook.CommonMark().write(markdown)
