"""When run.py installs, and what."""

import importlib.util
import re
import shutil
import site
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from lib.site import cli

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
EXTRAS = PROJECT["optional-dependencies"]
# From pip-freeze.txt in github.com/googlecolab/backend-info.
COLAB = {
    "beautifulsoup4": "4.13.5",
    "ipykernel": "6.17.1",
    "ipython": "7.34.0",
    "matplotlib": "3.10.0",
    "nbclient": "0.10.4",
    "numpy": "2.1.3",
    "pandas": "2.2.3",
    "psutil": "5.9.5",
    "scikit-learn": "1.6.1",
    "scipy": "1.16.3",
    "traitlets": "5.7.1",
}
REALLY_START = subprocess.Popen
PIP_SAYS = """Collecting numpy==2.4.6 (from regression-worked)
  Downloading numpy-2.4.6.whl
Collecting py-rattler==0.30.0
Installing collected packages: numpy, py-rattler"""


@pytest.fixture
def open_clone(tmp_path, monkeypatch):
    """`open_clone(name)`: run.py in that folder, with `.installs` recording each `pip install`."""
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path / "home"))

    def open_(folder):
        (tmp_path / folder).mkdir(exist_ok=True)
        for name in ("run.py", "pyproject.toml", "constraints.txt", "requirements.txt"):
            shutil.copy(ROOT / name, tmp_path / folder)
        spec = importlib.util.spec_from_file_location("run", tmp_path / folder / "run.py")
        module = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(module)
        module.installs, module.pip_status = [], 0

        def create(*arguments, **options):
            module.PYTHON.parent.mkdir(parents=True)
            module.PYTHON.touch()

        def pip(command, **options):
            if "pip" not in command:
                return REALLY_START(command, **options)
            if "install" not in command:
                return REALLY_START([sys.executable, "-S", "-c", ""], **options)
            module.installs.append(command)
            code = f"print({PIP_SAYS!r}); raise SystemExit({module.pip_status})"
            return REALLY_START([sys.executable, "-S", "-c", code], **options)

        monkeypatch.setattr("venv.create", create)
        monkeypatch.setattr("subprocess.Popen", pip)
        return module

    return open_


@pytest.fixture
def run(open_clone):
    return open_clone("clone")


def test_the_environment_is_reached_through_venv_and_lies_outside_the_clone(run):
    run.set_up("")
    assert run.PYTHON.exists() and not run.PYTHON.resolve().is_relative_to(run.ROOT)


def test_where_no_link_can_be_made_the_environment_stays_and_later_moves_whole(run):
    run.ENVIRONMENTS.parent.mkdir(parents=True)
    run.ENVIRONMENTS.touch()
    run.set_up("")
    assert run.PYTHON.exists() and not run.is_link(run.VENV)
    (run.VENV / "their own package").touch()
    run.ENVIRONMENTS.unlink()
    run.set_up("")
    assert (run.OUTSIDE / "their own package").exists() and len(run.installs) == 1


@pytest.mark.parametrize("lost", ["link", "cache"])
def test_deleting_either_end_of_the_link_starts_afresh(run, lost):
    run.set_up("")
    (run.VENV / "old").touch()
    run.VENV.unlink() if lost == "link" else shutil.rmtree(run.ENVIRONMENTS)
    run.set_up("")
    assert run.PYTHON.exists() and not (run.VENV / "old").exists() and len(run.installs) == 2


def test_a_copy_gets_its_own_environment_and_a_deleted_clone_loses_its(run, open_clone):
    run.set_up("")
    shutil.copytree(run.ROOT, run.ROOT.with_name("copy"), symlinks=True)
    copy = open_clone("copy")
    copy.set_up("")
    assert run.PYTHON.exists() and copy.VENV.resolve() != run.VENV.resolve()
    shutil.rmtree(run.ROOT)
    open_clone("third").set_up("")
    assert copy.PYTHON.exists() and not run.OUTSIDE.exists()


