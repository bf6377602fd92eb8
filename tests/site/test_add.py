"""`worked add`, in a Quarto website that isn't a course."""

import psutil
import pytest
import yaml

from lib.course.release import installed_version
from lib.errors import LessonError
from lib.extension.source.rendered import read_page
from lib.extension.source.settings import Settings
from lib.extension.tools import bundle
from lib.site.add import FOLDER, add, require_extension
from lib.site.build import build

SETTINGS = """\
# My site.
project:
  type: website
  post-render: stamp.py   # Mine.

answers: false
execute:
  freeze: true
format:
  html:
    theme: none
"""
OLD = """---
title: Old
---

The rate was 12.5% in 340 people. ![](https://example.org/a.png)

::: {.solution}
Their own solution.
:::

```{python}
open(".runs", "a").write("ran")
```
"""
NEW = """---
title: New
---

```{python}
from lib import ask, load, working

y = load("y.csv")["y"]
working(y.total())
```
"""
FILES = {
    "_quarto.yml": SETTINGS,
    "stamp.py": "",
    "index.qmd": "---\ntitle: Home\nlisting: {contents: lessons}\n---\n",
    "lessons/old.qmd": OLD,
    "lessons/new.qmd": NEW,
    "lessons/y.csv": "y\n100\n23\n",
}


@pytest.fixture
def site(tmp_path):
    for name, text in FILES.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text, encoding="utf-8")
    return tmp_path


def test_the_manifest_has_the_packages_version():
    manifest = yaml.safe_load((bundle.root() / FOLDER / "_extension.yml").read_bytes())
    assert manifest["version"] == installed_version()


def test_a_build_without_the_extension_checks_nothing_and_so_refuses(site):
    with pytest.raises(LessonError, match=r"Run: worked add$"):
        build(site, print)


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    "line",
    [
        "",
        "metadata-files:\n- _a.yml # Mine\n",
        "metadata-files: [_a.yml]\n",
        "metadata-files: _a.yml\n",
    ],
)
def test_adding_keeps_every_setting_and_comment_and_can_be_done_twice(site, line, newline):
    (site / "_quarto.yml").write_bytes((line + SETTINGS).replace("\n", newline).encode())
    (site / "_environment").write_text("OWN=1")
    add(site)
    once = [(site / name).read_bytes() for name in ("_quarto.yml", "_environment")]
    add(site)
    assert [(site / name).read_bytes() for name in ("_quarto.yml", "_environment")] == once
    assert SETTINGS.replace("\n", newline).encode() in once[0] and once[1].startswith(b"OWN=1\n")
    assert yaml.safe_load(once[0])["metadata-files"][:-1] == ["_a.yml"] * bool(line)
    require_extension(Settings(site))
    assert not Settings(site).is_course


def test_a_course_is_not_turned_into_another_site(make_course):
    with pytest.raises(LessonError, match="worked update"):
        add(make_course({}))


def test_settings_that_take_no_new_line_are_left_as_they_are(site):
    (site / "_quarto.yml").write_text("{project: {type: website}}")
    with pytest.raises(LessonError, match="Nothing was changed"):
        add(site)
    assert (site / "_quarto.yml").read_text() == "{project: {type: website}}"


def test_an_extension_of_another_release_asks_to_be_renewed(site):
    add(site)
    manifest = site / FOLDER / "_extension.yml"
    manifest.write_text(manifest.read_text().replace(installed_version(), "0.9.0"))
    with pytest.raises(LessonError, match=r"from release 0\.9\.0.*worked add"):
        require_extension(Settings(site))


def test_a_quarto_outside_the_range_stops_in_a_message(site, quarto):
    add(site)
    settings = site / FOLDER / "settings.yml"
    settings.write_text(settings.read_text().replace("<2.0.0", "<1.9.0"))
    done = quarto(site, "render", "lessons/new.qmd")
    assert done.returncode == 1 and "does not satisfy version constraint" in done.stdout


def test_its_pages_build_as_before_and_ours_follow_their_table_and_are_checked(
    site, quarto, worked
):
    assert quarto(site, "render", "lessons/old.qmd").returncode == 0
    before = (site / "_site/lessons/old.html").read_bytes()
    assert worked(site, "add").returncode == 0
    done = worked(site, "build")
    assert done.returncode == 0 and done.stdout.endswith("on 3 pages.\n"), done.stdout
    assert (site / "_site/lessons/old.html").read_bytes() == before
    assert (site / "lessons/.runs").read_text() == "ran"
    assert not (site / "_site/downloads").exists()

    (site / "lessons/y.csv").write_text("y\n100\n99\n")
    assert quarto(site, "render").returncode == 0
    assert "199" in (site / "_site/lessons/new.html").read_text("utf-8")

    (site / "lessons/new.qmd").write_text(f"{NEW}\nSo $2 + 2 = 5$.\n")
    done = worked(site, "build")
    assert done.returncode == 1 and "lessons/new.qmd:12: " in done.stdout


def test_a_kernel_that_quarto_keeps_between_renders_reads_the_table_again(site, quarto):
    add(site)
    (site / "lessons/new.qmd").write_text(f"{NEW}\n```{{python}}\nimport os\nos.getpid()\n```\n")
    kernels = set()
    for last, total in [(23, "123"), (99, "199")]:
        (site / "lessons/y.csv").write_text(f"y\n100\n{last}\n")
        done = quarto(site, "render", "lessons/new.qmd", "--execute-daemon", "60")
        assert done.returncode == 0, done.stdout
        page = read_page(site / "_site/lessons/new.html")
        assert total in page.find_class("working")[0].text_content()
        kernels.add(page.find_class("cell-output-display")[-1].text_content().strip())
    [kernel] = map(psutil.Process, map(int, kernels))
    for process in (kernel.parent(), kernel):
        process.kill()
