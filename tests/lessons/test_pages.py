"""Each lesson's page against numpy and scikit-learn, on the current data and on other data."""

import numpy as np
import pytest
from sklearn.linear_model import LinearRegression
from sklearn.metrics import r2_score
from sklearn.model_selection import cross_val_score
from sklearn.tree import DecisionTreeRegressor

from lib.tools import bundle


def sse(values):
    return np.sum((values - values.mean()) ** 2)


def matrix(table, *names):
    return np.column_stack([np.array(table[name]) for name in names])


def sum_of_squares(lesson, page):
    y = np.array(lesson.price)
    assert page.shows("SSE", np.sum((y - float(lesson.guess.value)) ** 2))
    assert page.shows(r"\bar y", y.mean())
    assert page.shows("SSE_root", sse(y))


def regression_trees(lesson, page):
    y, left = np.array(lesson.price), np.array(lesson.houses[lesson.s.x]) > float(lesson.s.at)
    for side, rows in ("L", left), ("R", ~left):
        assert page.shows(rf"\mu_{side}", y[rows].mean())
        assert page.shows(f"SSE_{side}", sse(y[rows]))
    assert page.shows("SSE", sse(y[left]) + sse(y[~left]))
    assert page.shows("gain", sse(y) - sse(y[left]) - sse(y[~left]))
    nodes = page.column("tbl-houses", "last()")
    assert nodes == ["Left" if goes else "Right" for goes in left[: len(nodes)]]


def growing_a_tree(lesson, page):
    x, y = matrix(lesson.houses, *lesson.features), np.array(lesson.price)
    stump = DecisionTreeRegressor(max_depth=1).fit(x, y)
    assert page.shows("SSE", np.sum((y - stump.predict(x)) ** 2))
    # Another root from a tie may lead to another tree, so the second level starts from ours.
    left = np.array(lesson.houses[lesson.best.x]) > float(lesson.best.at)
    halves = [
        DecisionTreeRegressor(max_depth=1).fit(x[r], y[r]).predict(x[r]) - y[r]
        for r in (left, ~left)
    ]
    assert page.shows("SSE", np.sum(np.concatenate(halves) ** 2))


def best_fit_line(lesson, page):
    x, y = np.array(lesson.year) - float(lesson.base), np.array(lesson.price)
    slope, intercept = np.polyfit(x, y, 1)
    assert page.shows("b", slope)
    assert page.shows("a", intercept)
    assert page.shows("SSE", np.sum((y - intercept - slope * x) ** 2))


def r_squared(lesson, page):
    x, y = matrix(lesson.houses, lesson.year.name), np.array(lesson.price)
    predicted = LinearRegression().fit(x, y).predict(x)
    assert page.shows("SS_TOT", sse(y))
    assert page.shows("SS_EXP", sse(predicted))
    assert page.shows("R^2", r2_score(y, predicted))
    left = np.array(lesson.houses[lesson.s.x]) > float(lesson.s.at)
    assert page.shows("R^2", r2_score(y, np.where(left, y[left].mean(), y[~left].mean())))


def r_squared_lab(lesson, page):
    assert page.shows("SS_RES", np.sum(np.subtract(*lesson.first.example) ** 2))
    assert page.shows("R^2", r2_score(*lesson.second.example))
    x, y = matrix(lesson.houses, lesson.area.name), np.array(lesson.price)
    assert page.rounds_to(
        LinearRegression().fit(x, y).score(x, y), page.column("tbl-shortcut", 4)[0]
    )


def when_r_squared_misleads(lesson, page):
    assert page.shows("R^2", r2_score(lesson.wrong_way.real, lesson.wrong_way.predicted))
    train, test = lesson.held.train, lesson.held.test
    tree = DecisionTreeRegressor().fit(matrix(train, "Ticket"), np.array(train["Body mass"]))
    assert page.shows("R^2", tree.score(matrix(test, "Ticket"), np.array(test["Body mass"])))
    for case, text in zip(lesson.cases, page.column("tbl-correlation", 2), strict=True):
        assert page.rounds_to(np.corrcoef(case.real, case.predicted)[0, 1] ** 2, text)


