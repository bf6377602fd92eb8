"""`worked build` spreads the pages over several Quartos, and gives the site of a single one."""

import json
import re
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace

import pytest
import yaml

from lib import Table, split, working
from lib.errors import LessonError
from lib.publishing.downloads.programs import pandoc
from lib.site import build, engine, shares
from lib.site.engine.fitness import renders_in_pieces, suits_a_copy
from lib.source.settings import Settings


def page(title, code="", prose="", front=""):
    cell = f"```{{python}}\n{code}\n```\n\n" if code else ""
    return f"---\ntitle: {title}\n{front}---\n\n{cell}## Words\n\n{prose}\n"


DRAWS = """\
from pathlib import Path
from lib import load

table = load("lessons/data/sums.csv")
Path("lessons/made.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg"/>')
print("out")
table.n"""
# The build writes the plain parts of these itself, and must leave the others to Quarto.
WORKINGS = """\
```{python}
from lib import Table, show, split, widgets, working

rides = Table.of(Km=[1, 3, 5, 7], Fare=[6, 8, 14, 16])
taxi = split(rides, x="Km", y="Fare", at=4)
widgets.threshold(rides, x="Km", y="Fare")
```

```{python}
#| label: tbl-left
#| tbl-cap: The left node.
working(taxi.left, table=True)
```

```{python}
#| column: page
display(working(taxi.right, table=True), working(taxi.gain))
```

```{python}
#| tbl-colwidths: [20, 30, 50]
working(taxi.left, table=True)
```

```{python}
#| classes: striped
show(rides)
```

::: {#fig-own .working}
Words.

Their caption.
:::

""" + "\n\n".join(
    f"::: working\n{inside}\n:::"
    for inside in (
        '"Plain" words -- and $x$.',
        "See @tbl-left.",
        "A note.^[Here.]",
        "[Bee](b.qmd)",
        "{{< meta title >}}",
        r"$\text{ {{< meta title >}} }$",
        "$$x$$ {#eq-x}",
        "[Unseen]{.content-hidden}",
        "::: callout-tip\nA tip.\n:::",
        "- A list.\n\n  ```python\n  x\n  ```",
        "| Left | Right |\n|:--|--:|\n| $x$ | y |\n\n: With a caption",
        "| Wide | Narrow |\n|:-----|--:|\n| " + "long " * 20 + "| y |",
        "A.  One\nB.  Two",
        "- [x] Done",
        "```{=html}\n<p>{{< meta title >}}</p><table><tr><td>Raw</td></tr></table>\n```",
    )
)
FILES = {
    "index.qmd": page(
        "Home", front="listing:\n  contents: lessons\n  fields: [title, description]\n"
    ),
    "lessons/a.qmd": page(
        "Sums",
        DRAWS,
        'The total is `{python} table["y"].total()`.\n\n![Made](made.svg)\n\n' + WORKINGS,
    ),
    "lessons/b.qmd": page(
        "What $R^2$ hides",
        "import lib",
        "See [the sums](a.qmd#words) and [a table](data/sums.csv).\n\n::: working\n$x$\n:::",
        front="filters: [shouts.lua]\n",
    ),
    "lessons/shouts.lua": 'function Math(m) if m.text == "x" then return pandoc.Str("EX") end end',
    "lessons/c.qmd": page(
        "Sea",
        "from lib import Table, show\nshow(Table.of(x=[1], y=[2]))",
        "Back to [the start](../index.qmd), or [on](d.qmd).",
        front="tbl-cap-location: bottom\n",
    ),
    "lessons/d.qmd": page("Draft", prose="Unfinished.", front="draft: true\n"),
    "lessons/k.qmd": page(
        "Kernel", "type(get_ipython().kernel).__name__", front="aliases: [old.html]\n"
    ),
    "lessons/data/sums.csv": "y\n100\n23\n",
    "lessons/made.svg": "The last build's picture.",
    ".nojekyll": "",
    "extra/notes.txt": "A resource.",
    "_quarto-spring.yml": "subtitle: Spring term\nproject:\n  resources: [extra/*]\n",
}


