"""The verdicts on a student's own steps."""

from collections import Counter
from decimal import Decimal

import pytest

from benchmarks import hidden_answer
from lib.showing.workbench import check, respond, shortcuts
from lib.showing.workbench.replies import steps_for


def table(method="line", **columns):
    rows = zip(*(cells.split() for cells in columns.values()), strict=True)
    text = "\n".join(map(",".join, [columns, *rows]))
    return {"text": text, "method": method, "y": "y", "x": [n for n in columns if n != "y"]}


MARKS = table(x="2 6 7 8 9 12 14", y="58 62 67 71 69 76 71")
WHOLE_MEAN = table("mean", y="174 180 209 240 249 292 315")
THREE = table(u="1 2 4 5 7 8 11", v="3 1 4 9 2 6 5", w="2 7 1 8 3 3 9", y="9 12 14 25 18 22 31")


def labels(given):
    return [step["label"] for step in respond(given)["result"]["steps"]]


def said(given, **typed):
    """The verdicts on the first steps whose labels hold these words."""
    names = labels(given)
    places = [next(i for i, name in enumerate(names) if word in name) for word in typed]
    readings = [[] for _ in names]
    for place, text in zip(places, typed.values(), strict=True):
        readings[place] = [(text.replace(".", ""), -Decimal(text).as_tuple().exponent)]
    found = check(given, readings)
    return [found[place] for place in places]


def test_the_predictions_as_the_page_prints_them_give_a_right_sse():
    assert said(MARKS, SSE="53.14") == ["carried"]
    assert said(MARKS, slope="1.333", intercept="56.67", SSE="53.14")[2] == "carried"
    assert said(MARKS, slope="1.333", intercept="56.67", SSE="57.14")[2] == "drifted"
    assert said(MARKS, slope="1.333", intercept="56.67", SSE="93.14")[2] == "wrong"


def test_a_textbook_shortcut_is_right_with_its_own_rounding():
    # 219.43 − 1.33 × 124.57
    assert said(MARKS, slope="1.33", SSE="53.75") == ["rounded", "carried"]
    # 32316 − 7 × 67.7²
    assert said(MARKS | {"method": "mean"}, mean="67.7", SSE="232.97")[1] == "drifted"
    assert said(MARKS | {"method": "mean"}, mean="67.71", SSE="223.49")[1] == "carried"
    assert said(MARKS | {"method": "mean"}, mean="67.71", SSE="222.49")[1] == "wrong"


@pytest.mark.parametrize(
    ("mean", "verdict"),
    [
        *[(text, "right") for text in ("237", "237.00", "237.00000000000003")],
        *[(text, "wrong") for text in ("237.29", "237.01", "236.9", "238", "-237")],
        ("240", "rough"),
    ],
)
def test_a_value_is_judged_at_the_digits_that_were_typed(mean, verdict):
    assert said(WHOLE_MEAN, mean=mean) == [verdict]


def test_a_slip_is_carried_into_the_steps_that_use_it_and_no_others():
    split = table("split", x="1 2 3 4 5 6", y="1 2 4 11 12 14") | {"at": "3"}
    readings = [[("135", 1)], [("875", 2)], [("23", 1)], [("46700", 4)], [("1342", 2)]]
    assert check(split, readings) == ["wrong", "follows", "right", "carried", "follows"]


def test_a_step_that_was_worked_afresh_is_right_and_so_is_what_follows():
    assert said(MARKS, products="131.5", slope="1.333", intercept="56.67") == [
        "wrong",
        "right",
        "right",
    ]


def test_a_threshold_is_not_right_when_it_is_rounded():
    best = table("best", x="11 12 13 14", y="1 2 8 9")
    found = [said(best, threshold=text)[0] for text in ("12.5", "13", "13.5")]
    assert found == ["right", "rough", "wrong"]


@pytest.mark.parametrize(
    "given", [MARKS, THREE, THREE | {"x": ["u", "v"]}, THREE | {"method": "tree", "depth": 4}]
)
def test_each_shortcut_is_exactly_equal_to_its_step(given):
    steps = steps_for(given)
    pairs = [(s.value, way) for s in steps for way in (*shortcuts.of_sum(s.value), *s.shortcuts)]
    assert len(pairs) > 10 and all(value == way for value, way in pairs)


def test_a_leaf_is_named_by_its_level_as_either_might_go_left():
    names = labels(table("tree", kind="A A B B", y="1 2 8 9"))
    assert "is A" in names[0] and "is not A" in names[2]


def test_the_rule_of_a_tie_is_given_and_no_threshold_that_is_asked_for():
    tied = table("tree", x="1 2 3 4 5 7", z="0 0 0 1 1 1", y="10 12 19 37 38 48")
    names = " ".join(labels(tied))
    assert "3.5" in names and "2.5" not in names and names.count("The threshold") == 2


def test_simulated_students_are_seldom_blamed_and_their_slips_seldom_pass():
    counts = sum(hidden_answer.simulate(3, seed=0).values(), Counter())
    assert counts["blamed"] == 0 and counts["passed"] <= 2 and counts["named"] >= 16


@pytest.mark.parametrize(("verdict", "fault"), [("right", "passed"), ("wrong", "blamed")])
def test_the_simulation_catches_a_judge_with_one_verdict(monkeypatch, verdict, fault):
    monkeypatch.setattr(hidden_answer, "check", lambda _, typed: [verdict] * len(typed))
    assert all(count[fault] == 1 for count in hidden_answer.simulate(1, seed=0).values())
