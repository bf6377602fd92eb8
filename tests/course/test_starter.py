"""`worked lesson` writes a lesson that builds, in the words of any table."""

import contextlib
import shlex

import lxml.html
import pytest

from lib.course.starter import write_lesson
from lib.errors import LessonError
from lib.extension.source.contents import why_unpublished
from lib.extension.source.settings import Settings
from lib.site.cli import main

CROPS = "Soil;Rain;Yield\nclay;410;4,94\nloam;520;5,81\nclay;380;4,10\nloam;600;6,42\nclay;;5,02\n"
ODD = ["Built <b>{{< meta title >}}</b>", "`{python} 1` rooms", "Price ($) \\ *2024*"]


@pytest.fixture
def course(make_course):
    return make_course({"lessons/first.qmd": "---\ntitle: First\n---\n\nWords.\n"}, theme="none")


@pytest.fixture
def write(course, tmp_path):
    def write(text=CROPS, y="Yield", x=("Rain",), name="crops", options=()):
        (tmp_path / "crops.csv").write_text(text, encoding="utf-8")
        return "\n".join(write_lesson(course, name, tmp_path / "crops.csv", y, x, options))

    return write


def test_it_builds_at_once_with_the_headers_as_text(course, tmp_path, quarto, monkeypatch):
    rows = "2010,3,2\n2015,4,7\n2012,3,3\n2000,5,6\n2018,,9\n2014,6,10\n"
    (tmp_path / "odd.csv").write_text(",".join(ODD) + "\n" + rows, encoding="utf-8")
    monkeypatch.chdir(course / "lessons")
    main(["lesson", "lab-3", "--data", str(tmp_path / "odd.csv"), "--y", ODD[2], "--x", *ODD[:2]])
    done = quarto(course, "render", "lessons/lab-3.qmd")
    assert done.returncode == 0, done.stdout
    page = lxml.html.parse(course / "_site/lessons/lab-3.html").getroot()
    text = " ".join(page.text_content().split())
    assert f"predict {ODD[2]}, the target, from {ODD[0]} and {ODD[1]}." in text
    assert "leaving out 1 row" in text
    assert "an SSE below 41.2 " in text
    assert page.cssselect("h1.title")[0].text_content() == "Lab 3"
    assert (len(page.cssselect(".question")), len(page.cssselect("figure"))) == (4, 3)
    assert "house" not in text


def test_a_text_feature_gets_the_parts_that_it_can_bear(course, write):
    assert "Left out" not in write(x=["Soil"])
    source = (course / "lessons/crops.qmd").read_text(encoding="utf-8")
    assert "## A line" in source
    assert "figures.points" not in source
    assert why_unpublished(Settings(course), "lessons/crops.qmd") == ""
    assert (course / "lessons/data/crops.csv").read_text(encoding="utf-8") == CROPS


def test_where_no_line_fits_it_says_why_and_keeps_the_split(course, write):
    report = write("a,b,Yield\n1,2,5\n2,4,9\n3,6,8\n5,10,1\n", x=["a", "b"])
    assert 'Left out "A line"' in report
    source = (course / "lessons/crops.qmd").read_text(encoding="utf-8")
    assert "## A split" in source
    assert "line." not in source.partition("## Guessing")[2]


def test_an_option_that_the_table_needs_can_be_given(course, write):
    doubtful = "Rain;Yield\n1;1,500\n2;2,250\n4;2,750\n"
    with pytest.raises(LessonError, match='--load decimal=","'):
        write(doubtful)
    write(doubtful, options=["decimal=,", "header=1"])
    source = (course / "lessons/crops.qmd").read_text(encoding="utf-8")
    assert 'load("lessons/data/crops.csv", decimal=",", header=1)' in source


def test_the_advice_on_groups_and_missing_values_works_as_it_is_printed(course, tmp_path):
    (file := tmp_path / "t.csv").write_text("Dose,y\n5 mg,1\n5 mg,2\n9 mg,-\n9 mg,-\n9 mg,7\n")
    command = ["lesson", "doses", "--data", str(file), "--y", "y", "--x", "Dose"]
    for advice in ('--load missing="","-"', '--categorical "Dose"'):
        options = ["missing=,-"] if len(command) > 8 else []
        with pytest.raises(LessonError, match=advice):
            list(write_lesson(course, "doses", file, "y", ["Dose"], options))
        command += shlex.split(advice)
    with contextlib.chdir(course):
        main(command)
    source = (course / "lessons/doses.qmd").read_text(encoding="utf-8")
    assert 'missing=["", "-"]).categorical("Dose")' in source and "## A line" in source


def test_the_advice_on_a_row_of_totals_works_as_it_is_printed(course, write):
    totalled = "Rain,Yield\n1,2\n2,5\n4,6\nTotal,13\n"
    with pytest.raises(LessonError, match=r"with --load skip_rows=5\. "):
        write(totalled)
    write(totalled, options=["skip_rows=5"])
    assert "skip_rows=[5])" in (course / "lessons/crops.qmd").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("asked", "cause"),
    [
        ({"name": "first"}, "already exists"),
        ({"name": "../index"}, "can't name a lesson"),
        ({"x": ["Rian"]}, 'Did you mean "Rain"'),
        ({"x": ["Yield"]}, "can't also be a feature"),
        ({"y": "Soil"}, "holds text"),
        ({"text": CROPS.replace("520", "52O")}, "row 3"),
        ({"text": "Rain,Yield\n1,5\n2,5\n3,5\n"}, "every row is 5"),
        ({"text": "Rain,Yield\n1,5\n1,6\n1,9\n"}, "Rain"),
        ({"options": ["colour=red"]}, "no option colour"),
    ],
)
def test_a_refusal_names_its_cause_and_changes_nothing(course, write, asked, cause):
    before = {file: file.read_bytes() for file in course.rglob("*") if file.is_file()}
    with pytest.raises(LessonError, match=cause):
        write(**asked)
    assert {file: file.read_bytes() for file in course.rglob("*") if file.is_file()} == before


def test_another_table_of_the_same_name_is_not_overwritten(write):
    write()
    with pytest.raises(LessonError, match=r"has another crops\.csv"):
        write(CROPS.replace("410", "411"), name="again")
