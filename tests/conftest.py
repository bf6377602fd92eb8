"""Fixtures for every test: the example table, courses to render, and a browser."""

import gc
import html
import os
import pickle
import re
import shutil
import subprocess
import sys
import threading
from contextlib import ExitStack, suppress
from functools import cache, partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

import pytest
import yaml
from filelock import FileLock
from playwright.sync_api import expect, sync_playwright

from benchmarks._browser import find_browser
from lib.checks import check_arithmetic
from lib.data import Table
from lib.site.course import new_course
from lib.tools import bundle, toolchain
from lib.tools.store import stored

SUB_PATH = "/my-course/"
NO_BROWSER = (
    "Browser tests were skipped: there is no Chromium or Chrome on PATH. "
    "Install either (on Debian: apt-get install chromium-headless-shell) and run them again."
)
# Chromium without its window. Opening a page costs a third of what it does in the whole browser.
HEADLESS_SHELL = "chromium-headless-shell"
# The whole browser loads its address bar's two pop-ups for each new profile. This list replaces
# Playwright's own, so it goes on with those features, which call out or change how pages load.
# The last starts a process for a next page, which in a test seldom comes.
UNWANTED_FEATURES = (
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,AimEnabled,LensOverlay,MediaRouter,OptimizationHints,"
    "NetworkTimeServiceQuerying,PreconnectToSearch,HttpsUpgrades,HttpsFirstBalancedModeAutoEnable,"
    "PaintHolding,DestroyProfileOnBrowserClose,AvoidUnnecessaryBeforeUnloadCheckSync,"
    "ThirdPartyStoragePartitioning,AvoidCorsURLLoaderRestartOnRedirect,"
    "SpareRendererForSitePerProcess"
)
BROWSER_FLAGS = [
    f"--disable-features={UNWANTED_FEATURES}",
    # No request leaves this computer.
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    # A page is closed before the best compiler has repaid its time. axe makes much garbage.
    "--js-flags=--no-turbofan --liftoff-only --min-semi-space-size=32",
    # Fewer processes pass each request and each frame along.
    "--in-process-gpu",
    "--enable-features=NetworkServiceInProcess2",
]
# What Quarto has worked out about the themes. Without it, a small render takes half as long again.
THEME_CACHE = Path(".quarto", "project-cache")
# axe would describe each element that it passes. Only those that fail need a description.
AXE = """async ([selector, options]) => {
  axe.configure({ noHtml: true });
  const { violations } = await axe.run(selector, { ...options, selectors: false });
  return violations.length ? (await axe.run(selector, options)).violations : [];
}"""
# Only a failing test waits this long. A passing one may share its core with a build.
PATIENCE_MS = 60_000
expect.set_options(timeout=PATIENCE_MS)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Group the tests that share their set-up, and so should share a worker.

    Order the groups so that no worker waits for the site, and none is left with a long one.
    """
    needs = {}
    for item in items:
        needs.setdefault(item.path, set()).update(item.fixturenames)

    def place(item):
        fixtures, file = needs[item.path], item.nodeid.partition("::")[0]
        if "wheel" in fixtures:
            return 0, file
        # The longest file of all. Its tests share nothing, so they fill the gaps at the end.
        if item.path.name == "test_every_page.py":
            return 3, ""
        if "site" in fixtures:
            return 2, file
        if fixtures & {"make_course", "worked", "launch", "released"}:
            return 1, file
        # Each worker would otherwise run most of the lessons for itself.
        return (1, "lessons") if "run_lesson" in fixtures else (3, file)

    items.sort(key=place)
    for item in items:
        if group := place(item)[1]:
            item.add_marker(pytest.mark.xdist_group(group))


@pytest.fixture(scope="module", autouse=True)
def _spare_the_collector():
    """It would search every module and finished lesson for garbage, again and again."""
    gc.collect(1)
    gc.freeze()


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
def teach_themes(tmp_path_factory):
    """`teach_themes(course)`: give it the `THEME_CACHE` of a course that has been rendered."""

    def learn(folder):
        new_course(course := tmp_path_factory.mktemp("themes"))
        (course / "blank.qmd").write_text("Blank.", encoding="utf-8")
        done = _run([*toolchain.quarto(), "render", "blank.qmd"], course)
        assert done.returncode == 0, done.stdout
        shutil.copytree(course / THEME_CACHE, folder, dirs_exist_ok=True)

    def teach(course):
        # Quarto files each entry under its theme's content, so an old one is never used.
        themes = [file.read_bytes() for file in sorted(bundle.root().glob("theme/*.scss"))]
        if not (course / THEME_CACHE).exists():
            learnt = stored("theme-cache", [toolchain.QUARTO.encode(), *themes], learn)
            shutil.copytree(learnt, course / THEME_CACHE)

    return teach


@pytest.fixture(scope="session")
def quarto(teach_themes):
    """`quarto(course, "render", ...)`: the finished process, with all it printed in `.stdout`."""

    def run(course, *arguments):
        teach_themes(course)
        return _run([*toolchain.quarto(), *arguments], course)

    return run


@pytest.fixture(scope="session")
def worked(teach_themes):
    """`worked(folder, "build", ...)`: the finished process, with all it printed in `.stdout`."""

    def run(folder, *arguments):
        if arguments == ("build",):
            teach_themes(folder)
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


class _SubPathHandler(SimpleHTTPRequestHandler):
    """Serves a folder below SUB_PATH and nothing above it, as GitHub Pages does."""

    # A page asks for some thirty files, and needn't connect for each.
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        with suppress(ConnectionError):
            super().handle()

    def send_head(self):
        if not self.path.startswith(SUB_PATH):
            return self.send_error(404)
        self.path = self.path.removeprefix(SUB_PATH[:-1])
        return super().send_head()

    def log_message(self, *arguments):
        pass


@pytest.fixture(scope="session")
def serve():
    """`serve(folder)`: the folder's URL on a sub-path, ending in a slash."""
    with ExitStack() as stack:

        def start(folder):
            handler = partial(_SubPathHandler, directory=str(folder))
            server = stack.enter_context(ThreadingHTTPServer(("127.0.0.1", 0), handler))
            threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
            stack.callback(server.shutdown)
            return f"http://127.0.0.1:{server.server_port}{SUB_PATH}"

        yield start


