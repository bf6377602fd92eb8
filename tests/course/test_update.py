"""`worked update`, on courses that earlier releases really made."""

import io
import os
import shutil
import subprocess
import sys
import zipfile
from dataclasses import replace
from pathlib import Path

import pytest
import tinycss2
import yaml

from lib.course import release
from lib.course.merge_settings import merge_neighbours
from lib.course.new import new_course
from lib.course.update import update
from lib.errors import LessonError
from lib.extension.source.settings import Settings
from lib.extension.tools import bundle
from lib.site.cli import main
from lib.site.hooks import before_render

COMMITS = {"1.0.0": "907cea9", "1.2.0": "9355cd6"}
LESSON, TABLE = "lessons/sum-of-squares.qmd", "lessons/data/houses.csv"
# Ends the process, with no tidying up, as soon as it has opened a file of this name to write.
KILLED = """
import os, sys
from pathlib import Path
from lib.course.update import update

def open_then_die(path, mode="r", *rest, real=Path.open, **options):
    stream = real(path, mode, *rest, **options)
    if "w" in mode and sys.argv[1] in path.name:
        os._exit(9)
    return stream

Path.open = open_then_die
list(update(Path(sys.argv[2])))
"""


def git(folder, *arguments):
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.org"]
    command = ["git", *identity, "-c", "commit.gpgSign=false", *arguments]
    return subprocess.run(command, cwd=folder, capture_output=True, check=True).stdout


def commit(folder):
    for arguments in (["init"], ["add", "--all"], ["commit", "--allow-empty", "-m", "Course"]):
        git(folder, *arguments)


def contents(folder):
    files = (file for file in folder.rglob("*") if file.is_file() and ".git" not in file.parts)
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in files}


def edit(file, old, new):
    text = file.read_bytes()
    assert old in text
    file.write_bytes(text.replace(old, new, 1))


def run(course):
    return "\n".join(update(course))


@pytest.fixture(scope="module")
def made_by(tmp_path_factory):
    """Each release's course, from its own `worked new`."""
    courses = {}
    for version, name in COMMITS.items():
        folder = tmp_path_factory.mktemp("release")
        archive = git(bundle.root(), "archive", "--format=zip", name)
        zipfile.ZipFile(io.BytesIO(archive)).extractall(folder)
        new = "from lib.site.cli import main; main(['new', 'course'])"
        subprocess.run([sys.executable, "-c", new], cwd=folder, check=True)
        courses[version] = folder / "course"
    return courses


@pytest.fixture
def old(made_by, tmp_path):
    return shutil.copytree(made_by["1.0.0"], tmp_path / "cours d'été")


@pytest.fixture
def course(tmp_path):
    new_course(tmp_path / "course")
    return tmp_path / "course"


@pytest.fixture
def next_year(monkeypatch):
    """`next_year({name: text or None})` installs a later release with those changes."""

    def install(changes):
        files = {n: t for n, t in (release.installed().files | changes).items() if t is not None}
        monkeypatch.setattr(release, "installed", lambda: release.Release("9.0.0", files))
        monkeypatch.setattr(release, "installed_version", lambda: "9.0.0")
        monkeypatch.setattr(release, "_source", lambda: files)

    return install


@pytest.mark.parametrize("version", COMMITS)
def test_an_unedited_course_becomes_a_new_one(made_by, course, tmp_path, version):
    old = shutil.copytree(made_by[version], tmp_path / "old")
    made = {name: text for name, text in contents(old).items() if name != release.ARCHIVE}
    assert release.origin(old) == release.Release(version, made)
    commit(old)
    assert f"from release {version}" in run(old)
    assert contents(old) == contents(course)
    assert "already" in run(old)


