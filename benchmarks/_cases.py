"""Every public call, beside what a user of pandas, statsmodels or scikit-learn would run.

Both sides start from a loaded table. Our results are lazy, so a case reads what its peer returns.
"""

import io
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import statsmodels.api as sm
import statsmodels.formula.api as smf
from matplotlib.figure import Figure
from sklearn import ensemble, linear_model, metrics, model_selection
from sklearn.tree import DecisionTreeRegressor
from statsmodels.stats.outliers_influence import variance_inflation_factor

import lib
from lib import figures, widgets
from lib.data.numerals import parse_number

NO_TABLE = {
    *("Dice", "LessonError", "Number", "agree", "apart", "ask", "choose", "claim", "compare"),
    *("confirm", "count", "either", "exercise", "listing", "option", "ordinal", "percent", "pose"),
    *(
        "practice",
        "written",
        "chi_squared",
        "f_distribution",
        "normal",
        "student_t",
        "Table.header",
    ),
}
"""The public names whose work doesn't grow with a table."""
X = ["a", "b", "c"]
XY: dict[str, Any] = {"x": X, "y": "y"}
FORMULA, ROW = "y ~ a * treated + group", {"a": 9, "b": 50, "c": 9}
AY: dict[str, Any] = {"x": "a", "y": "y"}


class Data:
    """One random table, as a file, as our table and as a DataFrame."""

    def __init__(self, folder: Path, rows: int, decimals: int | None, seed: int) -> None:
        rng = np.random.default_rng(seed)
        a, b, c = rng.uniform(1, 100, rows), rng.normal(50, 9, rows), rng.integers(0, 40, rows)
        y = 30 * np.sin(a / 15) + b * c / 50 + rng.normal(0, 10, rows)
        frame = pd.DataFrame({"a": a, "b": b, "c": c, "y": y})
        self.frame = (frame if decimals is None else frame.round(decimals)).assign(
            group=rng.choice(["north", "south", "east", "west"], rows),
            treated=rng.integers(0, 2, rows),
            event=(y + rng.normal(0, 30, rows) > 20).astype(int),
            visits=rng.poisson(np.exp(a / 80)),
        )
        self.file = folder / "table.csv"
        self.frame.to_csv(self.file, index=False)
        self.table = lib.load(self.file)
        self.a, self.b, self.c, self.y = (self.table[name] for name in "abcy")


class Case(NamedTuple):
    """A call of ours, and its peer."""

    label: str
    """The public names that it times, then perhaps a colon and a remark."""
    ours: Callable[[Data], object]
    peer: Callable[[Data], object]
    most_rows: int = 50_000

    @property
    def names(self) -> list[str]:
        return self.label.partition(":")[0].split(", ")


def loaded(d: Data) -> Any:
    parse_number.cache_clear()  # or each run but the first would find its cells parsed
    return lib.load(d.file)


def ols(d: Data, x: list[str] = X) -> Any:
    return sm.OLS(d.frame.y, sm.add_constant(d.frame[x])).fit()


def line(d: Data, x: Any = X) -> Any:
    return lib.fit_line(d.table, x=x, y="y")


def tree(d: Data, depth: int | None = None) -> Any:
    return lib.grow_tree(d.table, **XY, max_depth=depth)


def predicted(d: Data, estimator: Any, x: list[str] = X) -> Any:
    return estimator.fit(d.frame[x], d.frame.y).predict(d.frame[x])


def their_tree(d: Data, depth: int | None = None, x: list[str] = X) -> Any:
    return predicted(d, DecisionTreeRegressor(max_depth=depth), x)


def their_depths(d: Data, folds: Any) -> Any:
    return model_selection.validation_curve(
        DecisionTreeRegressor(),
        d.frame[X],
        d.frame.y,
        param_name="max_depth",
        param_range=range(1, 9),
        cv=folds,
    )


