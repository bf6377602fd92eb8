"""Tests and doctests read a result as a page does, unless they ask for `off_page`."""

import contextvars

import pytest

from lib.media.medium import as_source


@pytest.hookimpl(wrapper=True)
def pytest_cmdline_main():
    with as_source():
        return (yield)


@pytest.fixture
def off_page(monkeypatch):
    """`off_page(function, *arguments)` calls it as a console or a notebook would."""
    monkeypatch.delenv("QUARTO_DOCUMENT_FILE", raising=False)
    return contextvars.Context().run
