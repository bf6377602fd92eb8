"""Say how far a long call has got, to someone who is waiting for it and to nobody else."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from time import monotonic

from lib.media.medium import is_for_a_page

_QUIET_SECONDS, _SECONDS_BETWEEN = 2, 0.25
_IS_INNER = ContextVar("is_inner", default=False)
Writer = Callable[[str], None]
"""Puts a line in place of the last one. An empty line leaves nothing to see."""


@contextmanager
def progress(what: str, total: int) -> Iterator[Callable[[int], None]]:
    """Gives a function to tell how many are done. Of nested calls, only the outermost shows."""
    write = None if _IS_INNER.get() or is_for_a_page() else _in_notebook() or _in_terminal()
    due, is_shown = monotonic() + _QUIET_SECONDS, False

    def report(done: int) -> None:
        nonlocal due, is_shown
        if write and (now := monotonic()) >= due:
            due, is_shown = now + _SECONDS_BETWEEN, True
            write(f"{what}: {done:,} of {total:,}")

    token = _IS_INNER.set(True)
    try:
        yield report
    finally:
        _IS_INNER.reset(token)
        if write and is_shown:
            write("")


def _in_terminal() -> Writer | None:
    width = 0

    def write(line: str) -> None:
        nonlocal width
        width = max(width, len(line))
        print(line.ljust(width), end="\r", file=sys.stderr, flush=True)

    return write if sys.stderr and sys.stderr.isatty() else None


def _in_notebook() -> Writer | None:
    """A program that runs a notebook, to test or to publish it, allows no typed input."""
    ipython = sys.modules.get("IPython")
    request = getattr(ipython and ipython.get_ipython(), "parent_header", {})
    if not request.get("content", {}).get("allow_stdin"):
        return None
    from IPython.display import DisplayHandle

    handle = DisplayHandle()  # type: ignore[no-untyped-call]
    send = handle.display

    def write(line: str) -> None:
        nonlocal send
        send({"text/plain": line}, raw=True)  # type: ignore[no-untyped-call]
        send = handle.update

    return write
