"""When run.py installs, and what."""

import importlib.util
import re
import shutil
import subprocess
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


@pytest.fixture
def run(tmp_path, monkeypatch):
    """run.py in a folder of its own, with `.installs` recording each `pip install`."""
    for name in ("run.py", "pyproject.toml", "constraints.txt"):
        shutil.copy(ROOT / name, tmp_path)
    spec = importlib.util.spec_from_file_location("run", tmp_path / "run.py")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    module.installs, module.pip_status = [], 0

    def create(*arguments, **options):
        module.PYTHON.parent.mkdir(parents=True)
        module.PYTHON.touch()

    def pip(command, **options):
        if "install" not in command:
            return subprocess.CompletedProcess(command, 0)
        module.installs.append(command)
        return subprocess.CompletedProcess(command, module.pip_status)

    monkeypatch.setattr("venv.create", create)
    monkeypatch.setattr("subprocess.run", pip)
    return module


def test_a_second_run_skips_the_set_up(run):
    run.set_up("")
    run.set_up("")
    assert len(run.installs) == 1


def test_test_packages_come_only_when_tests_are_run(run):
    for extras in ("", "[test]", "", "[test]"):
        run.set_up(extras)
    assert [command[-1] for command in run.installs] == [".", ".[test]"]


@pytest.mark.parametrize("name", ["pyproject.toml", "constraints.txt"])
def test_changed_pins_are_installed(run, name):
    run.set_up("")
    (run.ROOT / name).write_text("changed")
    run.set_up("")
    assert len(run.installs) == 2


def test_a_set_up_that_was_cut_short_is_repaired(run):
    run.pip_status = 1
    with pytest.raises(SystemExit, match="again"):
        run.set_up("")
    run.pip_status = 0
    run.set_up("")
    assert ["--force-reinstall" in command for command in run.installs] == [False, True]


def test_the_constraints_agree_with_the_pins():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    pins = project["dependencies"] + project["optional-dependencies"]["test"]
    locked = re.findall(r"^\S+==\S+", (ROOT / "constraints.txt").read_text(), re.MULTILINE)
    assert {pin for pin in pins if re.fullmatch(r"\S+==\S+", pin)} <= set(locked)


@pytest.mark.parametrize("name", ["constraints.txt", "web/package-lock.json"])
def test_lock_files_name_no_registry(name):
    assert not re.search(r'"resolved"|index-url|find-links', (ROOT / name).read_text("utf-8"))
