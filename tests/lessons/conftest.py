"""Two ways to read a lesson: run its source quickly, or take the numbers from its working."""

import contextlib
import io
import re
import shutil
from dataclasses import dataclass
from decimal import Decimal
from functools import cache
from pathlib import Path
from types import FunctionType
from unicodedata import normalize

import pandas as pd
import pytest
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from lib import practice
from lib.extension.tools import bundle
from lib.showing.practice import Practice
from lib.text import markdown

INLINE = re.compile(r"`\{python\} (.*?)`")
SHEETS = 8
# A practice question holds its own code, and is the same whatever the lesson's table.
_practice_markdown = cache(markdown)


@dataclass
class Lesson:
    """A lesson that has been run. Its variables are its attributes."""

    variables: dict
    prose: str
    outputs: list
    """The Markdown of each cell's result."""
    visible: list
    """The code that is not folded or hidden, cell by cell, with what it printed."""
    files: dict
    """The text of each table that it offers for download."""

    def __getattr__(self, name):
        found = self.variables[name]
        # The shell has run other lessons since, so a function needs its own lesson's names back.
        if isinstance(found, FunctionType) and found.__module__ == "__main__":
            return FunctionType(found.__code__, self.variables, name, found.__defaults__)
        return found

    def shows(self, symbol, truth):
        """Whether a step for this symbol ends in the float `truth`, correctly rounded."""
        ends = []
        for step in re.findall(r"\{\.step\}(.*?)\n::::\n", "\n".join(self.outputs), re.DOTALL):
            lines = re.findall(r"\[\$\\displaystyle (.*?)\$\]\{\.line( \.continued)?", step)
            for chain in "".join(f"{' ' if on else '@'}{tex}" for tex, on in lines).split("@"):
                chain = re.sub(r"\{(-?[\d.]+) \\times 10\^\{(\d+)\}\}", r"\1e\2", chain)
                if found := re.fullmatch(r"(.*?) (?:=|\\approx) .*?(-?[\d.e]+)", chain):
                    ends.append((re.sub(r"\\text|[{}]", "", found[1]), found[2]))
        return any(self.rounds_to(truth, text) for name, text in ends if name == symbol)

    @staticmethod
    def rounds_to(truth, text):
        printed = Decimal(normalize("NFKC", str(text).replace("×10", "e")).replace("−", "-"))
        half = 10.0 ** printed.as_tuple().exponent / 2
        return abs(float(printed) - truth) <= half + 1e-9 * abs(truth)


def source_of(lessons, name):
    return re.sub(
        r"\{\{< include (\S+) >\}\}",
        lambda found: (lessons / found[1]).read_text(encoding="utf-8"),
        (lessons / f"{name}.qmd").read_text(encoding="utf-8"),
    )


def _run_lesson(course, name):
    shell = InteractiveShell.instance(config=Config(HistoryManager={"enabled": False}))
    shell.reset()
    # Each result is written out below, so IPython needn't do it too.
    shell.display_formatter.active_types = ["text/plain"]
    names, prose, outputs, visible, files = shell.user_ns, [], [], [], {}

    def inline(code):
        value = eval(code[1], names)
        if type(value).__name__ == "Download":
            files[value.name] = value.text
            return value.name
        return markdown(value)

    parts = re.split(
        r"``` ?\{python\}\n(.*?)```\n", source_of(course / "lessons", name), flags=re.S
    )
    with contextlib.chdir(course):
        for text, cell in zip(parts[::2], [*parts[1::2], ""], strict=True):
            prose.append(INLINE.sub(inline, text))
            with contextlib.redirect_stdout(io.StringIO()) as printed:
                done = shell.run_cell(cell)
            done.raise_error()
            if done.result is not None:
                is_practice = isinstance(done.result, Practice)
                outputs.append((_practice_markdown if is_practice else markdown)(done.result))
            if "#| code-fold: false" in cell:
                visible.append((cell, re.sub(r"(?s)Out\[.*", "", printed.getvalue())))
    return Lesson(dict(names), " ".join("".join(prose).split()), outputs, visible, files)


@pytest.fixture(scope="session")
def run_lesson(tmp_path_factory):
    """`run_lesson(name)`, or `run_lesson(name, csv)` with other houses: the `Lesson`."""
    import matplotlib.pyplot as plt

    plt.switch_backend("agg")
    done = {}

    def run(name, houses=None):
        if (name, houses) not in done:
            course = Path(bundle.root())
            if houses is not None:
                course = tmp_path_factory.mktemp("houses")
                shutil.copytree(bundle.root() / "lessons", course / "lessons")
                (course / "lessons/data/houses.csv").write_text(houses, encoding="utf-8")
            done[name, houses] = _run_lesson(course, name)
            plt.close("all")
        return done[name, houses]

    return run


@pytest.fixture(scope="session")
def lesson_source():
    """`lesson_source(name)`: its text, with its includes put in."""
    return lambda name: source_of(bundle.root() / "lessons", name)


@dataclass
class Sheet:
    """A variant of a practice question as a student reads it, with its key."""

    text: str
    """The story and the prompts."""
    tables: list
    key: list
    """Each part's answer: a float, or the text of the right option."""

    def number(self, pattern):
        """The number that stands where the pattern has a #."""
        return float(re.search(pattern.replace("#", r"(-?\d+(?:\.\d+)?)"), self.text)[1])

    def has_key(self, *truths):
        return self.key == [t if isinstance(t, str) else pytest.approx(t, abs=1e-8) for t in truths]


def _sheet(variant):
    blocks = [*map(str, variant.story), *(part.prompt for part in variant.parts)]
    blocks = [re.sub(r"\\(?=\W)", "", block).replace("−", "-") for block in blocks]
    tables = []
    for block in blocks:
        if rows := re.findall(r"(?m)^\| (.*) \|$", block):
            tables.append(pd.read_csv(io.StringIO("\n".join(rows).replace(" | ", "|")), sep="|"))
    key = [
        float(q.answer) if hasattr(q, "answer") else next(o.text for o in q.options if o.right)
        for q in (part.question for part in variant.parts)
    ]
    return Sheet("\n".join(blocks), tables, key)


@pytest.fixture(scope="session")
def sheets():
    """`sheets(name)`: a few variants of that file in lessons/practice/, each as a `Sheet`."""

    def draw(name):
        source = practice(bundle.root() / f"lessons/practice/{name}.py")
        return [_sheet(source.variant(seed)) for seed in range(1, SHEETS + 1)]

    return draw
