"""A student's table, from its text to its working."""

import base64
import random
import re
import shutil
import subprocess
import sys

import pytest
from lxml import etree

from lib import LessonError, fit_line, grow_tree, rank_splits, split, workbench, working
from lib.extension.tools import bundle
from lib.showing.workbench import check, file_text, respond
from lib.showing.workbench.request import METHODS as ALL_METHODS

METHODS = [method for method in ALL_METHODS if method != "logistic"]
"""Those that predict an amount. test_logistic.py has the other."""
HOUSES = (bundle.root() / "lessons/data/houses.csv").read_text(encoding="utf-8")
AWKWARD = 'Built <b>{{< meta title >}}</b>,# rooms,[area]_m^2 & 5% `a\' "b",Price ($) \\ *net* ~|\n'


def drawn(rows, places, size=1):
    roll = random.Random(rows).uniform
    lines = (
        "\t".join([*(f"{roll(-20, 90) * size:.{places}f}" for _ in range(5)), "ABC"[row % 3]])
        for row in range(rows)
    )
    return "a\tb\tc\tguess\ty\tkind\n" + "\n".join(lines)


TABLES = {
    "houses": {"text": HOUSES, "x": ["Year"], "guesses": "0,3"},
    "awkward": {
        "text": AWKWARD + HOUSES.partition("\n")[2],
        "x": AWKWARD.split(",")[:3],
        "guesses": "1/",
        "predicted": "# rooms",
    },
    "long": {"text": drawn(5000, 2), "x": ["a", "b"]},
    "large": {"text": drawn(6, 0, 10**7), "x": ["a"]},
    "text": {"text": drawn(9, 1), "x": ["kind"]},
    "flat": {"text": "Δt,μg/m³\n1,5\n2,5\n", "x": ["Δt"], "guesses": "4 5"},
}


@pytest.fixture(scope="module")
def results():
    return {
        (name, method, table): respond(given | {"method": method, "table": table})["result"]
        for name, given in TABLES.items()
        for method in METHODS
        for table in (True, False)
    }


def problem(text, **given):
    reply = respond({"text": text, "method": "mean"} | given)
    assert "result" not in reply
    return reply["problem"]


def test_a_calculator_reproduces_every_method_on_every_table(results, check_lines):
    for case, result in results.items():
        report = check_lines(result["working"])
        assert report.steps and not report.problems, case
    wrong = results["houses", "line", True]["working"].replace("= 16088", "= 16089")
    assert check_lines(wrong).problems


def test_the_working_is_that_of_the_lessons(results, houses):
    given = {"x": "Year", "y": "Price"}
    lessons = {
        "line": fit_line(houses, **given),
        "split": split(houses, **given, at=2011.5).left,
        "best": rank_splits(houses, **given),
        "tree": grow_tree(houses, **given, max_depth=2).leaves[0],
    }
    for method, result in lessons.items():
        for table in (True, False):
            assert str(working(result, table=table)) in results["houses", method, table]["working"]


def test_large_values_leave_a_variance_that_a_calculator_can_hold(results):
    scatter = results["large", "line", True]["working"].partition("s^2 =")[2].partition("::::")[0]
    assert r"\times 10^" in scatter and not re.search(r"\d{11}", scatter)


def test_a_long_table_is_cut_short_and_says_so(results):
    for method in METHODS:
        result = results["long", method, True]
        assert "The first 6 of 5000 rows" in result["rows"]
        assert "more rows" in result["working"] and len(result["working"]) < 40_000
        assert "600 of the 5000 rows" in result["figure"]["caption"]


def test_every_figure_is_described_and_keeps_its_marks_in_view(results):
    for case, result in results.items():
        svg = etree.fromstring(result["figure"]["svg"])
        assert {part.tag for part in svg} == {"path", "text"}, case
        assert result["figure"]["caption"] in svg.get("aria-label")
        assert not any(re.search("nan|-", path.get("d")) for path in svg.iter("path")), case
    labels = etree.fromstring(results["awkward", "split", True]["figure"]["svg"]).itertext()
    assert AWKWARD.split(",")[0] in labels


