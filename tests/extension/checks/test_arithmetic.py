"""Printed arithmetic is worked out again."""

import json
from decimal import ROUND_HALF_UP, Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lib.extension.checks import check_arithmetic


def tex(formula):
    return f'<p><span class="math display">\\[{formula.replace("<", "&lt;")}\\]</span></p>'


def working(formula):
    return f'<div class="step"><span class="line"><span class="math">{formula}</span></span></div>'


def outcome(html):
    report = check_arithmetic(html, "key")
    return report.steps, [problem.what for problem in report.problems]


# Each is true with its first ending, and false with its second.
TEX = [
    (r"\frac{1.53}{5} = 0.30", "6", "7"),
    (r"0.15^2 + (-0.25)^2 \approx ", "0.023 + 0.063", "0.022 + 0.064"),
    (r"\mu = 0.80 / 3 ", r"\approx 0.267", "= 0.267"),
    (r"0.80 \div 3 ≈ 0.26", "7", "6"),
    (r"0.1 + 0.2 = 0.3", "0", "0000000000000004"),
    (r"0.125 \approx 0.1", "3", "2"),
    (r"-2.675 \approx −2.6", "8", "7"),
    (r"0.051667 \approx 0.051", "67", "670"),
    (r"\displaystyle {(0.35 - 0.306)^2} + {\left(-\tfrac{1}{2}\right)^{2}} = 0.25193", "6", "5"),
    (r"{-2}^2 = ", "-4", "4"),
    (r"{1 + 2} \times 3 = ", "7", "9"),
    (r"2(3 + 4)(1 - 2) \cdot 2 = ", "-28", "28"),
    (r"8 / 4 / 2 - 1 - 1 = ", "-1", "3"),
    (r"\frac12 + 2^{-1} = ", "1", "2"),
    (r"1 / \frac{1}{4} = ", "4", "0.25"),
    (r"1{,}500 + 500 = 2,00", "0", "1"),
    (r"\frac{7}{20} = 3", r"5\%", r"6\%"),
    (r"0.0403 \approx 4.", r"0\%", r"1\%"),
    (r"0.000346 \approx 3.", r"5 \times 10^{-4}", r"4 \times 10^{-4}"),
    (r"\sqrt{2} ", r"\approx 1.41", "= 1.41"),
    (r"\sqrt{0.25} = 0.", "5", "6"),
    (r"\sqrt{\frac{1}{9}} - \frac{1}{3} = ", "0", "1"),
    (r"\sqrt{8} = ", r"2\sqrt{2}", r"3\sqrt{2}"),
    (r"\sqrt{2} \times \sqrt{2} / 4 \approx ", "1", "0"),
    (r"|-3.6| = ", "3.6", "-3.6"),
    (r"|1 - |2 - 7|| + 2|-1| = ", "6", "8"),
    (r"||-2| - |-5|| = ", "3", "7"),
    (r"\left|1 - 2\left|-3\right|\right| = ", "5", "7"),
    (r"\frac{\lvert -1 \rvert + \left\lvert 2 - 5 \right\rvert^2}{2} = ", "5", "4"),
    (r"\ln 2 \approx 0.69", "3", "4"),
    (r"\ln 2 ", r"\approx 0.693", "= 0.693"),
    (r"\ln 1 = ", "0", "1"),
    (r"2 \ln\left(\frac{1}{2}\right) \times 3 \approx -4.1", "6", "5"),
    (r"\ln 2^3 - \ln(2)^3 \approx 1.74", "6", "7"),
    (r"\exp(0) + \exp(-1) \approx 1.36", "8", "7"),
    (r"3e^{0.5 \times 4} \approx 22.1", "7", "6"),
    (r"\mathrm{e}^{2} \approx 7.3", "9", "8"),
    (r"e^{-300} \approx 5.1 \times 10^{-13", "1}", "0}"),
    (r"e^{-300} ", "> 0", "= 0"),
    (r"\log_{10} 1000 + \log_2(8) = ", "6", "5"),
    (r"\log_{10} 2 ", r"\approx 0.301", "= 0.301"),
    (r"2^{0.5} ", r"\approx 1.414", "= 1.414"),
    (r"8^{1/3} \times 4^{-0.5} = ", "1", "2"),
    (r"1.8 \pm 3.182 \times 0.25 \approx 1.8 \pm 0.", "80", "79"),
    (r"1.84 \pm 2 \times 0.25 \approx 1.", r"8 \pm 0.5", r"9 \pm 0.5"),
    (r"1.8 \pm 3.182 \times 0.25 \approx (1.00, 2.", "60)", "59)"),
    (r"-1 \pm 2 \times 0.25 = \left[-1.", r"5,\ -0.5\right]", r"4,\ -0.5\right]"),
    (r"1 \pm 0.26 ", r"\approx [0.7, 1.3]", "= [0.7, 1.3]"),
    (r"(3 - 1, 3 + 1) = ", r"3 \pm 1", r"3 \pm 2"),
    (r"0.3 ", r"\le 0.3", "< 0.3"),
    (r"0.3 ", r"\ge 0.2", "> 0.4"),
    (r"0.3 ", r"\ne 0.2", r"\ne 0.30"),
    (r"\binom{5}{2} + 3! = 1", "6", "5"),
    (r"\frac{5!}{2!\,3!} = 1", "0", "1"),
    (r"\max(3, 7) - \min\{1, 2\} = ", "6", "5"),
    (r"\sqrt[3]{-8} = ", "-2", "2"),
    (r"\log 100 = ", "2", "3"),
    (r"\log 2.25 \approx 0.8", "1", "2"),
    (r"2/3 = 0.66", r"6\ldots", r"5\ldots"),
    (r"1/6 = 0.1\overline{", "6}", "7}"),
    (r"0.33 \approx \frac{1}{", "3}", "4}"),
    (r"2\frac{1}{2} + 1 = ", "3.5", "3.4"),
    (r"48 \times 21 \approx ", "1000", "2000"),
    (r"\frac{13}{20} \times 100 = 6", r"5\%", r"6\%"),
    (r"\frac{7}{20} = ", r"35\%", r"0.35\%"),
    (r"1\,000 + 1 000 = 2~00", "0", "1"),
    (r"3 \pm 1 = (2,", "4)", "5)"),
    (r"12 : 4 = ", "3", "4"),
    (r"1 - \frac{1}{2} = \frac{1}{", r"2} \qquad(3)", r"3} \qquad(3)"),
    (r"1 + 1 = x = ", "2", "3"),
    (r"\frac{1}{3} = \bar y \approx 0.3", "3", "4"),
    (r"0 \le R^2 \le ", "1", "-1"),
    (r"0.5 < R^2 \approx 0.", "5", "4"),
    (r"\sum_{i=1}^{8} y_i = 1 + 1 = ", "2.", "3."),
    (r"1 + 1 = ", r"2 \text{ million}", r"3 \text{ million}"),
    (r"1 + \underbrace{2}_{\text{22 more}} = ", r"\mathbf{3}", r"\boxed{4}"),
    (r"a = 1, \quad b = 2 + 2 = ", "4", "1"),
    (r"a = 1 \text{ and } 2 + 2 = ", "4", "1"),
    (r"\begin{aligned} a &= 1 + 2 \\ &\quad - 4 \\[2pt] &= ", r"-1 \end{aligned}", "3"),
    (r"\begin{aligned} a &= 1 \\ -2 + 5 &= ", r"3 \end{aligned}", "4"),
]
PROSE = [
    ("The mean is 1.53 / 5 = 0.30", "6 million.", "7 million."),
    ("SSE = (−0.5)² + 2 × 3 = 6.", "25", "35"),
    ("That is −3 + 1 = ", "-2, as expected", "2, as expected"),
    ("It is low (1 − 13/20 = 0.3", "5) here", "6) here"),
    ("So 0.80 ÷ 3 ≈ 0.26", "7 (the mean).", "6 (the mean)."),
    ("and 5 ", "&lt; 7", "&gt; 7"),
    ("3<sup>2</sup> = <strong>", "9</strong>", "6</strong>"),
    ("Its size is |−3.6| = 3.", "6.", "5."),
    ("a | b, so | 1 − |2 − 7| | = ", "4", "6"),
    ("Take ln 2 ≈ 0.69", "3", "4"),
    ("exp(1) + e^0.5 + e<sup>−1</sup> ≈ 4.7", "3", "4"),
    ("log10(100) + log₁₀ 10 + log<sub>10</sub>(0.1) = ", "2", "3"),
    ("2^0.5 / 10000 ≈ 1.41×10⁻", "⁴", "³"),
    ("It is 1.8 ± 2 × 0.26 ≈ (1.3, 2.", "3).", "4)."),
    ("Homework 30% + midterm 30% + final exam 40% = 1", "00%.", "10%."),
    ("Add slope + intercept so 2 + 2 = ", "4", "5"),
    ("Odds 1:4 = 0.", "25.", "35."),
    ("Odds of 3:1 = 7", "5%", "0%"),
    ("So 500 × 4000 = ", "2 million", "3 million"),
    ("So 0.2 + 0.15 = 3", "5 percent", "6 percent"),
    ("So 2 x 3 + 1 = ", "7", "8"),
    ("So 3! + 1 = ", "7", "8"),
    ("So 4 × 6 = ", "4!", "5!"),
    ("$5 + $3 = $", "8", "9"),
    ('<span class="math">\\frac{13}{20}</span> = 0.6', "5", "6"),
    ('1 + 1 = <span class="math">', "2</span>", "3</span>"),
]


