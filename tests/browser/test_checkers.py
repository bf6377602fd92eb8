"""The browser checks, each shown a planted fault."""

import pytest

PAGE = """<!DOCTYPE html><html lang="en"><title>Planted</title><link rel="icon" href="data:,">
<main>{}</main>"""
WIDE = '<span style="display: inline-block; width: 500px">wide</span>'


@pytest.fixture
def plant(tmp_path, serve, open_page):
    def open_with(body):
        (tmp_path / "index.html").write_text(PAGE.format(body), encoding="utf-8")
        return open_page(serve(tmp_path), width=360)

    return open_with


def test_a_sound_page_passes(plant, axe, overflowing):
    page = plant('<div class="working">Fits.</div>')
    assert page.faults == axe(page) == overflowing(page) == []


@pytest.mark.parametrize(
    "body, fault",
    [
        ("<script>console.error('planted')</script>", "console: planted"),
        ("<script>planted()</script>", "script: planted is not defined"),
        ('<img alt="" src="/index.html">', "404"),
    ],
    ids=["console", "exception", "address-above-the-sub-path"],
)
def test_errors_are_noticed(plant, body, fault):
    page = plant(body)
    assert any(fault in found for found in page.faults)
    page.faults.clear()


def test_a_request_to_another_server_is_noticed(plant, serve, tmp_path):
    elsewhere = serve(tmp_path)
    page = plant(f'<img alt="" src="{elsewhere}">')
    assert f"off-site request: {elsewhere}" in page.faults
    page.faults.clear()


def test_faint_text_is_noticed(plant, axe):
    (violation,) = axe(plant('<p style="color: #bbb">Faint</p>'))
    assert violation.startswith("color-contrast")


def test_forced_spacing_is_noticed(plant, axe):
    (violation,) = axe(plant('<p style="letter-spacing: 0 ! IMPORTANT">Tight</p>'))
    assert violation.startswith("avoid-inline-spacing")


@pytest.mark.parametrize(
    "body, found",
    [
        (WIDE, "the page"),
        (f'<div class="working" style="overflow: auto">{WIDE}</div>', "working"),
        (
            f'<div class="working"><p class="katex-html" style="overflow: hidden">{WIDE}</p></div>',
            "working",
        ),
    ],
    ids=["page", "scrolling", "cut-off"],
)
def test_overflow_is_noticed(plant, overflowing, body, found):
    assert overflowing(plant(body)) == [found]
