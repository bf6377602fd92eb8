"""`print` and a console give text with no markup."""

import os
import re
import subprocess
import sys
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lib import Table, listing, mean, named, show, total, working
from lib.media import tex
from lib.showing.derivations.printer import Printed, combined

MARKUP = re.compile(r":::|\]\{|\\[a-z]|&#|</?(svg|div|p|script|details)|```|\$|\*\*[A-Z]")


def test_a_console_and_print_give_the_working():
    code = (
        "from lib import *\n"
        "line = fit_line(Table.of(Km=[1, 2, 4, 6], Fare=[5, 6, 11, 12]), x='Km', y='Fare')\n"
        "working(line.slope)\nprint(working(line.slope))\n"
    )
    environment = {**os.environ, "PYTHONUTF8": "1"}
    said = subprocess.run(
        [sys.executable, "-i"],
        input=code.encode(),
        capture_output=True,
        env=environment,
        check=True,
    )
    assert said.stdout.decode().splitlines() == 2 * [
        "The best-fit line",
        "-----------------",
        "",
        "Divide one sum by the other to get the slope.",
        "    b = S_xy / S_xx",
        "      = 22.5 / 14.75 ≈ 1.525",
    ]


def test_no_result_prints_markup(results, off_page):
    for name, result in results.items():
        assert MARKUP.search(result.markdown), name
        assert not MARKUP.search(off_page(str, result)), name


def test_a_result_writes_the_same_markdown_on_a_page_and_off_it(results, off_page):
    for name, result in results.items():
        assert off_page(getattr, result, "markdown") == result.markdown, name


def test_under_quarto_print_gives_markdown_for_output_asis(results, off_page, monkeypatch):
    monkeypatch.setenv("QUARTO_DOCUMENT_FILE", "page.qmd")
    assert off_page(str, results["working"]).count("::::: {.working") == 2


def test_words_in_an_f_string_stay_markdown(odd, off_page):
    assert off_page(format, listing(odd.names)) == listing(odd.names).markdown
    assert off_page(str, odd.names[0].tex) == r"\text{Cost (\$) a\_b}"


def test_names_print_letter_for_letter(odd, off_page):
    first, second = odd.names
    assert off_page(str, listing(odd.names)) == f"{first} and {second}"
    assert off_page(str, show(odd)).startswith(f"{first}  {second}\n")
    assert f"Σ{second}ᵢ" in off_page(str, working(total(odd[second])))


def test_a_tables_columns_line_up(off_page):
    table = show(Table.of(City=["東京", "Rio"], Km=[5, 120]))
    assert off_page(str, table) == "City   Km\n----  ---\n東京    5\nRio   120"


def test_a_figure_prints_what_it_shows(results, off_page):
    assert off_page(str, results["figure"]).startswith("[Figure: Fare (5 to 12) against Km")


def test_a_long_sum_fits_a_terminal(off_page):
    column = Table.of(x=range(100, 135))["x"]
    printed = off_page(str, working(named("m", mean(column**2))))
    assert max(map(len, printed.splitlines())) <= 80
    assert all(f"{n}²" in printed for n in range(100, 135))


@pytest.mark.parametrize(
    ("formula", "text"),
    [
        (r"\frac{1}{n} \sum x_i", "(1 / n) Σxᵢ"),
        (r"\frac{1}{2} \left(a + b\right)", "(1 / 2) (a + b)"),
        (r"\frac{a}{2 b}", "a / (2 b)"),
        (r"\chi^2 \le \sqrt{\frac{s^2}{n}}", "χ² ≤ √(s² / n)"),
        (r"e^{a + b x}", "e^(a + b x)"),
        (r"\lvert y_i - \hat y_i \rvert", "|yᵢ − ŷᵢ|"),
        (r"\ln(\text{odds}_{12})", "ln(odds₁₂)"),
    ],
)
def test_symbols_read_as_text(formula, text):
    assert tex.plain(formula) == text


NUMBERS = st.integers(-9, 9).filter(bool).map(lambda n: Printed.decimal(Fraction(n), 0))


def _joined(parts):
    return st.tuples(st.sampled_from("+-*/"), parts, parts.filter(lambda p: p.value.exact)).map(
        lambda given: combined(given[0], given[1:])
    )


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.recursive(NUMBERS, _joined, max_leaves=7))
def test_the_text_of_a_formula_has_the_formulas_value(formula):
    text = tex.plain(formula.tex).replace("−", "-").replace("×", "*")
    assert eval(re.sub(r"\d+", r"Fraction(\g<0>)", text)) == formula.value.exact


def test_print_gives_a_tables_first_rows_and_its_gaps():
    table = Table.of(Km=[None, *range(50)], Stop=["a_b"] * 51)
    assert str(table).splitlines()[:4] == ["Km  Stop", "--  ----", "    a_b", " 0  a_b"]
    assert str(table).endswith("\n\nThe first 6 of 51 rows.")
