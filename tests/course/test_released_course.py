"""A course that an earlier release made builds after an update, and keeps its results."""

import io
import json
import shutil
import subprocess
import sys
import zipfile

import lxml.html
import pytest

from lib.course.update import update
from lib.errors import LessonError
from lib.extension.source.contents import page_names
from lib.extension.source.settings import Settings
from lib.extension.tools import bundle
from lib.site.build import build

RELEASES = {"1.0": "907cea9", "1.2": "9355cd6", "1.3": "781a8e0"}
NEW_COURSE = "from lib.site.cli import main; main(['new', '../course'])"
# Runs each lesson with whichever lib comes first, and prints its inline results and its answers.
RESULTS = r"""
import contextlib, io, json, pathlib, re
from IPython.core.interactiveshell import InteractiveShell
from lib.text import markdown

def read(path):
    include = lambda found: read(path.parent / found[1])
    return re.sub(r"\{\{< include (\S+) >\}\}", include, path.read_text(encoding="utf-8"))

results, shell = {}, InteractiveShell.instance()
for page in sorted(pathlib.Path("lessons").glob("[!_]*.qmd")):
    shell.reset()
    names, found = shell.user_ns, results.setdefault(page.stem, [])
    for cell, inline in re.findall(r"(?s)```\{python\}\n(.*?)```|`\{python\} (.*?)`", read(page)):
        if inline:
            found.append(markdown(eval(inline, names)))
            continue
        with contextlib.redirect_stdout(io.StringIO()):
            code = re.sub(r"(?m)^(?=ask\(|choose\()", "question = ", cell)
            shell.run_cell(f"{code}\npass").raise_error()
        found += re.findall(r"\*\*Answer:.*|Round to .*", markdown(names.pop("question", "")))
print(json.dumps(results))
"""


def python(code, folder):
    done = subprocess.run([sys.executable, "-c", code], cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture(scope="module", params=RELEASES)
def released(tmp_path_factory, request):
    """The release's own files, with the course that its `worked new` makes beside them."""
    folder = tmp_path_factory.mktemp("released") / "package"
    command = ["git", "archive", "--format=zip", RELEASES[request.param]]
    archive = subprocess.run(command, cwd=bundle.root(), capture_output=True, check=True).stdout
    zipfile.ZipFile(io.BytesIO(archive)).extractall(folder)
    python(NEW_COURSE, folder)
    return folder


def test_its_sentences_and_answers_are_what_the_release_printed(released):
    before = json.loads(python(RESULTS, released))
    after = json.loads(python(RESULTS, released.parent / "course"))
    assert sum(map(len, before.values())) > 250
    assert after == before


def test_it_builds_after_the_update_that_one_line_asks_for(released, quarto, tmp_path):
    course = shutil.copytree(released.parent / "course", tmp_path / "course")
    lesson, settings = course / "lessons/regression-trees.qmd", course / "_quarto.yml"
    lesson.write_bytes(lesson.read_bytes().replace(b"\n## ", b"\nMy own sentence.\n\n## ", 1))
    settings.write_bytes(settings.read_bytes().replace(b"Advanced Numerical", b"My own"))
    git = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.org"]
    for arguments in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Mine"]):
        subprocess.run([*git, *arguments], cwd=course, capture_output=True, check=True)

    with pytest.raises(
        LessonError, match=r"^.* is from .*release.*\. Run: worked update$"
    ) as asked:
        build(course, print)
    assert str(asked.value) in quarto(course, "render", "index.qmd").stdout
    list(update(course))
    assert not (course / "_hooks.py").exists()

    # The other pages are those of a new course, which other tests build.
    others = [p for p in page_names(Settings(course)) if p != "lessons/regression-trees.qmd"]
    (course / "_quarto.yml.local").write_text(json.dumps({"website": {"drafts": others}}))
    build(course, print)
    text = lxml.html.parse(course / "_site/lessons/regression-trees.html").getroot().text_content()
    assert "My own sentence." in text and "My own Data Analysis" in text
    assert "0.0718875" in text and "0.06899" in text
    assert (course / "_site/downloads/regression-trees.pdf").exists()
