"""Each part's working stands alone, so where the parts are read together some steps repeat."""

from collections.abc import Iterable
from dataclasses import replace

from lib.showing.derivations.layout import Block, Derivation
from lib.showing.practice import Variant
from lib.text import Shown


def without_repeats(variant: Variant) -> Variant:
    """The variant, with each step only under the first part that needs it."""
    seen: set[str] = set()
    parts = (
        replace(p, question=replace(p.question, working=unseen(p.question.working, seen)))
        for p in variant.parts
    )
    return replace(variant, parts=tuple(parts))


def unseen(workings: Iterable[Shown], seen: set[str]) -> tuple[Shown, ...]:
    """The steps and tables that aren't in `seen`, to which they are added."""
    blocks: list[Shown] = []

    def is_new(shown: Shown) -> bool:
        before = len(seen)
        seen.add(shown.markdown)
        return len(seen) > before

    for working in workings:
        for block in working.parts if isinstance(working, Derivation) else [working]:
            if not isinstance(block, Block):
                blocks += [block] * is_new(block)
                continue
            topic = block.topic
            steps = tuple(step for step in block.steps if is_new(Block(topic, (step,))))
            remarks = tuple(said for said in block.remarks if is_new(Block(topic, (), (said,))))
            last = blocks[-1] if blocks else None
            if isinstance(last, Block) and _heading(last) == _heading(block):
                blocks[-1] = Block(topic, last.steps + steps, last.remarks + remarks)
            elif steps or remarks:
                blocks.append(Block(topic, steps, remarks))
    return tuple(blocks)


def _heading(block: Block) -> str:
    return Block(block.topic, ()).markdown
