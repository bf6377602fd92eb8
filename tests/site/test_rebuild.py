"""`worked build` gives the site of `quarto render`, and after an edit redoes only what it must."""

import re
import shutil
from types import SimpleNamespace

import pytest
import yaml

from lib.errors import LessonError
from lib.extension.finishing.notices import is_notice
from lib.extension.source.settings import Settings
from lib.site import workers
from lib.site.build import build


def page(title, code="", prose="", front=""):
    cell = f"```{{python}}\n{code}\n```\n\n" if code else ""
    return f"---\ntitle: {title}\n{front}---\n\n{cell}## Words\n\n{prose}\n"


# Each run of its cell leaves a line in a hidden file beside the course.
SUMS = """\
from pathlib import Path
import pandas as pd
import helper

with open("../.runs", "a") as runs:
    runs.write("ran\\n")
y = pd.concat(map(pd.read_csv, sorted(Path("lessons", "tables").glob("*.csv")))).y
shift = int(Path("..", "shift").read_text())
Path("lessons/made.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg"/>')
print(pd.DataFrame([range(12)], columns=list("abcdefghijkl")))"""
FILES = {
    "index.qmd": page("Home", prose="Go to [the sums](lessons/a.qmd#words)."),
    "lessons/a.qmd": page(
        "Sums",
        SUMS,
        "The total is `{python} int(y.sum()) * helper.K + shift`.\n\n![Made](made.svg)",
    ),
    "lessons/b.qmd": page(
        "Bee", prose="{{< include _part.qmd >}}\n\nSee [a table](data/open.csv)."
    ),
    "lessons/c.qmd": page("Sea", prose="[On](d.qmd), or press {{< kbd Ctrl-C >}}."),
    "lessons/d.qmd": page("Draft", prose="Unfinished.", front="draft: true\n"),
    "lessons/_part.qmd": "An old part.\n",
    "lessons/tables/first.csv": "y\n100\n23\n",
    "lessons/data/open.csv": "y\n1\n",
    "helper.py": "K = 1\n",
    "../shift": "0",
    ".nojekyll": "",
    "extra/notes.txt": "A resource.",
    "_quarto-spring.yml": "subtitle: Spring term\nproject:\n  resources: [extra/*]\n",
}


def comparable(site):
    """Each file's content, but for Quarto's random cell ids and the order of the sitemap."""
    found = {}
    for file in (path for path in site.rglob("*") if path.is_file() and not is_notice(path)):
        content = file.read_bytes()
        if file.suffix in (".html", ".ipynb"):
            content = re.sub(rb'(id="|"id": ")[0-9a-f]{8}"', b"", content)
        elif file.suffix == ".pdf":
            content = len(re.findall(rb"/Type\s*/Page\b", content))
        elif file.name == "sitemap.xml":
            content = sorted(content.split())
        found[file.relative_to(site).as_posix()] = content
    return found


def differences(first, second):
    first, second = comparable(first), comparable(second)
    return [name for name in sorted(first | second) if first.get(name) != second.get(name)]


def rebuilt(course, **options):
    """The pages that a build renders, and whether it ran the cell."""
    said, runs = [], course.parent / ".runs"
    runs.write_text("")
    try:
        build(course, said.append, **options)
    except LessonError as error:
        raise LessonError("\n".join([*said, str(error)])) from None
    return sorted(line.split()[1] for line in said if line[0] == "["), bool(runs.read_text())


@pytest.fixture(scope="module")
def built(make_course, tmp_path_factory):
    made = make_course({name: FILES[name] for name in FILES if name != "../shift"}, theme="light")
    course = shutil.move(made, tmp_path_factory.mktemp("rebuild") / "course")
    (course.parent / "shift").write_text(FILES["../shift"])
    settings = yaml.safe_load((course / "_quarto.yml").read_bytes())
    settings["website"]["site-url"] = "https://example.org/course"
    settings["profile"] = {"default": "spring"}
    (course / "_quarto.yml").write_text(yaml.safe_dump(settings), encoding="utf-8")
    twin = shutil.copytree(course, course.with_name("twin"))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(workers, "worker_count", lambda _: 2)
        rendered, _ = rebuilt(course)
    assert rendered == ["index.qmd", "lessons/a.qmd", "lessons/b.qmd", "lessons/c.qmd"]
    return SimpleNamespace(course=course, twin=twin)


