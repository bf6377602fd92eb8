"""Nothing false, stale or held back is in the site after a render that succeeds."""

import json
import shutil

import lxml.html
import pytest
import yaml

from lib.extension.finishing.notices import is_notice


def page(title, code="", prose="", front=""):
    cell = f"```{{python}}\n{code}\n```\n\n" if code else ""
    return f"---\ntitle: {title}\n{front}---\n\n{cell}{prose}\n"


FALSE_CLAIM = 'from lib import claim\nclaim(2 > 3, "two is the larger")'
FILES = {
    "index.qmd": page(
        "Home", prose="See [the exam](lessons/exam.qmd) or [more](lessons/next.qmd)."
    ),
    # The path is put together, so that only watching the kernel can find it.
    "lessons/sums.qmd": page(
        "Sums",
        'import pandas as pd\nname = "sums"\ny = pd.read_csv(f"lessons/data/{name}.csv").y',
        "The total is `{python} int(y.sum())`.\n\n"
        "```{python}\n#| eval: false\nnever_run()\n```\n\n"
        "```{python}\n#| error: true\nlen(y) / len([])\n```",
    ),
    "lessons/plain.qmd": page("Plain", prose="Only prose, and [a table](data/open.csv)."),
    "lessons/exam.qmd": page(
        "SECRET exam",
        FALSE_CLAIM,
        "SECRET, 12 and `{python} unknown`. [Key](<data/the key.csv>), [table](data/open.csv).",
        "resources: marks/*\n",
    ),
    "lessons/next.qmd": page(
        "SECRET draft", prose="SECRET, with 0.35 typed.", front="draft: true\n"
    ),
    "lessons/data/sums.csv": "y\n100\n23\n",
    "lessons/data/open.csv": "y\n1\n",
    "lessons/data/the key.csv": "SECRET\n",
    "lessons/marks/a.txt": "SECRET\n",
    "_quarto-class.yml": "project:\n  output-dir: _class\n",
    "_site/index.html": "The other site.",
}


def shown(site):
    """All that the site holds, but for the files that are the same in every course."""
    files = [file for file in site.rglob("*") if file.is_file()]
    own = [
        f
        for f in files
        if not is_notice(f) and f.relative_to(site).parts[0] not in ("assets", "site_libs")
    ]
    return {file.relative_to(site).as_posix(): file.read_bytes() for file in own}


@pytest.fixture(scope="module")
def built(make_course, worked):
    """The course, built under a profile, and what the build said."""
    course = make_course(FILES, theme="light")
    settings = yaml.safe_load((course / "_quarto.yml").read_bytes())
    lessons = ["lessons/sums.qmd", "lessons/next.qmd", "lessons/plain.qmd"]
    settings["website"]["sidebar"]["contents"][0]["contents"] = lessons
    settings["website"]["sidebar"]["contents"] += [
        {"section": "SECRET part", "contents": ["lessons/next.qmd"]},
        {"section": "SECRET part, emptied", "contents": None},
    ]
    settings["website"]["navbar"]["left"] = [{"text": "Lessons", "menu": lessons}]
    settings["website"] |= {"site-url": "https://example.org/course", "llms-txt": True}
    settings["profile"] = {"default": "class"}
    (course / "_quarto.yml").write_text(yaml.safe_dump(settings), encoding="utf-8")
    done = worked(course, "build")
    assert done.returncode == 0, done.stdout
    return course, done.stdout


@pytest.fixture
def course(built, tmp_path):
    return shutil.copytree(built[0], tmp_path / "course")


def test_a_profile_has_its_own_folder(built):
    assert shown(built[0] / "_site") == {"index.html": b"The other site."}
    assert b"The total is 123." in shown(built[0] / "_class")["lessons/sums.html"]


def test_an_unlisted_lesson_and_a_draft_leave_no_trace(built):
    site = shown(built[0] / "_class")
    assert [name for name, data in site.items() if b"SECRET" in data] == []
    assert not any(map(is_notice, (built[0] / "_class").rglob("*.html")))
    del site["index.llms.md"]  # It has the home page's links as they were written.
    for word in (b"lessons/exam", b"lessons/next"):
        assert [name for name, data in site.items() if word in data + name.encode()] == []
    assert not [name for name in site if "exam." in name or "next." in name]
    assert {"downloads/sums.pdf", "lessons/data/open.csv", "sitemap.xml", "llms.txt"} <= set(site)
    assert b"See the exam or more." in site["index.html"]


