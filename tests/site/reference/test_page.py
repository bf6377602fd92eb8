"""The reference covers every public name, and its examples run."""

import re
from functools import reduce
from types import SimpleNamespace

import lxml.html
import pytest

import lib
from lib.extension.finishing.names import PACKAGES, anchor, public_names
from lib.site.reference.examples import example
from lib.site.reference.page import PHONE_COLUMNS, _task, reference, signature

NAMED = {name: reduce(getattr, name.split("."), lib) for name in public_names() - {*PACKAGES}}


@pytest.fixture(scope="module")
def page():
    return str(reference())


def documented(docstring):
    def function():
        pass

    function.__doc__, function.__module__ = docstring, "lib.exact.number"
    return function


def test_every_public_name_has_one_entry_under_a_task(page):
    anchors = re.findall(r"(?m)^##.*\{#([\w-]+)\}$", page)
    assert len(anchors) == len(set(anchors))
    assert {anchor(name) for name in public_names()} <= set(anchors)
    assert "others" not in anchors


@pytest.mark.parametrize(
    "module, task",
    [("exact.roots", "formulas"), ("stats.forests", "models"), ("stats.validation", "validation")],
)
def test_a_new_modules_function_finds_its_task(module, task):
    assert _task(SimpleNamespace(__module__=f"lib.{module}")).endswith(f"{{#{task}}}")


def test_every_link_within_the_page_has_its_entry(page):
    assert set(re.findall(r"\]\(#([\w-]+)\)", page)) <= set(re.findall(r"\{#([\w-]+)\}", page))


def test_every_function_has_an_example():
    assert [name for name, it in NAMED.items() if ">>>" not in it.__doc__] == ["LessonError"]


def test_a_record_lists_its_fields_and_what_it_inherits(page):
    entry = page.partition("{#Split}")[2].partition("\n### ")[0]
    assert {".left", ".gain", ".r_squared", ".predict(table)"} <= set(
        re.findall("- `(.*?)`", entry)
    )


def test_signatures_fit_a_phone():
    functions = {name: it for name, it in NAMED.items() if not isinstance(it, type)}
    lines = [line for name in functions for line in signature(name, NAMED[name]).split("\n")]
    assert max(map(len, lines)) <= PHONE_COLUMNS
    assert signature("split", lib.split) == "split(table, *, x, y, at)"


def test_an_example_shows_its_imports_and_its_real_result():
    shown = example(documented(">>> Number.of(Fraction(1, 4)) + 1\n999"))
    assert shown.split("\n")[1:-1] == [
        "from fractions import Fraction",
        "from lib import Number",
        "",
        "Number.of(Fraction(1, 4)) + 1",
        "# 1.25",
    ]


def test_an_example_that_draws_shows_the_drawing():
    assert "<svg" in example(lib.figures.tree)


def test_a_broken_example_stops_the_page():
    with pytest.raises(NameError):
        example(documented(">>> no_such_name"))


def test_a_built_lessons_code_links_to_the_reference(site):
    lesson = lxml.html.parse(site / "lessons" / "regression-trees.html")
    assert "../reference.html#working" in lesson.xpath("//code//a/@href")
