"""Fixtures for every test: the example table, and courses to render."""

import html
import os
import pickle
import re
import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from filelock import FileLock

from lib.course.new import new_course
from lib.data import Table
from lib.extension.checks import check_arithmetic
from lib.extension.tools import toolchain

pytest_plugins = [
    f"tests.fixtures.{name}" for name in ("serving", "chromium", "pages", "accessibility")
]


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Tests that share their set-up share a worker. The wheel's build `site`, so go first."""
    needs = {}
    for item in items:
        needs.setdefault(item.path, set()).update(item.fixturenames)

    def place(item):
        fixtures, file = needs[item.path], item.nodeid.partition("::")[0]
        if "wheel" in fixtures:
            return 0, file
        if "site" in fixtures:
            return 2, file
        # Each worker would otherwise run most of the lessons for itself.
        return 1, "lessons" if "run_lesson" in fixtures else file

    items.sort(key=place)
    for item in items:
        item.add_marker(pytest.mark.xdist_group(place(item)[1]))


@pytest.fixture
def houses():
    return Table.of(
        Year=[2010, 2015, 2012, 2000, 2018, 2014, 2008, 2011],
        Rooms=[3, 4, 3, 3, 4, 3, 5, 3],
        Area=[1500, 2000, 1450, 1600, 1900, 1450, 2500, 1600],
        Price=[0.20, 0.35, 0.25, 0.15, 0.40, 0.27, 0.45, 0.26],
    )


@pytest.fixture(scope="session")
def check_lines():
    """`check_lines(markdown)`: the arithmetic check's report on a derivation's lines and tables."""

    def math(text):
        return re.sub(r"\$(.*?)\$", r'<span class="math inline">\1</span>', html.escape(text))

    def row(line):
        return "".join(f"<td>{math(cell.strip())}</td>" for cell in line.split("|")[1:-1])

    def check(markdown):
        lines = "".join(
            f'<span class="line">{math(tex)}</span>'
            for tex in re.findall(r"\[(\$.*?\$)\]\{\.line", str(markdown))
        )
        page = f'<div class="step"><p>{lines}</p></div>'
        for table in re.findall(r"sum-table\}\n(.*?)\n:::", str(markdown), re.DOTALL):
            rows = "".join(
                f"<tr>{row(line)}</tr>" for line in table.split("\n") if "--:" not in line
            )
            page += f'<div class="data-table sum-table"><table>{rows}</table></div>'
        return check_arithmetic(page, "working")

    return check


def _run(command, folder):
    return subprocess.run(
        command,
        cwd=folder,
        env=toolchain.environment(),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    )


@pytest.fixture(scope="session")
def quarto():
    """`quarto(course, "render", ...)`: the finished process, with all it printed in `.stdout`."""

    def run(course, *arguments):
        return _run([*toolchain.quarto(), *arguments], course)

    return run


@pytest.fixture(scope="session")
def worked():
    """`worked(folder, "build", ...)`: the finished process, with all it printed in `.stdout`."""

    def run(folder, *arguments):
        return _run([sys.executable, "-m", "lib.site", *arguments], folder)

    return run


@pytest.fixture(scope="session")
def once(tmp_path_factory, worker_id):
    """`once(name, make)`: what `make()` gave the first worker of this run to ask for it.

    With `afresh=True` it is made in any case, and those who ask later get that one.
    """
    own = tmp_path_factory.getbasetemp()
    shared = own if worker_id == "master" else own.parent

    def share(name, make, afresh=False):
        result = shared / f"{name}.pickle"
        with FileLock(shared / f"{name}.lock"):
            if afresh or not result.exists():
                result.write_bytes(pickle.dumps(make()))
            return pickle.loads(result.read_bytes())

    return share


@pytest.fixture(scope="session")
def site(once, tmp_path_factory, worked):
    """`_site` of the one full build, in a copy of the course. WORKED_SITE names a ready one.

    If the wheel's test has run, and it goes first, this is the site that the installed wheel built.
    """
    if ready := os.environ.get("WORKED_SITE"):
        return Path(ready).resolve()

    def build():
        course = tmp_path_factory.mktemp("whole course")
        new_course(course)
        done = worked(course, "build")
        assert done.returncode == 0, done.stdout
        return course / "_site"

    return once("site", build)


@pytest.fixture(scope="session")
def set_theme():
    """`set_theme(course, theme)`: the course, with only its "light" theme or with "none".

    Quarto compiles each theme at each render, which a test of something else needn't wait for.
    """

    def set_(course, theme):
        settings = yaml.safe_load((course / "_quarto.yml").read_bytes())
        look = settings["format"]["html"]
        look["theme"] = {"none": "none", **look["theme"]}[theme]
        (course / "_quarto.yml").write_text(yaml.safe_dump(settings), encoding="utf-8")
        return course

    return set_


@pytest.fixture(scope="session")
def make_course(tmp_path_factory, set_theme):
    """`make_course({"lessons/a.qmd": text, ...})`: the real settings, with only these pages.

    `theme=` is as for `set_theme`.
    """

    def make(files, theme=None):
        course = tmp_path_factory.mktemp("course")
        new_course(course)
        for page in [*course.glob("[!_]*.qmd"), *course.glob("lessons/[!_]*.qmd")]:
            page.unlink()
        for name, text in {"index.qmd": "---\ntitle: Home\n---\n\nWelcome.\n", **files}.items():
            (course / name).parent.mkdir(parents=True, exist_ok=True)
            (course / name).write_text(text, encoding="utf-8")
        settings = yaml.safe_load((course / "_quarto.yml").read_text(encoding="utf-8"))
        lessons = [name for name in files if Path(name).match("lessons/[!_]*.qmd")]
        settings["website"]["sidebar"]["contents"] = [
            {"section": "Lessons", "contents": lessons or ["index.qmd"]}
        ]
        settings["website"]["navbar"]["left"] = [{"text": "Home", "href": "index.qmd"}]
        (course / "_quarto.yml").write_text(yaml.safe_dump(settings), encoding="utf-8")
        return set_theme(course, theme) if theme else course

    return make


@pytest.fixture(scope="session")
def render_page(make_course, quarto):
    """`render_page(qmd, files)`: the path of a finished `_site/lessons/page.html`."""

    def render(qmd, files=None):
        course = make_course({"lessons/page.qmd": qmd, **(files or {})})
        done = quarto(course, "render", "lessons/page.qmd")
        assert done.returncode == 0, done.stdout
        return course / "_site" / "lessons" / "page.html"

    return render


@pytest.fixture(scope="session")
def _module_lessons(request, once, make_course, quarto, serve):
    """One render serves all the files of this run that ask for `lesson_url`."""
    modules = {item.module for item in request.session.items if "lesson_url" in item.fixturenames}

    def render():
        course = make_course({f"lessons/{each.__name__}.qmd": each.LESSON for each in modules})
        done = quarto(course, "render", "lessons")
        assert done.returncode == 0, done.stdout
        return course / "_site"

    return serve(once("module lessons", render))


@pytest.fixture(scope="module")
def lesson_url(request, _module_lessons):
    """The address of the test file's `LESSON`, rendered and served."""
    return f"{_module_lessons}lessons/{request.module.__name__}.html"
