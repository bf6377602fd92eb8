"""Typed numbers and silent faults in what an instructor writes."""

import pytest

STRUCTURE = [
    r"$x^2$, $y_1$, $y_{12}$, $x^{-1}$, $SS_{\text{RES}}$ and $\mu_{c_1}$",
    r"R², R^2^, y~1~, R<sup>2</sup>, y₁, and the visual editor's R\^2 and y\_1",
    r"$1 - \frac{SS_{RES}}{SS_{TOT}}$, $1 - R^2$, $n - 1$, $n - 2$ and $\frac1n$",
    r"$$\bar y = \frac{1}{n}\sum_{i=1}^n y_i$$ {#eq-2}",
    r"$0 \le R^2 \le 1$, $-1 \le r \le 1$, $R^2 < 0$ and $R^2 \in (-\infty, 1]$",
    r"$2\sum(y_i-\hat y_i)(\hat y_i-\bar y)$, $2(\bar y - c)$ and $-2 \sum_i x_i$",
    r"$\sum_i (y_i - \bar y) = 0$ and $\frac{a + b}{2}$ and $\tfrac{1}{2} x$",
    r"If $SS_{RES} = 0$ then $R^2 = 1 - 0 = 1$.",
    r"$i = 1, 2, \dots, n$ and $\sum_{j=1}^{2} SSE_j$ and $100 \times R^2$",
    r"$\underbrace{2\sum e_i}_{=\,0}$ and $\underbrace{a}_{R^2}$",
    "$$\n\\begin{aligned}\na &= b \\\\[4pt]\n &= c \\hspace{2em} \\tag{3}\n\\end{aligned}\n$$",
    r"$R^2 = 1 - \frac{`{python} s.sse`}{`{python} t['Price ($) 2020'].total()`}$",
    "It is `{python} s.r_squared.rounded(3)`, so $R^2 `{python} r.equals`$.",
    "1. one\n2. two\n   1) inner\n\n10. ten\n\n> 1. quoted\n\n(3) three",
    "1.  A wide marker, as the visual editor\n    writes it.\n\n    More.\n\n2.  Two",
    "[@james2013, pp. 33-35; see @hastie09], @fig-2 and @james2013 [p. 4].",
    "A note.[^1] Another.[^page-2]\n\n[^1]: Text.\n\n[^page-2]: More.",
    "[a](../2020/a_(1).html), <https://x.org/3>, https://x.org/4 and [b][1]\n\n[1]: b5.qmd",
    '![A plot](images/clipboard-123456.png){#fig-1 width="50%"\nheight=300}',
    '::: {.column width="40%" style="color: #123456"}\nText\n:::\n\n::: g-col-6\nText\n:::',
    "## A heading {#sec-2020}",
    "`x = 35` and ``a ` 35``\n\n``` python\nx = 35\n```\n\n~~~\n35\n~~~\n\n    x = 35",
    "```{python}\n#| fig-width: 6\n#| label: fig-35\nx = 35  # $\n```",
    "<!-- 35 $\n\n```\n-->\n\n<div style='width: 35px'>Text&#8212;more</div>",
    "```{=html}\n<style>p { top: 35px }</style><td colspan=3>In $</td>\n```",
    "In [1984]{.literal}, [CC BY\n4.0]{.literal} and [$n = 8$ [or 9]]{.note .literal}.",
    "::: {#a .literal}\n35\n\n::: note\n$n = 8$ `{python} 0.5`\n:::\n\n"
    '```{python}\n#| fig-cap: 5 rows\nprint("0.5")\n```\n:::',
    "::: literal\n35\n:::\n\n::: {.mistake}\n$1 = 2$\n:::\n\n[$3^2 = 6$]{.mistake}",
    '---\ntitle: "STAT 302"\nliteral: true\n---\n\nRoom 214, $t_{0.975}$ and `{python} 13/20`.',
    ":::: {.a}\n::: b :::\n- ::: {.c\n  .d}\n  x\n  :::\n::::\n:::\n\n> ::: e\n> :::",
    "````markdown\n::: {.a}\n```{python}\n````\n\n    :::\n\n<!--\n:::\n-->\n`:::`",
    "- Item\n\n  ```{python}\n  x = '``'\n  ```\n\n```\ncode\n`````",
    "1. ```bash\n   ls -1\n   ```",
    "::: {.unchecked}\n$1 + 1 = 10$\n:::",
    "---\nliteral: true\n---\n\nThe book costs $80, or $25.50 used.",
    "CC0, float32 and Price ($) or \\$",
    "{{< video https://x.org/35 >}}",
    '| a | b |\n|--:|:-:|\n| c | d |\n\n: Caption {#tbl-1 tbl-colwidths="\\[60,40\\]"}',
    "+-----------+-----------------+\n| 1.  one   | [the 1984       |\n"
    "| 2.  $x^2$ | data]{.literal} |\n"
    "+-----------+-----------------+",
    "---\ntitle: The [1984]{.literal} data\ndate: 2024-01-01\neditor:\n    wrap: 72\n---",
    "---\nexecute:\n  freeze: false\n  daemon: 0\n---",
]

