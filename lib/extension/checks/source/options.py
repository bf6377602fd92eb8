"""Faults in front matter, cell options and project settings."""

import re
from collections.abc import Iterator
from pathlib import Path

from lib.extension.checks.rules import Rules
from lib.extension.checks.source.prose import quoted_faults
from lib.extension.source.markdown import SHOWN_ATTRIBUTE
from lib.extension.source.options import Option
from lib.extension.source.problem import Fault

_SHOWN = re.compile(
    rf"{SHOWN_ATTRIBUTE}|subtitle|pagetitle|description|abstract|image-alt|code-summary|toc-title"
)
_STALE = "can publish old numbers after an edit to the data or to lib"


def setting_faults(option: Option) -> Iterator[Fault]:
    """A setting that would let a wrong page through."""
    *parents, key = option.keys
    if not option.is_on or parents[-1:] not in ([], ["execute"]):
        return
    if key in ("cache", "daemon"):
        yield Fault(option.source.at, f'"{key}: {option.value}" {_STALE}', f'Set "{key}: false".')


def format_faults(settings: list[Option], outputs: dict[str, Path]) -> Iterator[Fault]:
    """Quarto would write one format over the other, and then stop."""
    if len(set(outputs.values())) < len(outputs):
        page = next(iter(outputs.values()))
        yield Fault(
            next((option.source.at for option in settings if option.keys[0] == "format"), 0),
            f"Two formats would both be written to {page.name}",
            f'Under "revealjs:", add "output-file: {page.stem}-slides.html".',
        )


def text_faults(option: Option, also_shown: set[str], rules: Rules) -> Iterator[Fault]:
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
        yield from quoted_faults(option.value, option.source, rules)
