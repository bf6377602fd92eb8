"""One preview of a tiny course, followed through saves and mistakes in a real browser."""

import re
import shutil
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import psutil
import pytest
from playwright.sync_api import expect

import lib

PATIENCE_MS = 120_000
# Quarto's navigation bar nudges the page by a pixel or two as it loads.
STILL_SCROLLED = "Math.abs(scrollY - 700) < 20"
LESSON = """\
---
title: Sums
---

```{python}
from lib import load
from lib.greeting import WORD

table = load("lessons/data/sums.csv")
```

::: {style="height: 300vh"}
Room to scroll.
:::

[First draft: `{python} WORD`, `{python} table["y"].total()`.]{#result}
"""
EVERY_KIND_OF_OUTPUT = """\
---
title: Outputs
---

{{< include _set-up.qmd >}}

The SSE is `{python} s.sse`, so $SSE = `{python} s.sse`$ for `{python} "plain_text"`.

```{python}
#| code-fold: false
print("printed", end=" ")
print("twice")
display(working(s))
np.arange(3)
```

```{python}
#| eval: false
never_run()
```

```{python}
#| error: true
[].pop()
```

```{python}
#| echo: false
"kept quiet";
```

```{python}
#| label: fig-plot
#| fig-cap: A plot.
#| fig-alt: A rising line.
import matplotlib.pyplot as plt
plt.plot([1, 2])
plt.show()
```
"""
SET_UP = """\
```{python}
import numpy as np
from lib import Table, split, working

s = split(Table.of(x=[1, 2, 3, 4], y=[1, 2, 5, 8]), x="x", y="y", at=2)
```
"""


@dataclass
class Preview:
    course: Path
    process: subprocess.Popen
    log: Path
    address: str = ""

    def said(self):
        return self.log.read_text(encoding="utf-8")

    def get(self, name, **headers):
        try:
            reply = urlopen(Request(self.address + name, headers=headers))
        except HTTPError as refusal:
            reply = refusal
        with reply:
            return reply.status, reply.read().decode("utf-8")

    def edit(self, name, old, new):
        text = (self.course / name).read_text(encoding="utf-8")
        assert old in text
        (self.course / name).write_text(text.replace(old, new), encoding="utf-8")


@pytest.fixture(scope="module")
def preview(make_course, tmp_path_factory):
    course = make_course(
        {
            "lessons/sums.qmd": LESSON,
            "lessons/data/sums.csv": "y\n10\n20\n",
            "lessons/outputs.qmd": EVERY_KIND_OF_OUTPUT,
            "lessons/_set-up.qmd": SET_UP,
            "lib/greeting.py": 'WORD = "hello"\n',
            "_site/index.html": "The last good site.",
        },
        theme="light",
    )
    # As in a checkout, where lib is the instructor's to edit.
    checkout = Path(lib.__file__).parents[1]
    for folder in ("lib", "web"):
        skipped = shutil.ignore_patterns("node_modules")
        shutil.copytree(checkout / folder, course / folder, ignore=skipped, dirs_exist_ok=True)
    shutil.copy(checkout / "pyproject.toml", course)
    log = tmp_path_factory.mktemp("preview") / "log"
    command = [sys.executable, "-m", "lib.site", "preview", "--no-browser", "--port", "0"]
    with (
        log.open("wb") as output,
        subprocess.Popen(command, cwd=course, stdout=output, stderr=output) as process,
    ):
        try:
            preview = Preview(course, process, log)
            while not (address := re.search(r"http://127\.0\.0\.1:\d+/", preview.said())):
                assert process.poll() is None, preview.said()
                time.sleep(0.1)
            preview.address = address[0]
            yield preview
        finally:
            process.terminate()


def test_the_open_page_follows_saves_and_survives_mistakes(preview, open_page):
    assert preview.get("lessons/sums.html")[0] == 200, preview.said()
    page = open_page(preview.address + "lessons/sums.html")
    result, mistake = page.locator("#result"), page.locator("#preview-mistake")
    expect(result).to_have_text("First draft: hello, 30.")
    expect(mistake).to_be_hidden()
    page.evaluate("scrollTo({top: 700, behavior: 'instant'})")

    preview.edit("lessons/data/sums.csv", "20", "25")
    expect(result).to_have_text("First draft: hello, 35.", timeout=PATIENCE_MS)
    page.wait_for_function(STILL_SCROLLED)

    preview.edit("lib/greeting.py", "hello", "howdy")
    for name, rule in {"styles.css": "z-index: 7", "theme/light.scss": "order: 8"}.items():
        with (preview.course / name).open("a", encoding="utf-8") as sheet:
            sheet.write(f"\n/*-- scss:rules --*/\n#result {{ {rule}; }}\n")
    expect(result).to_have_text("First draft: howdy, 35.", timeout=PATIENCE_MS)
    expect(result).to_have_css("z-index", "7")
    expect(result).to_have_css("order", "8")

    preview.edit("lessons/sums.qmd", "table = load", "table = laod")
    message = "lessons/sums.qmd:9: NameError: name 'laod' is not defined. Did you mean 'load'?"
    expect(mistake).to_contain_text(message, timeout=PATIENCE_MS)
    expect(mistake).to_be_visible()
    assert message in preview.said()

    # A cell that never ends gives way to the next save.
    preview.edit("lessons/sums.qmd", "table = laod", 'open(".looping", "w")\nwhile True: pass\n#')
    deadline = time.monotonic() + PATIENCE_MS / 1000
    while not (preview.course / ".looping").exists():
        assert time.monotonic() < deadline
        time.sleep(0.1)
    (preview.course / "lessons/sums.qmd").write_text(LESSON.replace("First", "Next"), "utf-8")
    expect(result).to_have_text("Next draft: howdy, 35.", timeout=PATIENCE_MS)
    expect(mistake).to_be_hidden()
    page.wait_for_function(STILL_SCROLLED)
    page.close()