def test_edits_survive_and_the_undo_that_it_prints_works(old):
    edit(old / "_quarto.yml", b"lang: en", b"lang: en-GB")
    edit(old / TABLE, b"2010", b"2009")
    (old / "lessons/mine.qmd").write_text("My lesson")
    (old / "lessons/pruning.qmd").write_text("My pruning")
    (old / "lessons/r-squared-lab.qmd").unlink()
    commit(old)
    before, report = contents(old), run(old)
    after, new = contents(old), release.installed().files
    assert after["_quarto.yml"] == new["_quarto.yml"].replace(b"lang: en", b"lang: en-GB")
    for name in (TABLE, "lessons/mine.qmd", "lessons/pruning.qmd"):
        assert after[name] == before[name]
    assert after["lessons/pruning.qmd.new"] == new["lessons/pruning.qmd"]
    assert "lessons/r-squared-lab.qmd" not in after
    assert "deleted them: \n  lessons/r-squared-lab.qmd" in report
    git(old, *report.splitlines()[0].partition("undo it: git ")[2].split())
    assert contents(old) == before


@pytest.mark.parametrize("version", COMMITS)
def test_edited_styles_keep_their_effect_though_the_extension_now_has_them(
    made_by, tmp_path, version
):
    old = shutil.copytree(made_by[version], tmp_path / "old")
    edit(old / "styles.css", b"--rw-model: #6a3fb0", b"--rw-model: #004488")
    edit(old / "styles.css", b"border-left: 4px solid", b"border-left: 9px dotted")
    edit(old / "styles.css", b"min-width: 7.2em", b"min-width: 9em")
    commit(old)
    run(old)
    css = (old / "styles.css").read_text(encoding="utf-8")
    rules = {
        tinycss2.serialize(rule.prelude).strip(): tinycss2.serialize(rule.content)
        for rule in reversed(tinycss2.parse_stylesheet(css, True, True))
    }
    assert "#004488" in rules[":root"] and "9px dotted" in rules[".working"]
    assert "min-width: 9em" in css and ".tone-model" not in rules and ".site-footer" in rules


def test_a_conflict_keeps_both_sides_and_stops_every_build(old, monkeypatch):
    edit(old / "footer.html", b"Regression, Worked", b"Statistics 101")
    commit(old)
    with pytest.raises(LessonError, match=r"footer.html:\d+: Your edit and the release's"):
        run(old)
    text = (old / "footer.html").read_text()
    assert text.index("Statistics 101") < text.index("=======") < text.index("{{< meta course >}}")
    with pytest.raises(LessonError, match="in conflict"):
        before_render(old, old / "_site", [])
    monkeypatch.chdir(old)
    with pytest.raises(SystemExit, match="in conflict"):
        main(["build"])


def test_the_courses_name_moves_to_its_new_setting_and_new_lessons_are_named(old):
    edit(old / "_quarto.yml", b"title: Regression, Worked", b'title: "STAT 101: Fits"')
    commit(old)
    assert "\n  lessons/pruning.qmd" in run(old).partition("lessons are new")[2]
    settings = Settings(old)
    assert settings.text("course") == settings.text("website", "title") == "STAT 101: Fits"


def test_files_saved_on_windows_merge_and_keep_their_line_ends(old):
    edit(old / "_quarto.yml", b"lang: en", b"lang: de")
    for name, text in contents(old).items():
        (old / name).write_bytes(b"\xef\xbb\xbf" + text.replace(b"\n", b"\r\n"))
    commit(old)
    run(old)
    new = release.installed().files
    assert (old / LESSON).read_bytes() == new[LESSON]
    wanted = new["_quarto.yml"].replace(b"lang: en", b"lang: de").replace(b"\n", b"\r\n")
    assert (old / "_quarto.yml").read_bytes() == wanted


def test_a_later_release_merges_from_the_courses_own_archive(course, next_year):
    lesson, table = (course / LESSON).read_bytes(), (course / TABLE).read_bytes()
    (course / LESSON).write_bytes(lesson + b"\nMy closing words.\n")
    (course / TABLE).write_bytes(table + b"2020,4,1800,0.5\n")
    edit(course / "notation.qmd", b"title:", b"# Mine\ntitle:")
    commit(course)
    retitled, corrected = lesson.replace(b"title:", b"title: New", 1), table.replace(b"Year", b"Y")
    next_year({LESSON: retitled, TABLE: corrected, "credits.qmd": None, "notation.qmd": None})
    run(course)
    after = contents(course)
    assert after[LESSON] == retitled + b"\nMy closing words.\n"
    assert (after[TABLE], after[f"{TABLE}.new"]) == (table + b"2020,4,1800,0.5\n", corrected)
    assert ("credits.qmd" in after, "notation.qmd" in after) == (False, True)


