"""A practice file on its way into a page, and the new numbers that the page asks for."""

import json
import re

import pdfplumber
import pytest
from lxml.html import document_fromstring

from lib import LessonError
from lib.extension.tools import bundle
from lib.showing.practice import Practice
from lib.showing.practice.fresh import draw

SUM = '''"""A sum."""
from lib import Dice, Table, ask, pose, show

def question(seed):
    dice = Dice(seed)
    a, b = dice.roll(1, 2), dice.roll(1, 99)
    return pose(("Add", b, "to this."), show(Table.of(a=[a])), "How much?", ask(a + b))
'''


def edited(old, new):
    assert old in SUM
    return SUM.replace(old, new)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("Dice(seed)", "Dice(seed", r"5: SyntaxError: '\(' was never closed"),
        ("Dice, Table", "Dize, Table", "2: ImportError"),
        ("dice.roll(1, 2)", "dice.distinct(3, 1, 2)", "6: There aren't 3 whole numbers"),
        ("ask(a + b)", "ask(a + c)", r"7: NameError: .* This was in question\(2000\)"),
        ("ask(a + b)", "ask(b // (seed - 8000))", r"7: ZeroDivisionError: .*question\(8000\)"),
        ("\ndef", "import pandas\ndef", "3: pandas won't work in a student's browser"),
        ("Dice, Table", "figures, Dice, Table", "2: lib.figures won't work"),
        ("Dice, Table", "load, Dice, Table", "2: lib.load won't work"),
        ("\ndef", "read = lambda: open('a.csv')\ndef", "3: open won't work"),
        ("\ndef", "fit = lambda t: fit_line(t, 'y ~ x')\ndef", "3: a formula won't work"),
        ("Dice(seed)", "Dice(7)", " gives the same question for every seed"),
        (
            "\ndef question(seed):\n",
            "n = []\ndef question(_):\n    n.append(0); seed = len(n)\n",
            " gives different",
        ),
    ],
)
def test_the_build_names_the_line_of_a_fault(old, new, message):
    with pytest.raises(LessonError, match=rf"^practice/sum\.py:?{message}"):
        str(Practice("practice/sum.py", edited(old, new)))


def test_the_table_never_comes_twice_running():
    seed, tables = 1, []
    for start in range(100, 400, 15):
        drawn = draw("sum.py", SUM, start, seed)
        seed = drawn["seed"]
        assert drawn["markdown"] == str(Practice("sum.py", SUM).variant(seed))
        tables += re.findall(r"\| (\d) \|", drawn["markdown"])
    assert "".join(tables) in ("12" * 10, "21" * 10)


def test_a_file_with_one_table_still_gives_new_words():
    code = edited("roll(1, 2)", "roll(1, 1)")
    assert draw("sum.py", code, 5, 5)["seed"] == 6


def test_a_student_is_spared_a_seed_that_fails():
    assert draw("sum.py", edited("a + b", "b // (seed - 8000)"), 4, 1)["seed"] > 4
    with pytest.raises(LessonError, match=r"sum\.py gave no new question"):
        draw("sum.py", edited("a + b", "b // 0"), 4, 1)


def test_the_downloads_set_the_story_and_number_the_questions(site):
    page = document_fromstring((site / "lessons" / "regression-trees.html").read_bytes())
    title, count = (
        page.find_class("practice-title")[0].text_content(),
        len(page.find_class("question")),
    )
    assert "def question" in json.loads(page.find_class("practice-data")[0].text)["code"]
    download = site / "downloads" / "regression-trees"
    with pdfplumber.open(download.with_suffix(".pdf")) as pdf:
        paper = "\n".join(sheet.extract_text() for sheet in pdf.pages)
    for text in (paper, download.with_suffix(".ipynb").read_text(encoding="utf-8")):
        assert title in text and "def question" not in text
        assert max(map(int, re.findall(r"(?i)question (\d+)", text))) == count
    assert "def question" not in download.with_suffix(".html").read_text(encoding="utf-8")


def test_the_example_in_the_guide_works():
    guide = (bundle.root() / "docs" / "practice.md").read_text(encoding="utf-8")
    [code] = re.findall(r"```python\n(.*?)```", guide, re.DOTALL)
    assert "That is the total." in str(Practice("mean_sales.py", code))