def regression_experiment(lesson, page):
    def validated(model, feature, folds):
        x, y = matrix(lesson.penguins, feature), np.array(lesson.penguins["Body mass"])
        return cross_val_score(model, x, y, cv=[(f.train_rows, f.test_rows) for f in folds]).mean()

    line = LinearRegression().fit(
        matrix(lesson.held.train, lesson.line.x), np.array(lesson.y_train)
    )
    assert page.shows(
        "R^2", line.score(matrix(lesson.held.test, lesson.line.x), np.array(lesson.y_test))
    )
    assert page.shows("R^2_CV", validated(line, "Flipper length", lesson.flipper.folds))
    models = [line, DecisionTreeRegressor(max_depth=lesson.bill.trees[0].depth)]
    for model, text in zip(models, page.column("tbl-bill", 3), strict=False):
        assert page.rounds_to(validated(model, "Bill depth", lesson.bill.folds), text)


ON_HOUSES = [sum_of_squares, regression_trees, growing_a_tree, best_fit_line, r_squared]
ORACLES = [*ON_HOUSES, r_squared_lab, when_r_squared_misleads, regression_experiment]


def name_of(oracle):
    return oracle.__name__.replace("_", "-")


@pytest.mark.parametrize("oracle", ORACLES, ids=name_of)
def test_a_lesson_prints_what_numpy_and_scikit_learn_find(oracle, site, run_lesson, printed):
    oracle(run_lesson(bundle.root(), name_of(oracle)), printed(site, name_of(oracle)))


def test_a_page_one_digit_out_is_caught(site, run_lesson, printed):
    page = printed(site, "regression-trees")
    page.results = [
        (name, text[:-1] + str((int(text[-1]) + 2) % 10)) for name, text in page.results
    ]
    with pytest.raises(AssertionError):
        regression_trees(run_lesson(bundle.root(), "regression-trees"), page)


def thirty_large_rows():
    rng = np.random.default_rng(3)
    rows = [
        f"{1995 + i},{rng.integers(1, 7)},{rng.integers(40, 400)},{rng.integers(-400, 900) * 1250}"
        for i in rng.permutation(30)
    ]
    return "\n".join(["Year,Rooms,Area,Price", *rows])


@pytest.fixture(scope="module")
def edited(make_course, quarto, house_settings):
    """The lesson on splits, rendered, and rendered again with other data and another threshold."""
    source = (bundle.root() / "lessons" / "regression-trees.qmd").read_text(encoding="utf-8")
    stubs = ["credits.qmd", "lessons/sum-of-squares.qmd", "lessons/growing-a-tree.qmd"]
    course = make_course(
        {"lessons/regression-trees.qmd": source} | dict.fromkeys(stubs, "---\ntitle: Stub\n---\n")
    )
    for table, settings in [
        ("Year,Rooms,Area,Price\n2001,2,70,0.3\n2012,3,90,0.4\n2015,3,95,0.7", house_settings),
        (thirty_large_rows(), house_settings.replace("at=2010", "at=1999")),
    ]:
        (course / "lessons/data/houses.csv").write_text(table, encoding="utf-8")
        (course / "lessons/_houses.qmd").write_text(settings, encoding="utf-8")
        done = quarto(course, "render", "lessons/regression-trees.qmd")
        assert done.returncode == 0, done.stdout
    return course


def test_the_next_render_follows_new_data_and_a_new_threshold(edited, run_lesson, printed):
    lesson, page = (
        run_lesson(edited, "regression-trees"),
        printed(edited / "_site", "regression-trees"),
    )
    regression_trees(lesson, page)
    assert "Year > 1999" in page.main.xpath("string(//*[@id='tbl-houses']//figcaption)")
    alt = page.main.xpath("string(//*[@id='fig-split']//*[@aria-label]/@aria-label)")
    assert lesson.s.left.mean.text in alt
    assert "The rule holds for 25 houses" in page.main.text_content()


@pytest.mark.parametrize("width", [360, 1280])
def test_thirty_rows_of_long_numbers_stay_on_the_page(edited, serve, open_page, width):
    page = open_page(serve(edited / "_site") + "lessons/regression-trees.html", width=width)
    terms, outside = page.evaluate(
        """async () => {
          await document.fonts.ready;
          const terms = [...document.querySelectorAll(".working .katex-html .mord")];
          const edge = (term) => term.closest(".working").getBoundingClientRect().right;
          const outside = terms.filter((term) => term.getBoundingClientRect().right > edge(term));
          return [terms.length, outside.length];
        }"""
    )
    assert terms > 500
    assert outside == 0
    assert page.evaluate("document.documentElement.scrollWidth") <= width
