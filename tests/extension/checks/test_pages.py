"""Broken output in finished pages, and where it is traced to."""

import pytest

from lib import ask, download, practice, working  # noqa: F401  (they bring every kind of record)
from lib.text import Shown


def printed(text):
    return f'<div class="cell-output cell-output-stdout"><pre><code>{text}</code></pre></div>'


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("<figcaption>Is <code>{python} s</code></figcaption>", "was not run"),
        ("<p>Is {python} s</p>", "was not run"),
        ("<p>⟦R = `{python} s`⟧</p>", "was not run"),
        ('<img src="data:," alt="Is {python} s">', "was not run"),
        ("<p>Is np.float64(0.306)</p>", "numpy value"),
        ("<p>⟦R = np.float64(0.3)⟧</p>", "numpy value"),
        ("<td>nan</td>", "not a number"),
        ("<td>NaN</td>", "not a number"),
        ("<p>⟦R = -inf⟧</p>", "not a number"),
        (printed("R² = nan"), "not a number"),
        (printed("TtestResult(statistic=np.float64(nan))"), "not a number"),
        (printed("&lt;Axes: xlabel='x'&gt;"), "Python object"),
        ('<script type="module">Plotly.newPlot("a", {"text":"$R^2$"})</script>', "not typeset"),
        ('<svg class="plot"><path d="M0 nan"/></svg>', "not a number"),
        ('<script class="widget-data">{"steps": ["R = nan"]}</script>', "not a number"),
        ("<p>Is &lt;Markup&gt;</p>", "Python object"),
        ("<p>Is <Markup></p>", "Python object"),
        *((f"<p>Is <{record.__name__}></p>", "Python object") for record in Shown.__subclasses__()),
        ("<p>Is Split(x='Year', at=2010)</p>", "Python object"),
        ("<p>Is &lt;Node root: 8 rows&gt;</p>", "Python object"),
        ("<p>Is Fraction(1, 3)</p>", "Python object"),
        (printed("[&lt;matplotlib.lines.Line2D at 0x7f3a&gt;]"), "Python object"),
        ("<p>So $R^2 = {a}{b} $ holds</p>", "not typeset"),
        (r"<p>So \frac a b</p>", "not typeset"),
        (r'<p><span class="math inline" data-error="No brace">\frac{a</span></p>', "not typeset"),
        (r"<p>⟦R = 0\.056⟧</p>", "escaped"),
        ("<p>See <strong>?@fig-x</strong></p>", "points at nothing"),
        ('<p>See <span class="citation">@figg-x</span></p>', "points at nothing"),
        ("<p>Text ::: {.summary}</p>", "published as text"),
        ('<a href="other.html">a</a>', "no file"),
        ('<a href="page.qmd">a</a>', "no file"),
        ('<a href="../../index.qmd">a</a>', "no file"),
        ('<img src="a.png">', "no file"),
        ('<a href="#gone">a</a>', "no place"),
        ('<a href="/lessons/page.html">a</a>', "sub-path"),
        ('<a href="file:///a.pdf">a</a>', "this computer"),
        ('<script src="https://example.org/a.js"></script>', "another site"),
        ('<link rel="stylesheet" href="//example.org/a.css">', "another site"),
        ('<img srcset="page.html 1x, http://example.org/a.png 2x">', "another site"),
        ('<iframe src="https://example.org"></iframe>', "another site"),
        ('<p style="background: url(https://example.org/a.png)">a</p>', "another site"),
        ("<style>@import 'https://example.org/a.css';</style>", "another site"),
    ],
)
@pytest.mark.parametrize("whole_site", [True, False])
def test_broken_output_is_found(page_report, body, words, whole_site):
    [problem] = page_report(body, whole_site=whole_site).problems
    assert words in problem.what
    assert problem.file == "lessons/page.qmd"


