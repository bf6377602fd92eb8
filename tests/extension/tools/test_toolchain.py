import hashlib
import json
import os
import shutil
import subprocess
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest
from rattler.exceptions import SolverError

from lib.errors import LessonError
from lib.extension.tools import assets, bundle, conda, store, toolchain
from lib.extension.tools.assets import site_assets

posix_only = pytest.mark.skipif(os.name == "nt", reason="the stand-in programs are shell scripts")


@pytest.fixture
def empty_store(tmp_path, monkeypatch):
    monkeypatch.setattr(store, "STORE", tmp_path / "store")


def program(path, body):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{body}\n", encoding="utf-8")
    path.chmod(0o755)
    return path


def test_a_folder_is_made_once_for_the_same_inputs(empty_store):
    made = []
    folders = [store.stored("tool", [pin], made.append) for pin in (b"1", b"1", b"2")]
    assert made == [folders[0], folders[2]] and folders[0] == folders[1] != folders[2]


def test_an_interrupted_folder_is_made_afresh(empty_store):
    def interrupted(folder):
        (folder / "half").touch()
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        store.stored("tool", [], interrupted)
    folder = store.stored("tool", [], lambda folder: (folder / "whole").touch())
    assert [path.name for path in folder.iterdir()] == ["whole"]


def test_folders_unused_for_long_make_room_for_new_ones(empty_store):
    old, recent = (store.stored("tool", [pin], lambda _: None) for pin in (b"1", b"2"))
    os.utime(old.with_suffix(".complete"), (0, 0))
    store.stored("tool", [b"3"], lambda _: None)
    assert recent.exists() and not old.exists()


def test_assets_are_built_again_when_web_changes_and_only_then(tmp_path, monkeypatch):
    original = site_assets()
    built = (original / "page.js").stat().st_mtime_ns
    ignore = shutil.ignore_patterns("node_modules")
    web = shutil.copytree(bundle.root() / "web", tmp_path / "web", ignore=ignore)
    monkeypatch.setattr(bundle, "root", lambda: tmp_path)
    assert (site_assets() / "page.js").stat().st_mtime_ns == built

    (web / "src" / "extra.ts").write_text('document.title = "edited";')
    changed = site_assets()
    assert "edited" in (changed / "extra.js").read_text()
    shutil.rmtree(changed)

    (web / "src" / "extra.ts").write_text("const = ;")
    with pytest.raises(LessonError, match=r"extra\.ts:1"):
        site_assets()


def test_the_browser_gets_lib_as_it_is_now(tmp_path, monkeypatch):
    shutil.copytree(assets.LIB, tmp_path / "lib", ignore=shutil.ignore_patterns("*.pyc"))
    (tmp_path / "lib" / "stats" / "extra.py").write_text("edited = True")
    monkeypatch.setattr(assets, "LIB", tmp_path / "lib")
    changed = site_assets()
    with zipfile.ZipFile(changed / "pyodide" / "lib.zip") as archive:
        assert archive.read("lib/stats/extra.py") == b"edited = True"
        assert not any(name.startswith("lib/site/") for name in archive.namelist())
    shutil.rmtree(changed)


def test_what_the_pages_python_starts_with_is_compiled_and_the_rest_is_kept():
    folder = site_assets() / "pyodide"
    archives = [folder / "python_stdlib.zip", *folder.glob("numpy*.whl")]
    names = {name for archive in archives for name in zipfile.ZipFile(archive).namelist()}
    assert {"json/__init__.pyc", "fractions.pyc", "numpy/_core/numeric.pyc"} <= names
    assert {"doctest.py", "numpy/ma/core.py", "numpy/testing/__init__.py"} <= names
    assert not [name for name in names if f"{name}c" in names or "/tests/" in name]


@posix_only
@pytest.mark.parametrize(
    "version, used",
    [("1.9.0", True), ("1.10.2", True), ("1.8.27", False), ("2.0.0", False), ("", False)],
)
def test_a_quarto_on_path_is_used_if_it_is_a_recent_one_of_our_major_version(
    tmp_path, monkeypatch, version, used
):
    theirs = program(tmp_path / "theirs" / "quarto", f"echo {version}")
    monkeypatch.setenv("PATH", str(theirs.parent))
    monkeypatch.setattr(conda, "SCRIPTS", tmp_path)
    monkeypatch.setattr(conda, "LAUNCHER", tmp_path / "quarto")
    monkeypatch.setattr(conda, "install", lambda name, version: tmp_path / name)
    monkeypatch.setattr(conda, "write_launcher", lambda prefix: "pinned")
    assert toolchain.quarto.__wrapped__() == [str(theirs) if used else "pinned"]


@posix_only
def test_the_launcher_takes_spaces_quotes_and_accents(tmp_path, monkeypatch):
    prefix = tmp_path / "l'été $HOME"
    program(prefix / "bin" / "quarto", 'echo "$QUARTO_PANDOC|$PYTHONUTF8|$LC_ALL|$1"')
    program(prefix / "bin" / "pandoc", "")
    monkeypatch.setenv("LC_ALL", "C")
    program(prefix / "lib" / "deno_dom.so", "")
    monkeypatch.setattr(conda, "LAUNCHER", tmp_path / "quarto")
    printed = subprocess.check_output([conda.write_launcher(prefix), "a b"], encoding="utf-8")
    assert printed == f"{prefix}/bin/pandoc|1|C.UTF-8|a b\n"
    assert conda.has_launcher()