def their_bootstrap(d: Data) -> Any:
    x, y, rng = d.frame.a.to_numpy(), d.frame.y.to_numpy(), np.random.default_rng(0)
    draws = (rng.integers(0, len(x), len(x)) for _ in range(1000))
    return np.std([np.polyfit(x[rows], y[rows], 1)[0] for rows in draws])


def their_left_out(d: Data, x: list[str]) -> Any:
    return np.mean(ols(d, x).get_influence().resid_press ** 2)


def curve(d: Data, x: list[str] = X) -> Any:
    parts = lib.hold_out(d.table)
    return lib.depth_curve(parts.train, parts.test, x=x, y="y")


def logistic(d: Data) -> Any:
    return lib.fit_logistic(d.table, x=X, y="event")


def logit(d: Data) -> Any:
    return sm.Logit(d.frame.event, sm.add_constant(d.frame[X])).fit(disp=0)


def plot(d: Data, panels: int = 1) -> None:
    """A scatter plot with a fitted line, as SVG."""
    figure = Figure()
    for axes in figure.subplots(1, panels, squeeze=False)[0]:
        axes.scatter(d.frame.a, d.frame.y)
        axes.plot(d.frame.a, ols(d, ["a"]).fittedvalues)
    figure.savefig(io.StringIO(), format="svg")


def drawn(label: str, draw: Callable[[Data], Any], panels: int = 1) -> Case:
    return Case(label, lambda d: draw(d).markdown, lambda d: plot(d, panels), 5000)


def own_figure(d: Data) -> Any:
    figure = Figure()
    figure.subplots().scatter(d.a, d.y)
    return figures.show(figure, alt="y against a")


