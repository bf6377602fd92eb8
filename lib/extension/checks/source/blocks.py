"""Fences that don't pair up, and the blocks in which numbers may be typed."""

import re
from collections.abc import Iterator

from lib.extension.source.markdown import FENCE, LITERAL, without_code_blocks, without_margins
from lib.extension.source.problem import Fault

_COLONS = re.compile(r"^[ \t>]*(?P<fence>:{3,}+)[ \t]*(?P<classes>\{[^{}]*\}|.*)", re.MULTILINE)
_QUESTION = re.compile(r"(?:^|\.)question(?![\w-])")
_NEARLY_A_FENCE = re.compile(r"(?m)^[ \t>]*(?:`+|~~+|['´‘’]{3})[ \t]*$|```(?![`{])")


class OpenQuestion(Fault):
    """A question that takes in what follows it."""


def code_fence_fault(source: str) -> Fault | None:
    """The first block of code that runs on past its end. Nothing after it can be read aright."""
    for block in FENCE.finditer(source):
        if not block["fence"]:
            continue
        opening = source[block.start() : block.end("fence")]
        next_block = re.search(rf"(?m)^[ \t>]*{block['fence']}", block["body"])
        # Pandoc takes any longer fence for the end, but Quarto ends a cell only at its twin.
        is_cell = block["info"].startswith("{python")
        if next_block or not block["end"] or (is_cell and block["end"] != opening):
            end = block.start("body") + next_block.end() + 1 if next_block else block.end()
            slip = _NEARLY_A_FENCE.search(source, block.start("body"), end)
            return Fault(
                slip.start() if slip else block.start(),
                "This line does not close its code block" if slip else "This code is never closed",
                f"End the code with {block['fence']} alone on a line, under its opening fence.",
            )
    return None


def div_faults(source: str, literals: list[range]) -> Iterator[Fault]:
    """Each `:::` without a partner. The blocks that allow typed numbers are added to `literals`."""
    opened: list[re.Match[str]] = []
    unclosed = []
    for line in _COLONS.finditer(without_margins(without_code_blocks(source)[0])):
        if line["classes"]:
            if _QUESTION.search(line["classes"]):
                unclosed += [outer for outer in opened if _QUESTION.search(outer["classes"])]
            opened.append(line)
        elif opened:
            start = ([o for o in opened if o["fence"] == line["fence"]] or opened)[-1]
            opened.remove(start)
            if LITERAL.search(start["classes"]):
                literals.append(range(start.start(), line.end()))
        else:
            remedy = "Delete it, or open its block above with a line such as ::: {.summary}."
            yield Fault(line.start(), "This ::: closes nothing", remedy)
    for line in (*unclosed, *opened):
        yield (OpenQuestion if _QUESTION.search(line["classes"]) else Fault)(
            line.start(),
            f'"{line[0].strip()}" is not closed, so it takes in what follows',
            f"End it, and each block inside it, with {line['fence']} alone on a line.",
        )