def test_the_path_to_the_clone_is_kept_in_ascii(open_clone, monkeypatch):
    run = open_clone("Été Á")
    run.set_up("")
    pointer = run.VENV / "lib" / "site-packages" / "_editable_impl_regression_worked.pth"
    pointer.parent.mkdir(parents=True)
    pointer.write_text(str(run.ROOT), encoding="utf-8")
    run.set_up("[test]")
    monkeypatch.setattr(sys, "path", [])
    site.addsitedir(str(pointer.parent))
    assert pointer.read_bytes().isascii() and str(run.ROOT) in sys.path


def test_a_second_run_skips_the_set_up(run):
    run.set_up("")
    run.set_up("")
    assert len(run.installs) == 1


def test_test_packages_come_only_when_tests_are_run(run):
    for extras in ("", "[test]", "", "[test]"):
        run.set_up(extras)
    assert [command[-1] for command in run.installs] == [".", ".[test]"]


@pytest.mark.parametrize("name", ["pyproject.toml", "constraints.txt", "requirements.txt"])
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


def test_a_set_up_shows_its_progress_and_pips_own_words_only_on_failure(run, capsys):
    run.set_up("")
    assert capsys.readouterr().out.splitlines()[1:] == [
        "Making a virtual environment.",
        "[1] Fetching numpy",
        "[2] Fetching py-rattler",
        "Installing the packages. This is the longest step.",
        "Set-up is done.",
    ]
    run.pip_status = 1
    with pytest.raises(SystemExit):
        run.set_up("[test]")
    assert PIP_SAYS in capsys.readouterr().out


def test_the_help_names_every_command_that_a_clone_can_use(run, capsys):
    def commands():
        return set(re.findall(r"(?m)^ {2,4}([a-z]+)\b(?:  |$)", capsys.readouterr().out))

    with pytest.raises(SystemExit):
        cli._parser().parse_args(["--help"])
    # git brings a clone up to date, and it has the extension.
    wanted = commands() - {"update", "add"} | {"test", "benchmark"}
    assert run.main() == 0
    assert commands() == wanted


def test_a_path_is_read_from_where_the_user_stands(run, tmp_path, monkeypatch):
    (run.ROOT / "_quarto.yml").write_text("project:\n  type: website\n")
    (desk := tmp_path / "desk" / "lib").mkdir(parents=True)
    (desk / "__init__.py").write_text("raise SystemExit('not ours')")
    (desk / "crops.csv").write_text("Rain,Crop\n1,2\n2,7\n3,3\n5,6\n8,9\n9,12\n")
    monkeypatch.chdir(desk.parent)
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    monkeypatch.setenv("PYTHONUTF8", "1")
    monkeypatch.setattr("signal.signal", lambda *_: None)
    run.set_up, run.PYTHON = lambda extras: None, sys.executable
    assert run.main("lesson", "crops", "--data=lib/crops.csv", "--y=Crop", "--x=Rain") == 0
    assert (run.ROOT / "lessons/data/crops.csv").read_text() == (desk / "crops.csv").read_text()


def test_the_constraints_pin_every_package_at_a_version_that_the_project_admits():
    lines = (ROOT / "constraints.txt").read_text(encoding="utf-8").splitlines()
    pins = [Requirement(line) for line in lines if not line.startswith("#")]
    for needed in map(Requirement, PROJECT["dependencies"] + EXTRAS["test"]):
        versions = [
            str(pin.specifier).removeprefix("==") for pin in pins if pin.name == needed.name
        ]
        assert versions or needed.name == "pip", needed
        assert all(version in needed.specifier for version in versions), needed


def test_installing_replaces_none_of_the_packages_that_colab_has():
    for needed in map(Requirement, PROJECT["dependencies"]):
        assert {each.operator for each in needed.specifier} <= {">="}, needed
        assert needed.name not in COLAB or COLAB[needed.name] in needed.specifier, needed


@pytest.mark.parametrize("name", ["constraints.txt", "web/package-lock.json"])
def test_lock_files_name_no_registry(name):
    assert not re.search(r'"resolved"|index-url|find-links', (ROOT / name).read_text("utf-8"))
