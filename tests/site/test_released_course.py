"""A course that release 1.0 made builds with this package, and keeps its results."""

import io
import json
import subprocess
import sys
import zipfile

import lxml.html
import pytest

from lib.site import build
from lib.tools import bundle
from lib.tools.store import stored

RELEASE = "907cea9"
NEW_COURSE = "from lib.site.cli import main; main(['new', '../course'])"
# Runs each lesson with whichever lib comes first, and prints its inline results and its answers.
RESULTS = r"""
import contextlib, io, json, pathlib, re
from lib.text import markdown

def read(path):
    include = lambda found: read(path.parent / found[1])
    return re.sub(r"\{\{< include (\S+) >\}\}", include, path.read_text(encoding="utf-8"))

results = {}
for page in sorted(pathlib.Path("lessons").glob("[!_]*.qmd")):
    names, found = {}, results.setdefault(page.stem, [])
    for cell, inline in re.findall(r"(?s)```\{python\}\n(.*?)```|`\{python\} (.*?)`", read(page)):
        if inline:
            found.append(markdown(eval(inline, names)))
            continue
        with contextlib.redirect_stdout(io.StringIO()):
            exec(re.sub(r"(?m)^(?=ask\(|choose\()", "question = ", cell), names)
        found += re.findall(r"\*\*Answer:.*|Round to .*", str(names.pop("question", "")))
print(json.dumps(results))
"""


def python(code, folder):
    done = subprocess.run([sys.executable, "-c", code], cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    """The release's own files, with the course that its `worked new` makes beside them."""
    folder = tmp_path_factory.mktemp("released") / "package"
    command = ["git", "archive", "--format=zip", RELEASE]
    archive = subprocess.run(command, cwd=bundle.root(), capture_output=True, check=True).stdout
    zipfile.ZipFile(io.BytesIO(archive)).extractall(folder)
    python(NEW_COURSE, folder)
    return folder


def test_its_sentences_and_answers_are_what_the_release_printed(released):
    def record(folder):
        (folder / "printed.json").write_text(python(RESULTS, released), encoding="utf-8")

    # What a release printed can change only with the packages under it.
    inputs = [RELEASE.encode(), RESULTS.encode(), (bundle.root() / "constraints.txt").read_bytes()]
    before = json.loads((stored("released", inputs, record) / "printed.json").read_bytes())
    after = json.loads(python(RESULTS, released.parent / "course"))
    assert sum(map(len, before.values())) > 250
    assert after == before


def test_it_builds_with_its_own_settings_and_hooks(released, monkeypatch):
    course = released.parent / "course"
    # The other workers have the other cores.
    monkeypatch.setattr(build, "share_count", lambda _: 1)
    build.build(course, print)
    assert len(list(course.glob("_site/downloads/*.pdf"))) == 8
    page = lxml.html.parse(course / "_site/lessons/regression-trees.html").getroot()
    assert "falls from 0.0718875 to 0.06899" in page.text_content()