def comparable(site):
    """Each file's content, but for Quarto's random cell ids and the order of the sitemap."""
    found = {}
    for file in filter(lambda path: path.is_file(), site.rglob("*")):
        content = file.read_bytes()
        if file.suffix in (".html", ".ipynb"):
            content = re.sub(rb'(id="|"id": ")[0-9a-f]{8}"', b"", content)
        elif file.suffix == ".pdf":
            content = len(re.findall(rb"/Type\s*/Page\b", content))
        elif file.name == "sitemap.xml":
            content = sorted(content.split())
        found[file.relative_to(site).as_posix()] = content
    return found


@pytest.fixture(scope="module")
def built(make_course, teach_themes):
    teach_themes(course := make_course(FILES))
    settings = yaml.safe_load((course / "_quarto.yml").read_bytes())
    settings["website"]["site-url"] = "https://example.org/course"
    settings["profile"] = {"default": "spring"}
    (course / "_quarto.yml").write_text(yaml.safe_dump(settings), encoding="utf-8")
    twin = shutil.copytree(course, course.with_name("twin") / course.name)
    said = []
    with pytest.MonkeyPatch.context() as patch, suppress(LessonError):
        patch.setattr(build, "share_count", lambda _: 2)
        build.build(course, said.append)
    assert (course / "_site").exists(), "\n".join(said)
    return SimpleNamespace(course=course, twin=twin, said=said)


def test_a_build_gives_the_site_that_quarto_render_gives(built, quarto):
    done = quarto(built.twin, "render")
    assert done.returncode == 0, done.stdout
    ours, plain = comparable(built.course / "_site"), comparable(built.twin / "_site")
    assert sorted(ours) == sorted(plain)
    assert [name for name in ours if ours[name] != plain[name]] == []
    assert {".nojekyll", "extra/notes.txt", "lessons/old.html", "downloads/a.pdf"} <= set(ours)
    assert b"Spring term" in ours["lessons/a.html"] and b"is 123." in ours["lessons/a.html"]
    assert b"LessonKernel" in ours["lessons/k.html"] and b"Sea" in ours["index.html"]
    assert ours["lessons/made.svg"].startswith(b"<svg")


def test_a_filter_of_the_course_sees_inside_a_working(built):
    assert "<p>EX</p>" in (built.course / "_site/lessons/b.html").read_text(encoding="utf-8")


def test_quarto_is_left_nothing_to_do_in_a_working():
    taxi = split(Table.of(Km=[1, 3, 5, 7], Fare=[6, 8, 14, 16]), x="Km", y="Fare", at=4)
    script = Path(engine.__file__).with_name("extension") / "prewrite.lua"
    text = str(working(taxi.left, table=True))
    [page] = pandoc(text, "--to=json", "--katex", f"--lua-filter={script}")
    [box] = json.loads(page)["blocks"]
    [written] = box["c"][1]
    assert [block["t"] for block in written["c"][1]] == ["RawBlock"]


def test_a_build_counts_its_pages_as_it_comes_to_them(built):
    counts, names = zip(*(line.split() for line in built.said if line[0] == "["), strict=True)
    assert counts == tuple(f"[{number}/5]" for number in range(1, 6))
    assert sorted(names) == ["index.qmd", *(f"lessons/{stem}.qmd" for stem in "abck")]


def test_a_listing_finds_the_pages_that_it_quotes(built):
    assert [line for line in built.said if "WARN" in line] == []


def test_a_build_leaves_the_sources_as_they_were(built):
    def sources(course):
        files = (file for file in course.iterdir() if file.is_file() and file.name[0] != ".")
        return {file.name: file.read_bytes() for file in files}

    assert sources(built.course) == sources(built.twin)
    assert not (built.course / "_extensions").exists()


