"""The optional page on Python: its examples run, and it travels with the course."""

import re
from pathlib import Path

import pytest

from lib.extension.tools import bundle

PAGE = Path("python.qmd")


@pytest.fixture(scope="module")
def page(run_lesson):
    return run_lesson("../python")


def test_the_examples_print_what_the_text_says(page):
    printed = [output for _, output in page.visible]
    assert "[ 8 14 16]\n[6]\n3\n" in printed[3]
    assert printed[-2].split("\n")[-2] == "3"
    assert printed[-1].endswith("Each km cost 2.80\n")


def test_it_has_the_sections_that_lessons_link_to(page):
    wanted = ["names", "arrays", "functions", "masks", "loops", "recursion", "tables", "errors"]
    assert re.findall(r"\{#(\w+)\}", page.prose) == wanted


@pytest.mark.parametrize("patterns", [bundle.COURSE, bundle.CARRIED], ids=["course", "wheel"])
def test_it_is_carried_with_its_exercises(patterns):
    source = (bundle.root() / PAGE).read_text("utf-8")
    exercises = set(map(Path, re.findall(r'exercise\("(.*?)"', source)))
    assert exercises
    assert {PAGE, *exercises} <= set(bundle.files(bundle.root(), patterns))
