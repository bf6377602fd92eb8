import re

import pytest

from lib import LessonError, Number, ask, pose, written
from lib.text import Name


def test_all_that_must_be_held_back_is_in_the_fold():
    page = written(("It is", Number.of(1.8), "."), points=["A unit.", ("Near", 2, ".")]).markdown
    before, fold, after = re.split(r'<details class="answer">|</details>', page)
    for secret in ("It is 1.8.", "- A unit.\n- Near 2."):
        assert secret in fold
    assert not re.search(r"1\.8|unit|Near", before + after)


def test_an_indented_answer_keeps_its_paragraphs_and_a_header_stays_text():
    answer = """
        First.

        Second.
        """
    question = written(answer, [(Name("<b>*x*"), "is\n    named.")])
    assert question.answer == "First.\n\nSecond."
    assert re.fullmatch(r"[^<*\n]* is named\.", question.points[0])
    assert "Points to check" not in written("Only this.").markdown


@pytest.mark.parametrize(
    ("answer", "points", "words"),
    [
        (" ", [], "model answer has no text"),
        (None, [], "model answer has no text"),
        (["One.", "Two."], [], "round brackets"),
        ("So.", "One point.", "as a list"),
        ("So.", ("One.", "Two."), "as a list"),
        ("So.", 3, "as a list"),
        ("So.", {"One.": 2}, "as a list"),
        ("So.", ["One.", ""], "point to check has no text"),
    ],
)
def test_a_text_of_the_wrong_kind_is_refused_with_its_remedy(answer, points, words):
    with pytest.raises(LessonError, match=words):
        written(answer, points)


def test_a_practice_question_takes_none():
    with pytest.raises(LessonError, match="ask or choose"):
        pose("A story.", "How many?", ask(2), "Why?", written("Because."))
