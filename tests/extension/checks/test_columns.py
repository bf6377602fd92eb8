"""A column table is redone cell by cell."""

import html
import re

import pytest

from lib.extension.checks import check_arithmetic

PRODUCTS = r"""
$x_i$ ; $y_i$ ; $x_i - 4$ ; $y_i - 11$ ; $(x_i - 4)(y_i - 11)$
1 ; 6 ; −3 ; −5 ; 15
7 ; 18 ; 3 ; 7 ; 21
Total ; ; ; ; 36"""
RESIDUALS = r"""
$y_i$ ; $\hat y_i$ ; $e_i = y_i - \hat y_i$ ; $e_i^{2}$ ; $\left|e_i\right|$
0.25 ; 0.3064 ; −0.056 ; 0.003136 ; 0.056
0.5 ; 0.3745 ; 0.126 ; 0.015876 ; 0.126
0.75 ; ; ; 0.019012 ; 0.182"""
FRACTIONS = r"""
$\text{km-1}$ ; $\frac{\text{km-1}}{15}$ ; ${\left(\frac{\text{km-1}}{15}\right)}^2$
4 ; $\frac{4}{15}$ ; $\frac{16}{225}$
−5 ; $-\frac{1}{3}$ ; $\frac{1}{9}$
Total ; ; $\frac{41}{225}$"""
LONG = r"""
$y$ ; $y^2$
262660 ; 6.899×10¹⁰
100,000 ; 1.000×10¹⁰
37 more rows ; 2.5×10¹¹
Total ; 3.2899×10¹¹"""
# An earlier header counts only where it is a whole operand.
LOOK_ALIKES = r"""
$x$ ; $e$ ; $x - 4$ ; $x - 40$ ; $2x - 4$ ; $x e$ ; $x e^{2}$ ; $\ln x^2$ ; $\exp(x)$
5 ; 3 ; 1 ; −35 ; 6 ; 15 ; 45 ; 3.22 ; 148.4
Total ; ; ; ; ; ; ; ; 148.4"""
GIVEN = r"""
# ; $\hat y_i^{(1)}$ ; $F_1(i)$ ; $\text{Km - 2020}$ ; $\hat y_{-i}$
1 ; 2 ; 3 ; 4 ; 5
Total ; ; ; ; 5"""


def table(text):
    typeset = r'<span class="math"><annotation>\1</annotation></span>'

    def cell(tag, words):
        shown = re.sub(r"\$(.*)\$", typeset, html.escape(words))
        return f"<{tag}>{shown}</{tag}>"

    rows = "".join(
        f"<tr>{''.join(cell('td' if i else 'th', words.strip()) for words in line.split(';'))}</tr>"
        for i, line in enumerate(text.strip().split("\n"))
    )
    return f'<div class="step"><div class="data-table sum-table"><table>{rows}</table></div></div>'


@pytest.mark.parametrize(
    ("text", "steps"),
    [(PRODUCTS, 7), (RESIDUALS, 9), (FRACTIONS, 5), (LONG, 3), (LOOK_ALIKES, 8), (GIVEN, 1)],
)
def test_each_worked_cell_and_each_total_is_a_step(page_report, text, steps):
    for report in (check_arithmetic(table(text), "key"), page_report(table(text))):
        assert (report.steps, report.problems) == (steps, [])


@pytest.mark.parametrize(
    ("text", "right", "wrong", "words"),
    [
        (PRODUCTS, "7 ; 18", "7 ; 19", 'False arithmetic: row 2 under "y_i − 11" is "7"'),
        (PRODUCTS, "36", "37", "False arithmetic: the total"),
        (PRODUCTS, "36", "≈ 36", "can't be checked"),
        (PRODUCTS, "1 ; 6", "one ; 6", "can't be checked"),
        (PRODUCTS, "(y_i - 11)$", r"(y_i - \bar y)$", "can't be checked"),
        (PRODUCTS, "(x_i - 4)(y_i - 11)", "x_i z_i", "can't be checked"),
        (RESIDUALS, "0.3745", "0.3746", "False arithmetic: row 2"),
        (RESIDUALS, "0.019012", "0.019", "False arithmetic: the total"),
        (RESIDUALS, "0.75", "0.76", "False arithmetic: the total"),
        (FRACTIONS, "4 ;", "4.001 ;", "False arithmetic: row 1"),
        (LONG, "262660", "262680", "False arithmetic: row 1"),
        (LONG, "2.5×", "2.6×", "False arithmetic: the total"),
        (LONG, "2.5×10¹¹", "", "can't be checked"),
    ],
)
def test_a_planted_slip_is_found(page_report, text, right, wrong, words):
    planted = table(text.replace(right, wrong))
    for report in (check_arithmetic(planted, "key"), page_report(planted)):
        assert report.problems
        assert all(words in problem.what for problem in report.problems)
