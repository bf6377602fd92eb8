"""The setting `solutions: false`, and the last check on each way round it."""

import base64
import gzip
import html
import io
import json
import re
import zipfile
from contextlib import nullcontext

import pytest

from lib.errors import LessonError
from lib.extension.checks.leaks import find_secret, source_secrets
from lib.extension.record import Record, of_output
from lib.extension.solutions import HeldSolutions
from lib.extension.source.contents import page_names
from lib.extension.source.settings import Settings
from lib.extension.source.solutions import page_source, withheld_pages
from lib.extension.tools import bundle
from lib.showing.exercises.source import read

SOLUTION = "def total(values):\n    big = values < 3\n    return sum(values) + 0 * big\n"
HINT = "The built-in sum(values) adds up all that's in values."
EXERCISE = f"{SOLUTION}\ndef starter(values):\n    return ...\nHINTS = [{HINT!r}, 'How far?']\n"
PRACTICE = '"""Sums."""\n\ndef question(seed):\n    return pose("Add.", ask(seed + 1))\n'
QUESTION = "::: {.question}\nHow far?\n\n```{python}\nask(far.total())\n```\n:::\n"
BODY = f'```{{python}}\nexercise("total.py")\npractice("sums.py")\n```\n\n{QUESTION}'
PAGE = '<html><head><meta name="solutions" content="held back"></head></html>'
A, SITE_A = "lessons/a.qmd", "_site/lessons/a.html"


def front(settings, body=BODY):
    return f"---\ntitle: A\n{settings}\n---\n\n{body}"


@pytest.fixture
def course(tmp_path, monkeypatch):
    """`course({name: text or bytes})`: a course whose one lesson is held back, with these files."""
    monkeypatch.delenv("QUARTO_PROFILE", raising=False)

    def write(files):
        usual = {"_quarto.yml": "project:\n  type: website\n", A: front("solutions: false")}
        for name, content in (usual | {"total.py": EXERCISE, "sums.py": PRACTICE} | files).items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path

    return write


@pytest.mark.parametrize(
    ("files", "held"),
    [
        *(({A: front(f"solutions: {no}")}, True) for no in ("false", "no", "False", '"false"')),
        ({A: front("solutions: true")}, False),
        ({A: front("number-sections: false\noptions: no\nresolution: 300")}, False),
        ({A: front(""), "lessons/_metadata.yml": "solutions: false"}, True),
        ({A: front(""), "lessons/_metadata.yaml": "solutions: false"}, True),
        ({A: front("metadata-files: [_week.yml]"), "lessons/_week.yml": "solutions: no"}, True),
        ({A: front(""), "_quarto.yml": "solutions: false"}, True),
        ({A: front("solutions: yes"), "_quarto.yml": "solutions: false"}, False),
        ({A: front(""), "_quarto-term.yml": "solutions: false"}, False),
        (
            {
                A: front(""),
                "_quarto.yml": "profile:\n  default: term",
                "_quarto-term.yml": "solutions: false",
            },
            True,
        ),
    ],
)
def test_the_setting_is_merged_as_quarto_merges_it(course, files, held):
    assert withheld_pages(Settings(course(files))) == [A] * held


def test_a_notebook_holds_its_solutions_back_too(course):
    cells = [{"cell_type": "raw", "source": ["---\n", "solutions: false\n", "---"]}]
    project = course({A: front(""), "b.ipynb": json.dumps({"cells": cells})})
    assert withheld_pages(Settings(project)) == ["b.ipynb"]


@pytest.mark.parametrize("file", [A, "lessons/_metadata.yml", "_quarto.yml"])
@pytest.mark.parametrize(
    "line",
    [
        *("solutions: flase", "solutions: off", "solutions:", "solutions: {show: false}"),
        *("solution: false", "Solutions: false", "soultions: no", "hide-solutions: true"),
        *("showSolutions: false", "answers: false", "execute: {solutions: false}"),
    ],
)
def test_what_only_looks_like_the_setting_is_refused_at_its_line(course, file, line):
    project = course({file: front(line) if file == A else f"lang: en\ntoc: true\n{line}\n"})
    with pytest.raises(LessonError, match=f'^{file}:3: .* Write "solutions: false"'):
        withheld_pages(Settings(project))


def test_it_is_no_option_of_a_cell(course):
    project = course({A: front("", "```{python}\n#| solutions: false\n1\n```\n")})
    with pytest.raises(LessonError, match=f"^{A}:7: "):
        withheld_pages(Settings(project))


def zipped(text):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("inner.txt", text)
    return packed.getvalue()


def highlighted(code):
    return "".join(f"<span>{html.escape(word)}</span>" for word in re.split(r"(\W)", code))


