"""What every practice file promises, on the page, on a worksheet and in a quiz."""

import re
from collections import Counter
from functools import cache

import pytest

from lib import practice
from lib.extension.tools import bundle
from lib.showing.practice import Practice
from lib.showing.questions import Ask

LESSONS = bundle.root() / "lessons"
NAMES = sorted(path.stem for path in (LESSONS / "practice").glob("*.py"))
SEEDS = 12
CHECKED_SEEDS = 2
CANVAS_PLACES = 4
every_file = pytest.mark.parametrize("name", NAMES)


@cache
def variants(name):
    source = practice(LESSONS / "practice" / f"{name}.py")
    return [source.variant(seed) for seed in range(1, SEEDS + 1)]


def planted(answer, story="f'Take {seed}.'"):
    code = (
        '"""Planted."""\nfrom lib import ask, pose\n'
        f"def question(seed): return pose({story}, 'Find it.', {answer})"
    )
    return [Practice("planted.py", code).variant(seed) for seed in range(SEEDS)]


def answer_to(question):
    if isinstance(question, Ask):
        return question.answer.exact
    return next((i, option.text) for i, option in enumerate(question.options) if option.right)


def sameness(drawn):
    """The ways in which these variants repeat one another."""
    asked = {(*map(str, each.story), *(part.prompt for part in each.parts)) for each in drawn}
    answers = Counter(
        (part, answer_to(each.parts[part].question))
        for each in drawn
        for part in range(len(each.parts))
    )
    found = ["the story repeats"] * (len(asked) < len(drawn) - 1)
    return found + [f"part {part + 1} is fixed" for (part, _), n in answers.items() if n == SEEDS]


def awkwardness(drawn):
    """The answers that a quiz can't hold, or that could fairly be rounded either way."""
    asks = [part.question for each in drawn for part in each.parts]
    return [
        ask.answer
        for ask in asks
        if isinstance(ask, Ask)
        and (
            ask.precision.places > CANVAS_PLACES
            or (ask.answer.exact * 10**ask.precision.places).denominator == 2
        )
    ]


@every_file
def test_a_lesson_sets_it(name):
    sources = (path.read_text(encoding="utf-8") for path in LESSONS.glob("*.qmd"))
    assert any(f'practice("lessons/practice/{name}.py"' in source for source in sources)


@every_file
def test_its_working_passes_the_arithmetic_check(name, check_lines):
    report = check_lines("\n".join(map(str, variants(name)[:CHECKED_SEEDS])))
    assert report.steps
    assert not report.problems


@every_file
def test_each_part_has_its_working_and_each_number_a_named_mistake(name):
    for variant in variants(name):
        assert 1 <= len(variant.parts) <= 4
        for question in (part.question for part in variant.parts):
            assert not isinstance(question, Ask) or (question.working and question.slips)


@every_file
def test_it_makes_sense_away_from_its_lesson(name):
    variant = variants(name)[0]
    words = " ".join([*map(str, variant.story), *(part.prompt for part in variant.parts)])
    assert not re.search(r"\b(?:this lesson|the houses|table above|previous|last part)\b", words)


@every_file
def test_its_numbers_and_answers_change_with_the_seed(name):
    assert sameness(variants(name)) == []


@every_file
def test_its_answers_are_short_and_round_only_one_way(name):
    assert awkwardness(variants(name)) == []


def test_a_fixed_story_or_answer_is_caught():
    assert sameness(planted("ask(seed)")) == []
    assert sameness(planted("ask(7)")) == ["part 1 is fixed"]
    assert sameness(planted("ask(seed)", story="'Take one.'")) == ["the story repeats"]


def test_a_long_or_halfway_answer_is_caught():
    assert not awkwardness(planted("ask(0.8125, places=4)"))
    assert awkwardness(planted("ask(0.8125, places=3)"))
    assert awkwardness(planted("ask(1 / 3, places=5)"))