@pytest.fixture(scope="session")
def site_url(site, serve):
    return serve(site)


@pytest.fixture(scope="session")
def launch():
    """`launch(*flags)`: this worker's Chromium with those flags."""
    program = shutil.which(HEADLESS_SHELL) or find_browser()
    if program is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(NO_BROWSER)
    # Installing either needs an event loop, and Playwright keeps this thread's from here on.
    toolchain.quarto()
    toolchain.node()
    with sync_playwright() as playwright:

        @cache
        def launched(*flags):
            new = playwright.chromium.launch(executable_path=program, args=[*BROWSER_FLAGS, *flags])
            new.on("context", lambda context: context.set_default_timeout(PATIENCE_MS))
            return new

        yield launched


@pytest.fixture(scope="session")
def browser(launch):
    return launch()


@pytest.fixture
def open_page(launch):
    """`open_page(url, width=, dark=, fonts=, **context_options)`: a loaded page in a new profile.

    Console errors and off-site requests collect in `page.faults`, and fail the test at its end.
    A test that provokes one on purpose clears that list. `page.asked` has every request's address.
    `fonts=False` saves a fifth of a load, in a test that has nothing to do with looks.
    """
    pages = []

    def open_(url, width=1280, dark=False, fonts=True, **options):
        browser = launch() if fonts else launch("--disable-remote-fonts")
        context = browser.new_context(
            viewport={"width": width, "height": 900},
            color_scheme="dark" if dark else "light",
            **options,
        )
        page = context.new_page()
        pages.append(page)
        page.faults, page.asked = [], set()

        def note(request):
            page.asked.add(request.url)
            parts = urlsplit(request.url)
            if parts.scheme in ("http", "https") and parts.netloc != urlsplit(url).netloc:
                page.faults.append(f"off-site request: {request.url}")

        def log(message):
            if message.type == "error":
                page.faults.append(f"console: {message.text} {message.location['url']}")

        context.on("request", note)
        page.on("console", log)
        page.on("pageerror", lambda error: page.faults.append(f"script: {error}"))
        page.goto(url)
        return page

    yield open_
    faults = [fault for page in pages for fault in page.faults]
    for page in pages:
        page.context.close()
    assert not faults


@pytest.fixture(scope="session")
def axe():
    """`axe(page, selector)`: the page's violations of WCAG 2.1 AA, one line each."""
    script = bundle.root() / "web" / "node_modules" / "axe-core" / "axe.min.js"
    if not script.exists():
        pytest.fail("axe-core isn't installed. Run: python run.py test")
    source = script.read_text(encoding="utf-8")
    options = {
        "runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"],
        "resultTypes": ["violations"],
    }

    def violations(page, selector="html"):
        if not page.evaluate("'axe' in window"):
            page.evaluate(source)
        found = page.evaluate(AXE, [selector, options])
        return [
            f"{rule['id']}: {node['target']} {node['failureSummary']}"
            for rule in found
            for node in rule["nodes"]
        ]

    return violations


def pytest_terminal_summary(terminalreporter):
    skipped = terminalreporter.stats.get("skipped", [])
    if any(NO_BROWSER in str(report.longrepr) for report in skipped):
        terminalreporter.write_line(NO_BROWSER, yellow=True, bold=True)