TABLES = [
    Case("load", loaded, lambda d: pd.read_csv(d.file)),
    Case("Table, Table.of", lambda d: lib.Table.of(d.frame), lambda d: d.frame.copy()),
    Case("Table.to_pandas", lambda d: d.table.to_pandas(), lambda d: d.frame.copy()),
    Case("Table.take", lambda d: d.table.take(d.c == 20)["y"], lambda d: d.frame[d.frame.c == 20]),
    Case(
        "Table.where",
        lambda d: d.table.where("group", "east")["y"],
        lambda d: d.frame[d.frame.group == "east"],
    ),
    Case("Table.complete", lambda d: d.table.complete(), lambda d: d.frame.dropna()),
    Case(
        "Table.with_column",
        lambda d: d.table.with_column("z", d.a * d.b),
        lambda d: d.frame.assign(z=d.frame.a * d.frame.b),
    ),
    Case(
        "Table.categorical, Table.kind",
        lambda d: d.table.categorical("c", sorted(set(d.frame.c))).kind("group"),
        lambda d: d.frame.c.astype("category"),
    ),
    Case("Table.text", lambda d: d.table.text("group"), lambda d: d.frame.group.tolist()),
    Case("Table.varying", lambda d: d.table.varying("y"), lambda d: d.frame.y.nunique()),
    Case(
        "indicators",
        lambda d: lib.indicators(d.table, "group"),
        lambda d: pd.get_dummies(d.frame.group),
    ),
    Case("show", lambda d: lib.show(d.table).markdown, lambda d: d.frame.to_html(max_rows=6)),
    Case(
        "grid",
        lambda d: lib.grid({"a": d.a, "y": d.y}).markdown,
        lambda d: d.frame[["a", "y"]].to_html(),
        5000,
    ),
    Case(
        "download", lambda d: lib.download(d.table, "t.csv").text, lambda d: d.frame.to_csv(), 5000
    ),
]
COLUMNS = [
    Case("Column", lambda d: lib.Column.of(d.frame.y), lambda d: d.frame.y.copy()),
    Case("Column: of a list", lambda d: lib.Column.of(list(d.frame.y)), lambda d: list(d.frame.y)),
    Case("Column: round", lambda d: round(d.y, 1).units, lambda d: d.frame.y.round(1)),
    Case("Column: a > b", lambda d: d.a > d.b, lambda d: d.frame.a > d.frame.b),
    Case("Column: a / b", lambda d: (d.a / d.b).units, lambda d: d.frame.a / d.frame.b),
    Case("Column: a ** 3", lambda d: (d.a**3).units, lambda d: d.frame.a**3),
    Case(
        "total, mean, named",
        lambda d: lib.total((d.y - lib.named("m", lib.mean(d.y))) ** 2),
        lambda d: d.frame.y.var(),
    ),
    Case("median", lambda d: lib.median(d.y), lambda d: d.frame.y.median()),
    Case("max, min", lambda d: lib.min(lib.max(d.y, 0)), lambda d: d.frame.y.clip(0).min()),
    Case("sqrt", lambda d: lib.sqrt(d.a), lambda d: np.sqrt(d.frame.a)),
    Case("ln", lambda d: lib.ln(d.a), lambda d: np.log(d.frame.a)),
    Case("exp", lambda d: lib.exp(d.a / 100), lambda d: np.exp(d.frame.a / 100)),
    Case(
        "r_squared, sq_err, score: of arrays",
        lambda d: lib.r_squared(d.frame.y, d.frame.a),
        lambda d: metrics.r2_score(d.frame.y, d.frame.a),
    ),
]
LINES = [
    Case("constant", lambda d: lib.constant(d.table, y="y").sse, lambda d: d.frame.y.var()),
    Case(
        "given_line",
        lambda d: lib.given_line(d.table, **AY, slope=2, intercept=1).sse,
        lambda d: ((d.frame.y - 1 - 2 * d.frame.a) ** 2).sum(),
    ),
    Case("fit_line: one feature", lambda d: line(d, "a").p_values, lambda d: ols(d, ["a"]).pvalues),
    Case("fit_line: three", lambda d: line(d).p_values, lambda d: ols(d).pvalues),
    Case("fit_line: predict", lambda d: line(d).predict(d.table).units, lambda d: ols(d).predict()),
    Case(
        "fit_line: leverages",
        lambda d: line(d).leverages.units,
        lambda d: ols(d).get_influence().hat_matrix_diag,
    ),
    Case("working: a line", lambda d: lib.working(line(d)).markdown, lambda d: ols(d).summary()),
    Case(
        "decomposition", lambda d: lib.decomposition(line(d)).markdown, lambda d: ols(d).summary()
    ),
    Case(
        "fit_estimator",
        lambda d: lib.fit_estimator(d.table, **XY, estimator=linear_model.Ridge()).sse,
        lambda d: predicted(d, linear_model.Ridge()),
    ),
]
INFERENCE = [
    Case(
        "fit_line: a formula",
        lambda d: lib.fit_line(d.table, FORMULA).p_values,
        lambda d: smf.ols(FORMULA, d.frame).fit().pvalues,
    ),
    Case(
        "fit_line: a formula with log",
        lambda d: lib.fit_line(d.table, "y ~ log(a)").p_values,
        lambda d: smf.ols("y ~ np.log(a)", d.frame).fit().pvalues,
    ),
    Case(
        "fit_line: prediction_interval",
        lambda d: line(d).prediction_interval(ROW),
        lambda d: ols(d).get_prediction([1, *ROW.values()]).conf_int(obs=True),
    ),
    Case(
        "fit_line: studentised",
        lambda d: line(d).studentised.units,
        lambda d: ols(d).get_influence().resid_studentized_internal,
    ),
    Case(
        "fit_line: cooks_distances",
        lambda d: line(d).cooks_distances.units,
        lambda d: ols(d).get_influence().cooks_distance,
    ),
    Case(
        "fit_line: vifs",
        lambda d: line(d).vifs,
        lambda d: [variance_inflation_factor(ols(d).model.exog, j) for j in (1, 2, 3)],
    ),
    Case(
        "regression_table",
        lambda d: lib.regression_table(line(d)).markdown,
        lambda d: ols(d).summary().as_html(),
    ),
    Case(
        "regression_table: of statsmodels",
        lambda d: lib.regression_table(ols(d)).markdown,
        lambda d: ols(d).summary().as_html(),
    ),
    Case(
        "regression_table: logistic",
        lambda d: lib.regression_table(logistic(d)).markdown,
        lambda d: logit(d).summary().as_html(),
    ),
    Case(
        "anova",
        lambda d: lib.anova(line(d, "a"), line(d)).markdown,
        lambda d: sm.stats.anova_lm(ols(d, ["a"]), ols(d)).to_html(),
    ),
    Case(
        "fit_ridge",
        lambda d: lib.fit_ridge(d.table, **XY, penalty=50).slopes,
        lambda d: linear_model.Ridge(50).fit(d.frame[X], d.frame.y),
    ),
    Case(
        "fit_lasso",
        lambda d: lib.fit_lasso(d.table, **XY, penalty=50).slopes,
        lambda d: linear_model.Lasso(25 / len(d.frame)).fit(d.frame[X], d.frame.y),
    ),
    Case("fit_logistic", lambda d: logistic(d).p_values, lambda d: logit(d).pvalues),
    Case(
        "fit_poisson",
        lambda d: lib.fit_poisson(d.table, x=X, y="visits").p_values,
        lambda d: sm.Poisson(d.frame.visits, sm.add_constant(d.frame[X])).fit(disp=0).pvalues,
    ),
    Case("confusion", lambda d: lib.confusion(logistic(d)), lambda d: logit(d).pred_table()),
    Case(
        "roc",
        lambda d: lib.roc(logistic(d)).auc,
        lambda d: metrics.roc_auc_score(d.frame.event, logit(d).predict()),
    ),
    Case(
        "two_by_two",
        lambda d: lib.two_by_two(
            d.table, exposure="treated", outcome="event"
        ).odds_ratio_interval(),
        lambda d: sm.stats.Table2x2.from_data(d.frame[["treated", "event"]]).oddsratio_confint(),
    ),
]
TREES = [
    Case(
        "split",
        lambda d: lib.split(d.table, **AY, at=50).sse,
        lambda d: d.frame.y.groupby(d.frame.a > 50).var(),
    ),
    Case(
        "rank_splits", lambda d: lib.rank_splits(d.table, **XY)[0].sse, lambda d: their_tree(d, 1)
    ),
    Case("grow_tree: depth 6", lambda d: tree(d, 6).predict(d.table), lambda d: their_tree(d, 6)),
    Case("grow_tree, working: in full", lambda d: lib.working(tree(d)).markdown, their_tree),
    Case(
        "pruning_path",
        lambda d: lib.pruning_path(tree(d)).alphas,
        lambda d: DecisionTreeRegressor().cost_complexity_pruning_path(d.frame[X], d.frame.y),
        5000,
    ),
    Case(
        "grow_forest",
        lambda d: lib.grow_forest(d.table, **XY, trees=30).predict(d.table),
        lambda d: predicted(d, ensemble.RandomForestRegressor(30)),
        5000,
    ),
    Case(
        "boost",
        lambda d: lib.boost(d.table, **XY).sse,
        lambda d: ensemble.GradientBoostingRegressor(max_depth=1).fit(d.frame[X], d.frame.y),
        5000,
    ),
]
VALIDATION = [
    Case(
        "hold_out",
        lambda d: lib.hold_out(d.table),
        lambda d: model_selection.train_test_split(d.frame),
    ),
    Case(
        "depth_curve",
        lambda d: curve(d).best,
        lambda d: their_depths(d, model_selection.ShuffleSplit(1, test_size=0.25)),
    ),
    Case(
        "cross_validate",
        lambda d: lib.cross_validate(d.table, **XY).best,
        lambda d: their_depths(d, 5),
        5000,
    ),
    Case(
        "leave_one_out: one feature",
        lambda d: lib.leave_one_out(line(d, "a")).rmse,
        lambda d: their_left_out(d, ["a"]),
    ),
    Case(
        "leave_one_out: three",
        lambda d: lib.leave_one_out(line(d)).rmse,
        lambda d: their_left_out(d, X),
    ),
    Case(
        "leave_one_out: a tree",
        lambda d: lib.leave_one_out(tree(d, 3)).rmse,
        lambda d: model_selection.cross_val_predict(
            DecisionTreeRegressor(max_depth=3), d.frame[X], d.frame.y, cv=len(d.frame)
        ),
        300,
    ),
    Case(
        "bootstrap", lambda d: lib.bootstrap(line(d, "a")).standard_error(), their_bootstrap, 5000
    ),
]
PICTURES = [
    drawn("figures.points", lambda d: figures.points(d.table, **AY, by="group")),
    drawn(
        "figures.fit, figures.along",
        lambda d: figures.fit(figures.along(line(d), "a", {"b": 50, "c": 9})),
    ),
    drawn("figures.gallery", lambda d: figures.gallery({x: line(d, x) for x in X}), 3),
    drawn("figures.residuals", lambda d: figures.residuals(line(d, "a"))),
    drawn("figures.residual_plot", lambda d: figures.residual_plot(line(d))),
    drawn("figures.bands", lambda d: figures.bands(line(d, "a"))),
    drawn("figures.qq_plot", lambda d: figures.qq_plot(line(d))),
    drawn(
        "figures.penalty_path",
        lambda d: figures.penalty_path(lib.fit_lasso(d.table, **XY, penalty=50)),
    ),
    drawn("figures.roc", lambda d: figures.roc(logistic(d))),
    drawn("figures.squares", lambda d: figures.squares(line(d, "a"))),
    drawn("figures.three_sums", lambda d: figures.three_sums(line(d, "a")), 3),
    drawn(
        "figures.sse_by_constant", lambda d: figures.sse_by_constant(lib.constant(d.table, y="y"))
    ),
    drawn(
        "figures.sse_by_threshold",
        lambda d: figures.sse_by_threshold(lib.rank_splits(d.table, **AY)),
    ),
    drawn("figures.tree", lambda d: figures.tree(tree(d, 3))),
    drawn(
        "figures.partition",
        lambda d: figures.partition(lib.grow_tree(d.table, x=["a", "b"], y="y", max_depth=3)),
    ),
    drawn("figures.depth_curve", lambda d: figures.depth_curve(curve(d))),
    drawn(
        "figures.folds",
        lambda d: figures.folds(
            [fold.test_rows for fold in lib.cross_validate(d.table, **XY).folds]
        ),
    ),
    drawn("figures.pile", lambda d: figures.pile(d.y, x="y")),
    drawn("figures.series", lambda d: figures.series({"y": dict(enumerate(d.y))}, x="Row", y="y")),
    drawn("figures.show", own_figure),
    drawn("widgets.constant", lambda d: widgets.constant(d.table, y="y")),
    drawn("widgets.line", lambda d: widgets.line(d.table, **AY)),
    drawn("widgets.threshold", lambda d: widgets.threshold(d.table, **AY)),
    drawn("widgets.depth", lambda d: widgets.depth(curve(d, ["a"])), 8),
    drawn(
        "widgets.slider, widgets.stop",
        lambda d: widgets.slider(
            "Depth", {k: widgets.stop(lib.grow_tree(d.table, **AY, max_depth=k)) for k in (1, 2, 3)}
        ),
        3,
    ),
    drawn("workbench", lambda d: lib.workbench(d.file, x=["a"], y="y")),
]
CASES = [*TABLES, *COLUMNS, *LINES, *INFERENCE, *TREES, *VALIDATION, *PICTURES]
