"""The lesson's rates, areas and impurities against scikit-learn and statsmodels."""

import numpy as np
import pytest
import statsmodels.formula.api as smf
from sklearn import metrics
from sklearn.calibration import calibration_curve
from sklearn.tree import DecisionTreeClassifier


@pytest.fixture(scope="module")
def lesson(run_lesson):
    return run_lesson("judging-a-classifier")


def stump(x, y):
    """The best split's threshold, and its weighted impurity."""
    tree = DecisionTreeClassifier(max_depth=1).fit(np.reshape(x, (-1, 1)), y).tree_
    return tree.threshold[0], np.average(tree.impurity[1:], weights=tree.n_node_samples[1:])


def test_the_ten_lumps(lesson):
    lumps = lesson.lumps.to_pandas()
    real, said = lumps["Cancer"] == 1, lumps["Probability"] >= 0.5
    assert list(said) == [True] * 5 + [False] * 5
    assert lesson.shows("sensitivity", metrics.recall_score(real, said))
    assert lesson.shows("specificity", metrics.recall_score(~real, ~said))
    assert lesson.shows("PPV", metrics.precision_score(real, said))
    assert lesson.shows("NPV", metrics.precision_score(~real, ~said))
    assert lesson.shows("AUC", metrics.roc_auc_score(real, lumps["Probability"]))
    rare = np.where(real, lesson.ill / real.sum(), lesson.well / (~real).sum())
    assert lesson.shows("PPV", metrics.precision_score(real, said, sample_weight=rare))
    threshold, impurity = stump(lumps["Size"], real)
    assert threshold == lesson.best
    assert lesson.shows("G", impurity)


def test_the_opening_claim(lesson):
    table = smf.logit("Low ~ Smoker + Weight", lesson.births.to_pandas()).fit(disp=0).pred_table()
    assert f"accuracy is {np.trace(table) / table.sum():.0%}" in lesson.prose
    assert f"just {table[1, 1]:.0f} of the {table[1].sum():.0f} small" in lesson.prose


def test_the_biopsies_counts_and_calibration(lesson):
    for ours in lesson.usual, lesson.wary:
        theirs = metrics.confusion_matrix(lesson.y, lesson.p >= float(ours.at)).ravel()
        cells = ours.true_negatives, ours.false_positives, ours.false_negatives, ours.true_positives
        assert list(map(int, cells)) == list(theirs)
    observed, predicted = calibration_curve(lesson.y, lesson.p, n_bins=6, strategy="quantile")
    assert lesson.observed == pytest.approx(observed)
    assert lesson.predicted == pytest.approx(predicted, abs=1e-3)


def rows_of(table):
    """Each person's row and column in a table of counts."""
    counts = table.iloc[:, 1:].to_numpy().ravel()
    return np.repeat([1, 1, 0, 0], counts), np.repeat([1, 0, 1, 0], counts)


def test_practice_with_rates(sheets):
    for sheet in sheets("screening_rates"):
        real, said = rows_of(sheet.tables[0])
        recalls = metrics.recall_score(real, said, average=None)
        assert sheet.has_key(recalls[1], recalls[0], metrics.precision_score(real, said))


def test_practice_with_pairs(sheets):
    for sheet in sheets("ranked_pairs"):
        rows = sheet.tables[0]
        assert sheet.has_key(metrics.roc_auc_score(rows["Readmitted"], rows["Probability"]))


def test_practice_with_a_split(sheets):
    for sheet in sheets("gini_split"):
        assert sheet.has_key(stump(*rows_of(sheet.tables[0]))[1])
