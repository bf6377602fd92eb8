"""The rules of publishing, each tried without Quarto."""

import errno
import json
import os
import shutil
import subprocess
import sys

import pytest
from lxml.html import fromstring

from lib.errors import LessonError
from lib.extension import inputs
from lib.extension.finishing.withdraw import drop_unused, unlink_pages
from lib.extension.gate import Gate
from lib.extension.kernel.run import Run
from lib.extension.repeatable import is_repeatable
from lib.extension.source.contents import require_listed_pages, why_unpublished
from lib.extension.source.settings import Settings
from lib.site import hooks
from lib.site.build import build

CLAIM = 'claim(a < b, "a is lower")'
MENU = "website:\n  sidebar:\n    contents:\n      - lessons/a.qmd\n      - lessons/b.qmd\n"
COURSE = {
    "_quarto.yml": MENU + "include-after-body: footer.html\n",
    "footer.html": "Footer",
    "lessons/a.qmd": "---\ntitle: A\n---\n\n{{< include _part.qmd >}}\n\n![](<a plot.png>)\n",
    "lessons/_part.qmd": "Part",
    "lessons/a plot.png": "Plot",
    "lessons/b.qmd": "---\ntitle: B\n---\n",
    "code/sums.py": "",
}


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return folder


@pytest.mark.parametrize(
    ("front", "option", "code", "error", "fault"),
    [
        ("", "", CLAIM, None, "did not run"),
        ("", "", "x = 1", None, "did not run"),
        ("", "#| eval: false", CLAIM, None, "did not run"),
        ("", "#| eval: false", "lib.confirm(x, y)", None, "did not run"),
        ("execute:\n  eval: false", "", CLAIM, None, "did not run"),
        ("", "#| eval: false", "x = 1  # No claim(...) here.", None, ""),
        ("execute:\n  eval: false", "", "x = 1", None, ""),
        ("", "#| eval: true", "", None, ""),
        ("", "", "1 / 0", ZeroDivisionError(), "ZeroDivisionError"),
        ("", "#| error: true", "1 / 0", ZeroDivisionError(), ""),
        ("", "#| error: true", f"1 / 0\n{CLAIM}", ZeroDivisionError(), "ZeroDivisionError"),
        ("", "#| error: true", "helper()", LessonError("no longer true"), "no longer true"),
        ("execute:\n  error: true", "", CLAIM, LessonError("no longer true"), "no longer true"),
    ],
)
def test_a_cell_may_stop_short_only_where_no_claim_is_lost(
    tmp_path, front, option, code, error, fault
):
    source = f"---\ntitle: A\n{front}\n---\n\n```{{python}}\n{option}\n{code}\n```\n"
    run = Run(tmp_path, write(tmp_path, {"a.qmd": source}) / "a.qmd")
    if error:
        run.start_cell(code, code)
        with pytest.raises(type(error)) as caught:
            raise error
        run.fail(caught.value)
    assert [fault in each for each in run.faults()] == ([True] if fault else [])


@pytest.fixture
def course(tmp_path, monkeypatch):
    monkeypatch.setattr(inputs, "LIB", tmp_path / "code")
    return write(tmp_path, COURSE)


def render(course, name, meanwhile=None):
    """Take one page through the gate, with Quarto's part played here."""
    Gate(course).begin([course / f"lessons/{name}.qmd"])
    page = f"_site/lessons/{name}.html"
    write(course, {page: f'<meta name="generator" content="quarto-1">{name}'})
    after = Gate(course)
    after.admit(course / "_site", [course / page])
    write(course, meanwhile or {})
    after.publish({})


EDITS = {
    "lessons/a.qmd": "---\ntitle: A\n---\n",
    "lessons/_part.qmd": "New",
    "lessons/a plot.png": "New",
    "lessons/_metadata.yml": "subtitle: New",
    "lessons/b.qmd": "---\ntitle: New\n---\n",
    "footer.html": "New",
    "_quarto.yml": COURSE["_quarto.yml"] + "subtitle: New\n",
    "code/sums.py": "new = True",
    "theme/_imported.scss": "p { color: red }",
    "_extensions/other/filter.lua": "return {}",
}


@pytest.mark.parametrize("name", EDITS)
def test_a_file_saved_during_a_render_stops_it(course, name):
    with pytest.raises(LessonError, match=r"lessons/a\.qmd is out of date"):
        render(course, "a", meanwhile={name: EDITS[name]})


@pytest.mark.parametrize("name", EDITS)
def test_a_page_goes_once_anything_that_it_was_made_from_has_changed(course, name):
    render(course, "a")
    write(course, {"_site/lessons/a plot.png": "Plot", name: EDITS[name]})
    render(course, "b")
    assert [file.name for file in (course / "_site/lessons").iterdir()] == ["b.html"]


