import io
import re
from dataclasses import replace
from unicodedata import normalize

import pandas as pd
import pytest
from lxml.html import document_fromstring
from matplotlib.figure import Figure

from lib import Table, constant, fit_logistic, regression_table, working
from lib.course.downloads.course import Course
from lib.course.downloads.handout import handout
from lib.course.downloads.pictures import detach_pictures
from lib.course.downloads.still import still_copy
from lib.errors import LessonError
from lib.extension.finishing.addresses import SitePage, mend_links
from lib.extension.tools import bundle
from lib.extension.tools.programs import pandoc
from lib.text import escape, raw_html

COURSE = Course.of(bundle.root())
PALETTE = COURSE.palette
HEADER = '<header id="title-block-header"><h1 class="title">Title</h1></header>'


@pytest.fixture(scope="module")
def other(odd_site, read_pdf):
    return read_pdf((odd_site / "downloads" / "other.pdf").read_bytes())


@pytest.fixture(scope="module")
def odd(odd_site, read_pdf):
    return read_pdf((odd_site / "downloads" / "odd.pdf").read_bytes())


@pytest.fixture
def printed(tmp_path, read_pdf):
    """The handout of a page that holds this Markdown."""

    def print_(markdown, site_url="", paper="a4"):
        [body] = pandoc(str(markdown), "--to=html", "--katex")
        page = document_fromstring(f"<main>{HEADER}{body}</main>")
        home, still = (
            SitePage(tmp_path, tmp_path / "lessons" / "a.html", site_url),
            still_copy(page),
        )
        mend_links(still, home)
        pictures = detach_pictures(still, home, PALETTE)
        return read_pdf(handout(page, still, pictures, replace(COURSE, paper=paper)))

    return print_


def test_has_title_byline_numbered_sections_and_page_numbers(odd):
    assert odd.metadata["Title"] == "Odd headers"
    assert odd.pages[0].startswith("Odd headers")
    assert odd.metadata["Author"] in odd.pages[0]
    assert "1 Splitting" in odd.text
    assert "2 Tasks" in odd.text
    for number, page in enumerate(odd.pages, start=1):
        assert f"Odd headers {number}" in page


def test_carries_the_derivation_with_its_reasons(odd):
    assert "(0.35 − 0.306)²" in odd.text
    assert "0.01732 + 0.05167 = 0.06899" in odd.text
    assert "Divide by the number of rows" in odd.text


def test_headers_are_printed_letter_for_letter(odd, odd_headers):
    x, y = ("".join(header.split()) for header in odd_headers)
    letters = "".join(odd.text.split())
    assert f"{x}{y}Node" in letters
    assert f"Inaformula:{y}." in letters


def test_keeps_shown_code_and_drops_folded_code(odd):
    assert "shown_in_full = 1" in odd.text
    assert 'sq_err = "a take-away variable" # <1>' in odd.text
    assert "folded_secret" not in odd.text


def test_words_for_the_screen_are_left_out(printed):
    assert "Look. Think." in printed("Look. [Drag it.]{.screen-only} Think.").text


def test_marks_for_slides_change_nothing_on_paper(printed):
    marked = printed("A. [B *c*.]{.on-slide} D.\n\n::: on-slide\nE $$x$$\n\n- F\n:::\n\nG.")
    plain = printed("A. B *c*. D.\n\nE $$x$$\n\n- F\n\nG.")
    assert [(c["text"], c["x0"], c["top"]) for c in marked.letters] == [
        (c["text"], c["x0"], c["top"]) for c in plain.letters
    ]


def test_a_widget_leaves_its_figure_and_none_of_its_controls(odd, odd_site):
    page = document_fromstring((odd_site / "lessons" / "odd.html").read_bytes())
    [hint] = page.find_class("widget-hint")
    [static] = page.find_class("widget-static")
    assert hint.text_content()[:20] not in odd.text
    assert static.find(".//svg").get("aria-label") in odd.alts


def test_figures_have_captions_alt_text_and_the_nodes_colours(odd):
    assert "Figure 1: The root and its leaves." in odd.text
    assert any("0.306" in alt for alt in odd.alts)
    assert {PALETTE["node-l"][1:], PALETTE["node-r"][1:]} <= odd.fills


def test_rows_are_tinted_by_node(printed):
    table = "| a |\n|---|\n| {} |\n"
    plain, left = printed(table.format("x")), printed(table.format("[x]{.tone-node-l}"))
    [tint] = left.fills - plain.fills
    red, _, blue = bytes.fromhex(tint)
    assert 200 < red < blue


