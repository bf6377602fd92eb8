"""New numbers for a student. web/src/practice calls this in Pyodide."""

from functools import lru_cache

from lib.errors import LessonError
from lib.showing.practice.source import Practice
from lib.showing.tables import Grid

SEEDS = 12


def draw(path: str, code: str, seed: int, unlike: int | None) -> dict[str, object]:
    """The first variant from this seed onward that works, and differs from that of `unlike`.

    Its tables differ, or else, if the file has only one table to give, its words.
    """
    last = None if unlike is None else _variant(path, code, unlike)
    second_best = None
    for each in range(seed, seed + SEEDS):
        drawn = _variant(path, code, each)
        if drawn is None or (last and drawn[1] == last[1]):
            continue
        found = {"seed": each, "markdown": drawn[1]}
        if last is None or not drawn[0] or drawn[0] != last[0]:
            return found
        second_best = second_best or found
    if second_best is None:
        raise LessonError(f"{path} gave no new question for seeds {seed} to {seed + SEEDS - 1}.")
    return second_best


@lru_cache(maxsize=64)
def _variant(path: str, code: str, seed: int) -> tuple[list[str], str] | None:
    """The Markdown of the tables, and of it all. A student is spared a seed that fails."""
    try:
        variant = Practice(path, code).variant(seed)
    except LessonError:
        return None
    return [block.markdown for block in variant.story if isinstance(block, Grid)], variant.markdown
