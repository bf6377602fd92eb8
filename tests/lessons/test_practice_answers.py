"""The practice on guesses, trees and lines, answered again from what the student is shown."""

import re

import numpy as np
import pytest
import statsmodels.api as sm
from sklearn.metrics import mean_absolute_error, mean_squared_error, r2_score
from sklearn.tree import DecisionTreeRegressor

from lib import practice
from lib.extension.tools import bundle
from lib.showing.questions import Ask

SEEDS = range(1, 7)


class Sheet:
    """A variant as it is printed: its words, and the columns of its table."""

    def __init__(self, variant):
        self.words = " ".join([*map(str, variant.story), *(part.prompt for part in variant.parts)])
        lines = str(variant.story[-1]).splitlines()
        headers, _, *rows = (line.strip("| ").split(" | ") for line in lines if line[0] == "|")
        self.cells = dict(zip(headers, zip(*rows, strict=True), strict=True))

    def __getitem__(self, header):
        return np.array(self.cells[header], float)

    def number(self, pattern):
        """The number that stands at the # in these words."""
        return float(re.search(pattern.replace("#", r"(\d+(?:\.\d+)?)"), self.words)[1])

    def line(self):
        """The intercept and slope of the line in the story."""
        return self.number(r"hat y = # \+"), self.number(r"\+ # x")


def squares(values, centre=None):
    return np.sum((values - (values.mean() if centre is None else centre)) ** 2)


def split_error(y, left):
    return squares(y[left]) + squares(y[~left])


def midpoints(x):
    values = np.unique(x)
    return (values[1:] + values[:-1]) / 2


def guess_sse(sheet):
    y, guess = sheet["Minutes"], sheet.number("wait of #")
    day = sheet.cells["Day"].index(re.search(r"residual on (\w+)", sheet.words)[1])
    return y[day] - guess, squares(y, guess), squares(y)


def best_guess(sheet):
    y = sheet["Minutes"]
    excess = squares(y, y.mean() + sheet.number("is # minutes")) - squares(y)
    return y.mean(), excess


def typical_errors(sheet):
    y, guesses = sheet["Days"], [sheet.number("take # days")] * 5
    mse = mean_squared_error(y, guesses)
    return mse, mse**0.5, mean_absolute_error(y, guesses)


def median_and_outlier(sheet):
    y = sheet["Minutes"]
    longer = y + sheet.number("another #") * (y == y.max())
    best = min(y, key=lambda guess: np.abs(y - guess).mean())
    return best, np.median(y[y < y.max()]), longer.mean() - y.mean()


def split_sse(sheet):
    y, left = sheet["Cones"], sheet["Degrees"] > sheet.number("> #")
    assert sheet.number("exactly #") == sheet.number("> #")
    sse = split_error(y, left)
    return y[~left].mean(), squares(y[left]), sse, squares(y) - sse


def best_split(sheet):
    x, y = sheet["Kg"][:, None], sheet["Postage"]
    stump = DecisionTreeRegressor(max_depth=1).fit(x, y)
    return len(midpoints(x)), stump.tree_.threshold[0], squares(y, stump.predict(x))


def choice_of_feature(sheet):
    x = np.column_stack([sheet["Beds"], sheet["Floor"]])
    stump = DecisionTreeRegressor(max_depth=1).fit(x, sheet["Price"]).tree_
    return (f"{['Beds', 'Floor'][stump.feature[0]]} > {stump.threshold[0]:g}",)


def two_level_tree(sheet):
    x, y = sheet["Km"][:, None], sheet["Fare"]
    tree = DecisionTreeRegressor(max_depth=2).fit(x, y)
    assert tree.tree_.threshold[0] == sheet.number("> #")
    rides = [[float(km)] for km in re.findall(r"ride of (\d+) km", sheet.words)]
    return squares(y, tree.predict(x)), *tree.predict(rides)


def best_fit_line(sheet):
    x, y = sheet["Windows"], sheet["Minutes"]
    b, a = np.polyfit(x, y, 1)
    return np.cov(x, y, ddof=0)[0, 1] * len(x), b, a, a + b * sheet.number("has # windows")


def line_sse(sheet):
    x, y, (a, b) = sheet["Km"], sheet["Minutes"], sheet.line()
    return squares(y, a + b * x), np.mean(y - b * x), sm.OLS(y, sm.add_constant(x)).fit().ssr


def r_squared(sheet):
    y, forecast = sheet["Sold"], sheet["Forecast"]
    r2 = r2_score(y, forecast)
    meaning = ["more squared error", "less than half", "more than half"][np.digitize(r2, [0, 0.5])]
    return squares(y), squares(y, forecast), r2, meaning


def cross_term(sheet):
    y, predicted = sheet["Real"], sheet["Predicted"]
    explained = squares(predicted, y.mean())
    return explained, explained / squares(y), squares(y) - explained - squares(y, predicted)


def line_r_squared(sheet):
    y, (a, b) = sheet["Mark"], sheet.line()
    predicted = a + b * sheet["Hours"]
    return squares(y, predicted), r2_score(y, predicted), r2_score(y, y[::-1])


def split_r_squared(sheet):
    x, y = (sheet["Rain"] > sheet.number("> #"))[:, None], sheet["Umbrellas"]
    return (DecisionTreeRegressor().fit(x, y).score(x, y),)


def correlation(sheet):
    x, y = (sheet[header] for header in sheet.cells)
    r2 = sm.OLS(y, sm.add_constant(x)).fit().rsquared
    return np.corrcoef(x, y)[0, 1], r2, y.std(ddof=1)


def slope_from_r(sheet):
    r, means, spreads = sheet.number("weight is #"), sheet["Mean"], sheet["Standard deviation"]
    # Four members who have just these means, spreads and correlation.
    signal, noise = np.array([[1, 1, -1, -1], [1, -1, 1, -1]])
    x = means[0] + spreads[0] * signal
    y = means[1] + spreads[1] * (r * signal + np.sqrt(1 - r**2) * noise)
    b, a = np.polyfit(x, y, 1)
    return b, a + b * sheet.number("is # cm")


def leverage(sheet):
    x, y, row = sheet["Feed"], sheet["Crop"], int(sheet.number("for plant #")) - 1
    fit = sm.OLS(y, sm.add_constant(x)).fit()
    assert sheet.line() == pytest.approx(fit.params)
    without = np.polyfit(np.delete(x, row), np.delete(y, row), 1)
    left_out = y[row] - np.polyval(without, x[row])
    return fit.resid[row], fit.get_influence().hat_matrix_diag[row], left_out


SOLVERS = [
    guess_sse,
    best_guess,
    typical_errors,
    median_and_outlier,
    split_sse,
    best_split,
    choice_of_feature,
    two_level_tree,
    best_fit_line,
    line_sse,
    r_squared,
    cross_term,
    line_r_squared,
    split_r_squared,
    correlation,
    slope_from_r,
    leverage,
]


@pytest.mark.parametrize("solve", SOLVERS)
def test_the_printed_question_leads_to_its_answers(solve):
    source = practice(bundle.root() / "lessons" / "practice" / f"{solve.__name__}.py")
    for variant in map(source.variant, SEEDS):
        for part, truth in zip(variant.parts, solve(Sheet(variant)), strict=True):
            if isinstance(part.question, Ask):
                assert float(part.question.answer) == pytest.approx(truth), part.prompt
            else:
                [right] = (option for option in part.question.options if option.right)
                assert truth in right.text.replace("\\", "")