@pytest.mark.parametrize(
    ("text", "suits"),
    [
        (page("A", "import pandas as pd\nfrom sklearn.tree import plot_tree\n7 % 2"), True),
        (page("A", prose="[Home](../index.qmd)", front="format: html\n"), True),
        (page("A", "import ipywidgets"), False),
        (page("A", "def f():\n    from plotly import express"), False),
        (page("A", "ojs_define(x=1)"), False),
        (page("A", "!ls"), False),
        (page("A", front="jupyter: other\n"), False),
        (page("A", front="format:\n  pdf: default\n"), False),
        (page("A", front="listing: default\n"), False),
        (page("A", front="bibliography: ../../books.bib\n"), False),
        (page("A", prose="{{< include ../../shared.qmd >}}"), False),
        (page("A", prose="{{< embed b.qmd#fig-b >}}"), False),
        (page("A", prose="```{r}\n1\n```"), False),
    ],
)
def test_a_page_that_needs_more_than_a_copy_is_left_to_quarto(tmp_path, text, suits):
    course = tmp_path / "course"
    (course / "lessons").mkdir(parents=True)
    (course / "lessons/a.qmd").write_text(text, encoding="utf-8")
    (tmp_path / "shared.qmd").write_text("Shared.")
    assert suits_a_copy(Settings(course), "lessons/a.qmd") is suits


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("_quarto.yml.local", "project:\n  post-render: upload.py\n"),
        ("_quarto.yml.local", "project:\n  render: [notes.md]\n"),
        ("_quarto.yml.local", "website:\n  llms-txt: true\n"),
        ("notes [old].qmd", "Notes."),
        ("_extensions/x/_extension.yml", "contributes:\n  metadata:\n    project: {}\n"),
    ],
)
def test_a_course_that_expects_a_single_render_gets_one(make_course, name, text):
    course = make_course({})
    assert renders_in_pieces(Settings(course))
    (course / name).parent.mkdir(parents=True, exist_ok=True)
    (course / name).write_text(text, encoding="utf-8")
    assert not renders_in_pieces(Settings(course))


def test_many_cores_get_no_more_shares_than_memory_holds(monkeypatch):
    monkeypatch.setattr(shares.os, "sched_getaffinity", lambda _: range(64), raising=False)
    monkeypatch.setattr(shares.psutil, "virtual_memory", lambda: SimpleNamespace(available=5e9))
    assert [shares.share_count(pages) for pages in (0, 7, 100)] == [1, 2, 4]


@pytest.mark.parametrize("fork", [sys.platform == "linux", False])
def test_no_page_sees_what_an_earlier_one_did(tmp_path, fork):
    def job(name, code):
        (tmp_path / name).write_text(page("A", code), encoding="utf-8")
        cell = {"cell_type": "code", "source": [code], "outputs": []}
        options = {
            "eval": True,
            "fig-width": 7,
            "fig-height": 5,
            "fig-dpi": 96,
            "fig-format": "png",
        }
        places = {"copy": str(tmp_path), "folder": str(tmp_path), "page": str(tmp_path / name)}
        return json.dumps(
            {"notebook": {"cells": [cell]}, "options": options, "published": False} | places
        )

    first = job("a.qmd", "import numpy\nnumpy.mark = 1")
    second = job("b.qmd", "import numpy\nnumpy.mark")
    serve = f"from lib.site.engine.standby import *; serve(Path('imports'), fork={fork})"
    command = [sys.executable, "-c", serve]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, cwd=tmp_path, **pipes) as python:
        replies = []
        for request in (first, second):
            print(request, file=python.stdin, flush=True)
            replies.append(json.loads(python.stdout.readline()))
    assert "notebook" in replies[0]
    assert replies[1]["mistake"].startswith("b.qmd:7: AttributeError: ")
