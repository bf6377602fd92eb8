"""A course outside the checkout, from packages installed into a new virtual environment."""

import os
import shutil
import subprocess
import sys
import venv
import zipfile
from pathlib import Path

import pytest
import yaml

from lib.course import release
from lib.extension.source.contents import page_names
from lib.extension.source.settings import Settings
from lib.extension.tools import bundle

ROOT = bundle.root()
SCRIPTS = "Scripts" if os.name == "nt" else "bin"
SOURCES = (*bundle.CARRIED, *bundle.CODE)


def call(*command, folder):
    """Run a command as a newcomer would, without this environment's programs or variables."""
    path = [entry for entry in os.get_exec_path() if not entry.startswith(sys.prefix)]
    ours = ("QUARTO", "PYTHON", "VIRTUAL_ENV")
    env = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    env["PATH"] = os.pathsep.join(path)
    done = subprocess.run(
        command, cwd=folder, env=env, capture_output=True, encoding="utf-8", errors="replace"
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def install(requirement, environment):
    pip = [environment / SCRIPTS / "python", "-m", "pip", "install", "--no-compile"]
    call(*pip, "-c", ROOT / "constraints.txt", requirement, folder=environment)
    return environment / SCRIPTS / "worked"


def uninstall(environment):
    pip = [environment / SCRIPTS / "python", "-m", "pip"]
    call(*pip, "uninstall", "--yes", "regression-worked", folder=environment)


def package_in(environment):
    """The files that pip put there for this package, and what it says that it needs."""
    [metadata] = environment.glob("[Ll]ib/**/site-packages/regression_worked-*/METADATA")
    packages = metadata.parents[1]
    files = {file: (packages / file).read_bytes() for file in bundle.files(packages, bundle.CODE)}
    return files, metadata.read_bytes()


def commit(folder):
    git = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.org"]
    for arguments in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Course"]):
        call(*git, *arguments, folder=folder)


def course_files(folder):
    return {file: (folder / file).read_bytes() for file in bundle.files(folder, bundle.COURSE)}


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The working tree as a repository of its own, so that uncommitted changes are tested too."""
    folder = tmp_path_factory.mktemp("repository")
    for file in bundle.files(ROOT, SOURCES):
        (folder / file).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / file, folder / file)
    commit(folder)
    return folder


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    build = [sys.executable, "-m", "pip", "wheel", "--no-deps", "--no-build-isolation"]
    call(*build, ROOT, folder=folder)
    return next(folder.glob("*.whl"))


@pytest.fixture(scope="module")
def environment(tmp_path_factory):
    folder = tmp_path_factory.mktemp("newcomer") / "mon environnement é"
    venv.create(folder, with_pip=True, symlinks=os.name != "nt")
    return folder


def test_the_wheel_holds_the_course_and_no_leftovers(wheel):
    names = zipfile.ZipFile(wheel).namelist()
    assert "lib/bundled/lessons/regression-trees.qmd" in names
    assert "lib/bundled/web/package-lock.json" in names
    parts = {part for name in names for part in Path(name).parts}
    assert not parts & {"node_modules", "__pycache__", "_site", "tests"}


def test_from_a_wheel_a_new_course_builds_whole(wheel, environment, once, tmp_path_factory):
    # Other tests read its site, so it must outlast this one.
    course = tmp_path_factory.mktemp("installed") / "cours d'été"

    def build():
        worked = install(wheel, environment)
        call(worked, "new", course.name, folder=course.parent)
        assert course_files(course) == course_files(ROOT)
        assert call(worked, "build", folder=course).splitlines()[-1].startswith("Checked ")
        return course / "_site"

    once("site", build, afresh=True)
    for name in map(Path, page_names(Settings(course))):
        assert (course / "_site" / name.with_suffix(".html")).exists()
        if name.parent.name == "lessons":
            assert (course / "_site" / "downloads" / f"{name.stem}.pdf").exists()


def test_from_git_a_new_course_is_the_same_and_its_workflow_builds(
    repository, wheel, environment, make_course, tmp_path
):
    install(wheel, environment)
    from_the_wheel = package_in(environment)
    uninstall(environment)
    worked = install(f"git+{repository.as_uri()}", environment)
    assert package_in(environment) == from_the_wheel
    call(worked, "new", "course", folder=tmp_path)
    assert course_files(tmp_path / "course") == course_files(ROOT)
    lesson = "---\ntitle: Short\n---\n\n```{python}\nimport lib\n\nprint(lib.__file__)\n```\n"
    short = make_course({"lessons/short.qmd": lesson}, theme="none")
    assert (tmp_path / "course" / release.ARCHIVE).read_bytes() == release.archive()
    commit(short)
    workflow = yaml.safe_load((short / ".github/workflows/pages.yml").read_bytes())
    steps = [step["run"] for step in workflow["jobs"]["build"]["steps"] if "run" in step]
    runner = 'export PATH="$1:$PATH" RUNNER_TEMP="$2"; pip uninstall --yes regression-worked'
    call("bash", "-ec", "\n".join([runner, *steps]), "-", worked.parent, tmp_path, folder=short)
    assert "site-packages" in (short / "_site" / "lessons" / "short.html").read_text("utf-8")