def test_a_release_adds_changes_and_removes_files_of_any_name(course, next_year):
    commit(course)
    next_year({"_parts/old/a.lua": b"a", "_parts/b.lua": b"b"})
    run(course)
    commit(course)
    next_year({"_parts/old/a.lua": None, "_parts/b.lua": b"c", "_parts/new/d.lua": b"d"})
    run(course)
    assert contents(course / "_parts") == {"b.lua": b"c", "new/d.lua": b"d"}
    assert not (course / "_parts/old").exists()


@pytest.mark.parametrize("version", COMMITS)
def test_the_usual_edits_of_the_settings_merge(made_by, tmp_path, version):
    old = shutil.copytree(made_by[version], tmp_path / "old")
    for before, after in [
        (b"Regression, Worked\n", b"STAT 201\n"),
        (b"The Regression, Worked team", b"A teacher"),
        (b"          - lessons/best-fit-line.qmd\n", b""),
        (b"squares.qmd\n", b"squares.qmd\n          - lessons/mine.qmd\n"),
        (b"toc-depth: 5", b"toc-depth: 2"),
        (b"lang: en\n", b"lang: de\npapersize: letter\n"),
        (b"  daemon: false\n", b"  daemon: false\n  warning: false\n"),
        (b"output-dir: _site", b"output-dir: public"),
        (b"_hooks.py after\n", b"_hooks.py after\n  resources: CNAME\n\nbibliography: own.bib\n"),
    ]:
        edit(old / "_quarto.yml", before, after)
    with (old / ".gitignore").open("a") as rules:
        rules.write("/marks/\n")
    commit(old)
    run(old)
    new = release.installed().files
    stock, merged = map(yaml.safe_load, (new["_quarto.yml"], (old / "_quarto.yml").read_bytes()))
    lessons = [e.value for e in Settings(old).under("website", "sidebar", "contents", "contents")]
    assert lessons[1] == "lessons/mine.qmd" and "lessons/best-fit-line.qmd" not in lessons
    assert "lessons/pruning.qmd" in lessons
    stock |= {"course": "STAT 201", "author": "A teacher", "lang": "de", "papersize": "letter"}
    stock["website"] |= {"title": "STAT 201", "sidebar": merged["website"]["sidebar"]}
    stock["format"]["html"]["toc-depth"] = 2
    stock["execute"]["warning"] = False
    stock["project"] |= {"output-dir": "public", "resources": "CNAME"}
    stock["bibliography"] = "own.bib"
    assert merged == stock
    rules = set((old / ".gitignore").read_bytes().splitlines())
    assert rules >= {b"/marks/", *new[".gitignore"].splitlines()}


@pytest.mark.parametrize(
    ("yours", "new"),
    [
        (b"a:\n  b: 2\nc:\n  d: 1\n", b"a:\n  b: 3\nc:\n  d: 1\n"),
        (b"a:\n  b: 1\nc:\n  d: 1\n  e: 2\n", b"a:\n  b: 1\n"),
        (b"a:\n  b: 1\nc:\n  d: 1\nf: [x]\n", b"a:\n  b: 1\nc:\n  d: 1\nf: [y]\n"),
    ],
    ids=["one line", "a setting would move to another block", "one new key"],
)
def test_a_true_conflict_of_settings_is_not_merged_away(yours, new):
    assert merge_neighbours(yours, b"a:\n  b: 1\nc:\n  d: 1\n", new) is None


def test_a_key_that_both_sides_add_far_apart_is_named(course, next_year):
    settings = (course / "_quarto.yml").read_bytes()
    (course / "_quarto.yml").write_bytes(b"keywords: [mine]\n" + settings)
    commit(course)
    next_year({"_quarto.yml": settings + b"keywords: [ours]\n"})
    with pytest.raises(LessonError, match=r"_quarto.yml:\d+: .* keywords, here and on line 1\."):
        run(course)


