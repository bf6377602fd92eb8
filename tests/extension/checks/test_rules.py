"""Any site is held to what is certainly wrong. The rest is asked for in its settings."""

import pytest

from lib.extension.checks import check_pages

ANY_SITE = {"_quarto.yml": "project:\n  type: website\nexecute:\n  cache: true\n"}
STRICT = "---\nworked:\n  strict: true\n---\n\n"
WORKING = '<div class="step"><span class="line">{}</span></div>'


@pytest.mark.parametrize(
    "qmd",
    [
        "The slope is 0.35.",
        "So $a + b $ and \\bar y.",
        "::: note\nNever closed.",
        "::: question\nThe site's own class.",
        "```{python}\n#| cache: true\nprint('R² is 0.35')\n```",
        "```\n{{< include example.qmd >}}\n```",
    ],
)
def test_a_house_rule_in_the_source_holds_only_where_it_is_asked_for(source_problems, qmd):
    assert source_problems(qmd, ANY_SITE) == []
    assert source_problems(STRICT + qmd, ANY_SITE)


@pytest.mark.parametrize(
    "body",
    [
        '<script src="https://example.org/a.js"></script><a href="gone.html">a</a>',
        "<p>Is np.float64(0.3), or nan, or ?@fig-a</p>",
        r"<p>⟦1 + 2 + \cdots + 9 = 45⟧</p>",
        '<p class="mistake">1 + 1 = 2</p>',
        "<p>⟦2/3 = 0.67⟧</p>",
        "<p>⟦2/3 = 0.66⟧</p>",
        "<p>⟦2.31 / 1.07 = 2.17⟧</p>",
        r"<p>⟦1.8 \pm 1.96 \times 0.26 = (1.30, 2.31)⟧</p>",
        r"<p>⟦365 / 7 \approx 53⟧</p>",
        "<p>⟦0.1 + 0.2 = 0.30000000000000004⟧</p>",
        r"<p>⟦0.1 + 0.2 \ne 0.3⟧</p>",
        "<p>Hence ⟦0 = 1⟧, which is absurd.</p>",
        "<p>Score: 3-1 = 3 points</p>",
        '<div class="cell-output"><pre>assert 1 + 1 == 3</pre></div>',
    ],
)
def test_a_house_rule_in_a_page_holds_only_where_it_is_asked_for(page_report, body):
    assert page_report(body, ANY_SITE).problems == []
    assert page_report(body, ANY_SITE | {"lessons/page.qmd": STRICT}).problems


@pytest.mark.parametrize(
    "body",
    [
        "<p>⟦2 + 2 = 5⟧</p>",
        "<p>So 2 + 2 = 5.</p>",
        "<p>⟦0.1 + 0.2 = 0.4⟧</p>",
        "<p>⟦0.5 + 0.25 = 0.76⟧</p>",
        "<p>⟦2.31 / 1.07 = 2.19⟧</p>",
        "<p>⟦2(3) = 7⟧</p>",
        r"<p>⟦\sqrt{2} \approx 1.7⟧</p>",
        WORKING.format("⟦2/3 = 0.67⟧"),
        WORKING.format("⟦R = nan⟧"),
        '<svg class="plot"><path d="M0 nan"/></svg>',
        '<span class="math" data-error="No brace">{</span>',
    ],
)
def test_what_is_certainly_wrong_stops_any_site(page_report, body):
    assert len(page_report(body, ANY_SITE).problems) == 1


def test_a_question_of_ours_that_is_never_closed_stops_any_site(source_problems):
    qmd = "::: question\n```{python}\nfrom lib import ask\nask(a)\n```"
    [problem] = source_problems(qmd, ANY_SITE)
    assert "is not closed" in problem.what


def test_a_step_that_was_passed_over_is_not_counted(page_report):
    body = r"<p>⟦1 + \cdots + 9 = 45⟧, ⟦0 = 1⟧ and ⟦1 + 1 = 2⟧</p>"
    assert page_report(body, ANY_SITE).steps == 1


def test_a_page_or_a_folder_may_opt_out(source_problems):
    assert source_problems("It is 0.35.")
    assert source_problems(STRICT.replace("true", "false") + "It is 0.35.") == []
    files = {"lessons/_metadata.yml": "worked: {strict: false}"}
    assert source_problems("It is 0.35.", files) == []


def test_the_constants_of_the_course_and_of_the_page_may_be_typed(source_problems):
    files = {"_quarto.yml": "worked:\n  strict: true\n  constants: [1.96, 68%, 5280]"}
    page = (
        "---\nworked:\n  constants: [9.81]\n---\n\n"
        "It is $-1.960 s$ or 1,96, with 68% and 5,280 feet, 9.81 and `{python} 1.96`, but 68 rows."
    )
    assert [problem.what for problem in source_problems(page, files)] == ["The number 68 is typed"]


@pytest.mark.parametrize(
    "setting",
    ["worked: strict", "worked: {strict: on}", "worked: {strikt: true}", "worked: {constants: pi}"],
)
def test_a_slip_in_the_settings_is_named(source_problems, setting):
    [problem] = source_problems("Text", {"_quarto.yml": f"lang: en\n{setting}"})
    assert (problem.file, problem.line) == ("_quarto.yml", 2)


FORMULAS = r"""
$\frac{1}{2} + 2^3 = 8.5$, $2^{1+1} \times 10^{-2} = 4\%$ and $\text{SSE} = 1{,}500 + 1 = 1501$.
$2 \ln 2 \approx 1.39$ and $\{1 + 2\} \times 3 = 9 \text{ cm}$, but $e^2 = 0.5 \times 0.5$.

$$1 + 3 = 2(1 + 1)$$ {#eq-a}

$$\sqrt{4} = 3$$

And $3^2 = 6$.
"""


def test_arithmetic_is_checked_under_every_math_method(tmp_path, write, quarto):
    methods = ("mathjax", "katex", "mathml", "webtex", "gladtex", "plain")
    write({f"{m}.qmd": f"---\nhtml-math-method: {m}\n---\n{FORMULAS}" for m in methods})
    write({"_quarto.yml": "project: {type: default}\nformat: {html: {minimal: true}}\n"})
    done = quarto(tmp_path, "render")
    assert done.returncode == 0, done.stdout
    for method in methods:
        report = check_pages(tmp_path, tmp_path, [tmp_path / f"{method}.html"], whole_site=False)
        found = [(problem.line, problem.what) for problem in report.problems]
        assert (method, report.steps) == (method, 8)
        assert found == [(10, 'False arithmetic: "√4 = 3"'), (12, 'False arithmetic: "3^2 = 6"')]
