import json
import re
from fractions import Fraction

import numpy as np
import pytest

from lib.errors import LessonError
from lib.exact.number import Count, Number
from lib.showing.questions import ask, choose, option
from lib.text import Markup, Name


def key(question):
    return json.loads(re.search(r'question-data">(.*?)</script>', question.markdown)[1])


@pytest.mark.parametrize(
    ("answer", "places", "request_", "shown"),
    [
        (Number(Fraction(4, 15), 3), None, "to 3 decimal places", "about 0.267"),
        (Number(Fraction(7, 20), 3), None, "to 3 decimal places", "0.35"),
        (Number(Fraction("0.29125"), 3), None, "to 3 decimal places", "about 0.291"),
        (Number(Fraction(1, 3000), 3), None, "to 5 decimal places", "about 0.00033"),
        (Count(14), None, "a whole number", "14"),
        (-0.125, 2, "to 2 decimal places", "about −0.13"),
        (2.5, 0, "nearest whole number", "about 3"),
        (Number(Fraction(206960000000, 3), 0), None, "5 significant figures", "about 6.8987×10¹⁰"),
        (Number(Fraction(2587, 375 * 10**8), 11), None, "4 significant", "about 0.00000006899"),
    ],
)
def test_the_precision_asked_for_suits_the_answer(answer, places, request_, shown):
    page = ask(answer, places).markdown
    assert request_ in page
    assert f"**Answer:** {shown}]" in page


def test_a_slip_that_cannot_be_told_apart_is_left_out():
    question = ask(0.351, 2, wrong={"Same.": 0.349, "Swapped.": 0.681, "Again.": 0.68, "No.": 2})
    assert key(question)["wrong"] == [["681", "1000"], ["2", "1"]]
    assert re.findall(r"\[(\w+)\.\]", question.markdown) == ["Swapped", "No"]


def test_the_working_is_inside_the_fold():
    page = ask(1, working=[Markup("first"), Markup("second")]).markdown
    assert re.search(r"<details.*first\n\nsecond.*</details>", page, re.DOTALL)


def test_a_header_in_an_option_stays_text():
    assert "<b>" not in option(("Split on", Name("<b>x</b>")), right=np.True_).text


@pytest.mark.parametrize(
    ("rights", "message"), [((False, False), "no option is"), ((True, True), '"a" and "b" are')]
)
def test_exactly_one_option_must_be_right(rights, message):
    with pytest.raises(LessonError, match=message):
        choose(option("a", rights[0]), option("b", rights[1]))


def test_a_wrong_option_that_reads_like_the_right_one_is_left_out():
    question = choose(option(3), option(4), option(3, right=True), option(4))
    assert re.findall(r"\[(\d)\]{.question-option}", question.markdown) == ["4", "3"]
    assert key(question) == {"right": 1}


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda: ask("many"), "not a number"),
        (lambda: ask(0.0004, places=2), "rounds to zero"),
        (lambda: ask(1, places=1.5), "not a number of places"),
        (lambda: ask(1, wrong={2: "Reason last."}), "after its reason"),
        (lambda: ask(1, working=Number.of(1)), "Give a derivation"),
        (lambda: option("a", right=Number.of(1)), "neither true nor false"),
        (lambda: choose("a", "b"), "each written option"),
    ],
)
def test_a_mistake_in_a_question_gets_a_plain_message(attempt, message):
    with pytest.raises(LessonError, match=message):
        attempt()