@pytest.mark.parametrize("victim", [LESSON, "lessons/pruning.qmd.new", release.ARCHIVE])
def test_an_update_that_is_killed_leaves_files_whole_and_can_be_finished(old, tmp_path, victim):
    edit(old / "_quarto.yml", b"title: Regression, Worked", b"title: STAT 201")
    edit(old / "_quarto.yml", b"lang: en", b"lang: de")
    (old / "lessons/pruning.qmd").write_text("My pruning")
    commit(old)
    before, whole = contents(old), shutil.copytree(old, tmp_path / "whole")
    run(whole)
    after = contents(whole)
    killed = subprocess.run(
        [sys.executable, "-c", KILLED, Path(victim).name, old], cwd=bundle.root()
    )
    assert killed.returncode == 9
    left = contents(old)
    assert all(left.get(name) in (before.get(name), after.get(name)) for name in before | after)
    commit(old)
    run(old)
    assert contents(old) == after


def test_the_archive_is_the_same_from_windows_and_a_course_knows_its_own(course, monkeypatch):
    with monkeypatch.context() as windows:
        windows.setattr(sys, "platform", "win32")
        assert release.archive() == (course / release.ARCHIVE).read_bytes()
    with zipfile.ZipFile(course / release.ARCHIVE, "w") as zipped:
        zipped.comment = release.installed_version().encode()
        for name, text in release._source().items():
            is_text = name.endswith((".py", ".qmd"))
            zipped.writestr(name, text.replace(b"\n", b"\r\n") if is_text else text)
    assert "already" in run(course)
    with zipfile.ZipFile(course / release.ARCHIVE, "a") as zipped:
        zipped.writestr("lib/more.py", "")
    commit(course)
    assert "to the installed copy of it" in run(course)


def uncommitted(course):
    commit(course)
    edit(course / LESSON, b"title", b"Title")


def ignored(course):
    edit(course / ".gitignore", b"/_site/", b"/_site/\n/index.qmd")
    commit(course)


def overlooked(course):
    commit(course)
    git(course, "update-index", "--assume-unchanged", "index.qmd")


def linked(course):
    (course / "theme").rename(course.parent / "shared")
    (course / "theme").symlink_to(course.parent / "shared", target_is_directory=True)
    commit(course)


@pytest.mark.parametrize(
    ("prepare", "cause"),
    [
        (lambda course: None, "git init"),
        (uncommitted, f"{LESSON} has changes that aren't committed"),
        (ignored, "index.qmd is ignored"),
        (overlooked, "index.qmd is ignored"),
        (linked, "through a link"),
    ],
)
def test_it_refuses_what_it_could_not_undo(old, prepare, cause, monkeypatch):
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", os.fspath(old.parent))
    prepare(old)
    before = contents(old.parent)
    with pytest.raises(LessonError, match=f"(?s)could not be undone.*{cause}"):
        run(old)
    assert contents(old.parent) == before


def test_a_course_inside_a_larger_repository_is_updated_alone(old):
    commit(old.parent)
    (old.parent / "notes.txt").write_text("Not committed, and not the course's.")
    run(old)
    assert (old / LESSON).read_bytes() == release.installed().files[LESSON]


def test_an_earlier_package_does_not_take_a_course_back(course, monkeypatch):
    earlier = replace(release.installed(), version="1.0.5")
    monkeypatch.setattr(release, "installed", lambda: earlier)
    with pytest.raises(LessonError, match=r"but 1\.0\.5 is installed"):
        run(course)


def test_a_damaged_archive_and_a_stranger_are_named(course, tmp_path):
    (course / release.ARCHIVE).write_bytes(b"PK")
    with pytest.raises(LessonError, match="is damaged"):
        run(course)
    (tmp_path / "_quarto.yml").write_text("project: {type: book}")
    with pytest.raises(LessonError, match="no file of any release"):
        run(tmp_path)