def test_a_dot_lies_where_the_ticks_say():
    reply = respond({"text": "x,y\n0,0\n10,20\n20,10\n", "x": ["x"]})
    svg = etree.fromstring(reply["result"]["figure"]["svg"])
    ticks = {(text.get("text-anchor"), text.text): text for text in svg.iter("text")}
    x, y = ticks["middle", "10"].get("x"), float(ticks["end", "20"].get("y")) - 4
    assert f"M{x} {y:.1f}L{x} {y:.1f}" in svg[-2].get("d")


def test_the_latex_spells_out_every_sign(results):
    latex = results["awkward", "line", True]["latex"]
    assert r"[area]\_m\textasciicircum{}2 \& 5\%" in latex
    assert r"Price (\$) \textbackslash{} *net*" in latex
    assert all(result["latex"].isascii() for result in results.values())


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="There is no pdflatex on PATH.")
def test_the_latex_compiles_and_fits_the_paper(results, tmp_path):
    names = [f"Household income of earner_{number} (dollars)" for number in range(9)]
    roll = random.Random(0).uniform
    rows = [names, *([f"{roll(1000, 99999):.2f}" for _ in names] for _ in range(40))]
    wide = {"text": "\n".join(map(",".join, rows)), "x": names[:8], "method": "tree", "depth": 4}
    body = "\n".join(result["latex"] for result in [*results.values(), respond(wide)["result"]])
    start = r"\documentclass{article}\usepackage{amsmath}\begin{document}"
    (tmp_path / "all.tex").write_text(f"{start}\n{body}\\end{{document}}")
    command = ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", "all"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout[-2000:]
    assert not re.findall("Overfull.*", done.stdout)


def test_it_runs_without_the_libraries_that_the_browser_lacks():
    code = f"""if True:
        import sys
        sys.modules.update(dict.fromkeys(["matplotlib", "pandas", "lxml", "openpyxl"]))
        from lib.showing.workbench import respond
        for method in {list(METHODS)}:
            assert respond({TABLES["houses"]} | dict(method=method))["result"]
    """
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_gives_the_text_that_would_be_pasted(encoding):
    text = "Größe;Preis\r\n1;0,5 €\r\n"
    assert file_text("a.csv", base64.b64encode(text.encode(encoding))) == text


@pytest.mark.parametrize(
    "data, words", [(b"PK\x03\x04", "copy its cells"), (b"\x89PNG\x01\0", "not a table of text")]
)
def test_another_kind_of_file_is_refused_by_name(data, words):
    with pytest.raises(LessonError, match=f"a.csv.*{words}"):
        file_text("a.csv", base64.b64encode(data))


@pytest.mark.parametrize(
    "text, labels, mean",
    [
        ("x\ty\n1\t1,500\n2\t2,500", ["The comma marks decimals", "The point marks decimals"], "2"),
        ("x,y\na,1\nb,2\nTotal,3", ["Skip row 4", "Keep every row as data"], "1.5"),
        ("x,y\n1,1\n2,\n3,5", ["Leave out incomplete rows"], "3"),
        ("x,y\n1,1\n2,3,4\n3,5", ["Skip row 3"], "3"),
        (
            "x,y\nkm,euro\n1,1\n2,7",
            ["Row 2 is the header", "Row 1 is the header", "Skip row 2"],
            "4",
        ),
    ],
)
def test_an_option_of_load_becomes_a_button_that_can_be_undone(text, labels, mean):
    found = problem(text)
    assert [fix["label"] for fix in found["fixes"]] == labels
    assert all(f"“{label}”" in found["message"] for label in labels)
    assert not re.search(r"load|=|\(\)|[Ww]rite", found["message"])
    mended = {"text": text, "method": "mean"} | found["fixes"][0]["change"]
    reply = respond(mended)
    assert rf"\bar y = {mean}}}" in reply["result"]["answer"]
    [option] = reply["options"]
    assert respond(mended | option["change"])["problem"] == found


