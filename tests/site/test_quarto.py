"""Running Quarto: what is passed on, and that stopping it leaves nothing running."""

import os
import subprocess
import time
from contextlib import suppress

import psutil
import pytest

from lib.site.quarto import stop, worth_reading


@pytest.mark.skipif(os.name == "nt", reason="The launcher here is a shell script.")
def test_a_program_that_is_started_just_then_is_stopped_too(tmp_path, monkeypatch):
    launcher = subprocess.Popen(["sh", "-c", "sleep 0.3; sleep 60 & wait"], cwd=tmp_path)
    children = psutil.Process.children

    def slowly(process, **options):
        listed = children(process, **options)
        time.sleep(0.6)
        return listed

    monkeypatch.setattr(psutil.Process, "children", slowly)
    stop(launcher)
    ours = [each for each in psutil.process_iter(["cwd"]) if each.info["cwd"] == str(tmp_path)]
    deadline = time.monotonic() + 10
    while (left := [each for each in ours if is_at_work(each)]) and time.monotonic() < deadline:
        time.sleep(0.05)
    assert left == []


def is_at_work(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
    return False


def test_quartos_noise_is_dropped_and_its_messages_are_kept():
    output = [
        "\x1b[1m[1/2] a.qmd\x1b[22m\n",
        "  Cell 1/2: ''...Done\n",
        "An error occurred while executing the following cell:\n",
        "------------------\n",
        "houses['Prize']\n",
        "------------------\n",
        "\x1b[91mERROR: a.qmd:3: no such column\n",
        "Stack trace:\n",
        "    at runScripts (file:///quarto.js:12:3)\n",
    ]
    assert list(worth_reading(output)) == ["[1/2] a.qmd", "a.qmd:3: no such column"]