def test_answers_and_solutions_are_at_the_end_and_linked_both_ways(odd):
    first = odd.page_of("Answer to question 1")
    assert odd.pages[first].startswith("Answers")
    before, after = " ".join(odd.pages[:first]), " ".join(odd.pages[first:])
    assert "return ..." in before
    assert "return np.sum" in after
    assert "return np.sum" not in before
    assert "Answer: 0.306" in after
    assert "Answer:" not in before
    question = odd.page_of("What is the mean of the left node?")
    assert f"Answer, page {first + 1}" in odd.text
    assert {(question, first), (first, question)} <= set(odd.jumps)


def test_links_work_or_become_words(odd):
    assert odd.addresses == ["https://example.org/manual"]
    assert (0, odd.page_of("2 Tasks")) in odd.jumps
    assert "the other lesson" in odd.text


def test_a_link_finds_a_section_with_an_accent(printed):
    assert printed("[See](#café)\n\n## Café").jumps == [(0, 0)]


def test_an_empty_table_is_no_fault(printed):
    table = raw_html(pd.DataFrame(columns=["only"]).to_html())
    assert "only" in printed(f"::: step\n{table}\n:::").text


def test_links_to_other_pages_use_the_site_url(printed):
    pdf = printed("[next](b.html#part), [home](../index.html)", "https://example.org/course")
    assert pdf.addresses == [
        "https://example.org/course/lessons/b.html#part",
        "https://example.org/course/index.html",
    ]


def test_fonts_come_with_typst(odd):
    assert odd.fonts <= {"LibertinusSerif", "NewCMMath", "NewCM10", "DejaVuSansMono"}