@pytest.mark.parametrize(
    "body",
    [
        '<pre class="sourceCode"><code>{python} np.float64(1) nan $x^2 \\frac</code></pre>',
        "<p>Write <code>`{python} s`</code> or <code>nan</code> for a banana's information.</p>",
        '<th><span class="verbatim">nan {{&lt; meta title &gt;}} $x^2$ \\net {python}</span></th>',
        '<svg class="plot" aria-label="nan"><text>nan {{&lt; a &gt;}} Price ($) \\net</text></svg>',
        r"<p>⟦\text{nan \{python\} \textbackslash{} inf} > \infty⟧</p>",
        "<p>It costs $5, or US$ 6. Price ($) is a header.</p>",
        printed("Residual  4.0  211866.7  52966.7  NaN  NaN\nOmnibus:      nan"),
        printed("ConfidenceInterval(low=np.float64(-0.24), high=np.float64(inf))"),
        printed("&lt;class 'pandas.DataFrame'&gt;"),
        '<table class="dataframe"><tr><td>NaN</td></tr></table>',
        '<div class="unchecked"><p>Is nan</p></div>',
        printed("array([1, 2])"),
        '<script>let a = "nan"</script>',
        '<a href="https://example.org">a</a><a href="mailto:a@example.org">a</a><a href="">a</a>',
        '<h2 id="é">a</h2><a href="#%C3%A9">a</a><a href="../lessons/page.html?q=a#é">a</a>',
        '<link rel="canonical" href="https://example.org"><img src="data:image/png;base64,AA">',
        '<svg><g id="a"/><use href="#a" style="fill: url(#a)"/></svg>',
    ],
)
def test_sound_output_passes(page_report, body):
    assert page_report(body).problems == []


def test_what_the_author_typed_is_not_taken_for_pythons_output(page_report):
    body = r"<p>A gap is NaN. ⟦\Pr(Y=1)⟧ is from Binomial(n=k), and is nan.</p>"
    source = r"A gap is NaN. $\Pr(Y=1)$ is from Binomial(n=k), and is `{python} float('nan')`."
    [problem] = page_report(body, {"lessons/page.qmd": source}).problems
    assert problem.what == 'A result is not a number: "nan"'


def test_a_rebuild_checks_the_links_of_finished_pages_and_counts_only_the_new(page_report):
    files = {
        "index.qmd": "Home\n[a](lessons/page.qmd#gone)",
        "_site/index.html": '<p>1 + 1 = 2 <a href="lessons/page.html#gone">a</a></p>',
    }
    report = page_report("<p>2 + 2 = 4</p>", files)
    assert [(problem.file, problem.line) for problem in report.problems] == [("index.qmd", 2)]
    assert (report.steps, report.pages) == (1, 1)
    assert page_report('<p id="gone">Back</p>', files).problems == []


def test_a_page_with_nothing_to_check_is_not_counted(page_report):
    assert page_report("").pages == 0


def test_a_fragment_is_looked_up_in_the_page_that_it_names(page_report):
    report = page_report(
        '<a href="../#here">a</a><a href="../index.html#gone">a</a>',
        {"_site/index.html": '<p id="here">', "lessons/page.qmd": "A\n[a](../index.qmd#gone)"},
    )
    [problem] = report.problems
    assert (problem.line, "no place in index.html" in problem.what) == (2, True)


def test_one_page_may_link_to_pages_that_are_not_built_but_not_to_ones_without_a_source(
    page_report,
):
    files = {"index.qmd": "", "lessons/next.qmd": "", "_site/lessons/old.html": "<p>"}
    body = '<a href="../">a</a><a href="next.html#a">a</a><a href="old.html">a</a>'
    [problem] = page_report(body, files, whole_site=False).problems
    assert "old.html" in problem.what


def test_an_off_site_asset_is_found_through_stylesheets_and_traced_to_its_file(page_report):
    css = "/* url(https://example.org/no) */\np { src: url('https://example.org/a.woff') }"
    files = {"_site/a.css": "@import url(styles.css);", "_site/styles.css": css, "styles.css": css}
    [problem] = page_report('<link rel="stylesheet" href="../a.css">', files).problems
    assert (problem.file, problem.line) == ("styles.css", 2)


LESSON = """\
{{< include _setup.qmd >}}

The total of the squares is `{python} a`, which is large.

Some other words stand on this line,
and the mean is $`{python} a` / `{python} b` = `{python} c`$ in all,
which ends the paragraph.

```{python}
x = 1
working(x)
```
"""


@pytest.mark.parametrize(
    ("body", "place"),
    [
        ("<p>The total of the squares is nan, which is large.</p>", "lessons/page.qmd:3"),
        (
            "<p>Some other words stand on this line, and the mean is ⟦1 / 3 = 0.5⟧ in all, "
            "which ends the paragraph.</p>",
            "lessons/page.qmd:6",
        ),
        ('<div class="cell" data-execution_count="2"><p>⟦1 = 2⟧</p></div>', "lessons/page.qmd:11"),
        ('<div class="cell" data-execution_count="1"><p>nan</p></div>', "lessons/_setup.qmd:2"),
    ],
)
def test_a_fault_is_traced_to_its_cell_or_its_line_of_prose(page_report, body, place):
    files = {"lessons/page.qmd": LESSON, "lessons/_setup.qmd": "```{python}\nsetup()\n```"}
    [problem] = page_report(body, files).problems
    assert f"{problem.file}:{problem.line}" == place
