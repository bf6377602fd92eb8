"""The table's numbers are right, and each leads by links to sums over the data."""

import re
from collections import Counter

import pytest

from lib import (
    LessonError,
    Table,
    anova,
    constant,
    fit_line,
    fit_logistic,
    fit_poisson,
    given_line,
    grow_tree,
    regression_table,
    working,
)
from lib.media.document import Document
from lib.media.notebook import CommonMark

RIDES = Table.of(Km=[1, 3, 5, 7], Fare=[6, 8, 14, 16])
STUDY = Table.of(Hours=[1, 2, 3, 4, 5, 6], Passed=[0, 0, 1, 0, 1, 1])
TEN = "~ lwt * smoke + age + C(race) + ht + ui + ftv"
LINK = re.compile(r"\]\((#working-\w+-\d+)\)")
TABLES = {
    "one feature": lambda b, d: regression_table(fit_line(RIDES, "Fare ~ Km")),
    "two features": lambda b, d: regression_table(fit_line(b, "bwt ~ lwt + smoke")),
    "ten coefficients": lambda b, d: regression_table(fit_line(b, f"bwt {TEN}")),
    "levels": lambda b, d: regression_table(fit_line(b, "bwt ~ C(ftv)")),
    "no intercept": lambda b, d: regression_table(fit_line(b, "log(bwt) ~ lwt + age + ui - 1")),
    "logistic": lambda b, d: regression_table(fit_logistic(STUDY, "Passed ~ Hours")),
    "logistic, ten": lambda b, d: regression_table(fit_logistic(b, f"low {TEN}")),
    "Poisson": lambda b, d: regression_table(fit_poisson(d, "y ~ smoke + C(age)", exposure="n")),
    "variance": lambda b, d: anova(fit_line(b, "bwt ~ lwt"), fit_line(b, "bwt ~ lwt * smoke")),
    "deviance": lambda b, d: anova(fit_logistic(b, "low ~ ui"), fit_logistic(b, "low ~ ui + ht")),
}


@pytest.fixture(scope="module", params=TABLES)
def markdown(request, births, doctors):
    return TABLES[request.param](births, doctors).markdown


def workings(markdown):
    """The table's own Markdown, and each working's by its address."""
    head, *rest = re.split(r":+ \{(#working-\w+-\d+) \.entry\}", markdown)
    assert len(set(rest[::2])) == len(rest[::2])
    return head, dict(zip(rest[::2], rest[1::2], strict=True))


def test_the_taxi_rides_have_the_known_answers():
    table = regression_table(fit_line(RIDES, x="Km", y="Fare"))
    headings = "Estimate", "Std. error", "t", "p-value", "95% low", "95% high"
    assert [float(table["Km", heading]) for heading in headings] == pytest.approx(
        [1.8, 0.28284, 6.36396, 0.023813, 0.58303, 3.01697], abs=1e-5
    )
    assert float(table["intercept", "std error"]) == pytest.approx(1.29615, abs=1e-5)
    assert (table["F"], table["Rows"], table["Residual df"]) == (40.5, 4, 2)
    assert table["R2"] == table["R²"]


def test_a_level_changes_the_intervals_and_their_headings():
    line = fit_line(RIDES, x="Km", y="Fare")
    assert regression_table(line, level=0.9)["Km", "90% low"] == line.interval(level=0.9).low


def test_a_term_has_its_ratio_beside_its_estimate(births):
    table = regression_table(fit_logistic(births, "low ~ smoke + lwt"))
    assert (str(table["smoke"]), str(table["smoke", "Odds ratio"])) == ("0.6767", "1.967")


def test_every_number_is_a_link(markdown):
    head, _ = workings(markdown)
    rows = [line.split("|")[2:-1] for line in head.split("\n") if line.startswith("| ")]
    cells = [cell for row in rows for cell in row if re.match(r" \[?[−<\d][^%]*$", cell)]
    assert len(cells) >= 7
    assert all(LINK.search(cell) for cell in cells)


def test_every_working_is_reached_and_comes_after_those_that_it_uses(markdown):
    _, found = workings(markdown)
    assert set(LINK.findall(markdown)) == found.keys()
    places = {address: place for place, address in enumerate(found)}
    for address, text in found.items():
        operands = LINK.findall(re.sub(r"\[the check\]\(.*?\)", "", text))
        assert all(places[used] < places[address] for used in operands)


def test_every_estimate_and_test_leads_to_a_sum_over_the_data(markdown):
    head, found = workings(markdown)
    has_sum = {}
    for address, text in found.items():
        has_sum[address] = "sum-table" in text or r"\sum" in text
        has_sum[address] |= any(has_sum[used] for used in LINK.findall(text))
    counts = "Rows", "df]", "Null deviance"
    for address in LINK.findall(head):
        assert has_sum[address] or any(words in found[address] for words in counts), found[address]