def test_two_quartos_give_the_site_of_one(built, quarto):
    done = quarto(built.twin, "render")
    assert done.returncode == 0, done.stdout
    assert differences(built.course / "_site", built.twin / "_site") == []
    site = comparable(built.course / "_site")
    assert {".nojekyll", "extra/notes.txt", "lessons/made.svg", "downloads/a.pdf"} <= set(site)
    assert b"Spring term" in site["lessons/a.html"] and b"is 123." in site["lessons/a.html"]
    assert b"10  11" in site["lessons/a.html"]
    assert (built.course / "lessons/made.svg").exists()


def test_with_nothing_changed_nothing_is_rendered_and_a_damaged_site_is_made_whole(built):
    before = comparable(site := built.course / "_site")
    (site / "lessons/b.html").unlink()
    assert rebuilt(built.course) == ([], False)
    assert comparable(site) == before


A, B, C = (f"lessons/{stem}.qmd" for stem in "abc")
EVERY = ["index.qmd", A, B, C]
# In turn: the file, its new text, the pages to render again, whether the cell runs, and what shows.
EDITS = [
    ("lessons/tables/first.csv", "y\n100\n99\n", [A], True, "is 199."),
    ("lessons/tables/second.csv", "y\n1\n", [A], True, "is 200."),
    ("helper.py", "K = 2\n", [A], True, "is 400."),
    ("../shift", "7", [A], True, "is 407."),
    ("lessons/_part.qmd", "A new part.\n", [B], False, "A new part."),
    (B, page("Bee", prose="No link is left."), [B], False, "No link is left."),
    (C, page("Sea", prose="No key is left."), [C], False, "No key is left."),
]
EDITS_TO_ALL = [
    (C, page("Ocean", prose="Renamed."), EVERY, False, "Ocean"),
    (
        B,
        page("Bee", prose="Withdrawn.", front="draft: true\n"),
        ["index.qmd", A, C],
        False,
        "Ocean",
    ),
    ("extra/notes.txt", "A new resource.", ["index.qmd", A, C], True, "A new resource."),
]


@pytest.mark.parametrize("edits", [EDITS, EDITS_TO_ALL], ids=["one page", "every page"])
def test_a_rebuild_after_each_kind_of_edit_gives_the_site_of_a_clean_build(built, edits):
    course, site = built.course, built.course / "_site"
    for name, text, pages, runs, words in edits:
        (course / name).write_text(text, encoding="utf-8")
        assert rebuilt(course) == (pages, runs), name
        shown = [
            file.read_text("utf-8")
            for file in (*site.glob("lessons/*.html"), site / "extra/notes.txt")
        ]
        assert any(words in text for text in shown), name
    stepwise = shutil.copytree(site, course.with_name(f"after {len(edits)}"))
    assert rebuilt(course, clean=True)[1]
    assert differences(stepwise, site) == []


def test_a_link_from_a_page_that_was_not_rendered_again_is_still_checked(built):
    lesson = built.course / A
    lesson.write_text(lesson.read_text().replace("## Words", "## Other"))
    with pytest.raises(
        LessonError, match=r"index\.qmd:\d+: .*leads to no place in lessons/a\.html"
    ):
        rebuilt(built.course)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("_quarto.yml.local", "project:\n  post-render: upload.py\n"),
        ("_quarto.yml.local", "project:\n  render: [notes.md]\n"),
        ("_quarto.yml.local", "website:\n  llms-txt: true\n"),
        ("all.qmd", page("All", front="listing: {contents: lessons}\n")),
        ("notes [old].qmd", "Notes."),
        ("_extensions/x/_extension.yml", "contributes:\n  metadata:\n    project: {}\n"),
    ],
)
def test_a_course_that_expects_a_single_render_gets_one(make_course, name, text):
    course = make_course({})
    assert workers.can_render_in_pieces(Settings(course))
    (course / name).parent.mkdir(parents=True, exist_ok=True)
    (course / name).write_text(text, encoding="utf-8")
    assert not workers.can_render_in_pieces(Settings(course))


def test_many_cores_get_no_more_quartos_than_memory_holds(monkeypatch):
    monkeypatch.setattr(workers.os, "sched_getaffinity", lambda _: range(64), raising=False)
    monkeypatch.setattr(workers.psutil, "virtual_memory", lambda: SimpleNamespace(available=5e9))
    assert [workers.worker_count(pages) for pages in (2, 7, 100)] == [0, 2, 4]
