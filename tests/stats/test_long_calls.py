"""Limits by the work to be done, and progress that only someone who is waiting sees."""

import io
import itertools
import sys
import tracemalloc

import pytest
from jupyter_client.manager import run_kernel
from sklearn.ensemble import RandomForestRegressor

from lib import (
    LessonError,
    Table,
    boost,
    bootstrap,
    fit_estimator,
    fit_line,
    grow_forest,
    leave_one_out,
)
from lib.media import progress

XY = {"x": "x", "y": "y"}


def table(rows):
    return Table.of(x=range(rows), y=[row * row % 17 for row in range(rows)])


@pytest.mark.parametrize(
    "fit",
    [
        boost,
        grow_forest,
        lambda rows, **xy: fit_estimator(rows, **xy, estimator=RandomForestRegressor()),
    ],
)
def test_a_model_of_many_trees_is_refused_before_any_refit(fit, monkeypatch):
    model = fit(table(171), **XY)
    monkeypatch.setattr(type(model), "refit", lambda *_: pytest.fail("It was fitted again."))
    with pytest.raises(LessonError, match=r"2 to 170 rows for a model of 100 trees.*has 171"):
        leave_one_out(model)
    with pytest.raises(LessonError, match="171 rows and 100 trees, draws can be at most 170"):
        bootstrap(model)


def test_a_bootstrap_keeps_few_bytes_for_each_drawn_row():
    line = fit_line(table(5000), **XY)
    tracemalloc.start()
    resampled = bootstrap(line, draws=20)
    kept = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert kept / (5000 * len(resampled)) < 40


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture
def written(monkeypatch, off_page):
    def run(stream, seconds_a_step=10):
        model = boost(table(3), **XY, rounds=1).first(0)
        monkeypatch.setattr(progress, "monotonic", itertools.count(0, seconds_a_step).__next__)
        monkeypatch.setattr(sys, "stderr", stream)
        off_page(leave_one_out, model)
        return stream.getvalue()

    return run


def test_a_terminal_shows_the_outermost_call_and_is_wiped_afterwards(written):
    lines = written(Terminal()).split("\r")
    assert lines == [*(f"Rows left out: {k} of 3" for k in (1, 2, 3)), " " * 21, ""]


def test_a_quick_call_a_log_and_a_page_get_no_progress(written, monkeypatch):
    assert not written(Terminal(), seconds_a_step=0)
    assert not written(io.StringIO())
    monkeypatch.setenv("QUARTO_DOCUMENT_FILE", "lesson.qmd")
    assert not written(Terminal())


CELL = """
from lib.media import progress
progress._QUIET_SECONDS = 0
with progress.progress("Trees", 2) as report:
    report(1)
"""


def test_a_notebook_shows_progress_only_while_someone_runs_it():
    def shown(client, allow_stdin):
        messages = []
        client.execute_interactive(CELL, allow_stdin=allow_stdin, output_hook=messages.append)
        outputs = [m for m in messages if m["msg_type"] not in ("status", "execute_input")]
        return [(m["msg_type"], m["content"]["data"]["text/plain"]) for m in outputs]

    with run_kernel() as client:
        assert shown(client, True) == [
            ("display_data", "Trees: 1 of 2"),
            ("update_display_data", ""),
        ]
        assert shown(client, False) == []
