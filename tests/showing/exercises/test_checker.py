import numpy as np
import pytest
from sklearn.linear_model import LinearRegression


def verdict(course, name, body, action="check", **earlier):
    signature = course[name].spec["signature"]
    return course[name].attempt(f"def {signature}:\n    {body}", action, **earlier).verdict


def test_the_printed_examples_give_the_textbook_results(course):
    assert course["sq_err"].expected == 2
    assert course["r_squared"].expected == 0.35
    assert str(course["r_squared"].expected.equals) == "= 0.35"


def test_the_line_exercises_agree_with_scikit_learn(course):
    x, y, x_new = course["best_fit_line"].example
    model = LinearRegression().fit(x[:, None], y)
    assert float(course["slope"].expected) == pytest.approx(model.coef_[0])
    assert float(course["intercept"].expected) == pytest.approx(model.intercept_)
    predicted = course["best_fit_line"].solution(list(x), list(y), x_new)
    assert predicted == pytest.approx(model.predict(x_new[:, None]))
    x_train, y_train, x_test, y_test = course["held_out_r_squared"].example
    score = LinearRegression().fit(x_train[:, None], y_train).score(x_test[:, None], y_test)
    assert float(course["held_out_r_squared"].expected) == pytest.approx(score)


@pytest.mark.usefixtures("recwarn")
def test_every_known_mistake_is_named_when_typed_into_the_editor(stock):
    assert stock.source.mistakes
    for mistake in stock.source.mistakes:
        assert stock.attempt(mistake.code).verdict.title == mistake.title


@pytest.mark.parametrize(
    ("name", "body"),
    [
        ("sq_err", "return sum((a - b) ** 2 for a, b in zip(y_a, y_b))"),
        ("sq_err", "y_a = y_a.copy(); y_a -= y_b; return float(y_a @ y_a)"),
        ("sq_err", "return np.linalg.norm(y_a - y_b) ** 2"),
        ("r_squared", "return 1 - sq_err(y_real, y_predicted) / sq_err(y_real, y_real.mean())"),
        ("r_squared", "return 1 - np.mean((y_real - y_predicted) ** 2) / np.var(y_real)"),
        ("slope", "return np.polyfit(x, y, 1)[0]"),
        ("slope", "return (x.mean() * y.mean() - (x * y).mean()) / (x.mean()**2 - (x*x).mean())"),
        ("best_fit_line", "return [intercept(x, y) + slope(x, y) * each for each in x_new]"),
    ],
)
def test_any_right_solution_passes(course, name, body):
    assert verdict(course, name, body).status == "passed"


@pytest.mark.parametrize(
    ("body", "title", "yours"),
    [
        ("return 1 - sq_err(a, b) / sq_err(b, b.mean())", "Arguments swapped", 0.681),
        ("return sq_err(b, a.mean()) / sq_err(a, a.mean())", "SS_EXP / SS_TOT", 2.35),
        ("return np.corrcoef(b, a)[1, 0] ** 2", "Squared correlation", 0.894),
        ("return 1 - sq_err(a, b) / sq_err(a, b.mean())", "The mean of the predictions", 0.505),
    ],
)
def test_a_mistake_comes_with_its_input_and_both_values(course, body, title, yours):
    found = verdict(course, "r_squared", f"a, b = y_real, y_predicted; {body}")
    facts = dict(found.facts)
    assert (found.title, facts["Expected"]) == (title, "0.35")
    assert facts["Input"] == "r_squared(np.array([1., 3., 5., 7.]), np.array([1., 5., 5., 10.]))"
    assert float(facts["Yours"]) == pytest.approx(yours, abs=5e-4)