def test_no_working_is_written_twice(markdown):
    if "Smaller model" in markdown:
        return  # each model numbers its own features
    steps = (text.partition("{.step}")[2] for text in workings(markdown)[1].values())
    assert Counter(steps).most_common(1)[0][1] == 1
    assert markdown.count("Weigh each row by the variance") <= 1


def test_all_the_arithmetic_is_checked_and_true(markdown, check_lines):
    report = check_lines(markdown)
    assert report.problems == []
    assert report.steps > 40


def test_a_planted_slip_deep_in_the_working_is_found(check_lines):
    markdown = regression_table(fit_line(RIDES, "Fare ~ Km")).markdown
    assert r"\frac{3.2}{2} = 1.6" in markdown
    assert check_lines(markdown.replace(r"\frac{3.2}{2} = 1.6", r"\frac{3.2}{2} = 1.7")).problems


def test_a_standard_error_links_to_its_own_operands():
    head, found = workings(regression_table(fit_line(RIDES, "Fare ~ Km")).markdown)
    opened = found[re.search(r"\[0\.2828\]\((.*?)\)", head)[1]]
    links = dict(re.findall(r"\[\$(\S+)\$\]\((#.*?)\)", opened))
    assert list(links) == ["s^2", "S_{xx}"]
    assert "= 1.6" in found[links["s^2"]]
    assert "Here $x_i$ is Km." in found[links["S_{xx}"]]


def test_equal_values_keep_their_own_workings():
    square = Table.of(A=[0, 0, 1, 1, 0, 0, 1, 1], B=[0, 1] * 4, y=[1, 3, 3, 5, 2, 4, 4, 6])
    table = regression_table(fit_line(square, "y ~ A + B"))
    assert table["A", "95% low"] == table["B", "95% low"]
    assert "b_{1} - m" in table.markdown
    assert "b_{2} - m" in table.markdown


def test_ten_coefficients_stay_light_however_many_rows(births):
    sizes = [
        len(regression_table(fit_line(rows, f"bwt {TEN}")).markdown)
        for rows in (births, births.loc[births.index.repeat(10)])
    ]
    assert max(sizes) < 250_000


def test_a_console_prints_the_table_and_explains_a_cell(off_page):
    table = regression_table(fit_line(RIDES, "Fare ~ Km"))
    text = off_page(str, table)
    assert re.search(r"\nKm +1\.8 +0\.2828 +6\.364 +0\.02381 +0\.5830? +3\.017\n", text)
    assert "S_xx" not in text
    assert '.explain("Intercept", "Std. error")' in text
    steps = off_page(str, table.explain("Km", "Std. error"))
    assert steps.index("x̄ =") < steps.index("SSE =") < steps.index("s² =") < steps.index(" SE =")
    assert "AIC" not in steps
    assert "AIC = " in off_page(str, working(table))


def test_a_notebook_has_a_place_for_each_link_and_no_script():
    text = CommonMark().write(regression_table(fit_line(RIDES, "Fare ~ Km")).markdown)
    assert set(re.findall(r"\]\(#(.*?)\)", text)) == set(re.findall(r'<div id="(.*?)"', text))
    assert text.count("<div") == text.count("</div>") and text.count("overflow:auto") == 1
    assert not re.search(r"<script|:::|\]\{", text)


def test_on_paper_the_working_follows_the_table_with_no_links():
    text = Document().write(regression_table(fit_line(RIDES, "Fare ~ Km")).markdown)
    assert text.index("| Km | 1.8 | 0.2828 |") < text.index("Km: Std. error")
    assert not re.search("#working|Go on to|Back to|Choose any|<details", text)


def test_names_stay_text():
    name = "a|b <i>*c*</i> $d$ [e](#f)"
    rows = Table.of({name: [1, 2, 4, 7], "y": [3, 1, 4, 9]})
    assert not re.search(
        r"<i>|\(#f\)|a\|b", regression_table(fit_line(rows, x=name, y="y")).markdown
    )


@pytest.mark.parametrize(
    ("rows", "remark"),
    [
        (Table.of(x=[1, 2], y=[3, 5]), "use up every row"),
        (Table.of(x=[1, 2, 3], y=[3, 5, 7]), "passes through every row"),
        (Table.of(x=[1, 2, 3], y=[3, 3, 3]), "R² is undefined"),
    ],
)
def test_what_is_undefined_is_left_empty_and_said_in_words(rows, remark):
    table = regression_table(fit_line(rows, "y ~ x"))
    assert remark in table.markdown
    with pytest.raises(LessonError, match=r'has no "t"\. Choose one of "Estimate"'):
        table["x", "t"]


@pytest.mark.parametrize(
    ("model", "message"),
    [
        (RIDES, "Give the result of fit_line"),
        (grow_tree(RIDES, x="Km", y="Fare"), "no coefficients"),
        (given_line(RIDES, x="Km", y="Fare", slope=2, intercept=3), "Use fit_line"),
        (constant(RIDES, y="Fare"), "no feature"),
    ],
)
def test_what_has_no_table_is_refused(model, message):
    with pytest.raises(LessonError, match=message):
        regression_table(model)
