"""A build never deletes a file that no render wrote."""

import shutil

import pytest

from lib.errors import LessonError
from lib.site.hooks import before_render
from lib.site.output_folder import replace_site

PAGE = '<meta name="generator" content="quarto-1.9">'


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return folder


def contents(folder):
    files = filter(lambda path: path.is_file(), folder.rglob("*"))
    return {file.relative_to(folder).as_posix(): file.read_text() for file in files}


@pytest.fixture
def swap(tmp_path):
    """`swap(files)`: what docs/ holds after a site of these files has been built into it."""

    def swap_(files):
        shutil.rmtree(new := tmp_path / ".quarto" / "new", ignore_errors=True)
        replace_site(tmp_path, tmp_path / "docs", write(new, files))
        return contents(tmp_path / "docs")

    return swap_


@pytest.mark.parametrize(
    "name",
    [
        *("CNAME", "syllabus.pdf", "README.md", "index.html", ".git/HEAD", "lessons/a.qmd"),
        *("assets/logo.png", "assets/fonts/own.ttf", "downloads/notes.pdf", "my_files/a.csv"),
    ],
)
def test_a_file_of_the_instructors_is_named_and_nothing_changes(tmp_path, swap, name):
    own = {"lessons/a.html": PAGE, name: "Mine."}
    write(tmp_path, {"README.md": "Another."}), write(tmp_path / "docs", own)
    with pytest.raises(LessonError, match=f"\n  docs/{name}\n"):
        swap({"index.html": PAGE})
    assert contents(tmp_path / "docs") == own


def test_what_renders_wrote_is_replaced_in_a_new_clone_too(tmp_path, swap):
    older = {"index.html": PAGE, "lessons/a.html": PAGE, "lessons/data/a.csv": "y"}
    older |= dict.fromkeys(["search.json", "site_libs/a.js", "assets/page.js", ".DS_Store"], "Old")
    older |= dict.fromkeys(["downloads/a.pdf", "lessons/a_files/figure-html/a.png"], "Old")
    write(tmp_path, {"lessons/data/a.csv": "y"}), write(tmp_path / "docs", older)
    new = {"index.html": f"{PAGE} New", "assets/page.js": "New"}
    assert swap(new) == new


def test_an_earlier_releases_copy_of_a_file_edited_since_is_replaced(tmp_path, swap):
    write(tmp_path, {"styles.css": "Updated"}), write(tmp_path / "docs", {"styles.css": "Old"})
    assert swap({"styles.css": "Updated"}) == {"styles.css": "Updated"}


def test_a_file_that_the_last_build_wrote_goes_unless_it_was_edited_there(tmp_path, swap):
    swap({"feed.xml": "First"})
    assert swap({"other.xml": "Second"}) == {"other.xml": "Second"}
    write(tmp_path / "docs", {"other.xml": "Edited"})
    with pytest.raises(LessonError, match=r"docs/other\.xml"):
        swap({"other.xml": "Third"})


def test_a_build_into_the_folder_of_the_lessons_loses_none(make_course, worked):
    course = make_course({"lessons/a.qmd": "---\ntitle: A\n---\n\nWords.\n"}, theme="none")
    (course / "_quarto.yml.local").write_text("project:\n  output-dir: lessons\n")
    before = {file: file.read_bytes() for file in course.glob("lessons/**/*.*")}
    done = worked(course, "build")
    assert done.returncode == 1 and "output folder holds lessons/" in done.stdout
    assert {file: file.read_bytes() for file in before} == before


@pytest.mark.parametrize("folder", [".", "..", "lessons"])
def test_no_hook_works_in_a_folder_that_holds_the_sources(make_course, folder):
    course = make_course({"lessons/a.qmd": "Words."})
    with pytest.raises(LessonError, match="The output folder holds"):
        before_render(course, course / folder, [])
