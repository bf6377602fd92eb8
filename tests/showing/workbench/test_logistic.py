"""Logistic regression on the page where students work their own tables."""

import random
import shutil
import subprocess
import sys
from decimal import Decimal

import pytest
from lxml import etree

from lib.showing.workbench import check, respond


def request(rows, *x):
    dice = random.Random(rows)
    lines = (
        f"{dice.choice(['no', 'yes'])},{dice.uniform(0, 9):.1f},{1990 + dice.randrange(30)},"
        f"{dice.randrange(900)},{'ABC'[row % 3]}"
        for row in range(rows)
    )
    text = "\n".join(["Ill & <b>,a,b,c,kind", *lines])
    return {"text": text, "method": "logistic", "y": "Ill & <b>", "x": x}


STUDY = {"text": "Passed,Hours\n0,1\n0,2\n1,3\n0,4\n1,5\n1,6\n", "method": "logistic"}
REQUESTS = [
    STUDY,
    request(12, "a", "b") | {"table": False},
    request(50, "kind"),
    request(5000, "a", "b", "c"),
    request(60, "a", "b", "c", "kind"),
]


@pytest.fixture(scope="module")
def results():
    return [respond(given)["result"] for given in REQUESTS]


def test_a_calculator_reproduces_the_working(results, check_lines):
    for result in results:
        report = check_lines(result["working"])
        assert report.steps and not report.problems
        assert len({step["label"] for step in result["steps"]}) == len(result["steps"])
        assert result["latex"].isascii()
        table = check_lines(result["answer"])
        assert table.steps and not table.problems
    assert check_lines(results[0]["working"].replace("4.375", "4.376", 1)).problems


def test_one_feature_is_drawn_as_a_curve_and_several_by_their_roc_curve(results):
    labels = [etree.fromstring(each["figure"]["svg"]).get("aria-label") for each in results]
    assert "Probability that Passed is 1 against Hours" in labels[0]
    assert all("ROC curve" in label for label in labels[1:])


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="There is no pdflatex on PATH.")
def test_the_latex_compiles_and_fits_the_paper(results, tmp_path):
    start = r"\documentclass{article}\usepackage{amsmath}\begin{document}"
    body = "\n".join(result["latex"] for result in results)
    (tmp_path / "all.tex").write_text(f"{start}\n{body}\\end{{document}}")
    command = ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", "all"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, check=False)
    assert done.returncode == 0 and b"Overfull" not in done.stdout


def test_it_runs_without_the_libraries_that_the_browser_lacks():
    code = f"""if True:
        import sys
        sys.modules.update(dict.fromkeys(["matplotlib", "pandas", "scipy", "formulaic"]))
        from lib.showing.workbench import respond
        assert respond({STUDY})["result"]
    """
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_the_student_chooses_the_class_that_counts_as_one():
    assert respond(STUDY)["form"]["classes"] == ["0", "1"]
    assert "[−1.214](#working-" in respond(STUDY | {"positive": "0"})["result"]["answer"]
    assert "[1.214](#working-" in respond(STUDY | {"positive": "gone"})["result"]["answer"]


def test_a_column_of_amounts_is_refused_with_a_button_for_one_of_classes():
    [fix] = respond(STUDY | {"y": "Hours"})["problem"]["fixes"]
    assert fix == {"label": "Predict Passed", "change": {"y": "Passed"}}


def test_classes_that_separate_get_no_result():
    reply = respond(STUDY | {"text": "x,y\n1,0\n2,0\n3,1\n4,1\n"})
    assert "result" not in reply
    assert 'separated by "x"' in reply["problem"]["message"]


@pytest.mark.parametrize(
    ("label", "text", "verdict"),
    [
        ("Round 1: the slope", "0.8", "right"),
        ("The slope", "1.214", "right"),
        ("The slope", "1.217", "carried"),
        ("The slope", "1.206", "wrong"),  # stopped after three rounds
        ("The slope", "-1.214", "wrong"),
        ("The odds ratio", "3.353", "carried"),  # from 1.21
        ("The standard error", "0.833", "wrong"),
        ("The deviance", "4.95", "cut"),
        ("The deviance", "2.478", "wrong"),
    ],
)
def test_a_typed_step_gets_its_verdict(results, label, text, verdict):
    reading = [(text.replace(".", ""), -Decimal(text).as_tuple().exponent)]
    readings = [reading * step["label"].startswith(label) for step in results[0]["steps"]]
    assert list(filter(None, check(STUDY, readings))) == [verdict]
