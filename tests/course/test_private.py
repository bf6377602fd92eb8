import os
import subprocess

import pytest

from lib.course.private_files import drop_keys, private_files
from lib.errors import LessonError

NAMES = ["set-1-count-2-key.pdf", "set-1-count-2-answers.csv"]


def write(project, folder, settings="", page="", content=b"key"):
    (project / "lessons").mkdir(exist_ok=True)
    (project / "_quarto.yml").write_text(f"project: {{type: website, {settings}}}")
    (project / "lessons/a.qmd").write_text(f"---\ntitle: A\n{page}\n---\n")
    files = [project / folder / name for name in NAMES]
    with private_files(project, files) as drafts:
        for draft in drafts:
            draft.write_bytes(content)
    return files


@pytest.mark.parametrize(
    ("folder", "settings", "page"),
    [
        ("_site", "", ""),
        ("lessons/../_site/keys", "", ""),
        ("public/keys", "output-dir: public", ""),
        ("site_libs", "", ""),
        ("lessons/a_files/keys", "", ""),
        ("_worksheets", "resources: '*.pdf'", ""),
        ("_worksheets", "resources: ['**/*.{csv,txt}']", ""),
        ("files/week/_keys", "resources: [files/]", ""),
        ("files/week", "resources: [/files/**]", ""),
        (".", "resources: /*.csv", ""),
        ("lessons/data", "", "resources: data"),
        ("handouts", "", "resources: [../handouts/*.pdf]"),
        ("handouts", "", "format: {html: {resources: /handouts}}"),
    ],
)
def test_a_folder_that_would_be_published_is_refused(tmp_path, folder, settings, page):
    with pytest.raises(LessonError, match="the key would be published"):
        write(tmp_path, folder, settings, page)
    assert not list(tmp_path.rglob("*set-*"))


@pytest.mark.parametrize(
    ("settings", "page"),
    [
        ("resources: [files, '*.png', '/*.pdf']", ""),
        ("resources: ['*.pdf', '!keys']", ""),
        ("", "resources: '*.csv'"),
    ],
)
def test_resources_elsewhere_are_no_obstacle(tmp_path, settings, page):
    assert all(file.exists() for file in write(tmp_path, "keys", settings, page))


def test_a_key_that_a_later_setting_copied_leaves_the_site_unless_a_page_links_to_it(tmp_path):
    (tmp_path / "_worksheets").mkdir()
    kept = ["set-1-count-2-questions.pdf", "seed-9-count-2-key.pdf"]
    quizzes = ["set-1-count-2-a-moodle.xml", "set-1-count-2-seed.txt", "seed-1-count-2-canvas.zip"]
    for name in (*NAMES, *quizzes, *kept):
        (tmp_path / "_worksheets" / name).touch()
    (tmp_path / "index.html").write_text(f'<a href="_worksheets/{kept[1]}">Last year</a>')
    drop_keys(tmp_path)
    assert sorted(file.name for file in tmp_path.glob("_worksheets/*")) == sorted(kept)


@pytest.mark.parametrize("folder", [".", "week 3"])
def test_git_ignores_the_files_and_keeps_its_other_rules(tmp_path, folder):
    subprocess.run(["git", "init", "-q"], cwd=tmp_path, check=True)
    (tmp_path / ".gitignore").write_text("/lessons")
    write(tmp_path, folder)
    rules = (tmp_path / folder / ".gitignore").read_text()
    write(tmp_path, folder)
    assert (tmp_path / folder / ".gitignore").read_text() == rules
    seen = subprocess.check_output(["git", "status", "-suall"], cwd=tmp_path, text=True)
    assert "_quarto.yml" in seen and "set-" not in seen and "lessons" not in seen


def test_a_different_file_is_never_overwritten(tmp_path):
    key, answers = write(tmp_path, "out")
    answers.write_bytes(b"marks")
    key.unlink()
    with pytest.raises(LessonError, match=r"answers\.csv is already there"):
        write(tmp_path, "out")
    assert answers.read_bytes() == b"marks"
    assert not key.exists()


def test_a_failed_write_leaves_no_part_of_a_set(tmp_path, monkeypatch):
    def until_full(descriptor):
        if list(tmp_path.rglob("set-*")):
            raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", until_full)
    with pytest.raises(LessonError, match="No space left"):
        write(tmp_path, "out")
    assert not list(tmp_path.rglob("*set-*"))