def test_a_page_stays_through_edits_to_other_things(course):
    render(course, "a")
    write(course, {"lessons/b.qmd": COURSE["lessons/b.qmd"] + "More.", "lessons/exam.qmd": "New"})
    render(course, "b")
    assert (course / "_site/lessons/a.html").exists()


@pytest.mark.parametrize(
    ("then", "stays"),
    [
        ("---\ntitle: B\n---\n", False),
        ("---\ntitle: B\n---\n\nMade from 'key.csv'.", False),
        ("---\ntitle: B\nresources: '*.csv'\n---\n", True),
    ],
)
def test_a_copy_goes_with_the_last_link_to_it_unless_it_is_a_resource(course, then, stays):
    write(course, {"lessons/b.qmd": "[Key](key.csv)", "lessons/key.csv": "1"})
    Gate(course).begin([course / "lessons/b.qmd"])
    write(course, {"lessons/b.qmd": then, "_site/lessons/key.csv": "1"})
    render(course, "b")
    assert (course / "_site/lessons/key.csv").exists() == stays


def test_a_source_that_a_failed_render_copied_goes(course):
    render(write(course, {"_site/lessons/_part.qmd": "Part", "_site/own.qmd": "No copy"}), "b")
    assert [file.name for file in (course / "_site").rglob("*.qmd")] == ["own.qmd"]


@pytest.mark.parametrize("link", ["Q&amp;A é.pdf", "Q&amp;A%20é.pdf", "Q%26A%20%C3%A9.pdf#page=2"])
def test_a_copy_stays_however_its_link_is_spelt(tmp_path, link):
    write(tmp_path, {"a.html": f'<a href="{link}">', "Q&A é.pdf": ""})
    drop_unused(tmp_path, ["Q&A é.pdf"])
    assert (tmp_path / "Q&A é.pdf").exists()


def test_a_page_with_no_record_goes_and_a_copied_file_stays(course):
    made = '<meta name="generator" content="quarto-1">'
    write(course, {"_site/left.html": made, "_site/slides.html": made, "slides.html": made})
    render(course, "a")
    assert [file.name for file in (course / "_site").glob("*.html")] == ["slides.html"]


def test_withdrawing_a_page_deletes_nothing_outside_the_site(course):
    drop_unused(course / "_site", [(course / "footer.html").as_posix(), "../footer.html"])
    assert (course / "footer.html").exists()


def test_every_way_of_reading_a_file_is_seen(tmp_path):
    script = """
import json, pathlib, sqlite3, numpy
from lib.extension.kernel.reads import Reads
reads = Reads(pathlib.Path.cwd())
open("a.txt").read(), numpy.loadtxt("b.txt"), open("../outside.txt").read(), sqlite3.connect("d.db")
import helper, decimal, psutil, subprocess, sys, tempfile
psutil.pids()
with tempfile.TemporaryDirectory() as scratch:
    subprocess.run([sys.executable, "-c", "open('result', 'w')"], cwd=scratch)
    open(f"{scratch}/result").read()
open("made.txt", "w").close(), open("made.txt").read()
list(pathlib.Path("tables").glob("*.csv"))
print(json.dumps(reads.files))
"""
    read = ["a.txt", "b.txt", "../outside.txt", "d.db", "helper.py"]
    course = write(tmp_path / "course", dict.fromkeys([*read, "tables/a.csv"], "1"))
    for _ in ("from source", "from bytecode"):
        said = subprocess.check_output([sys.executable, "-c", script], cwd=course)
        found = [(course / name).resolve() for name in json.loads(said)]
        assert found == [(course / name).resolve() for name in [*read, "tables"]]


@pytest.mark.parametrize(
    ("code", "reached"),
    [
        ("subprocess.run([sys.executable, '-c', ''])", True),
        ("os.system('exit')", True),
        ("socket.create_connection(socket.create_server(('127.0.0.1', 0)).getsockname())", True),
        ("import decimal, platform; platform.processor()", False),
    ],
)
def test_another_program_or_the_network_is_noticed(tmp_path, code, reached):
    script = f"""
import contextlib, os, pathlib, socket, subprocess, sys
from lib.extension.kernel.reads import Reads
reads = Reads(pathlib.Path.cwd())
with contextlib.suppress(ConnectionError):
    {code}
print(reads.reached_outside)
"""
    said = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True)
    assert said.strip() == str(reached)


