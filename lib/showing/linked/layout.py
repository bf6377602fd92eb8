"""A table whose cells link to their workings, and those to their operands', as Markdown."""

from __future__ import annotations

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import replace

from lib.exact.column import Column
from lib.exact.formula import Equations, Topic
from lib.exact.number import Number
from lib.media.blocks import WORKING_LINK
from lib.showing.derivations import working
from lib.showing.derivations.layout import Block
from lib.showing.linked.entries import Entries, Entry
from lib.stats.summaries import Section, Summary
from lib.text import data_table, listed, markdown

_HOW = "Choose any number to see where it comes from."


def block_of(entry: Entry) -> Block:
    """The entry's own steps, with its sums set as column tables."""
    [block] = working(entry.value, *entry.fellows, table=True).parts
    assert isinstance(block, Block)
    columns = ((f"${tex}$ is", column.name) for tex, column in entry.data.items())
    key = [("Here", listed(columns), ".")] if entry.data else []
    topic = Topic(entry.title or block.topic.title or _untitled(entry), block.topic.colour)
    # The sum of a named column begins by working that column, which has an entry of its own.
    *before, last = block.steps
    told = [e.value.label.why for e in entry.uses if isinstance(e.value, Column) and e.value.label]
    steps = *(step for step in before if step.why not in told), last
    return replace(block, topic=topic, steps=steps, remarks=(*key, *block.remarks))


def _untitled(entry: Entry) -> str:
    assert not isinstance(entry.value, Equations) and entry.value.label
    symbol = f"${entry.value.label.tex}$"
    return f"The value of {symbol}" if isinstance(entry.value, Number) else f"Each row's {symbol}"


def tables(summary: Summary, addresses: Mapping[int, str]) -> str:
    """The title, the sections and the remarks. `addresses` has a link for each cell, by its id."""
    parts = [
        f"[{markdown(summary.title)}]{{.working-title}}",
        *([f"[{_HOW}]{{.note .linked-how .screen-only}}"] if addresses else []),
        *(_section(section, addresses) for section in summary.sections),
        *(f"[{markdown(remark)}]{{.note}}" for remark in summary.remarks),
    ]
    return "\n\n".join(parts)


def linked(summary: Summary, entries: Entries, ordered: Sequence[Entry]) -> str:
    """The tables, and then each working once. Styles show the one that was chosen."""
    digest = hashlib.sha256(tables(summary, {}).encode()).hexdigest()[:6]
    home = f"{WORKING_LINK}{digest}"
    address = {entry: f"{home}-{place}" for place, entry in enumerate(ordered, start=1)}
    cells = (cell for section in summary.sections for row in section.rows for cell in row.cells)
    opened = {id(c): address[entry] for c in cells if c is not None and (entry := entries.of(c))}
    workings = "\n\n".join(_entry(entry, address, home) for entry in ordered)
    return (
        f":::::::: {{{home} .linked}}\n{tables(summary, opened)}\n\n"
        f"::::::: {{.workings}}\n{workings}\n:::::::\n::::::::"
    )


def _section(section: Section, addresses: Mapping[int, str]) -> str:
    def cell(value: Number | None) -> str:
        text = "" if value is None else value.text
        return f"[{text}]({addresses[id(value)]})" if id(value) in addresses else text

    rows = ([markdown(row.name), *map(cell, row.cells)] for row in section.rows)
    table = data_table([section.headers, *rows], (i > 0 for i in range(len(section.headers))))
    return f":::: {{.linked-{'rows' if section.headers[2:] else 'list'}}}\n{table}\n::::"


def _entry(entry: Entry, address: Mapping[Entry, str], home: str) -> str:
    links = " ".join(
        f"[{words}{' …' if used.fellows and words[0] == '$' else ''}]({address[used]})"
        for used, words in entry.uses.items()
    )
    parts = [
        block_of(entry).markdown,
        *([f"[Go on to {links}]{{.operands .screen-only}}"] if links else []),
        f"[[Back to the table]({home})]{{.way-back .screen-only}}",
    ]
    return f":::::: {{{address[entry]} .entry}}\n" + "\n\n".join(parts) + "\n::::::"