@pytest.mark.parametrize(
    ("name", "content", "what"),
    [
        ("total.py", EXERCISE, "the solution of total"),
        ("lessons/b.html", highlighted(SOLUTION), "the solution of total"),
        ("b.html", json.dumps(SOLUTION).replace("<", "\\u003c"), "the solution of total"),
        ("b.ipynb", json.dumps(SOLUTION.splitlines(True), indent=1), "the solution of total"),
        ("b.ipynb", json.dumps(f"<details>{html.escape(HINT)}</details>"), "a hint for total"),
        ("b.html", f"<script>{json.dumps([HINT])}</script>", "a hint for total"),
        ("all.zip", zipped(PRACTICE), "the code of sums.py"),
        ("all.gz", gzip.compress(PRACTICE.encode()), "the code of sums.py"),
        ("b.html", b"data:;base64," + base64.b64encode(zipped(EXERCISE)), "the solution of total"),
        ("b.html", highlighted(BODY), "the code of a question"),
        ("lessons/a.html.md", "Kept.", "with the solutions"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 25 else "",
)
def test_a_file_that_gives_something_away_goes_and_stops_the_build(course, name, content, what):
    project = course({SITE_A: PAGE, f"_site/{name}": content})
    site, solutions = project / "_site", HeldSolutions(project)
    with pytest.raises(LessonError, match=f"^{name} .*{what}") as stopped:
        solutions.require_no_leak(site)
    assert A in str(stopped.value)
    assert not (site / name).exists()
    solutions.require_no_leak(site)


def test_an_open_page_may_not_set_the_same_question(course):
    project = course({"b.qmd": front("", QUESTION), "_site/b.html": "Rendered."})
    with pytest.raises(LessonError, match=r"^b\.html .* Hold that page's solutions back too"):
        HeldSolutions(project).require_no_leak(project / "_site")


def test_a_page_that_goes_leaves_the_others_in_the_search(course):
    index = [{"href": "z.html", "text": SOLUTION}, {"href": "c.html", "text": "Kept."}]
    project = course({"_site/z.html": SOLUTION, "_site/search.json": json.dumps(index)})
    with pytest.raises(LessonError, match=r"^z\.html [^\n]*$"):
        HeldSolutions(project).require_no_leak(project / "_site")
    assert json.loads((project / "_site/search.json").read_bytes()) == index[1:]


def test_a_page_that_the_filter_missed_goes(course):
    project = course({SITE_A: "<p>Answer: 17</p>"})
    with pytest.raises(LessonError, match="still has its solutions"):
        HeldSolutions(project).require_no_leak(project / "_site")
    assert not (project / SITE_A).exists()


def test_older_forms_with_the_solutions_go_and_the_instructors_own_files_stay(course):
    made, own = (
        ["lessons/a.html", "lessons/a.docx", "downloads/a.pdf"],
        ["lessons/a.csv", "lessons/a.pptx"],
    )
    project = course({f"_site/{name}": name for name in made + own} | {own[0]: own[0]})
    Record(A).save(of_output(project, project / "_site" / made[1]))
    HeldSolutions(project).sweep(project / "_site")
    assert [name for name in made + own if (project / "_site" / name).exists()] == own


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (front("solutions: false\ncode-tools: true"), "would show its source"),
        (front("solutions: false\nresources: ../total.py"), "total.py shows the solution"),
        (front("solutions: false", f"{BODY}\n[It](../total.py)"), "total.py shows the solution"),
        (front("solutions: false\ncode-tools: {source: false, toggle: true}"), ""),
    ],
)
def test_a_secret_that_quarto_would_copy_stops_the_render_before_it_starts(course, text, words):
    project = course({A: text})
    with pytest.raises(LessonError, match=words) if words else nullcontext():
        HeldSolutions(project).require_none_linked([project / A])


HELD = """---
title: Held
solutions: false
format: {html: default, gfm: default}
---

Kept before.

::: {.answer}
SECRET.^[SECRET note.]

```{python}
import matplotlib.pyplot as plt
plt.plot([1, 2]);
```
:::

Kept [SECRET]{.solution} and <span class='big hint'>SECRET <span>too</span> SECRET</span> inline.

<details class="answer"><summary>SECRET</summary>

<details><summary>SECRET</summary>SECRET</details>

SECRET
</details>

```{=html}
<p class="answers">Kept raw.</p><div class="solution"><div>SECRET</div>SECRET</div>
<p>Kept after.</p>
```

::: {.callout-note}
```{python}
from lib import choose, option
choose(option("Bus", why="SECRET."), option("Taxi", right=True))
```
:::
"""


def test_what_is_held_back_is_never_written_even_by_a_render_that_fails(make_course, quarto):
    failing = "---\ntitle: Z\n---\n\n```{python}\nundefined\n```\n"
    course = make_course({A: HELD, "lessons/z.qmd": failing}, theme="none")
    assert quarto(course, "render").returncode == 1
    files = [file for file in (course / "_site").rglob("*") if file.is_file()]
    assert [file.name for file in files if b"SECRET" in file.read_bytes()] == []
    assert not [file for file in files if file.suffix == ".png"]
    for made in (SITE_A, "_site/lessons/a.md"):
        text = (course / made).read_text(encoding="utf-8")
        assert text.count("Kept") == 4 and "inline." in text and "Taxi" in text


def test_any_lesson_of_the_course_can_be_held_back_alone():
    settings = Settings(bundle.root())
    folder = settings.project / "lessons" / "exercises"
    shown = {}
    for name in page_names(settings):
        text = page_source(settings.project, name).text
        given = re.findall(r'given=\["(\w+)"\]', text)
        helpers = read(folder / "sq_err.py", {}, given).given.values()
        files = re.findall(r'(?:exercise|practice)\(\s*"(.*?)"', text)
        shown[name] = "\n".join(
            [text, *helpers, *((settings.project / f).read_text("utf-8") for f in files)]
        )
    for lesson in shown:
        secrets = list(source_secrets(settings, lesson))
        assert bool(secrets) == lesson.startswith(("lessons/", "python.qmd"))
        showing = [name for name, text in shown.items() if find_secret(text.encode(), secrets)]
        assert showing == [lesson] * bool(secrets)