@pytest.mark.parametrize(
    ("true", "false"),
    [(tex(start + a), tex(start + b)) for start, a, b in TEX]
    + [(f"<p>{start}{a}</p>", f"<p>{start}{b}</p>") for start, a, b in PROSE],
)
def test_a_true_step_passes_and_a_false_one_is_found(true, false):
    assert outcome(true) == (1, [])
    steps, [what] = outcome(false)
    assert steps == 1
    assert what.startswith("False arithmetic")


@pytest.mark.parametrize(
    "html",
    [
        tex(r"a = 1, b = 2"),
        tex(r"a = 1 \qquad b = 2 \Rightarrow c = 3"),
        tex(r"\begin{aligned} a &= 1 & b &= 2 \\ c &= 3 \end{aligned}"),
        tex(r"n - 1 = 7"),
        tex(r"e^2 = 0.25 \quad e_1^{2} = 4 \quad |e| = 2 \quad P(y | 2) = 0.5"),
        tex(r"\text{2020} > 2500"),
        tex(r"\text{SSE}(2010) = 0.069"),
        tex(r"1 < x > 5"),
        tex(r"(\bar x, \bar y) = (1, 2)"),
        tex(r"i = 1, \dots, n"),
        "<p>With a = 1, b = 2 and n − 1 = 7, R² = 0.35 and SS<sub>1</sub> = 4.</p>",
        "<p>Quiz 1 + Quiz 2 = 20, and rent 1.5 + food 2.5 = 4.</p>",
        "<p>The line at Years since 2000 = 16</p>",
        "<p>Area 2 &gt; 1750, and fold 1 = 0.75. Is 2005 &gt; 2010?</p>",
        '<p><span class="verbatim">1 + 1</span> = 3, or <code>1 + 1 = 3</code></p>',
        "<p>The root of 2.25 = 1.5, twice 3 + 4 = 14, and 2 ln 2 ≈ 1.39.</p>",
        "<p>1 = 18-24, 2 = 25-34 (1982-84 = 100), and 2 1/2 = 2.5, and 2.5 = 2 1/2.</p>",
        "<p>Not <del>1 + 1 = 3</del></p>",
        tex(r"3 + 4 \equiv 2"),
        '<pre class="sourceCode"><code>1 + 1 == 3</code></pre>',
        "<table><tr><td>1 + 1</td><td>= 3</td></tr></table>",
        '<svg class="plot"><text>area_m^2 &amp; 5% &gt; 1750</text><text>a 5% = 3</text></svg>',
        '<span class="verbatim">1+1=3</span><svg class="plot"><text>1+1=3</text></svg>',
        '<svg class="plot"><text>=1+1 &gt; 1750</text></svg><p>Age at 18 &gt; 20</p>',
        '<svg class="plot"><text>2020 = 3</text><text>n = 5 · mean = 0.3</text></svg>',
    ],
)
def test_what_is_not_a_numeric_step_is_passed_over(html):
    assert outcome(html) == (0, [])


