"""The F test and the test of deviances, for one model or two."""

import pytest
import statsmodels.formula.api as smf
from statsmodels.stats.anova import anova_lm

from lib import LessonError, Table, anova, constant, fit_line, fit_logistic, fit_poisson


def test_one_line_is_tested_against_the_mean(births):
    line = fit_line(births, "bwt ~ lwt + smoke")
    test = anova(line)
    assert (float(test.f), float(test.p_value)) == pytest.approx((6.76123, 0.0014637), rel=1e-4)
    assert test["Model", "Sum of squares"] + line.sse == test["Total", "Sum of squares"]
    assert [test[row, "df"] for row in ("Model", "Residual", "Total")] == [2, 186, 188]
    assert test.f == line.f == anova(constant(births, y="bwt"), line).f


def test_nested_lines_have_the_known_answer_in_either_order(births):
    small = fit_line(births, "bwt ~ lwt + smoke")
    large = fit_line(births, "bwt ~ lwt * smoke + C(race)")
    for test in anova(small, large), anova(large, small):
        found = float(test.f), float(test.p_value)
        assert found == pytest.approx((5.76744, 0.00086327), rel=1e-5)


@pytest.mark.parametrize(
    ("small", "large"),
    [
        ("1", "lwt"),
        ("race", "C(race)"),
        ("I(ht + ui)", "ht + ui"),
        ("lwt - 1", "lwt"),
        ("1", "C(race) - 1"),
        ("lwt", "lwt + I(lwt**2) + I(lwt**3)"),
    ],
)
def test_nesting_goes_by_the_columns_and_not_their_names(births, small, large):
    fits = [smf.ols(f"bwt ~ {terms}", births).fit() for terms in (small, large)]
    theirs, ours = anova_lm(*fits).iloc[1], anova(*fits)
    assert (float(ours.f), float(ours.p_value)) == pytest.approx((theirs["F"], theirs["Pr(>F)"]))


def test_a_line_through_the_origin_is_tested_against_zero(births):
    fit = smf.ols("bwt ~ lwt - 1", births).fit()
    assert float(anova(fit).f) == pytest.approx(fit.fvalue)
    assert "about zero" in anova(fit).markdown


def test_logistic_and_poisson_models_get_the_test_of_deviances(births, doctors):
    fit = smf.logit("low ~ smoke + lwt", births).fit(disp=0)
    test = anova(fit_logistic(births, "low ~ smoke + lwt"))
    assert (float(test.chi_squared), float(test.p_value)) == pytest.approx(
        (fit.llr, fit.llr_pvalue)
    )
    small, large = (fit_poisson(doctors, f"y ~ C(age){x}", exposure="n") for x in ("", " + smoke"))
    assert anova(small, large).chi_squared == small.deviance - large.deviance
    with pytest.raises(LessonError, match=r"Use \.chi_squared"):
        _ = test.f


def test_terms_that_add_nothing_have_a_p_value_of_one():
    rows = Table.of(x=[0, 0, 1, 1], y=[0, 1, 0, 1])
    assert anova(fit_line(rows, "y ~ x")).p_value == 1
    assert float(anova(fit_logistic(rows, "y ~ x")).p_value) == pytest.approx(1)


@pytest.mark.parametrize(
    ("other", "message"),
    [
        (lambda b: fit_line(b, "bwt ~ age + smoke"), "aren't nested"),
        (lambda b: fit_line(b, "bwt ~ age"), "aren't nested"),
        (lambda b: constant(b, y="bwt", at=3000), "aren't nested"),
        (lambda b: fit_line(b, "bwt ~ I(2 * lwt)"), "same predictions"),
        (lambda b: fit_line(b[1:], "bwt ~ lwt + age"), "189 rows and the other to 188"),
        (lambda b: fit_line(b, "log(bwt) ~ lwt + age"), "same values"),
        (lambda b: fit_logistic(b, "low ~ lwt + age"), "a line and the other a logistic"),
    ],
)
def test_models_that_cannot_be_compared_are_refused(births, other, message):
    with pytest.raises(LessonError, match=message):
        anova(fit_line(births, "bwt ~ lwt"), other(births))


def test_different_exposures_are_refused(doctors):
    with pytest.raises(LessonError, match="different exposures"):
        anova(fit_poisson(doctors, "y ~ age"), fit_poisson(doctors, "y ~ C(age)", exposure="n"))
