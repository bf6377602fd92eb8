"""The four distributions, against SciPy's."""

import subprocess
import sys

import pytest
from scipy import stats

from lib import LessonError, chi_squared, f_distribution, named, normal, student_t, working

PAIRS = [
    (normal(), stats.norm()),
    *((student_t(df), stats.t(df)) for df in (1, 2, 6, 7.5, 341, 49_997, 10**7)),
    *((chi_squared(df), stats.chi2(df)) for df in (1, 2, 5, 49_999, 10**6)),
    *(
        (f_distribution(*dfs), stats.f(*dfs))
        for dfs in ((1, 1), (2, 10), (40, 3), (39, 49_951), (49_999, 50_001), (10**6, 1))
    ),
]


@pytest.mark.parametrize(("ours", "theirs"), PAIRS, ids=range(len(PAIRS)))
def test_areas_and_quantiles_are_scipys(ours, theirs):
    for p in 1e-9, 0.01, 0.5, 0.95, 0.9999:
        x = theirs.ppf(p)
        assert float(ours.quantile(p)) == pytest.approx(x, rel=1e-7, abs=1e-15)
        assert float(ours.below(x)) == pytest.approx(p, rel=1e-7, abs=0)
    for x in -3, 0, 1e-9, 1.7, 25, 1e9:
        assert float(ours.above(x)) == pytest.approx(theirs.sf(x), rel=1e-7, abs=1e-300)


def test_the_values_in_printed_tables():
    found = chi_squared(1).critical(), normal().critical(), f_distribution(2, 10).critical()
    assert [f"{each:.7f}" for each in found] == ["3.8414588", "1.9599640", "4.1028210"]
    assert f"{student_t(100).above(30):.5e}" == "4.19017e-52"


def test_a_p_value_has_both_tails_only_where_the_curve_is_symmetric():
    assert student_t(6).p_value(-2) == 2 * student_t(6).above(2)
    assert chi_squared(3).p_value(2) == chi_squared(3).above(2)
    assert f_distribution(3, 9).p_value(1e200).text == "< 0.0001"


def test_looked_up_values_print_in_a_working_that_a_calculator_reproduces(check_lines):
    t, tail = student_t(6).quantile(0.975), normal().above(-1.5)
    looked_up = t, tail, chi_squared(2).below(3), chi_squared(2).critical()
    page = working(*looked_up, named("m", t * 0.25), named("q", 2 * (1 - tail)))
    assert "t_{0.975}≈ 2.44" in page.markdown and "6 degrees of freedom" in page.markdown
    assert not check_lines(page.markdown).problems
    assert check_lines(page.markdown.replace("0.611", "0.621")).problems


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda: student_t(0), "degrees of freedom, must lie from 1"),
        (lambda: f_distribution(2, -1), "df2"),
        (lambda: normal().quantile(97.5), "write 0.975"),
        (lambda: normal().quantile(1), "between 0 and 1"),
        (lambda: normal().critical(95), "level=0.95"),
        (lambda: chi_squared(1).above("x"), "not a number"),
    ],
)
def test_a_bad_request_gets_words_and_no_number(attempt, message):
    with pytest.raises(LessonError, match=message):
        attempt()


def test_slow_libraries_load_only_when_they_are_used():
    code = "import sys, lib.stats; print({'mpmath', 'formulaic', 'pandas'} & {*sys.modules})"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
