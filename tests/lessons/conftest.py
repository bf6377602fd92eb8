"""Two ways to read a lesson: run its source quickly, or take the numbers from its finished page."""

import ast
import contextlib
import io
import re
from decimal import Decimal
from types import SimpleNamespace
from unicodedata import normalize

import lxml.html
import pytest

from lib.text import markdown

SETTINGS = """```{python}
import numpy as np
from lib import either, load, split
houses = load("lessons/data/houses.csv")
year, rooms, area, price = (houses[name] for name in houses.names)
features = [year.name, rooms.name, area.name]
s = split(houses, x=year.name, y=price.name, at=2010)
new_house = dict(zip(features, [2016, 3, 1650]))
priced = "as listed"
```
"""


@pytest.fixture(scope="session")
def house_settings():
    """The tests' own `_houses.qmd`, for tables that they write themselves."""
    return SETTINGS


def _run_lesson(course, name):
    lessons = course / "lessons"
    source = re.sub(
        r"\{\{< include (\S+) >\}\}",
        lambda found: (lessons / found[1]).read_text(encoding="utf-8"),
        (lessons / f"{name}.qmd").read_text(encoding="utf-8"),
    )
    names, prose, outputs = {}, [], []
    with contextlib.chdir(course), contextlib.redirect_stdout(io.StringIO()):
        for i, part in enumerate(re.split(r"``` ?\{python\}\n(.*?)```\n", source, flags=re.S)):
            if i % 2 == 0:
                inline = r"`\{python\} (.*?)`"
                prose.append(re.sub(inline, lambda code: markdown(eval(code[1], names)), part))
                continue
            cell = ast.parse(part)
            last = cell.body.pop().value if isinstance(cell.body[-1], ast.Expr) else None
            exec(compile(cell, name, "exec"), names)
            if last:
                outputs.append(markdown(eval(compile(ast.Expression(last), name, "eval"), names)))
    return SimpleNamespace(**names, prose=" ".join("".join(prose).split()), outputs=outputs)


@pytest.fixture(scope="session")
def run_lesson():
    """`run_lesson(course, name)`: the lesson's variables, `.prose` and cell `.outputs`."""
    return _run_lesson


class Printed:
    """The results on a finished page, outside its widgets and questions."""

    def __init__(self, path):
        self.main = lxml.html.fromstring(path.read_text(encoding="utf-8")).find(".//main")
        for aside in [*self.main.find_class("widget"), *self.main.find_class("question")]:
            aside.drop_tree()
        self.results = []
        for step in self.main.find_class("step"):
            lines = [tex.text for tex in step.xpath(".//*[contains(@class,'line')]//annotation")]
            chain = " ".join(lines).replace(r"\displaystyle ", "")
            chain = re.sub(r"\{(-?[\d.]+) \\times 10\^\{(\d+)\}\}", r"\1e\2", chain)
            if found := re.fullmatch(r"(.*?) (?:=|\\approx) .*?(-?[\d.e]+)", chain):
                self.results.append((re.sub(r"\\text|[{}]", "", found[1]), found[2]))

    def shows(self, symbol, truth):
        """Whether a step for this symbol ends in the float `truth`, correctly rounded."""
        return any(self.rounds_to(truth, text) for name, text in self.results if name == symbol)

    def column(self, table, index):
        """The printed cells of one column of a cross-referenced table."""
        cells = self.main.xpath(f"//*[@id='{table}']//tbody/tr/td[{index}]")
        return [cell.text_content().strip() for cell in cells]

    @staticmethod
    def rounds_to(truth, text):
        printed = Decimal(normalize("NFKC", text.replace("×10", "e")).replace("−", "-"))
        half = 10.0 ** printed.as_tuple().exponent / 2
        return abs(float(printed) - truth) <= half + 1e-9 * abs(truth)


@pytest.fixture(scope="session")
def printed():
    """`printed(site, name)`: the results on a lesson's page."""
    return lambda site, name: Printed(site / "lessons" / f"{name}.html")
