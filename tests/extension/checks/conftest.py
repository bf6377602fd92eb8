"""Small projects and hand-made pages, so that the checks are tested without a render."""

import html
import re

import pytest

from lib.extension.checks import check_pages, check_sources


@pytest.fixture
def write(tmp_path):
    (tmp_path / "_quarto.yml").write_text("worked:\n  strict: true\n", encoding="utf-8")

    def write_files(files):
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(text, encoding="utf-8")

    return write_files


@pytest.fixture
def source_problems(tmp_path, write):
    def check(qmd, files=None):
        write({"lessons/page.qmd": qmd, **(files or {})})
        return check_sources(tmp_path, [tmp_path / "lessons" / "page.qmd"])

    return check


def _typeset(match):
    return (
        '<span class="math inline"><span class="katex"><math><semantics><mn>1=2</mn>'
        f'<annotation encoding="application/x-tex">{html.escape(match[1])}</annotation>'
        '</semantics></math><span class="katex-html">3=4</span></span></span>'
    )


@pytest.fixture
def page_report(tmp_path, write):
    """The report on a page with this body, in which ⟦…⟧ stands for typeset TeX."""

    def check(body, files=None, whole_site=True):
        body = re.sub("⟦(.*?)⟧", _typeset, body, flags=re.DOTALL)
        page = "_site/lessons/page.html"
        write({page: f"<html><body>{body}</body></html>", "lessons/page.qmd": "", **(files or {})})
        return check_pages(tmp_path, tmp_path / "_site", [tmp_path / page], whole_site)

    return check
