"""An instructor's own `format: revealjs` pages."""

import shutil

from lib.extension.checks import check_pages, check_sources


def test_a_talk_is_typeset_and_fits_and_works(talks, open_slides, unreadable):
    page = open_slides(talks / "_site/lessons/talk.html")
    assert unreadable(page) == []
    assert page.locator(".math:not(:has(.katex)), #unchecked").count() == 0
    assert page.locator("h2:text-is('Long working')").count() > 1
    assert page.locator("#working .line.fragment").count() == page.locator("#working .line").count()
    assert page.locator(".fragment").count() == page.locator("#working .fragment").count() > 0
    assert not list(talks.glob("_site/downloads/talk.*"))

    page.goto(f"{page.url.partition('#')[0]}#/move")
    before = page.inner_text("#move .widget-readouts")
    page.press(".widget-handle input", "ArrowRight")
    assert page.inner_text("#move .widget-readouts") != before
    page.press(".widget-handle input", "PageDown")
    page.fill("#ask input", "4")
    page.press("#ask input", "Enter")
    assert page.locator("#ask.present [data-tone=right]").count() == 1


def test_a_page_may_have_both_formats(talks, open_slides):
    assert 'href="both-slides.html"' in (talks / "_site/both.html").read_text("utf-8")
    page = open_slides(talks / "_site/both-slides.html")
    assert page.locator("#one .line.fragment").count() > 0
    assert page.locator("#all-at-once .fragment").count() == 0


def test_a_false_step_on_a_slide_is_traced_to_its_cell(talks, tmp_path):
    site = shutil.copytree(talks / "_site", tmp_path / "_site")
    page = site / "both-slides.html"
    assert check_pages(talks, site, [page], whole_site=False).problems == []
    page.write_bytes(page.read_bytes().replace(b"{16} = 30", b"{16} = 31"))
    [problem] = check_pages(talks, site, [page], whole_site=False).problems
    line = (talks / "both.qmd").read_text("utf-8").splitlines().index("working(taxi.left)") + 1
    assert str(problem).startswith(f"both.qmd:{line}: ")


def test_a_typed_result_or_one_file_for_two_formats_is_refused(tmp_path):
    (tmp_path / "_quarto.yml").write_text("worked: {strict: true}")
    (tmp_path / "a.qmd").write_text("---\nformat: revealjs\n---\n\nThe SSE is 0.069.\n")
    (tmp_path / "b.qmd").write_text("---\nformat:\n  html: default\n  revealjs: default\n---\n")
    typed, clash = map(str, check_sources(tmp_path, sorted(tmp_path.glob("*.qmd"))))
    assert typed.startswith("a.qmd:5: ")
    assert "output-file: b-slides.html" in clash
