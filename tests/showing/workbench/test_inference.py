"""The regression table and the prediction interval of a student's own table."""

import pytest

from lib import LessonError
from lib.showing.workbench import check, respond
from lib.showing.workbench.replies import steps_for

RIDES = {"text": "Km,Fare\n1,6\n3,8\n5,14\n7,16", "x": ["Km"], "y": "Fare"}
ZONES = "Km,Zone,Fare\n1,A,6\n3,B,9\n5,A,14\n7,B,19\n8,A,20"
AT_SIX = RIDES | {"method": "interval", "row": ["Km", "6"]}


def test_the_table_is_the_answer_and_its_arithmetic_is_true(check_lines):
    result = respond(RIDES | {"method": "table"})["result"]
    assert "[0.2828](#working-" in result["answer"]
    assert "Km & 1.8 & 0.2828" in result["latex"] and "#working" not in result["latex"]
    report = check_lines(result["answer"])
    assert report.steps > 40 and not report.problems


def test_both_intervals_have_the_known_answers():
    answer = respond(AT_SIX)["result"]["answer"]
    assert "| One new row | 8.0" in answer and "| 21.15" in answer
    assert "| The mean of all such rows | 10.9" in answer and "| 18.25" in answer
    assert "Beyond those" not in answer


def test_a_students_ends_are_judged():
    above = [[]] * (len(steps_for(AT_SIX)) - 2)
    assert check(AT_SIX, [*above, [("8046", 3)], [("2115", 2)]])[-2:] == ["right", "right"]
    assert check(AT_SIX, [*above, [], [("1825", 2)]])[-1] not in ("right", "rounded")


def test_a_row_outside_the_data_is_said_to_be():
    assert "Km from 1 to 7" in respond(AT_SIX | {"row": ["Km", "60"]})["result"]["answer"]


def test_a_blank_is_a_middle_value_and_a_level_is_offered():
    reply = respond(AT_SIX | {"text": ZONES, "x": ["Km", "Zone"], "row": ["Zone", "B"]})
    assert reply["form"]["row"] == [
        {"name": "Km", "levels": [], "usual": "5"},
        {"name": "Zone", "levels": ["A", "B"], "usual": "A"},
    ]
    assert reply["result"]["title"].endswith("Km = 5 and Zone = B")


def test_a_value_that_is_no_number_leaves_its_field_to_mend():
    reply = respond(AT_SIX | {"row": ["Km", "far"]})
    assert 'For Km, "far" is not a number' in reply["problem"]["message"]
    assert reply["form"]["row"]


def test_a_damaged_row_is_refused():
    with pytest.raises(LessonError, match="damaged"):
        respond(AT_SIX | {"row": ["Km", 6]})