TYPED = [
    ("There are 5 houses.", "5"),
    ("There are about~35 houses", "35"),
    ("::: {.literal}\n7\n:::\n\nOf 5 houses", "5"),
    ("---\nliteral: false\n---\n\nOf 5 houses", "5"),
    ("```{python}\n#| literal: true\n```\n\nOf 5 houses", "5"),
    ("It ranks 12th.", "12th"),
    ("About 35% of it", "35%"),
    ("It is .35, or _so_", ".35"),
    ("It costs RM0.35", "0.35"),
    ("It is _35_ now", "35"),
    ("R²=0.35", "0.35"),
    ("About ½ of it", "½"),
    ("About &#53; of it", "53"),
    ("$R^2 = 0.35$", "0.35"),
    ("$n = 8$", "8"),
    ("$SSE = 2$", "2"),
    (r"$\text{SSE} = 2 \text{ million}$", "2"),
    (r"$R^2 = 1 - \frac{13}{20}$", "13"),
    (r"$R^2 = 1 - \frac12$", "2"),
    (r"$a = b \quad \text{for 5 houses}$", "5"),
    (r"$\underbrace{a + b}_{13}$", "13"),
    (r"$x \cdot 1\%$", "1"),
    ("$2$", "2"),
    ("$$\\begin{aligned} a &= b \\\\ &= 2 \\end{aligned}$$", "2"),
    ("## The 5 houses {#sec-a}", "5"),
    ("![The 5 houses](a.png)", "5"),
    ('![Houses](a.png){fig-alt="The 5 houses"}', "5"),
    ('::: {.callout-note title="The 5 houses"}\nText\n:::', "5"),
    ("[the 5 houses](a.qmd)", "5"),
    ('[houses](a.qmd "All 5")', "5"),
    ("[see @fig-a for 5 houses]", "5"),
    ("A note.^[Of 5 houses.]", "5"),
    ("A note.[^a]\n\n[^a]: Text.\n\n    Of 5 houses.", "5"),
    ("- An item\n\n    Of 5 houses.", "5"),
    ("1. Of 5 houses", "5"),
    ("A reflowed line that ends with\n12. Then more.", "12"),
    ("35\\. An escaped start.", "35"),
    ("| a |\n|---|\n| 5 |", "5"),
    ("+---+-------+\n| a | b     |\n+===+=======+\n| c |     5 |\n+---+-------+", "5"),
    ("    a     b\n  ----- -----\n    c     d\n    e     5", "5"),
    ("<p>Of 5 houses</p>", "5"),
    ('<img src="a.png" alt="5 houses">', "5"),
    ("```{=html}\n<div>\n\n    Of 5 houses\n</div>\n```", "5"),
    ("[a]{.literal} 5 [b]{.literal}", "5"),
    ("[5]{.literally}", "5"),
    ("\\[5\\]{.literal}", "5"),
    ("If a < b then 5 > c", "5"),
    ("---\ntitle: The 5 houses\n---", "5"),
    ("---\ndescription: >\n  Of the\n  5 houses\n---", "5"),
    ("---\nbest: 0.35\n---\n\n{{< meta best >}}", "0.35"),
    ('```{python}\n#| fig-cap: "The 5 houses"\nx\n```', "5"),
    ("```{python}\n#| fig-subcap:\n#|   - All\n#|   - The 5\nx\n```", "5"),
    ("It is `{python} 0.35`.", "0.35"),
]

