"""Merge `_quarto.yml`, where a merge of lines alone would raise a false conflict or miss one."""

import re
from collections.abc import Iterator
from contextlib import suppress
from difflib import SequenceMatcher
from typing import NamedTuple

import yaml

_SITE_TITLE = re.compile(rb"^website:\n(?:(?: .*)?\n)*?  title: (.+)", re.MULTILINE)
_COURSE_NAME = re.compile(rb"^course: &course (.+)", re.MULTILINE)


class _Edit(NamedTuple):
    """The lines that take the place of the base's, from `start` up to `end`."""

    start: int
    end: int
    lines: tuple[bytes, ...]


def with_name_moved(yours: bytes, base: bytes, new: bytes) -> tuple[bytes, bytes, bytes]:
    """The three sides, with a name that was the site's title put where the release keeps it.

    A merge can't follow a line that moves, and neither side of its conflict would be right.
    """
    own, stock = _SITE_TITLE.search(yours), _SITE_TITLE.search(base)
    place = _COURSE_NAME.search(new)
    if not (own and stock and place) or _COURSE_NAME.search(base):
        return yours, base, new
    if moved := _COURSE_NAME.search(yours):  # By an update that was cut short.
        return yours, base, _put(moved[1], place)
    return _put(stock[1], own), base, _put(own[1], place)


def merge_neighbours(yours: bytes, base: bytes, new: bytes) -> bytes | None:
    """Both sets of edits, if they touch different lines and every setting keeps its meaning.

    To git, edits of neighbouring lines are in conflict. Here they are mostly different settings.
    """
    lines = base.splitlines(keepends=True)
    edits = list(dict.fromkeys([*_edits(lines, yours), *_edits(lines, new)]))
    longest = max((len(edit.lines) for edit in edits), default=0)
    tries = [_edited(lines, _spliced(edits, place)) for place in range(longest, -1, -1)]
    # After an update that was cut short, yours may be the merge already.
    for text in dict.fromkeys([*tries, yours]):
        with suppress(yaml.YAMLError):
            if text and _is_merge(text, yours, base, new):
                return text
    return None


def set_twice(text: bytes) -> Iterator[tuple[str, int, int]]:
    """Each key that one block has twice, with its two lines. Quarto refuses such a file."""
    for _, node in _nodes(text):
        lines: dict[str, int] = {}
        for key, _ in node.value if isinstance(node, yaml.MappingNode) else ():
            name, line = str(key.value), key.start_mark.line + 1
            if name in lines:
                yield name, lines[name], line
            lines[name] = line


def _is_merge(text: bytes, yours: bytes, base: bytes, new: bytes) -> bool:
    """Whether the text has just the values that both sides kept, and those that either added."""
    own, old, theirs = map(_values, (yours, base, new))
    return _values(text) == (own & theirs) | ((own | theirs) - old) and not list(set_twice(text))


def _spliced(edits: list[_Edit], place: int) -> list[_Edit]:
    """Lines added in or after a replaced passage go at this place among its new lines."""
    spliced = []
    for edit in edits:
        if edit.start < edit.end:
            added = (e for e in edits if edit.start < e.start == e.end <= edit.end)
            inner = (line for each in added for line in each.lines)
            spliced.append(edit._replace(lines=(*edit.lines[:place], *inner, *edit.lines[place:])))
        elif not any(other.start < edit.start <= other.end for other in edits):
            spliced.append(edit)
    return spliced


def _edited(lines: list[bytes], edits: list[_Edit]) -> bytes | None:
    """None, if two edits replace or remove the same line."""
    replaced = [place for edit in edits for place in range(edit.start, edit.end)]
    if len(replaced) > len(set(replaced)):
        return None
    pieces: list[bytes] = []
    for place, line in enumerate([*lines, b""]):
        for edit in sorted(edits, key=lambda each: each.end):
            if edit.start == place:
                pieces += edit.lines
        if place not in replaced:
            pieces.append(line)
    return b"".join(pieces)


def _edits(base: list[bytes], side: bytes) -> Iterator[_Edit]:
    lines = [line + b"\n" for line in side.splitlines()]
    for kind, start, end, first, last in SequenceMatcher(None, base, lines, False).get_opcodes():
        if kind != "equal":
            yield _Edit(start, end, tuple(lines[first:last]))


def _values(text: bytes) -> set[tuple[str, ...]]:
    """Each value, after the keys that lead to it."""
    return {(*keys, node.value) for keys, node in _nodes(text) if isinstance(node, yaml.ScalarNode)}


def _nodes(text: bytes) -> Iterator[tuple[tuple[str, ...], yaml.Node]]:
    """Each node and the keys that lead to it. An alias isn't followed."""
    seen: set[yaml.Node] = set()

    def walk(keys: tuple[str, ...], node: yaml.Node) -> Iterator[tuple[tuple[str, ...], yaml.Node]]:
        if node in seen:
            return
        seen.add(node)
        yield keys, node
        if isinstance(node, yaml.MappingNode):
            for key, value in node.value:
                yield from walk((*keys, str(key.value)), value)
        elif isinstance(node, yaml.SequenceNode):
            for item in node.value:
                yield from walk(keys, item)

    if root := yaml.compose(text, yaml.SafeLoader):
        yield from walk((), root)


def _put(value: bytes, setting: re.Match[bytes]) -> bytes:
    return setting.string[: setting.start(1)] + value + setting.string[setting.end(1) :]
