import os

import pytest

from lib.site.preview.mirror import Mirror


@pytest.fixture
def mirror(tmp_path):
    (tmp_path / "course").mkdir()
    (tmp_path / "course" / "page.qmd").write_text("one")
    mirror = Mirror(tmp_path / "course", tmp_path / "copy")
    mirror.update()
    return mirror


def updated(mirror):
    return [name.as_posix() for name in mirror.update()]


def test_saved_added_and_deleted_files_are_followed(mirror):
    assert not mirror.is_stale()
    (mirror.course / "page.qmd").write_text("two")
    (mirror.course / "data.csv").write_text("x")
    assert mirror.is_stale()
    assert updated(mirror) == ["data.csv", "page.qmd"]
    assert (mirror.folder / "page.qmd").read_text() == "two"
    (mirror.course / "data.csv").unlink()
    assert updated(mirror) == ["data.csv"]
    assert not (mirror.folder / "data.csv").exists()


def test_saving_the_same_bytes_is_no_change_but_keeps_the_date(mirror):
    os.utime(mirror.course / "page.qmd", (86400, 86400))
    assert updated(mirror) == []
    assert (mirror.folder / "page.qmd").stat().st_mtime == 86400


def test_a_file_may_become_a_folder_and_back(mirror):
    (mirror.course / "data").write_text("x")
    mirror.update()
    (mirror.course / "data").unlink()
    (mirror.course / "data").mkdir()
    (mirror.course / "data" / "a.csv").write_text("x")
    assert updated(mirror) == ["data", "data/a.csv"]
    (mirror.course / "data" / "a.csv").unlink()
    (mirror.course / "data").rmdir()
    (mirror.course / "data").write_text("y")
    mirror.update()
    assert (mirror.folder / "data").read_text() == "y"


@pytest.mark.parametrize(
    "name",
    [
        ".page.qmd.swp",
        "page.qmd~",
        "~$houses.xlsx",
        "page.quarto_ipynb",
        "page.html",
        "page_files/figure.png",
        "_site/index.html",
        "env/pyvenv.cfg",
    ],
)
def test_what_editors_and_builds_leave_about_is_no_change(mirror, name):
    (mirror.course / name).parent.mkdir(exist_ok=True)
    (mirror.course / name).write_text("x")
    assert not mirror.is_stale()