@pytest.mark.parametrize(
    "formula",
    [
        r"\ln 0 = 1",
        r"\ln(-1) = 1",
        r"(-8)^{0.5} = 1",
        r"1 \pm 2 = 3",
        r"1 + 2 + \cdots + 9 = 45",
        r"|-2 = 2",
        r"0.5! = 1",
        pytest.param("1" * 5000 + " + 1 = 2", id="5000 digits"),
        r"1:2:1 = 2:4:2",
        r"\sqrt{10} \approx \frac{22}{7}",
        r"1 / 0 = 0",
        r"1 + = 1",
        r"9^{9^{9}} = 1",
    ],
)
def test_a_numeric_step_that_cannot_be_worked_out_is_reported_until_it_is_waived(formula):
    report = check_arithmetic(tex(formula), "key")
    [problem] = report.problems
    assert (report.steps, "can't be checked" in problem.what) == (0, True)
    assert "{.unchecked}" in problem.remedy
    assert outcome(f'<div class="unchecked">{tex(formula)}</div>') == (0, [])


def test_a_waiver_covers_only_its_own_text_and_never_false_working():
    waived = '<span class="unchecked"><span class="math">1 + 1 = 10</span></span>'
    assert outcome(f"<p>In binary {waived}, but 2 + 2 = 5</p>") == (
        1,
        ['False arithmetic: "2 + 2 = 5"'],
    )
    assert outcome(f'<div class="unchecked">{working("1 + 1 = 3")}</div>')[1]