def test_a_page_asked_for_straight_after_a_save_is_checked_afresh(preview):
    assert preview.get("lessons/sums.html")[0] == 200
    preview.edit("lessons/sums.qmd", "Room to scroll.", "The total is 35.")
    status, page = preview.get("lessons/sums.html")
    assert status == 422
    assert "lessons/sums.qmd:13: " in page
    assert "sums.html" not in preview.get("course.json")[1]


def test_what_a_build_holds_back_is_shown(preview):
    draft = LESSON.replace("title: Sums", "title: Exam\ndraft: true")
    (preview.course / "lessons/exam.qmd").write_text(draft, encoding="utf-8")
    assert "First draft" in preview.get("lessons/exam.html")[1]


def test_a_page_that_quarto_cannot_read_spoils_no_other(preview):
    room = preview.course / "lessons/room.qmd"
    room.write_text("---\ntitle: Lab: rooms\n---\n\n{{< include _late.qmd >}}\n", encoding="utf-8")
    status, page = preview.get("lessons/room.html")
    assert status == 422 and "lessons/room.qmd:2: " in page and "lessons/room.qmd:5: " in page
    assert preview.get("index.html")[0] == 200
    preview.edit("lessons/room.qmd", "Lab: rooms", "Rooms")
    assert preview.get("lessons/room.html")[0] == 422
    room.with_name("_late.qmd").write_text("Written late.\n", encoding="utf-8")
    assert "Written late." in preview.get("lessons/room.html")[1]


def test_a_browser_may_keep_only_what_no_save_changes(preview):
    def caching(name):
        with urlopen(preview.address + name) as reply:
            return reply.headers["Cache-Control"]

    theme = re.search(r"assets/themes/[^\"]+", preview.get("index.html")[1])[0]
    for name in (theme, "assets/fonts/KaTeX_Size1-Regular.woff2"):
        assert caching(name).startswith("max-age")
    for name in ("index.html", "styles.css", "assets/page.css", "assets/pyodide/lib.zip"):
        assert caching(name) == "no-cache"


def test_only_this_computers_names_are_answered(preview):
    assert preview.get("lessons/sums.html", Host="example.org")[0] == 403


def test_an_address_with_no_page_says_so(preview):
    status, page = preview.get("lessons/gone.html")
    assert status == 404
    assert "The course has no page at /lessons/gone.html" in page


def test_a_busy_port_gets_a_remedy(preview, worked):
    port = preview.address.strip("/").rpartition(":")[2]
    done = worked(preview.course, "preview", "--no-browser", "--port", port)
    assert done.returncode
    assert f"Can't use port {port}" in done.stdout


def test_the_page_is_the_one_that_quarto_render_makes(preview, quarto, tmp_path):
    status, previewed = preview.get("lessons/outputs.html")
    assert status == 200, preview.said()
    course = shutil.copytree(
        preview.course, tmp_path / "course", ignore=shutil.ignore_patterns("_site")
    )
    done = quarto(course, "render", "lessons/outputs.qmd")
    assert done.returncode == 0, done.stdout
    rendered = (course / "_site/lessons/outputs.html").read_text(encoding="utf-8")

    def comparable(page):
        page = re.sub(r'<div id="preview".*</div>\n', "", page, flags=re.DOTALL)
        # Quarto gives each cell a random id.
        return re.sub(r'id="[0-9a-f]{8}"', "", page).split("\n")

    assert "printed twice" in previewed
    assert "fig-plot-output-1.png" in previewed
    assert comparable(previewed) == comparable(rendered)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no signal for one process")
def test_stopping_leaves_no_process_and_the_built_site_untouched(preview):
    preview.get("lessons/outputs.html")
    server = psutil.Process(preview.process.pid)
    deadline = time.monotonic() + PATIENCE_MS / 1000
    while not any("lib.site.engine.standby" in command(each) for each in server.children(True)):
        assert time.monotonic() < deadline
        time.sleep(0.1)
    started = server.children(recursive=True)
    mirror = Path(started[0].cwd())
    preview.process.terminate()
    assert preview.process.wait(30) == 0
    assert [each for each in started if command(each)] == []
    assert not mirror.exists()
    assert "Traceback" not in preview.said()
    site = {file.name: file.read_text() for file in (preview.course / "_site").iterdir()}
    assert site == {"index.html": "The last good site."}


def command(process):
    try:
        return process.cmdline()
    except psutil.NoSuchProcess:
        return []