IMPORTS = (
    "```{python}\nimport lib\nfrom lib import ask, option, either, grid, count as tally, "
    "Number, Table, figures, named, working\n```\n\n"
)


def cell(code):
    return f"{IMPORTS}```{{python}}\n{code}\n```\n"


def places(problems):
    return [f"{problem.file}:{problem.line}" for problem in problems]


@pytest.mark.parametrize("qmd", STRUCTURE)
def test_structure_passes(source_problems, qmd):
    assert source_problems(qmd) == []


@pytest.mark.parametrize(("qmd", "number"), TYPED)
def test_a_typed_number_is_found_on_its_line(source_problems, qmd, number):
    line = qmd[: qmd.rindex(number)].count("\n") + 1
    found = [(problem.line, problem.what) for problem in source_problems(qmd)]
    assert (line, f"The number {number} is typed") in found


def test_a_problem_reads_as_file_line_fault_and_remedy(source_problems):
    [problem] = source_problems("---\r\ntitle: A\r\n---\r\n\r\nIt is 0.35.\r\n")
    assert str(problem).startswith("lessons/page.qmd:5: The number 0.35 is typed. Compute it")
    for escape in ("[0.35]{.literal}", "::: {.literal}", "constants:"):
        assert escape in problem.remedy


@pytest.mark.parametrize(
    "code",
    [
        'ask(s.sse, why="Add the 5 squares.")',
        'ask(s.sse, wrong={s.mean: "That is 5 too few."})',
        'lib.choose(option("A"), option(\n    "B",\n    "Of 5 houses"))',
        'grid({"Of 5 rows": [a]})',
        'grid({"Depth": [a, 5]})',
        'either(a, f"{a} of 5", "no")',
        'either(a, ("lower by", a, "in 5"), "no")',
        'either(a, ("lower by", 5), "no")',
        'either(a, "in " + "5", "no")',
        'why = "Of 5 houses"\nask(a, why=why)',
        "ask(5)",
        'tally(5, "house")',
    ],
)
def test_a_number_that_a_cell_would_publish_is_found(source_problems, code):
    qmd = cell(code)
    [problem] = source_problems(qmd)
    assert problem.what == "The number 5 is typed"
    assert problem.line == qmd[: qmd.index("5")].count("\n") + 1


@pytest.mark.parametrize(
    "code",
    [
        "0.75",
        "-0.75 / 20",
        "0.75 - 1",
        "round(0.75, 2)",
        "np.sqrt(0.75)",
        "Number.of(0.75).rounded(2)",
        'Number.of("0.75")',
        "either(c, 0.75, a)",
        "either(c, no=0.75, yes=a)",
        'lib.compare(a, 0.5, "less", 0.75, "more")',
        "lib.percent(0.75)",
        "a if c else 0.75",
        'f"{0.75:.1f}"',
        '"{}".format(0.75)',
        '"%s" % 0.75',
        'named("R^2", 0.75)',
    ],
)
def test_inline_code_made_of_literals_is_a_typed_number(source_problems, code):
    [problem] = source_problems(f"{IMPORTS}It is `{{python}} {code}`.")
    assert (problem.line, problem.what) == (6, "The number 0.75 is typed")


