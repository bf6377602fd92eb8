import os
import subprocess
import sys

from lib.extension.finishing.notices import is_notice
from lib.extension.tools import bundle
from lib.site.hooks import drop_stale_bytecode

FALSE_SUM = """---
title: First lesson
---

```{python}
a, b, c = 3, 4, 8
```

Misleading: $`{python} a` + `{python} b` = `{python} c`$.
"""
FAILING_CELL = "---\ntitle: Wrong\n---\n\n```{python}\nundefined_name\n```\n"


def test_a_page_that_fails_a_check_is_not_left_to_be_published(built_course, quarto):
    (built_course / "lessons" / "first.qmd").write_text(FALSE_SUM, encoding="utf-8")
    done = quarto(built_course, "render", "lessons/first.qmd")
    assert done.returncode == 1 and "3 + 4 = 8" in done.stdout
    site = built_course / "_site"
    assert [is_notice(file) for file in site.rglob("first.*")] == [True]
    assert b"3 + 4" not in (site / "lessons/first.html").read_bytes()
    assert b"Misleading" not in (site / "search.json").read_bytes()
    assert b"first.html" not in (site / "course.json").read_bytes()
    assert (site / "lessons" / "second.html").exists()


def test_pages_of_a_render_that_stopped_halfway_show_nothing(built_course, quarto, open_page):
    (built_course / "lessons" / "second.qmd").write_text(FAILING_CELL, encoding="utf-8")
    assert quarto(built_course, "render").returncode == 1
    page = open_page((built_course / "_site" / "lessons" / "first.html").as_uri())
    page.faults.clear()
    assert page.locator("main").count() == 1 and not page.locator("main").is_visible()


def test_rendering_one_page_withdraws_its_downloads_and_no_others(built_course, quarto):
    downloads = built_course / "_site" / "downloads"
    assert list(downloads.glob("first.*"))
    assert quarto(built_course, "render", "lessons/first.qmd").returncode == 0
    assert not list(downloads.glob("first.*"))
    assert list(downloads.glob("second.*"))


def test_an_edit_within_the_same_second_is_seen(tmp_path):
    def save_and_import(digit, before_import):
        module = tmp_path / "edited.py"
        module.write_text(f"print({digit})")
        os.utime(module, (second + digit / 10, second + digit / 10))
        before_import(tmp_path)
        command = [sys.executable, "-E", "-c", "import edited"]
        return int(subprocess.check_output(command, cwd=tmp_path))

    second = 1_700_000_000
    save_and_import(1, lambda _: None)
    os.utime(next(tmp_path.glob("__pycache__/*.pyc")), (second + 0.15, second + 0.15))
    assert save_and_import(2, lambda _: None) == 1
    assert save_and_import(2, drop_stale_bytecode) == 2


def test_a_python_without_the_packages_gets_one_line_on_what_to_run():
    command = [sys.executable, "-S", "_extensions/worked/hooks.py", "before"]
    done = subprocess.run(command, cwd=bundle.root(), capture_output=True, text=True)
    assert done.returncode == 1
    (line,) = done.stderr.splitlines()
    assert line.endswith("python run.py build")
