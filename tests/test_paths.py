"""A path from the course's folder is found from any folder inside it."""

import pytest

from lib import LessonError, exercise, load, practice, workbench


@pytest.fixture
def inner(tmp_path, monkeypatch):
    """The current folder, two below a course that has `data/t.csv`."""
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / "t.csv").write_text("x\n1\n")
    (tmp_path / "_quarto.yml").touch()
    (folder := tmp_path / "notes" / "week").mkdir(parents=True)
    monkeypatch.chdir(folder)
    return folder


def test_each_call_finds_its_file_from_the_lessons_folder(pytestconfig, monkeypatch):
    monkeypatch.chdir(pytestconfig.rootpath / "lessons")
    assert load("lessons/data/houses.csv").source == "lessons/data/houses.csv"
    assert exercise("lessons/exercises/sq_err.py").solution([1, 2], [1, 5]) == 9
    assert practice("lessons/practice/split_sse.py").path == "lessons/practice/split_sse.py"
    assert "Price" in workbench("lessons/data/houses.csv").markdown


def test_a_file_in_the_current_folder_wins(inner):
    assert list(load("data/t.csv")["x"]) == [1]
    (inner / "data").mkdir()
    (inner / "data" / "t.csv").write_text("x\n2\n")
    assert list(load("data/t.csv")["x"]) == [2]


def test_only_the_nearest_course_is_searched(inner):
    (inner.parent / "_quarto.yml").touch()
    with pytest.raises(LessonError, match=r"There is no file data/t\.csv"):
        load("data/t.csv")


def test_a_misspelt_name_is_matched_in_the_course(inner):
    with pytest.raises(LessonError, match=r'no file data/tt\.csv\. Did you mean "t\.csv"'):
        load("data/tt.csv")
