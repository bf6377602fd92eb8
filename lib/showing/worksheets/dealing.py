"""Deal out variants of a practice question, no two of which share a table."""

import hashlib
import zlib
from collections.abc import Iterable, Iterator
from enum import Enum

from lib.errors import LessonError
from lib.showing.derivations.dispatch import postponed
from lib.showing.practice import Dice, Practice, Variant
from lib.showing.tables import Grid
from lib.text import counted, markdown

MAX_VARIANTS = 500
# Far from the seeds that a lesson uses, and small enough for numpy's once they are multiplied.
_SEEDS = 1_000_000, 2_000_000
_MOST_MISSES = 200


class Use(Enum):
    """Every table belongs to one use, so a worksheet's key never gives away a quiz."""

    WORKSHEETS = 0
    QUIZZES = 1


def deal(
    practice: Practice, use: Use, seed: int, count: int, shown: Iterable[int] = ()
) -> Iterator[Variant]:
    """`count` variants, without those of the `shown` seeds. A higher count starts the same."""
    # A checksum has only 32 bits, few enough to try them all, so the seed's higher bits go in too.
    checksum = zlib.crc32(f"{use.value} {seed} {practice.name}".encode())
    dice = Dice(seed >> 32 << 32 | checksum)
    with postponed():
        seen = {_fingerprint(practice.variant(each)) for each in shown}
    for dealt in range(count):
        with postponed():
            for _ in range(_MOST_MISSES):
                variant = practice.variant(dice.roll(*_SEEDS))
                if (mark := _fingerprint(variant)) not in seen and mark[0] % len(Use) == use.value:
                    break
            else:
                raise LessonError(
                    f"{practice.path} gives only {counted(dealt, 'variant')} with different data "
                    f"for {use.name.lower()}, not {count}. Widen its random numbers, or lower the "
                    "count."
                )
            # This works its steps, while they can still be shared between its parts.
            markdown(variant)
        seen.add(mark)
        yield variant


def _fingerprint(variant: Variant) -> bytes:
    """Of the tables, whatever the order of their rows. Without any, of the whole question."""
    tables = [
        sorted([f"{cell}" for cell in row] for row in zip(*block.columns, strict=True))
        for block in variant.story
        if isinstance(block, Grid)
    ]
    return hashlib.sha256(str(tables or variant.markdown).encode()).digest()
