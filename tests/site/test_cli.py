import re

import pytest

from lib.course.new import find_course
from lib.extension.source.contents import require_listed_pages
from lib.extension.source.settings import Settings
from lib.site.cli import main


def test_new_copies_a_whole_course_and_none_of_the_code(tmp_path):
    course = tmp_path / "cours d'été"
    main(["new", str(course)])
    require_listed_pages(Settings(course))
    for needed in ("_environment", ".gitignore", "lessons/data", "lessons/exercises", "theme"):
        assert (course / needed).exists()
    for foreign in ("lib", "web", "tests", "run.py", "__pycache__", "_site"):
        assert not list(course.rglob(foreign))
    assert find_course(course / "lessons" / "data") == course


@pytest.mark.parametrize("target", [".", "index.qmd"])
def test_new_never_overwrites(tmp_path, target):
    (tmp_path / "index.qmd").write_text("mine")
    with pytest.raises(SystemExit, match="already exists"):
        main(["new", str(tmp_path / target)])
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"index.qmd": "mine"}


def test_new_fills_a_freshly_made_repository(tmp_path):
    (tmp_path / ".git").mkdir()
    main(["new", str(tmp_path)])
    assert (tmp_path / "_quarto.yml").exists()


@pytest.mark.parametrize("command", ["build", "preview"])
def test_outside_a_course_a_command_says_how_to_start_one(tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(SystemExit, match="worked new"):
        main([command])


def test_it_tells_its_version(capsys):
    with pytest.raises(SystemExit) as stop:
        main(["--version"])
    assert not stop.value.code
    assert re.fullmatch(r"worked \d+\.\d+\.\d+\n", capsys.readouterr().out)