@posix_only
@pytest.mark.parametrize(
    ("folder", "start"), [("José Díaz/.cache/env", "%USERPROFILE%"), ("Été 1/env", "%~dp0")]
)
def test_the_windows_launcher_spells_out_no_space_or_accent(tmp_path, monkeypatch, folder, start):
    prefix = tmp_path / folder / "quarto"
    program(prefix / "Library" / "bin" / "deno", "")
    monkeypatch.setenv("HOME", str(tmp_path / "José Díaz"))
    monkeypatch.setattr(conda, "WINDOWS", True)
    monkeypatch.setattr(conda, "SCRIPTS", prefix.with_name("Scripts"))
    monkeypatch.setattr(conda, "LAUNCHER", tmp_path / "quarto.cmd")
    script = conda.write_launcher(prefix).read_text(encoding="ascii").replace("/", "\\")
    assert f'for %%p in ("{start}' in script and 'set "PREFIX=%%~fsp"' in script
    assert r'set "QUARTO_DENO=%PREFIX%\Library\bin\deno"' in script
    assert 'set "PYTHONUTF8=1"' in script


@pytest.mark.parametrize(
    ("python", "named"), [("Scripts/python.exe", "python.exe"), ("python.exe", r"..\python.exe")]
)
def test_the_windows_launcher_names_this_python(tmp_path, monkeypatch, python, named):
    monkeypatch.setattr(sys, "executable", str(tmp_path / python))
    monkeypatch.setattr(conda, "SCRIPTS", tmp_path / "Scripts")
    script = conda._batch_launcher(tmp_path / "quarto").replace("/", "\\")
    assert f'set "QUARTO_PYTHON=%~dp0{named}"' in script


@posix_only
@pytest.mark.parametrize(
    ("theirs", "is_venv", "name"),
    [("bin", True, "worked-quarto"), ("opt", False, "worked-quarto"), ("opt", True, "quarto")],
)
def test_the_launcher_spares_the_users_own_quarto(tmp_path, monkeypatch, theirs, is_venv, name):
    (tmp_path / "bin").mkdir()
    own = program(tmp_path / theirs / "quarto", "echo 2.0.0")
    monkeypatch.setenv("PATH", str(own.parent))
    monkeypatch.setattr(sys, "base_prefix", "another" if is_venv else sys.prefix)
    monkeypatch.setattr(conda, "LAUNCHER", tmp_path / "bin" / "quarto")
    assert conda.write_launcher(tmp_path / "ours") == tmp_path / "bin" / name
    assert subprocess.check_output([own]) == b"2.0.0\n"


def test_python_speaks_utf8_to_any_quarto(monkeypatch):
    for name, value in {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}.items():
        monkeypatch.setenv(name, value)
    command = [sys.executable, "-c", r"print('\xe9', end='')"]
    assert subprocess.check_output(command, env=toolchain.environment()) == "é".encode()


def test_a_failed_download_is_one_line_with_a_remedy(empty_store, monkeypatch):
    async def offline(*arguments, **options):
        raise RuntimeError("dns error\n  caused by: no network")

    monkeypatch.setattr("rattler.solve", offline)
    # Playwright may be holding this thread's event loop.
    with ThreadPoolExecutor() as thread:
        installing = thread.submit(conda.install, "quarto", toolchain.QUARTO)
    with pytest.raises(LessonError, match=r"^Couldn't install quarto .*no network.* again, or"):
        installing.result()


def test_a_system_that_conda_forge_lacks_is_not_blamed_on_the_network(empty_store, monkeypatch):
    async def no_candidates(*arguments, **options):
        raise SolverError("No candidates were found for quarto")

    monkeypatch.setattr("rattler.solve", no_candidates)
    monkeypatch.setattr("rattler.Subdir.current", lambda: "win-arm64")
    with ThreadPoolExecutor() as thread:
        installing = thread.submit(conda.install, "quarto", toolchain.QUARTO)
    with pytest.raises(LessonError, match=r"^conda-forge has no quarto .*win-arm64.*quarto\.org"):
        installing.result()


def test_the_pinned_quarto_is_the_file_that_conda_forge_published():
    toolchain.quarto()
    if not conda.has_launcher():
        pytest.skip("this Quarto is the user's own")
    prefix = conda.install("quarto", toolchain.QUARTO)
    [record] = prefix.glob("conda-meta/quarto-*.json")
    files = json.loads(record.read_bytes())["paths_data"]["paths"]
    [program] = [file for file in files if file["_path"].endswith("bin/quarto.js")]
    digest = hashlib.sha256((prefix / program["_path"]).read_bytes()).hexdigest()
    assert digest == program.get("sha256_in_prefix", program["sha256"])


def test_a_renders_python_keeps_its_bytecode_even_in_a_container(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")
    (tmp_path / "helper.py").touch()
    command = [sys.executable, "-c", "import helper"]
    subprocess.run(command, cwd=tmp_path, env=toolchain.environment(), check=True)
    assert list(tmp_path.glob("__pycache__/helper.*.pyc"))
