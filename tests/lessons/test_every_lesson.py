"""What every lesson offers, and how its source reads."""

import ast
import multiprocessing
import re
import sys
from types import ModuleType

import pytest

from lib import practice
from lib.extension.tools import bundle

LESSONS = sorted(path.stem for path in (bundle.root() / "lessons").glob("[!_]*.qmd"))
EVERYDAY = {"numpy", "pandas", "matplotlib", "scipy", "sklearn", "statsmodels"}
BRANCHES = re.compile(r"\b(?:either|agree)\(|\bif\b")
# Each run is forked from a Python that has only imported these. They put no name in its reach.
PROCESSES = multiprocessing.get_context("forkserver" if sys.platform == "linux" else "spawn")
PROCESSES.set_forkserver_preload(["pandas", "scipy.stats", "statsmodels.formula.api"])
ALONE = """
import os, sys
os.chdir(folder)
os.environ["MPLBACKEND"] = "agg"
sys.stdout, sys.stderr = (open(name, "w", encoding="utf-8") for name in (".out", ".err"))
exec(code, {"__name__": "__main__"})
"""
every_lesson = pytest.mark.parametrize("name", LESSONS)


def run_alone(lesson, folder):
    """Run the visible code in a process of its own, beside nothing but the downloads."""
    for name, text in lesson.files.items():
        (folder / name).write_text(text, encoding="utf-8")
    code = "\n".join(cell for cell, _ in lesson.visible)
    assert set(re.findall(r"(?m)^\s*(?:from|import) (\w+)", code)) <= EVERYDAY
    process = PROCESSES.Process(target=exec, args=(ALONE, {"folder": folder, "code": code}))
    with pytest.MonkeyPatch.context() as patch:
        # IPython has put the last lesson there, and multiprocessing would look for its file.
        patch.setitem(sys.modules, "__main__", ModuleType("__main__"))
        process.start()
    process.join()
    output, errors = ((folder / name).read_text("utf-8") for name in (".out", ".err"))
    assert process.exitcode == 0, errors
    assert output == "".join(printed for _, printed in lesson.visible)


def tangles(source):
    """Sentences with more than one two-way branch, and chains of branches in a cell."""
    found = [
        line
        for line in source.splitlines()
        if len(BRANCHES.findall(code := " ".join(re.findall(r"`\{python\} (.*?)`", line)))) > 1
        or "compare(" in code
    ]
    for cell in re.findall(r"```\{python\}\n(.*?)```", source, re.DOTALL):
        choices = (node for node in ast.walk(ast.parse(cell)) if isinstance(node, ast.IfExp))
        found += [ast.unparse(node) for node in choices if isinstance(node.orelse, ast.IfExp)]
    return found


@every_lesson
def test_the_visible_code_runs_alone_and_prints_what_the_page_shows(name, run_lesson, tmp_path):
    lesson = run_lesson(name)
    assert lesson.visible
    run_alone(lesson, tmp_path)


def test_code_that_needs_a_hidden_cell_is_caught(run_lesson, tmp_path):
    lesson = run_lesson("sum-of-squares")
    leaning = type(lesson)({}, "", [], [*lesson.visible, ("print(guess)", "")], lesson.files)
    with pytest.raises(AssertionError, match="NameError"):
        run_alone(leaning, tmp_path)


@every_lesson
def test_it_confirms_its_code_and_sets_an_exercise_and_questions(name, lesson_source):
    source = lesson_source(name)
    assert "confirm(" in source
    assert "exercise(" in source
    files = re.findall(r'practice\("(.*?)"', source)
    parts = sum(len(practice(bundle.root() / file).variant(1).parts) for file in files)
    assert 6 <= source.count("{.question}") + parts <= 12
    assert "written(" in source
    assert len(re.findall(r"(?m)^choose\(", source)) >= 2


@every_lesson
def test_an_instructor_can_read_its_sentences(name, lesson_source):
    source = lesson_source(name)
    assert tangles(source) == []
    assert not re.search(r"\[[^]]*\b(next|last|previous) lesson\]\(", source, re.IGNORECASE)


def test_a_tangled_sentence_is_caught():
    assert tangles('It `{python} either(a, "x", "y")` and `{python} agree(n, "is", "are")`.')
    assert tangles('```{python}\nverdict = "a" if p else "b" if q else "c"\n```')
    assert not tangles('It `{python} either(a, "x", "y")`.')