@pytest.mark.parametrize("digits", [2, 12, 38])
def test_thirty_rows_break_between_terms_and_stay_on_the_page(printed, digits):
    values = [10**digits + 7 * row**2 * 10 ** (digits - 2) // 100 for row in range(30)]
    model = constant(Table.of(y=values), y="y")
    pdf = printed(working(model.node))
    assert pdf.overhang < 1
    assert normalize("NFKC", model.sse.text) in "".join(pdf.text.split())
    lines = [line for page in pdf.pages for line in page.splitlines() if re.search(r"\(−?\d", line)]
    assert len(lines) > 5
    assert all(line.count("(") == line.count(")") for line in lines)


def test_a_minus_sign_stays_with_its_number(printed):
    assert "= 2 × (−20) − 1 = −41" in printed(r"$C = 2 \times (-20) - 1 = -41$").text


def test_the_bars_of_an_absolute_value_hold_it_closely(printed):
    assert "|−3.6| = 3.6" in printed(r"$\lvert -3.6 \rvert = 3.6$").text
    nested = r"$\left\lvert 1 - \lvert -3 \rvert \right\rvert = \bigl\lvert 2 \bigr\rvert$"
    assert "|1 − |−3|| = |2|" in printed(nested).text


def test_a_wide_table_shrinks_to_fit(printed):
    rows = [["x"] * 6, ["--:"] * 6, [str(10**24 + n) for n in range(6)]]
    pdf = printed("\n".join("|" + "|".join(row) + "|" for row in rows))
    assert pdf.overhang < 1
    assert all(cell in pdf.text for cell in rows[2])


def test_a_picture_file_is_printed_within_the_margins(printed, tmp_path):
    (tmp_path / "lessons").mkdir()
    words = '<text x="90" y="9" font-size="3" font-family="Libertinus Serif">edge</text>'
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 20">{words}</svg>'
    (tmp_path / "lessons" / "my plot.svg").write_text(svg, encoding="utf-8")
    pdf = printed('See <img src="my%20plot.svg" alt="A plot." width="2000">')
    assert pdf.alts == ["A plot."]
    assert "edge" in pdf.text
    assert pdf.overhang < 1


def test_overhang_is_noticed(printed):
    assert printed("W" * 80).overhang > 10


@pytest.mark.parametrize(
    "words",
    ['#panic("x")', "a // b /* c", "= <d> @e", "1. $f$ _g_", "h -- i ~ \\u{41} ]", ".j -? -5 k..."],
)
def test_text_is_never_run_as_typst(printed, words):
    assert f"{words} x{words}" in printed(f"{escape(words)} *x*{escape(words)}").text


def test_an_instructors_formulas_are_set(printed):
    pdf = printed(
        r"$$\begin{aligned} a &= 11 \\ &= 22 \end{aligned}$$ $$b = \frac{33}{44} \tag{5}$$"
        r" $10^{-6} \not= \left(77 - 88\right)$"
    )
    assert re.findall(r"\d+", pdf.text)[:-1] == ["11", "22", "33", "44", "5", "10", "6", "77", "88"]


def test_a_large_result_inside_a_formula_keeps_its_power_together(printed):
    assert "1011" in printed("$C ≈ 4.334×10¹¹$").text.replace("\n", "")


def test_tex_that_cannot_be_printed_stops_the_build(printed):
    with pytest.raises(LessonError, match=r"\\raisebox.*can't be set in a PDF"):
        printed(r"$x + \raisebox{1em}{y}$")


def test_callouts_tabs_and_footnotes_read_as_on_the_page(other):
    assert "run.1 A hint Folded words. First tab First pane. Second tab Second pane." in other.text
    assert not re.search("Tip|•|↩|Footnotes", other.text)
    assert other.start_of("Wordsatthefoot")["top"] > 700


def test_layouts_and_widths_are_followed(other):
    left, right = other.start_of("Western"), other.start_of("Eastern")
    assert left["top"] == right["top"]
    assert right["x0"] - left["x0"] > 200
    [dot] = [shape for shape in other.shapes if shape.get("non_stroking_color") == (0, 0, 1)]
    assert dot["width"] == pytest.approx((595 - 130) / 4, abs=1)


def test_a_mistake_is_marked_in_words_and_colour(printed):
    pdf = printed("So [$2 + 2 = 5$]{.mistake} and\n\n::: mistake\nQuite so.\n:::")
    assert re.search("So × Wrong: 2 . 2 = 5 and × Wrong: Quite so.", pdf.text)
    red = bytes(round(255 * part) for part in pdf.start_of("5")["non_stroking_color"])
    assert red.hex() == PALETTE["bad"][1:]


def test_a_data_frame_is_a_table_with_its_numbers_to_the_right(printed):
    frame = pd.DataFrame({"k": ["a", "a", "b"], "j": [1, 2, 1], "v": [7, 80000, 9]})
    pdf = printed(raw_html(frame.groupby(["k", "j"]).agg({"v": ["max"]})._repr_html_()))
    assert re.search("v max k j .*1 7 .*2 80000 b 1 9", pdf.text)
    assert pdf.start_of("7")["x0"] > pdf.start_of("80000")["x0"] + 15


def test_a_sum_in_columns_has_a_bold_total_under_a_rule_even_when_folded(printed):
    pdf = printed(
        "<details><summary>Folded</summary>\n\n:::: working\n::: step\n[Add them.]{.why}\n\n"
        "::: {.data-table .sum-table}\n| $i$ | $y_i^2$ |\n|--:|--:|\n| 1 | 33 |\n| 2 | 44 |\n"
        "| Total | 77 |\n:::\n:::\n::::\n\n</details>"
    )
    assert "Folded Add them." in pdf.text
    last, total = pdf.start_of("44"), pdf.start_of("77")
    assert ["Bold" in letter["fontname"] for letter in (last, total)] == [False, True]
    [rule] = [s for s in pdf.shapes if last["bottom"] < s["top"] < total["top"]]
    assert max(rule["stroking_color"]) < 0.2


def test_any_matplotlib_drawing_is_printed(printed):
    figure, drawn = Figure(), io.StringIO()
    axes = figure.subplots()
    axes.imshow([[1, 2], [3, 4]])
    axes.plot([0, 9], [0, 1], "o-", color="#010203")
    figure.savefig(drawn, format="svg")
    svg = drawn.getvalue()[drawn.getvalue().index("<svg") :].replace("#010203", "var(--rw-model)")
    pdf = printed(raw_html(svg))
    assert PALETTE["model"][1:] in pdf.fills
    assert "image" in {shape["object_type"] for shape in pdf.shapes}


@pytest.mark.parametrize("paragraphs", [40, 46, 52])
def test_no_handout_ends_on_a_nearly_empty_sheet(printed, paragraphs):
    pdf = printed("A line.\n\n" * paragraphs + "Finis")
    assert len(pdf.pages) == 1 or pdf.start_of("Finis")["top"] > 200


def test_a_page_that_cannot_be_saved_is_filled_instead(printed):
    box = '<svg viewBox="0 0 4 3" width="600"><rect width="4" height="3"/></svg>'
    pdf = printed("\n\n".join([raw_html(f"<div>{box}</div>")] * 2) + "\n\nWords.\n\nFinis")
    assert len(pdf.pages) == 1 or pdf.start_of("Finis")["top"] > 200


def test_each_reference_starts_a_line(printed):
    entries = "".join(f'<div class="csl-entry">{name}. A book.</div>' for name in ("Ann", "Bob"))
    pdf = printed(f'<div class="references">{entries}</div>'.replace("<div", "\n<div"))
    assert "Ann. A book.\nBob. A book." in pdf.pages[0]


def test_a_regression_table_is_followed_by_its_working(printed):
    study = Table.of(Hours=[1, 2, 3, 4, 5, 6], Passed=[0, 0, 1, 0, 1, 1])
    text = printed(regression_table(fit_logistic(study, x="Hours", y="Passed"))).text
    assert text.index("Residual df") < text.index("Hours: Std. error")
    assert not re.search("Go on to|Back to the table|Choose any", text)
