"""YAML: front matter, cell options and project settings."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import yaml

from lib.checks.source.prose import quoted_faults
from lib.source.markdown import SHOWN_ATTRIBUTE, Span, blank
from lib.source.problem import Fault

_FRONT_MATTER = re.compile(
    r"(?:\A\s*|(?<=\n\n))^---[ \t]*\n(?=[\w#\"'])((?:.*\n)*?)(?:---|\.\.\.)[ \t]*$", re.MULTILINE
)
_OPTION_LINES = re.compile(r"(?:[ \t]*# ?\|.*\n)+")
_SHOWN = re.compile(
    rf"{SHOWN_ATTRIBUTE}|subtitle|pagetitle|description|abstract|image-alt|code-summary|toc-title"
)
_OFF = ("false", "no", "off", "0", "null", "")
_STALE = "can publish old numbers after an edit to the data or to lib"


class Option(NamedTuple):
    """One value, with the keys that lead to it and the source text that spells it."""

    keys: tuple[str, ...]
    value: str
    source: Span


def read_options(block: Span) -> Iterator[Option]:
    """Every value in some YAML. If it is malformed there are none: Quarto reports that well."""

    def values(node: yaml.Node | None, keys: tuple[str, ...]) -> Iterator[Option]:
        if isinstance(node, yaml.MappingNode):
            for key, value in node.value:
                yield from values(value, (*keys, str(key.value)))
        elif isinstance(node, yaml.SequenceNode):
            for item in node.value:
                yield from values(item, keys)
        elif node is not None and keys:
            first, last = node.start_mark.index, node.end_mark.index
            yield Option(keys, node.value, Span(block.at + first, block.text[first:last]))

    try:
        yield from values(yaml.compose(block.text, yaml.SafeLoader), ())
    except yaml.YAMLError:
        return


def split_front_matter(source: str) -> tuple[list[Option], str]:
    """The options of each block of front matter, and the source with those blocks blanked."""
    options: list[Option] = []

    def replace(match: re.Match[str]) -> str:
        found = list(read_options(Span(match.start(1), match[1])))
        options.extend(found)
        return blank(match[0]) if found or not source[: match.start()].strip() else match[0]

    return options, _FRONT_MATTER.sub(replace, source)


def cell_options(cell: Span) -> Iterator[Option]:
    """The `#|` options at the top of a cell."""
    if lines := _OPTION_LINES.match(cell.text):
        text = re.sub(r"(?m)^[ \t]*# ?\|", lambda match: blank(match[0]), lines[0])
        yield from read_options(Span(cell.at, text))


def setting_faults(option: Option) -> Iterator[Fault]:
    """A setting that would let a wrong page through."""
    *parents, key = option.keys
    if option.value.lower() in _OFF or parents[-1:] not in ([], ["execute"]):
        return
    setting = f"{key}: {option.value}"
    if key in ("freeze", "cache", "daemon"):
        yield Fault(option.source.at, f'"{setting}" {_STALE}', f'Set "{key}: false".')
    elif key == "error" and parents:
        what = f'"{setting}" would publish a page whose claims have failed'
        yield Fault(option.source.at, what, "Remove it.")


def text_faults(option: Option, also_shown: set[str]) -> Iterator[Fault]:
    """The faults of a value that a reader sees: a title, a caption or one of `also_shown`."""
    key = option.keys[-1]
    if "`{python}" in option.value:
        yield Fault(
            option.source.at,
            f"Inline code does not run in {key}, and would be published as it is",
            "Move the text into the page. For a caption, put the cell in a "
            "::: {#fig-name} div, with the caption as its last paragraph.",
        )
    elif _SHOWN.fullmatch(key) or ".".join(option.keys) in also_shown:
        yield from quoted_faults(option.value, option.source)