def test_our_own_working_has_no_loose_reading():
    assert outcome(tex(r"9.4 \approx 10")) == (1, [])
    assert outcome(working(r"9.4 \approx 10"))[1]


@pytest.mark.parametrize(
    ("start", "true", "false"),
    [
        ("<p>0,5 + 0,25 = 0,", "75", "85"),
        ("<p>1.000 + 500 = 1.", "500", "600"),
        ("<p>1,250 + 1,5 = 2,", "75", "76"),
        ("<p>1.234,5 + 0,5 = 1.23", "5", "6"),
        ("<p>12,5 % + 7,5 % = 2", "0 %", "1 %"),
        ("<p>1.125 + 1 = 2.12", "5", "6"),
        ("<p>0,5 + 1.125 = 1.62", "5", "6"),
        (r'<p class="math">0{,}5 \cdot 0{,}25 = 0{,}12', "5", "6"),
        (r'<p class="math">\frac{1}{3} \approx 0,33', "3", "4"),
        (r'<p class="math">(0,5)^2 = 0,2', "5", "6"),
        (r'<p class="math">1{,}8 \pm 0{,}5 = [1{,}3; 2{,}', "3]", "4]"),
    ],
)
def test_a_german_page_may_use_decimal_commas(start, true, false):
    assert outcome(f'<html lang="de">{start}{true}') == (1, [])
    _, [what] = outcome(f'<html lang="de">{start}{false}')
    assert what.startswith("False arithmetic")


