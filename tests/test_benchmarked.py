"""Every public call has a row in the benchmark, and every row still runs."""

import inspect

import pytest

import lib
from benchmarks._cases import CASES, NO_TABLE, Data
from lib import figures, widgets


def public_names():
    methods = [name for name, _ in inspect.getmembers(lib.Table, inspect.isroutine)]
    return {
        *(set(lib.__all__) - {"figures", "widgets"}),
        *(f"figures.{name}" for name in figures.__all__),
        *(f"widgets.{name}" for name in widgets.__all__),
        *(f"Table.{name}" for name in methods if not name.startswith("_")),
    }


def test_each_public_name_is_timed_or_is_listed_as_doing_no_work_on_a_table():
    timed = {name for case in CASES for name in case.names}
    assert timed | NO_TABLE == public_names(), "Add a case to benchmarks/_cases.py."
    assert not timed & NO_TABLE


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    return Data(tmp_path_factory.mktemp("calls"), rows=30, decimals=0, seed=0)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.label)
def test_a_timed_call_gives_a_result(case, data):
    assert case.ours(data) is not None