@pytest.mark.parametrize(
    ("code", "repeatable"),
    [
        ("import pandas as pd\nfrom sklearn.tree import plot_tree\nimport plain", True),
        ("from datetime import date", False),
        ("import pandas as pd\npd.Timestamp.now()", False),
        ("def f():\n    import duckdb", False),
        ("import asks", False),
        ("1\n```\n\n```{r}\n1", False),
    ],
)
def test_results_that_may_depend_on_more_than_files_are_not_kept(tmp_path, code, repeatable):
    modules = {"plain.py": "import math, plain", "asks.py": "from os import environ"}
    write(tmp_path, {"a.qmd": f"```{{python}}\n{code}\n```\n", **modules})
    assert is_repeatable(tmp_path, "a.qmd") is repeatable


@pytest.mark.parametrize(
    ("settings", "front", "reason"),
    [
        (MENU, "", ""),
        (MENU.replace("a.qmd", "c.qmd"), "", "doesn't list"),
        ("website:\n  title: lessons\nproject:\n  render: [/lessons/*.qmd]", "", "doesn't list"),
        ("project:\n  render: [lessons/a.qmd]", "", ""),
        ("website:\n  navbar:\n    left: [{href: /lessons/a.html#top}]", "", ""),
        ("website:\n  sidebar:\n    contents: lessons/*.qmd", "", ""),
        ("website:\n  sidebar:\n    contents: [{auto: lessons}]", "", ""),
        ("website:\n  sidebar:\n    contents: auto", "", ""),
        (MENU, "draft: true", "draft"),
        (MENU, "draft: false", ""),
        (MENU + "  drafts: [lessons/a.qmd]", "", "draft"),
        (MENU + "  draft-mode: visible", "draft: true", ""),
    ],
)
def test_a_lesson_is_held_back_if_unlisted_or_a_draft(tmp_path, settings, front, reason):
    write(tmp_path, {"_quarto.yml": settings, "lessons/a.qmd": f"---\ntitle: A\n{front}\n---\n"})
    said = why_unpublished(Settings(tmp_path), "lessons/a.qmd")
    assert reason in said and bool(said) == bool(reason)


def test_a_misspelt_lesson_is_named_at_its_line(course):
    require_listed_pages(Settings(course))
    (course / "lessons/b.qmd").unlink()
    with pytest.raises(LessonError, match=r"^_quarto\.yml:5: There is no file lessons/b\.qmd"):
        require_listed_pages(Settings(course))


def test_a_listed_lesson_that_quarto_would_not_render_is_named_at_its_line(course):
    settings = MENU.replace("b.qmd", "week/b.qmd") + "project:\n  render: [/lessons/*.qmd]\n"
    write(course, {"_quarto.yml": settings, "lessons/week/b.qmd": ""})
    with pytest.raises(LessonError, match=r"^_quarto\.yml:5: lessons/week/b\.qmd isn't rendered"):
        require_listed_pages(Settings(course))
    for pattern in ("/lessons/**/*.qmd", "'*.qmd'", "lessons/"):
        write(course, {"_quarto.yml": settings.replace("/lessons/*.qmd", pattern)})
        require_listed_pages(Settings(course))


@pytest.mark.parametrize("text", ["---\ntitle: Lab: rooms\n---\n", "\n{{< include _prat.qmd >}}\n"])
def test_a_build_names_a_page_that_quarto_cannot_read(make_course, text):
    course = make_course({})
    with pytest.raises(LessonError, match=r"^lessons/b\.qmd:2: "):
        build(write(course, {"lessons/b.qmd": text}), print)


FULL = OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


@pytest.mark.parametrize("error", [FULL, shutil.Error([("from", "to", str(FULL))])])
def test_a_full_disk_is_named(course, monkeypatch, error):
    def fill(*_):
        raise error

    monkeypatch.chdir(course)
    monkeypatch.setenv("QUARTO_PROJECT_OUTPUT_DIR", "_site")
    monkeypatch.setattr(hooks, "check_pages", fill)
    with pytest.raises(SystemExit, match="_site can't be written, as the disk is full"):
        hooks.main("after")


def test_links_to_a_stock_lesson_that_was_deleted_become_words_and_other_dead_links_stay(tmp_path):
    (tmp_path / "_quarto.yml").write_text("project: {type: website}")
    page = fromstring(
        '<p><a href="pruning.qmd#alpha">Pruning</a> <a href="prunning.qmd">typo</a></p>'
    )
    unlink_pages(page, "lessons/a.html", Gate(tmp_path).unpublished())
    assert (page.text, page.xpath("a/@href")) == ("Pruning ", ["prunning.qmd"])


def test_a_name_that_lost_its_anchor_gets_its_own_remedy(tmp_path):
    (tmp_path / "_quarto.yml").write_text("course: Fits\nwebsite:\n  title: *course\n")
    with pytest.raises(LessonError, match=r"_quarto\.yml:3: .* Put &course back"):
        Settings(tmp_path)