def test_an_english_page_reads_a_comma_as_a_decimal_mark_only_where_it_cannot_group():
    assert outcome("<p>0,5 + 0,25 = 0,75</p>") == (1, [])
    assert outcome("<p>1,250 + 1 = 2,250</p>")[1]


def test_the_remedy_gives_the_true_value_or_the_right_sign(page_report):
    wrong, rounded = page_report("<p>⟦1 / 3 = 0.4⟧</p><p>⟦2 / 3 = 0.67⟧</p>").problems
    assert wrong.what == 'False arithmetic: "1 / 3 = 0.4"'
    assert "0.333333333333…" in wrong.remedy
    assert "write ≈" in rounded.remedy


def test_a_chain_runs_on_over_the_lines_of_one_step_only(page_report):
    def step(*lines):
        spans = (
            f'<p><span class="line">⟦{x}⟧</span><span class="note">A</span></p>' for x in lines
        )
        return f'<div class="step"><p><span class="why">Add.</span></p>{"".join(spans)}</div>'

    report = page_report(step("a = 1 + 2", "= 3", r"\approx 4") + step("= 5", "b = 6"))
    assert report.steps == 2
    assert [problem.what for problem in report.problems] == ['False arithmetic: "3 ≈ 4"']


@pytest.mark.parametrize(
    "html",
    [
        '<p>So 1 + 1 = 2, not <span class="mistake">⟦(2+3)^2 = 2^2 + 3^2{}⟧</span>.</p>',
        '<div class="mistake"><p>⟦2 = 2⟧</p><p>⟦25 = 13{}⟧</p></div><p>1 + 1 = 2</p>',
        '<div class="step"><span class="line">⟦1 = 1⟧</span>'
        '<span class="line mistake">⟦25 = 13{}⟧</span></div>',
        '<div class="step"><div class="mistake"><span class="line">⟦25⟧</span>'
        '<span class="line">⟦= 13{}⟧</span></div><span class="line">⟦1 = 1⟧</span></div>',
    ],
)
def test_a_mistake_must_be_false_and_is_not_counted(page_report, html):
    report = page_report(html.format(""))
    assert (report.steps, report.problems) == (1, [])
    [problem] = page_report(html.format(" + 12")).problems
    assert "its arithmetic is true" in problem.what


def test_a_mistake_excuses_only_itself(page_report):
    [problem] = page_report('<p><span class="mistake">⟦a^2 = 2a⟧</span> 1 + 1 = 3</p>').problems
    assert problem.what == 'False arithmetic: "1 + 1 = 3"'


def test_a_figures_label_is_checked(page_report):
    report = page_report('<svg class="plot"><text>mean <tspan>1.53 / 5</tspan> = 0.3</text></svg>')
    assert len(report.problems) == 1


def test_every_state_of_a_widget_is_checked_and_few_are_listed(page_report):
    def widget(slip):
        states = [{"label": "1 = 2", "steps": [[f"{i} + 1 = {i + slip}"]]} for i in range(500)]
        return f'<script class="widget-data">{json.dumps({"states": states})}</script>'

    report = page_report(widget(1))
    assert (report.steps, report.pages, report.problems) == (500, 1, [])
    assert len(page_report(widget(2)).problems) == 3


@settings(derandomize=True, max_examples=150, deadline=None)
@given(*[st.decimals(-99, 99, places=3)] * 3, st.integers(0, 5))
def test_rounding_agrees_with_the_decimal_module(a, b, c, places):
    unit = Decimal(10) ** -places
    result = (a - b * c).quantize(unit, ROUND_HALF_UP)
    left = rf"{a:f} - ({b:f}) \times ({c:f}) \approx "
    assert outcome(working(f"{left}{result:f}")) == (1, [])
    assert outcome(working(f"{left}{result + unit:f}"))[1]
