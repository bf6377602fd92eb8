import subprocess
import sys

import psutil
import pytest
from filelock import FileLock

from lib.errors import LessonError
from lib.site.build import build

BAD_TEX = "---\ntitle: Wrong\n---\n\n$\\fraq{a}{b}$\n"


@pytest.fixture
def built_course(built_course, set_theme):
    return set_theme(built_course, "none")


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_a_build_ends_on_how_much_it_checked(sample):
    assert sample.output.splitlines()[-1] == "Checked 1 step of arithmetic on 3 pages."


def test_a_failed_build_leaves_the_last_good_site(built_course, worked):
    before = contents(built_course / "_site")
    (built_course / "lessons" / "second.qmd").write_text(BAD_TEX, encoding="utf-8")
    done = worked(built_course, "build")
    assert done.returncode == 1
    assert "lessons/second.qmd:5:" in done.stdout and "\\fraq" in done.stdout
    assert "Stack trace" not in done.stdout and "Traceback" not in done.stdout
    assert done.stdout.endswith("_site/ still holds the last good site.\n")
    assert contents(built_course / "_site") == before


def test_a_failed_cell_stops_a_build_with_its_file_and_line(built_course, worked):
    failing = "---\ntitle: Wrong\n---\n\n```{python}\nundefined_name\n```\n"
    (built_course / "lessons" / "first.qmd").write_text(failing, encoding="utf-8")
    assert worked(built_course, "build").stdout.splitlines()[-3:] == [
        "lessons/first.qmd:6: NameError: name 'undefined_name' is not defined",
        "    undefined_name",
        "The build failed. _site/ still holds the last good site.",
    ]


def test_an_interrupted_build_stops_quarto_and_the_next_one_replaces_the_site(built_course):
    (built_course / "_site" / "left-over.html").write_text(
        '<meta name="generator" content="quarto">'
    )
    before = contents(built_course / "_site")
    started = []

    def interrupt(line):
        if ".qmd" in line:
            started.extend(set(psutil.Process().children(recursive=True)) - earlier)
            raise KeyboardInterrupt

    earlier = set(psutil.Process().children(recursive=True))
    with pytest.raises(KeyboardInterrupt):
        build(built_course, interrupt)
    assert contents(built_course / "_site") == before
    _, alive = psutil.wait_procs(started, timeout=2)
    assert started and all(process.status() == psutil.STATUS_ZOMBIE for process in alive)

    build(built_course, print)
    assert not (built_course / "_site" / "left-over.html").exists()
    for file in ("lessons/first.html", "downloads/first.html"):
        assert b"Only prose" in (built_course / "_site" / file).read_bytes()


def test_two_builds_never_share_a_course(built_course):
    with FileLock(built_course / ".quarto" / "worked" / "build" / "lock"):
        command = [sys.executable, "-m", "lib.site", "build"]
        done = subprocess.run(command, cwd=built_course, capture_output=True, text=True)
    assert "already being built" in done.stderr


@pytest.mark.parametrize("folder", [".", "..", "../elsewhere"])
def test_a_build_never_replaces_the_course_or_its_surroundings(tmp_path, folder):
    (tmp_path / "_quarto.yml").write_text(f"project:\n  output-dir: {folder}\n")
    with pytest.raises(LessonError, match="output-dir"):
        build(tmp_path, print)


def test_broken_settings_name_their_line(tmp_path):
    (tmp_path / "_quarto.yml").write_text("author: Me\nsubtitle: Data: a course\n")
    with pytest.raises(LessonError, match=r"_quarto\.yml:2: "):
        build(tmp_path, print)
