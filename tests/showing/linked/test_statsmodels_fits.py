"""A statsmodels result gets its own numbers back, or a refusal."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from statsmodels.genmod.families import Binomial, Poisson

from lib import LessonError, regression_table

pytestmark = pytest.mark.filterwarnings("ignore")


def rows(seed=0, n=60):
    random = np.random.default_rng(seed)
    x, time = random.normal(5, 2, n), random.integers(5, 900, n)
    return pd.DataFrame(
        {
            "x": x,
            "X": random.integers(1, 50, n) * 1000,
            "g": random.choice(list("abc"), n),
            "time": time,
            "y": (3 * x + random.normal(0, 4, n)).round(2),
            "b": random.binomial(1, 1 / (1 + np.exp(2 - 0.4 * x))),
            "c": random.poisson(time * np.exp(0.1 * x - 5)),
            "gap": np.where(np.arange(n) % 20, random.normal(size=n), np.nan),
        }
    )


FITS = {
    "formula": lambda d: smf.ols("y ~ x * g + np.log(X)", d).fit(),
    "names that differ in case": lambda d: smf.ols("y ~ x + X", d).fit(),
    "arrays": lambda d: sm.OLS(d.y.values, sm.add_constant(d[["x", "X"]].values)).fit(),
    "constant last": lambda d: sm.OLS(d.y, sm.add_constant(d[["x"]], prepend=False)).fit(),
    "odd names": lambda d: sm.OLS(d.y, d[["x", "X"]].set_axis(["a `b` ~ 1", 7], axis=1)).fit(),
    "no intercept": lambda d: sm.OLS(d.y, d.x).fit(),
    "every level": lambda d: smf.ols("y ~ g + x - 1", d).fit(),
    "missing": lambda d: smf.ols("y ~ x + gap", d).fit(),
    "logit": lambda d: smf.logit("b ~ x + g", d).fit(disp=0),
    "logit, arrays": lambda d: sm.Logit(d.b, d[["x"]]).fit(disp=0),
    "binomial": lambda d: smf.glm("b ~ x + gap", d, family=Binomial()).fit(),
    "text classes": lambda d: smf.glm("g ~ x", d[d.g != "c"], family=Binomial()).fit(),
    "Poisson": lambda d: smf.poisson("c ~ x + g", d, exposure=d.time).fit(disp=0),
    "offset": lambda d: smf.glm("c ~ x + gap", d, family=Poisson(), offset=np.log(d.time)).fit(),
    "only an intercept": lambda d: smf.glm("c ~ 1", d, family=Poisson()).fit(),
}


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("name", FITS)
def test_each_cell_is_what_statsmodels_has(name, seed):
    fit = FITS[name](rows(seed))
    table = regression_table(fit)
    columns = fit.params, fit.bse, fit.tvalues, fit.pvalues, fit.conf_int()
    theirs = sorted(np.column_stack(columns).tolist())
    ours = sorted([*map(float, row.cells)] for row in table.summary.sections[0].rows)
    assert np.array(ours) == pytest.approx(np.array(theirs), rel=2e-3, abs=1e-4)
    measures = {"Log-likelihood": fit.llf, "AIC": fit.aic, "Residual df": fit.df_resid}
    if isinstance(fit.model, sm.OLS):
        about = "" if fit.k_constant else " about zero"
        measures |= {f"R²{about}": fit.rsquared, f"Adjusted R²{about}": fit.rsquared_adj}
        measures |= {"F": fit.fvalue, "p-value of F": fit.f_pvalue}
    elif name == "logit":
        measures |= {"McFadden's R²": fit.prsquared, "p-value of χ²": fit.llr_pvalue}
    assert {name: float(table[name]) for name in measures} == pytest.approx(measures, rel=1e-5)
    assert "agree with statsmodels" in table.markdown


def test_rows_dropped_as_missing_are_counted():
    table = regression_table(FITS["missing"](rows()))
    assert table["Rows"] == 57
    assert "missing value: 3 rows" in table.markdown


def test_an_exposure_comes_back_as_it_was_given():
    data = rows(n=20)
    assert f"ln({data.time[0]})" in regression_table(FITS["Poisson"](data)).markdown


def test_a_perfect_fit_agrees_in_spite_of_noise():
    assert regression_table(smf.ols("I(2 * X) ~ X + x", rows()).fit())["X"] == 2


def glm(data, family=None, y="c", **options):
    return smf.glm(f"{y} ~ x", data, family=family or Poisson(), **options)


@pytest.mark.parametrize(
    ("fit", "message"),
    [
        (lambda d: smf.ols("y ~ x", d), r"Give what \.fit\(\) returns"),
        (lambda d: smf.ols("y ~ x", d).fit().summary(), r"Give what \.fit\(\) returns"),
        (lambda d: smf.wls("y ~ x", d, weights=d.time).fit(), "weights"),
        (lambda d: glm(d, freq_weights=d.time).fit(), "weights"),
        (lambda d: glm(d, var_weights=d.time).fit(), "weights"),
        (lambda d: glm(d, Binomial(), "c + time").fit(), "several trials"),
        (lambda d: smf.ols("y ~ x", d).fit(cov_type="HC3"), r"robust standard errors \(HC3"),
        (lambda d: smf.ols("y ~ x", d).fit().get_robustcov_results(), "robust"),
        (lambda d: smf.logit("b ~ x", d).fit(disp=0, cov_type="HC0"), "robust"),
        (lambda d: smf.ols("y ~ x", d).fit_regularized(alpha=1), "regularised"),
        (lambda d: smf.ols("y ~ x", d).fit_regularized(alpha=1, refit=True), "regularised"),
        (lambda d: smf.logit("b ~ x", d).fit_regularized(alpha=1, disp=0), "regularised"),
        (lambda d: glm(d).fit_constrained("x = 0"), "constrained"),
        (lambda d: glm(d).fit(scale="X2"), "dispersion"),
        (lambda d: glm(d).fit(use_t=True), "t in place of z"),
        (lambda d: smf.probit("b ~ x", d).fit(disp=0), "comes from Probit"),
        (lambda d: smf.rlm("y ~ x", d).fit(), "comes from RLM"),
        (lambda d: glm(d, sm.families.Gamma(), "time").fit(), "Gamma family"),
        (lambda d: glm(d, sm.families.Binomial(sm.families.links.Probit()), "b").fit(), "Probit"),
        (lambda d: glm(d, Binomial(), "b", offset=d.x / 9).fit(), "offset"),
        (lambda d: sm.OLS(d.gap, d.x).fit(), 'missing="drop"'),
        (lambda d: smf.ols("y ~ x + I(2 * x)", d).fit(), "can be worked out exactly"),
        (lambda d: smf.logit("b ~ x", d).fit(disp=0, maxiter=1), "may have stopped early"),
    ],
)
def test_any_other_fit_is_refused(fit, message):
    with pytest.raises(LessonError, match=message):
        regression_table(fit(rows()))


def test_a_result_that_its_rows_do_not_give_is_refused():
    fit = FITS["arrays"](rows())
    fit.model.endog = fit.model.endog + 1
    with pytest.raises(LessonError, match=r'statsmodels has .* for the coefficient of "Intercept"'):
        regression_table(fit)