@pytest.mark.parametrize(
    "code",
    [
        "ask(answer=0.75)",
        "ask(0.75 / 20)",
        'ask(a, wrong={\n    "Once.": 1,\n    "Root.": 0.75})',
        "ask(a, wrong=dict(Once=1, Root=0.75))",
        'ask(a, wrong=dict(zip(["Root."], [0.75])))',
        'ask(a, 2, {"Root.": round(0.75, 1)})',
        'wrong = {"Not 0.75.": b}\nask(a, wrong=wrong)',
        'either(a, (f"by {0.75}", a), "no")',
        'print("R² is 0.75.")',
        'print("R²", 0.75)',
        'print("R² " + str(0.75))',
        'title: str = "R² 0.75"\nplt.title(title)',
        'print(f"SSE {sse:.4f}, R²:0.75")',
        'note = "R² = 0.75"\nprint(a)\nprint(note)',
        'for title in ["A", "R² 0.75"]:\n    ax.set_title(title)',
        'f"R² is 0.75 for {a}"',
        "Number.of(0.75)",
        'display(Markdown("It is **0.75**"))',
        'plt.title("$R^2 = 0.75$", y=1.02)',
        'ax.set(title="R² 0.75")',
        'ax.plot(x, y, color="0.4", label="slope 0.75")',
        'ax.text(0.1, 0.9, "R² 0.75")',
        'figures.gallery({"R² 0.75": line})',
        'figures.show(fig, alt="A slope of 0.75")',
        'named("s", a / b, why="It comes to 0.75.")',
        'working(named("R^2", 0.75))',
        'r2 = named("R^2", 0.75)\nworking(r2)',
    ],
)
def test_a_decimal_that_a_cell_would_show_is_found(source_problems, code):
    qmd = cell(code)
    [problem] = source_problems(qmd)
    assert problem.what == "The number 0.75 is typed"
    assert problem.line == qmd[: qmd.index("0.75")].count("\n") + 1


def test_a_number_in_an_inline_wording_is_found(source_problems):
    assert places(source_problems(IMPORTS + 'It is `{python} either(a, "5", "b")`.')) == [
        "lessons/page.qmd:6"
    ]


@pytest.mark.parametrize(
    "code",
    [
        'ask(t["Area 2020"].total() / 2, places=3, why="Use $R^2$ and $n - 1$.")',
        'either(a > 5, ("$R^2$ is", a, "."), f"{a:.3f} in [1984]{{.literal}}")',
        'ask(split(t, x="Q 2020", y="y", at=5).sse)',
        '"a5b".count("5")',
        'def ask(text):\n    return text\nask("5")',
        "at = 2010\nask(at)",
        "this is not Python",
        'Markdown("$R^2 = " + tex + "$")\nfile.write("0.5,1.5")',
        "share = 1 / 4\nprint(share, f'{share:.2f}')\nask(lib.percent(share), 2)",
        'ask(line.at(2016), wrong={"Once.": 1}, places=2)',
        "def f(a):\n    return a\nask(f(0.5))",
        'ask(lib.split(lib.load("a.csv"), x="Year", y="Price", at=2010).sse)',
        "ask(lib.r_squared([1, 2.5], [1, 3]))\nTable.of(x=[0.5, 1.5], y=(1, 2))",
        'grid({"Depth": list(range(1, 4))})',
        'lib.compare(a, 0.5, "less", "same", "more")\nlib.claim(a > 0.5, "above 0.5")',
        's2 = named(r"s^2", line.sse / (houses.n - 2), why="Divide by $n - 2$.")\n'
        't = named("t_{0.975}", 2.447)\nworking(s2, t * s2**0.5, table=True)',
        'df = pd.read_csv("data/v1.2/0.5.csv").query("x > 0.5")\nprint(df["Dose 0.5"].round(2))',
        "a, b = train_test_split(df, test_size=0.25)\nTree(max_depth=2, ccp_alpha=0.01)",
        'print(f"SSE {sse:8.4f}", "{:6.2f}".format(a), "%5.1f" % a, "-" * 40, "Fold", 1)',
        'plt.figure(figsize=(6.5, 4))\nplt.title("Depth 2, 95% of PM2.5, $t_{0.975}$")\n'
        'ax.annotate("mean", (0.5, 0.2), color="0.3")\nplt.xticks([0.5, 1.5])\nplt.ylim(0, 0.5)',
    ],
)
def test_code_that_publishes_no_typed_number_passes(source_problems, code):
    assert source_problems(cell(code)) == []


def test_a_typed_number_in_a_labs_advice_is_found(source_problems):
    exercise = (
        'HINTS = ["Use ** 2, n - 1 and y[0].", \n "You should get 0.35."]\nCASES = [35]\n'
        'def mistake_a(y):\n    """Wrong.\n\n    It gives 47.\n    """\n    return 3\n'
    )
    problems = source_problems(cell('lib.exercise("lessons/a.py")'), {"lessons/a.py": exercise})
    assert places(problems) == ["lessons/a.py:2", "lessons/a.py:7"]


