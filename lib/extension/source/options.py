"""YAML as an instructor writes it: front matter, cell options and project settings."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import yaml

from lib.extension.source.markdown import Span, blank
from lib.extension.source.problem import Fault

_FRONT_MATTER = re.compile(
    r"(?:\A\s*|(?<=\n\n))^---[ \t]*\n(?=[\w#\"'])((?:.*\n)*?)(?:---|\.\.\.)[ \t]*$", re.MULTILINE
)
_OPTION_MARK = r"[ \t]*#[ \t]*\|"
_OPTION_LINES = re.compile(rf"(?:{_OPTION_MARK}.*\n?)*")


class Option(NamedTuple):
    """One value, with the keys that lead to it and the source text that spells it."""

    keys: tuple[str, ...]
    value: str
    source: Span

    @property
    def is_on(self) -> bool:
        """Whether this switches something on."""
        return self.value.lower() not in ("false", "no", "off", "0", "null", "")


def read_options(block: Span) -> list[Option]:
    """Every value in some YAML. If it is malformed there are none: see `yaml_faults`."""
    try:
        return list(_options(_composed(block.text), (), block))
    except yaml.YAMLError:
        return []


def yaml_faults(block: Span) -> Iterator[Fault]:
    """What makes some YAML unreadable."""
    try:
        list(_options(_composed(block.text), (), block))
    except yaml.MarkedYAMLError as error:
        # A quote or a bracket that is left open shows only further down.
        left_open = re.search("quoted|flow|simple key", error.context or "")
        mark = error.context_mark if left_open else error.problem_mark
        remedy = (
            'Check its indentation, and quote any text with a colon in it: title: "Lab: rooms".'
        )
        if alias := re.search(r"undefined alias '(.+)'", error.problem or ""):
            remedy = f"Put &{alias[1]} back before the value that it repeats, further up."
        at = block.at + (mark.index if mark else 0)
        yield Fault(at, f"This setting can't be read: {error.problem}", remedy)
    except yaml.reader.ReaderError as error:
        yield Fault(block.at + error.position, "There is a control character here", "Delete it.")


@lru_cache(maxsize=1024)
def _composed(text: str) -> yaml.Node | None:
    """A render asks for each page's settings many times over."""
    node: yaml.Node | None = yaml.compose(text, yaml.SafeLoader)
    return node


def _options(node: yaml.Node | None, keys: tuple[str, ...], block: Span) -> Iterator[Option]:
    if isinstance(node, yaml.MappingNode):
        seen = set()
        for key, value in node.value:
            if (name := str(key.value)) in seen:
                twice = f"{name} is given twice"
                raise yaml.MarkedYAMLError(problem=twice, problem_mark=key.start_mark)
            seen.add(name)
            yield from _options(value, keys if name == "<<" else (*keys, name), block)
    elif isinstance(node, yaml.SequenceNode):
        for item in node.value:
            yield from _options(item, keys, block)
    elif node is not None and keys:
        first, last = node.start_mark.index, node.end_mark.index
        yield Option(keys, node.value, Span(block.at + first, block.text[first:last]))


def front_matter_faults(source: str) -> Iterator[Fault]:
    """What makes the block at the top of a file unreadable."""
    if match := _FRONT_MATTER.match(source):
        yield from yaml_faults(Span(match.start(1), match[1]))


def split_front_matter(source: str) -> tuple[list[Option], str]:
    """The options of each block of front matter, and the source with those blocks blanked."""
    options: list[Option] = []

    def replace(match: re.Match[str]) -> str:
        found = read_options(Span(match.start(1), match[1]))
        options.extend(found)
        return blank(match[0]) if found or not source[: match.start()].strip() else match[0]

    return options, _FRONT_MATTER.sub(replace, source)


def cell_options(cell: Span) -> list[Option]:
    """The `#|` options at the top of a cell."""
    lines = cell.text[: cell_code(cell).at - cell.at]
    # Each line keeps its length, so that an offset stays on its line.
    text = re.sub(f"(?m)^({_OPTION_MARK} ?)(.*)", lambda line: line[2] + blank(line[1]), lines)
    return read_options(Span(cell.at, text))


def cell_code(cell: Span) -> Span:
    """What follows a cell's options."""
    code = _OPTION_LINES.sub("", cell.text, count=1)
    return Span(cell.at + len(cell.text) - len(code), code)
