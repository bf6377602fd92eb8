import pytest

import lib
from lib import Table, figures, fit_line, widgets, working
from lib.extension.tools import bundle

ODD = "Cost ($) a_b", "Tax ($) <b>*x* | 5% \\ ^~ #{}"


@pytest.fixture(scope="session")
def odd():
    """A table whose headers hold every sign that Markdown, HTML or TeX acts on."""
    return Table.of(dict(zip(ODD, ([1, 2, 4, 7], [3, 1, 4, 9]), strict=True)))


@pytest.fixture(scope="session")
def results():
    """One result of each kind, by name."""
    rides = Table.of(Km=[1, 2, 4, 6], Fare=[5, 6, 11, 12])
    line, lessons = fit_line(rides, x="Km", y="Fare"), bundle.root() / "lessons"
    guesses = {at: lib.constant(rides, y="Fare", at=at) for at in (7, 8, 9)}
    stops = {at: widgets.stop(guess, working(guess.sse)) for at, guess in guesses.items()}
    return {
        "working": working(line.slope, line.score().ss_res, table=True),
        "table": lib.show(rides, by=lib.split(rides, x="Km", y="Fare", at=3)),
        "rows": rides,
        "regression": lib.regression_table(line),
        "anova": lib.anova(line),
        "figure": figures.squares(line),
        "looked-up": working(lib.chi_squared(2).above(3), line.prediction_interval(5), line.aic),
        "lasso": working(lasso := lib.fit_lasso(rides, x="Km", y="Fare", penalty=4)),
        "bands": figures.bands(line),
        "qq": figures.qq_plot(line),
        "path": figures.penalty_path(lasso),
        "panels": figures.three_sums(line),
        "movable": widgets.threshold(rides, x=["Km"], y="Fare"),
        "slider": widgets.slider("Guess", stops),
        "ask": lib.ask(line.slope, wrong={"Not that.": 1}, working=working(line.slope)),
        "choose": lib.choose(lib.option("Up.", right=True), lib.option("Down.", why="No.")),
        "written": lib.written("It *rises*.", points=["Names the direction"]),
        "practice": lib.practice(lessons / "practice/split_sse.py"),
        "exercise": lib.exercise(lessons / "exercises/sq_err.py"),
        "workbench": lib.workbench(lessons / "data/houses.csv", x="Year", y="Price"),
        "download": lib.download(rides, "rides.csv"),
    }
