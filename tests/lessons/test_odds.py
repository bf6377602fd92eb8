"""The lesson's ratios, intervals and tests against statsmodels and SciPy."""

import pandas as pd
import pytest
from scipy import stats
from statsmodels.stats.contingency_tables import Table2x2

from lib.extension.tools import bundle


@pytest.fixture(scope="module")
def lesson(run_lesson):
    return run_lesson("odds")


def table_of(frame, exposure, outcome):
    return Table2x2(pd.crosstab(frame[exposure], frame[outcome]).loc[[1, 0], [1, 0]])


def as_reported(table):
    low, high = table.oddsratio_confint()
    return f"{table.oddsratio:.2f} | ({low:.2f}, {high:.2f})"


def printed(lesson):
    return " ".join(lesson.outputs).replace("\\", "")


def test_the_weddings_working(lesson):
    table = Table2x2([[40, 10], [20, 30]])
    assert lesson.shows("RR", table.riskratio)
    assert lesson.shows("OR", table.oddsratio)
    for low, high in (table.oddsratio_confint(), table.riskratio_confint()):
        assert lesson.shows("low", low)
        assert lesson.shows("high", high)
    assert lesson.shows(r"\chi^2", stats.chi2_contingency(table.table, correction=False).statistic)


def test_the_slider_doubles_the_risk_at_every_stop(lesson):
    for ill, stop in lesson.stops.items():
        table = Table2x2([[2 * ill, 100 - 2 * ill], [ill, 100 - ill]])
        assert stop.readouts["Risk ratio"] == 2
        assert lesson.rounds_to(table.oddsratio, stop.readouts["Odds ratio"])


def test_whickham_turns_round_within_age_groups(lesson):
    women = pd.read_csv(bundle.root() / "lessons/data/whickham.csv")
    assert "risk ratio of 0.76 (95% CI 0.63 to 0.91)" in lesson.prose
    assert table_of(women, "Smoker", "Died").riskratio_confint() == pytest.approx(
        (0.63, 0.91), abs=0.005
    )
    for rows in (women, women[women.Age < 65], women[women.Age >= 65]):
        assert as_reported(table_of(rows, "Smoker", "Died")) in printed(lesson)


def test_the_table_of_births(lesson):
    births = pd.read_csv(bundle.root() / "lessons/data/births.csv")
    smoking, pressure = (table_of(births, x, "Low") for x in ("Smoker", "Hypertension"))
    assert as_reported(smoking) in printed(lesson)
    assert as_reported(pressure) in printed(lesson)
    inner, outer = smoking.oddsratio_confint(), pressure.oddsratio_confint()
    assert outer[0] < inner[0] < inner[1] < outer[1]


def test_practice_with_ratios(sheets):
    for sheet in sheets("risk_and_odds"):
        table = Table2x2(sheet.tables[0][["Ill", "Well"]].to_numpy())
        assert sheet.has_key(table.riskratio, table.oddsratio, table.oddsratio_confint()[0])


def test_practice_with_chi_squared(sheets):
    for sheet in sheets("chi_squared_table"):
        test = stats.chi2_contingency(sheet.tables[0][["Missed", "Came"]], correction=False)
        assert test.expected_freq.min() >= 5
        assert sheet.has_key(
            test.statistic,
            "It gives evidence that the text changes the risk."
            if test.pvalue < 0.05
            else "Chance could explain a difference of this size.",
        )
