"""The code in the guide runs, and prints what the guide says."""

import ast
import contextlib
import re

import pytest

from lib import working
from lib.extension.tools import bundle
from lib.showing.derivations import plain_step


def test_the_page_on_formulas_reaches_a_checked_standard_error(check_lines):
    page = (bundle.root() / "docs" / "formulas.md").read_text(encoding="utf-8")
    names = {}
    with contextlib.chdir(bundle.root()):
        for code in re.findall(r"```python\n(.*?)```", page, re.DOTALL):
            exec(code, names)
    steps = [names[name] for name in ("sse", "s2", "se")]
    assert [plain_step(step) for step in steps[1:] if plain_step(step) not in page] == []
    report = check_lines(working(*steps, table=True))
    assert (report.problems, report.steps) == ([], 21)


@pytest.mark.parametrize("name", ["classification", "notebooks", "regression-table"])
def test_a_pages_examples_run(name):
    page, names = (bundle.root() / "docs" / f"{name}.md").read_text(encoding="utf-8"), {}
    examples = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    assert examples
    with contextlib.chdir(bundle.root()):
        for code in examples:
            exec(code, names)


def test_the_readmes_first_example_runs():
    page = (bundle.root() / "README.md").read_text(encoding="utf-8")
    code, names = re.findall(r"```python\n(.*?)```", page, re.DOTALL)[0], {}
    exec(code, names)
    line, table = (eval(ast.unparse(each), names).markdown for each in ast.parse(code).body[-2:])
    assert "1.8" in line and "40.5" in table