@pytest.mark.parametrize(
    "text, given, words",
    [
        (" \n", {}, "Paste a table"),
        ("x,y\n1,2\n2,3O\n3,4", {}, 'Your table, row 3, column "y": "3O"'),
        ("x,y\n1,2\n2,header=3\n3,4", {"source": "a.csv"}, 'a.csv, row 3, column "y": "header=3"'),
        ("x,y\na,2\nb,3", {"y": "x"}, "needed here. Choose a column of numbers."),
        ("x\ty\n1,500\t2\n2,500\t3", {"method": "line", "x": ["x"]}, "is ambiguous"),
        ("a,b,y\n1,2,1\n2,4,5\n3,6,2", {"method": "line", "x": ["a", "b"]}, "Untick one of them"),
        (HOUSES, {"method": "line", "y": "Price"}, "Tick at least one feature"),
        (HOUSES, {"method": "split", "x": ["Year"], "at": "1990"}, "at least 2000"),
        (HOUSES, {"method": "split", "x": ["Year"], "at": "soon"}, '"soon" is not a number'),
        ("x,y\n0,1\n9000,2", {"method": "split", "x": ["x"], "at": "1,500"}, "1.5 or 1500"),
        (HOUSES, {"method": "score"}, "Type a prediction of Price"),
        (HOUSES, {"method": "score", "guesses": "1, 2, 3"}, "3 predictions for 8 rows"),
        ("y\n" + "1\n" * 10_001, {}, "limit of 10,000 rows"),
        ("y\n" + "1\n" * 400_000, {}, "limit of 10,000 rows"),
        ("y\n" + "1" * 10**6, {}, "limit of 1,000,000 characters"),
        ("a," * 1000 + "a\n" + "1," * 1000 + "1", {}, "limit of 1,000 columns"),
        ("y\n1e20\n1e-20", {}, "limit of 30 digits"),
        (
            ",".join("abcdefghiy") + "\n" + "1," * 9 + "1",
            {"method": "tree", "x": list("abcdefghi")},
            "no more than 8",
        ),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_fault_is_named_in_a_students_terms(text, given, words):
    found = problem(text, **given)
    assert words in found["message"]
    assert not found["fixes"] or "ambiguous" in words


@pytest.mark.parametrize(
    "given", [{"method": "eval"}, {"depth": 5}, {"x": [[]]}, {"text": 1}, {"skip_rows": ["1"]}]
)
def test_choices_that_the_page_could_not_have_sent_are_refused(given):
    with pytest.raises(LessonError, match="damaged"):
        respond({"text": HOUSES} | given)


@pytest.mark.parametrize("method", ["line", "split", "best", "tree"])
@pytest.mark.parametrize("cells", ["5 kg;9 kg;5 kg", "2024-01-01;2024-01-02;2024-01-01", "A;B;C"])
def test_a_feature_in_doubt_is_refused_until_the_student_declares_it(method, cells):
    text = "g,y\n" + "".join(f"{g},{y}\n" for g, y in zip(cells.split(";"), "174", strict=True))
    given = {"text": text, "method": method, "x": ["g"]}
    found = respond(given)["problem"]
    assert found["message"].endswith("If its values name groups, press “Treat g as groups”.")
    assert not re.search(r"table\.|load|out of x", found["message"])
    reply = respond(given | found["fixes"][0]["change"])
    assert "result" in reply and reply["form"]["declarable"] == ["g"]


def test_numbers_that_repeat_can_be_declared_as_groups():
    given = {"text": "g,h,y\n1,1,1\n1,2,3\n2,3,9\n2,4,11\n10,5,4\n", "x": ["g", "h"], "y": "y"}
    assert respond(given)["form"]["declarable"] == ["g"]
    grouped = given | {"x": ["g"], "groups": ["g"]}
    assert r"\hat y = 2 + 8\,x_{1} + 2\,x_{2}" in respond(grouped)["result"]["answer"]
    reply = respond(grouped | {"method": "split", "at": "10"})
    assert reply["form"]["levels"] == ["1", "2", "10"] and "SSE" in reply["result"]["answer"]
    assert "result" in respond(grouped | {"method": "mean", "y": "g"})


def test_a_button_keeps_na_as_a_group():
    given = {"text": "g,y\nEU,1\nNA,5\nEU,3\nNA,7\n", "x": ["g"]}
    keep = respond(given)["problem"]["fixes"][-1]
    reply = respond(given | keep["change"])
    assert r"\hat y = 2 + 4" in reply["result"]["answer"]
    assert [option["label"] for option in reply["options"]] == [keep["label"]]


def test_choices_give_way_to_a_new_table():
    old = {"method": "split", "y": "Price", "x": ["Year"], "at": "2010", "predicted": "Area"}
    reply = respond(old | {"text": "Name,Km,Fare,Fitted\nA,1,4,5\nB,2,6,5\nC,6,12,12"})
    assert reply["form"]["chosen"] == {"y": "Fare", "x": ("Km",), "at": "", "predicted": "Fitted"}
    assert "Km > 1.5" in reply["result"]["title"]


def test_a_choice_outlasts_a_change_of_case():
    reply = respond({"text": HOUSES.lower(), "y": "Rooms", "x": ["Area"]})
    assert reply["result"]["title"] == "The best-fit line for rooms on area"


def test_a_threshold_is_read_as_the_number_that_splits():
    reply = respond({"text": HOUSES, "method": "split", "x": ["Area"], "at": "1.750"})
    assert "Area > 1750" in reply["result"]["title"]


@pytest.mark.parametrize("method", METHODS)
def test_every_step_has_a_verdict_whatever_was_typed(results, method):
    for name in ("awkward", "text", "flat"):
        steps = results[name, method, True]["steps"]
        assert len({step["label"] for step in steps}) == len(steps)
        found = check(
            TABLES[name] | {"method": method}, [[("0", 0), ("-1", -999), ("7", 999)]] * len(steps)
        )
        assert all(found) and any(step["final"] for step in steps)


def test_the_page_publishes_only_the_table_and_follows_its_headers(tmp_path):
    (tmp_path / "t.csv").write_text("# Private remark\nKm;Fare\n1;4,5\n2;6\n6;12\n")
    page = str(workbench(tmp_path / "t.csv", x="Year", y="Price"))
    assert "The best-fit line for Fare on Km" in page and "Private" not in page


@pytest.mark.parametrize("method", ["line", "table", "interval", "logistic"])
def test_a_text_features_baseline_is_named(method):
    text = "Zone,y\nWest,1\nEast,0\nWest,0\nEast,1\nWest,1\n"
    result = respond({"text": text, "method": method})["result"]
    assert "The baseline of Zone is East." in result["answer"]


def test_the_answer_says_how_many_rows_it_used():
    given = {"text": "x,y\n1,1\n2,\n3,5\n4,6\nnote,0", "complete": True, "skip_rows": [6]}
    assert respond(given)["result"]["answer"].startswith(
        "This uses 3 rows. Left out for a missing value: 1 row. "
        "Skipped as no part of the data: row 6."
    )


def test_a_tree_can_rank_the_splits_of_each_node(houses):
    given = TABLES["houses"] | {"method": "tree"}
    shown = respond(given | {"rivals": True})["result"]["working"]
    later = houses.take([0, 1, 2, 4, 5, 6, 7])
    for rows in (houses, later):
        assert str(working(rank_splits(rows, x="Year", y="Price"))) in shown
    assert "Rank" not in respond(given)["result"]["working"]


def test_one_column_is_offered_the_method_that_needs_no_more():
    found = problem("y\n1\n2", method="line")
    assert "needs a second column" in found["message"]
    assert found["fixes"] == [{"label": "Mean and SSE", "change": {"method": "mean"}}]