@pytest.mark.parametrize(
    ("body", "title"),
    [
        ("return 2", "Always the same answer"),
        ("print(np.sum((y_a - y_b) ** 2))", "No return"),
        ("return ...", "Not finished yet"),
        ("return str(np.sum((y_a - y_b) ** 2))", "Not a number"),
        ("return {}", "Not a number"),
        ("return np.nan", "No finite value"),
        ("return round(np.sum((y_a - y_b) ** 2), 1)", "Close, but not equal"),
        ("return np.sum((y_a[:, None] - y_b) ** 2)", "Not right yet"),
        ("return np.full(4, np.sum((y_a - y_b) ** 2))", "Wrong shape"),
    ],
)
def test_mistakes_common_to_all_exercises_are_named(course, body, title):
    assert verdict(course, "sq_err", body).title == title


def test_a_column_of_right_predictions_does_not_pass_by_broadcasting(course):
    body = "return (intercept(x, y) + slope(x, y) * x_new)[:, None]"
    assert verdict(course, "best_fit_line", body).title == "Wrong shape"


@pytest.mark.parametrize(
    "body",
    [
        "return intercept(x, y) + slope(x, y) * np.sort(x_new)",
        "return intercept(x, y) + slope(x, y) * np.unique(x_new)",
        "return intercept(x, y) + slope(x, y) * np.trunc(x_new)",
        "return np.sort(intercept(x, y) + slope(x, y) * x_new)",
        "return np.polyval(np.polyfit(np.sort(x), y, 1), x_new)",
    ],
)
def test_predictions_must_keep_the_order_and_the_values_given(course, body):
    assert verdict(course, "best_fit_line", body).status == "wrong"


def test_run_names_a_missing_return(course):
    assert verdict(course, "sq_err", "np.sum((y_a - y_b) ** 2)", "run").title == "No return"


def test_a_mistake_that_passes_the_printed_case_is_shown_on_another(course):
    found = verdict(course, "sq_err", "return np.abs(y_a - y_b).sum()")
    assert found.title == "No square"
    assert dict(found.facts)["Input"] == "sq_err(np.array([2., 9., 4.]), np.array([5., 7., 8.]))"


@pytest.mark.parametrize(
    ("slope", "words"),
    [
        ("def slope(x, y):\n    return ...", "isn't finished"),
        ("def slope(x, y):\n    return np.corrcoef(x, y)[0, 1]", "Correlation for slope"),
        ("def slope(x, y)\n", "SyntaxError"),
        ("", "no function called slope"),
    ],
)
@pytest.mark.parametrize("action", ["run", "check"])
def test_the_earliest_faulty_function_takes_the_blame(course, slope, words, action):
    last = course["held_out_r_squared"]
    found = last.attempt(last.source.solution_code, action, slope=slope).verdict
    assert (found.status, found.title) == ("blocked", "Go back to slope first")
    assert words in found.advice


def test_trying_a_function_out_does_not_shift_the_blame(course):
    code = course["intercept"].source.solution_code + "\nprint(intercept(x, y))"
    outcome = course["intercept"].attempt(code, "run", slope=course["slope"].source.starter_code)
    assert outcome.verdict.title == "Go back to slope first"


def test_an_earlier_function_that_is_not_used_does_not_matter(course):
    body = "slope, height = np.polyfit(x, y, 1); return height"
    unfinished = course["slope"].source.starter_code
    assert verdict(course, "intercept", body, slope=unfinished).status == "passed"


def test_a_later_exercise_calls_the_students_own_function(course):
    loud = "def sq_err(a, b):\n    print('mine')\n    return np.sum((a - b) ** 2)\nprint('top')"
    later = course["r_squared"]
    assert later.attempt(later.source.solution_code, "run", sq_err=loud).output == "mine\nmine\n"


def test_the_curve_is_the_students_own_even_when_wrong(course):
    outcome = course["best_fit_line"].attempt("def best_fit_line(x, y, at):\n    return 2 * at")
    along, heights = np.transpose(outcome.curve)
    assert outcome.verdict.status == "wrong"
    assert heights == pytest.approx(2 * along)
    assert outcome.alt == "Your line runs from (181, 362) to (230, 460)."