def test_previous_and_next_lead_past_a_draft(built):
    for name, other in [("sums", "plain"), ("plain", "sums")]:
        root = lxml.html.parse(built[0] / f"_class/lessons/{name}.html").getroot()
        [link] = root.find_class("pagination-link")
        assert link.get("href") == f"../lessons/{other}.html"
        assert link.text_content().strip() == other.title()


def test_the_build_says_what_it_left_out(built):
    assert "Left out lessons/exam.qmd, as _quarto.yml doesn't list it." in built[1]
    assert "Left out lessons/next.qmd, as it is a draft." in built[1]


def test_an_error_that_a_lesson_means_to_show_is_shown(built):
    assert b"ZeroDivisionError" in shown(built[0] / "_class")["lessons/sums.html"]


def test_rendering_a_held_back_lesson_alone_changes_nothing(built, course, quarto):
    done = quarto(course, "render", "lessons/exam.qmd")
    assert done.returncode == 0 and "Left out lessons/exam.qmd" in done.stdout
    assert shown(course / "_class").keys() == shown(built[0] / "_class").keys()
    assert not any(b"SECRET" in data for data in shown(course / "_class").values())


def test_rendering_one_page_withdraws_just_the_pages_that_an_edit_outdated(course, quarto):
    (course / "lessons/data/sums.csv").write_text("y\n100\n99\n")
    done = quarto(course, "render", "index.qmd")
    assert done.returncode == 0
    assert "Withdrew lessons/sums.html, as lessons/data/sums.csv has changed." in done.stdout
    site = shown(course / "_class")
    assert not [name for name, data in site.items() if "sums." in name or b"is 123" in data]
    assert {"lessons/plain.html", "downloads/plain.pdf"} <= set(site)
    assert "lessons/plain.html" in [entry["href"] for entry in json.loads(site["search.json"])]
    assert b"plain.html" in site["course.json"] and b"sums.html" not in site["course.json"]


def test_a_table_saved_during_a_render_stops_it(course, quarto):
    save = """import subprocess, sys
name = "sums"
old = open(f"lessons/data/{name}.csv").read()
done = subprocess.run([sys.executable, "-c", f"open('lessons/data/{name}.csv', 'a').write('y')"])"""
    (course / "lessons/sums.qmd").write_text(page("Sums", save))
    done = quarto(course, "render", "lessons/sums.qmd")
    assert done.returncode == 1
    assert "lessons/data/sums.csv changed during the render" in done.stdout


def test_the_freezer_brings_back_no_old_number(course, quarto):
    (course / "lessons/data/sums.csv").write_text("y\n100\n99\n")
    done = quarto(course, "render", "lessons/sums.qmd", "--use-freezer")
    assert done.returncode == 0, done.stdout
    assert b"The total is 199." in shown(course / "_class")["lessons/sums.html"]


def test_frozen_results_are_used_while_their_inputs_stand(course, quarto):
    done = quarto(course, "render", "lessons/sums.qmd", "--use-freezer")
    assert done.returncode == 0 and "Executing" not in done.stdout
    assert b"The total is 123." in shown(course / "_class")["lessons/sums.html"]
    done = quarto(course, "render", "lessons/sums.qmd", "--no-execute")
    assert done.returncode == 1 and "This cell did not run" in done.stdout


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["-M", "error:true"], "lessons/sums.qmd:7: This is no longer true"),
        (["-M", "eval:false"], "lessons/sums.qmd:6: This cell did not run"),
        (["--no-execute"], "lessons/sums.qmd:6: This cell did not run"),
    ],
)
def test_no_option_gets_a_false_claim_published(course, quarto, options, words):
    (course / "lessons/sums.qmd").write_text(page("Sums", FALSE_CLAIM, "Two is the larger."))
    done = quarto(course, "render", "lessons/sums.qmd", *options)
    assert done.returncode == 1 and words in done.stdout
    assert not any(b"is the larger" in data for data in shown(course / "_class").values())