def test_an_included_file_cannot_make_its_page_literal(source_problems):
    files = {"lessons/_a.qmd": "---\nliteral: true\n---\n"}
    problems = source_problems("{{< include _a.qmd >}}\n\nOf 5 houses", files)
    assert places(problems) == ["lessons/page.qmd:3"]


def test_nested_includes_are_followed_and_named(source_problems):
    problems = source_problems(
        "Text\n\n{{< include parts/_a.qmd >}}\n\n`{python} ask(7)`",
        {
            "lessons/parts/_a.qmd": IMPORTS + "{{< include /_b.qmd >}}",
            "_b.qmd": "Text\nof 5 houses",
        },
    )
    assert places(problems) == ["_b.qmd:2", "lessons/page.qmd:5"]


@pytest.mark.parametrize(("name", "words"), [("_a.qmd", "not exist"), ("page.qmd", "itself")])
def test_an_include_that_cannot_be_followed_is_reported(source_problems, name, words):
    [problem] = source_problems(f"Text\n\n{{{{< include {name} >}}}}")
    assert (problem.line, words in problem.what) == (3, True)


@pytest.mark.parametrize(
    ("qmd", "line", "words"),
    [
        ("Text\nso $a + b $ holds", 2, "no partner"),
        ("Text\nso $ a + b$ holds", 2, "no partner"),
        ("so $a + b and\nthen $c$", 1, "no partner"),
        ("$$\na + b\n\nText", 1, "no partner"),
        ("---\nliteral: true\n---\nso $a + b $ holds", 4, "no partner"),
        ("Text\nthe mean \\bar y", 2, "outside math"),
        ('```{python}\n#| echo: false\n#| fig-cap: "Is `{python} s`"\n```', 3, "does not run"),
        ("---\ntitle: A\nexecute:\n  cache: true\n---", 4, "old numbers"),
        ("---\ntitle: A\ncache: true\n---", 3, "old numbers"),
        ("---\nformat:\n  html:\n    execute: {daemon: 300}\n---", 4, "old numbers"),
        ("```{python}\n#| cache: true\n```", 2, "old numbers"),
    ],
)
def test_a_fault_that_quarto_passes_in_silence_is_found(source_problems, qmd, line, words):
    assert any(p.line == line and words in p.what for p in source_problems(qmd))


@pytest.mark.parametrize(
    ("qmd", "line", "words"),
    [
        ("Text\n\n::: {.question}\nA\n\n::: {.question}\nB\n:::", 3, "is not closed"),
        ("::: {.question}\nA\n\n::: question\nB\n:::\n:::", 1, "is not closed"),
        (":::: working\n::: step\nA\n\n::: step\nB\n:::\n::::", 2, "is not closed"),
        ("::: summary\nA\n::", 1, "is not closed"),
        ("::: summary\nA\n:::\n\n:::", 5, "closes nothing"),
        *(
            (f"Text\n\n```{{python}}\nx = 5\n{end}\n\nOf `{{python}} x`.\n{more}", line, words)
            for more in ("", "\n```{python}\ny = 7\n```\n")
            for end, line, words in [
                ("", 3, "never closed"),
                *(
                    (e, 5, "does not close")
                    for e in ("``", "``` Text", "x```", "````", " ```", "~~~")
                ),
            ]
        ),
    ],
)
def test_a_fence_without_its_partner_is_the_one_fault_named(source_problems, qmd, line, words):
    [problem] = source_problems(qmd)
    assert (problem.line, words in problem.what) == (line, True)


@pytest.mark.parametrize("name", ["_quarto.yml", "_quarto-class.yml", "lessons/_metadata.yml"])
def test_a_cache_is_found_in_the_projects_settings_and_freeze_passes(source_problems, name):
    settings = "worked: {strict: true}\nexecute:\n  cache: true\n  freeze: auto\nfilters: [worked]"
    assert places(source_problems("Text", {name: settings})) == [f"{name}:3"]
