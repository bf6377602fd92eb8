"""Quarto's own preview, and `worked preview`, followed through saves and mistakes."""

import re
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from urllib.request import urlopen

import psutil
import pytest
from playwright.sync_api import expect

from lib.extension.tools import toolchain
from lib.site import hooks, quarto

PATIENCE = 120
LESSON = """\
---
title: Sums
---

```{python}
import helper
from lib import ask, load

y = load("lessons/data/sums.csv")["y"]
```

[First draft: `{python} y.total()` and `{python} helper.WORD`.]{#result}

::: {.question}
What is the total?

```{python}
ask(y.total())
```
:::
"""
FILES = {
    "lessons/sums.qmd": LESSON,
    "lessons/draft.qmd": "---\ntitle: SECRET draft\ndraft: true\n---\n\nSECRET words.\n",
    "lessons/data/sums.csv": "y\n10\n20\n",
    "helper.py": 'from pathlib import Path\nWORD = Path("word.txt").read_text()\n',
    "word.txt": "hello",
}


@pytest.fixture
def course(make_course):
    course = make_course(FILES, theme="light")
    (course / "lessons/exam.qmd").write_text("---\ntitle: SECRET exam\n---\n\nSECRET words.\n")
    return course


def edit(file, old, new):
    text = file.read_text(encoding="utf-8")
    assert old in text
    file.write_text(text.replace(old, new), encoding="utf-8")


@contextmanager
def serving(command, course):
    """The preview's address and process. VS Code's terminals set PYTHONSTARTUP."""
    log, variables = course / ".log", toolchain.environment() | {"PYTHONSTARTUP": "elsewhere.py"}
    with log.open("wb") as output:
        process = subprocess.Popen(
            [*command, "--no-browser"], cwd=course, stdout=output, stderr=output, env=variables
        )
    try:
        deadline = time.monotonic() + PATIENCE
        while not (address := re.search(r"Listening on (http\S+)", log.read_text("utf-8"))):
            assert process.poll() is None and time.monotonic() < deadline, log.read_text("utf-8")
            time.sleep(0.1)
        yield address[1], process
    finally:
        print(log.read_text("utf-8"))
        if "lib.site" in command:
            process.terminate()
            process.wait(PATIENCE)
        quarto.stop(process)


def get(address):
    with urlopen(address, timeout=PATIENCE) as reply:
        return reply.read().decode("utf-8")


def test_an_editors_preview_button_shows_a_working_lesson_and_publishes_no_draft(course, open_page):
    command = [*toolchain.quarto(), "preview", "lessons/sums.qmd", "--no-watch-inputs"]
    with serving(command, course) as (address, _):
        assert "First draft: 30 and hello." in get(f"{address}lessons/sums.html")
        page = open_page(f"{address}lessons/sums.html")
        page.locator(".question input").fill("30")
        page.keyboard.press("Enter")
        expect(page.locator(".question")).to_contain_text("Right")
        page.close()
        assert "as it is a draft" in get(f"{address}lessons/draft.html")
        assert "list it" in get(f"{address}lessons/exam.html")

        # Any render finds that the lesson is out of date, and the next request renders it.
        edit(course / "lessons/data/sums.csv", "20", "25")
        assert "Welcome." in get(f"{address}index.html")
        assert "First draft: 35 and hello." in get(f"{address}lessons/sums.html")
    pages = [*course.glob("_site/**/*.html"), *course.glob("_site/*.json")]
    assert [page.name for page in pages if b"SECRET" in page.read_bytes()] == []


def test_a_stock_preview_of_the_project_follows_a_save_with_the_present_table(course, open_page):
    with serving([*toolchain.quarto(), "preview"], course) as (address, _):
        get(f"{address}lessons/sums.html")
        page = open_page(f"{address}lessons/sums.html")
        page.wait_for_load_state("networkidle")
        edit(course / "lessons/data/sums.csv", "20", "25")
        edit(course / "lessons/sums.qmd", "First", "Next")
        expect(page.locator("#result")).to_have_text(
            "Next draft: 35 and hello.", timeout=PATIENCE * 1000
        )
        page.close()


def test_worked_preview_follows_tables_and_python_and_survives_mistakes(course, open_page):
    (course / "_site").mkdir()
    (course / "_site/index.html").write_text("The last good site.")
    lesson = course / "lessons/sums.qmd"

    def shows(words):
        expect(page.locator("body")).to_contain_text(words, timeout=PATIENCE * 1000)
        # Until its script has connected, a page misses Quarto's word of a save.
        page.wait_for_load_state("networkidle")

    command = [sys.executable, "-m", "lib.site", "preview", "--port", "0"]
    with serving(command, course) as (address, process):
        for name in ("draft", "exam"):
            assert "SECRET words." in get(f"{address}lessons/{name}.html")
        get(f"{address}lessons/sums.html")
        page = open_page(f"{address}lessons/sums.html")
        shows("First draft: 30 and hello.")
        edit(course / "lessons/data/sums.csv", "20", "25")
        shows("First draft: 35 and hello.")
        # A kernel that is kept between saves has this module, and what it read, in memory.
        edit(course / "word.txt", "hello", "howdy")
        shows("First draft: 35 and howdy.")
        edit(course / "helper.py", "read_text()", "read_text().upper()")
        shows("First draft: 35 and HOWDY.")

        edit(lesson, "First draft", "The mean is 17.5")
        shows("lessons/sums.qmd:12: ")
        lesson.write_text(LESSON.replace("y = load", "y = laod").replace("First", "Next"), "utf-8")
        shows("lessons/sums.qmd:9: NameError: name 'laod' is not defined. Did you mean 'load'?")
        page.reload()
        shows("lessons/sums.qmd:9: NameError")
        edit(lesson, "laod", "load")
        shows("Next draft: 35 and HOWDY.")
        page.close()
        page.faults.clear()
    assert process.returncode == 0 and not list(course.rglob("*.quarto_ipynb*"))
    assert [each for each in psutil.process_iter() if is_from(process, each)] == []
    assert [file.read_text() for file in (course / "_site").iterdir()] == ["The last good site."]


def is_from(preview, process):
    with suppress(psutil.Error):
        return process.environ().get(hooks.PREVIEW) == str(preview.pid)
    return False
