"""Worksheet variants: their data, their wording and their answers."""

import re
from fractions import Fraction

import numpy as np
import pytest
from sklearn.metrics import r2_score
from sklearn.tree import DecisionTreeRegressor

from lib import LessonError
from lib.showing.worksheets import MAX_VARIANTS, variants


@pytest.fixture(scope="module")
def sheets():
    return list(variants(60, seed=1))


def printed_tables(markdown):
    """Each question's two rows of data, as a student reads them."""
    rows = [line.split("|")[2:-1] for line in markdown.splitlines() if re.match(r"\| \w", line)]
    return [np.array(rows[start + 1 : start + 3], float) for start in range(0, len(rows), 3)]


def sse(y):
    return ((y - y.mean()) ** 2).sum()


def test_a_seed_gives_the_same_sheets_and_a_higher_count_keeps_them(sheets):
    again = [(v.questions, v.key, v.answers) for v in variants(3, seed=1)]
    assert again == [(v.questions, v.key, v.answers) for v in sheets[:3]]
    assert next(variants(1, seed=2)).answers != sheets[0].answers


def test_sheets_already_handed_out_can_be_made_again(sheets):
    assert [y.tolist() for _, y in printed_tables(sheets[0].questions)] == [
        [17, 28, 32, 14, 29, 14, 29],
        [13, 14, 27, 26, 24, 25],
        [9, 14, 20, 23, 24],
        [12, 15, 20, 22, 23],
    ]


def test_no_two_sheets_of_the_largest_set_share_a_table():
    tables = [
        (
            sorted(v.split.parent.target.units),
            sorted(v.ranking.node.target.units),
            sorted(v.line.node.target.units),
            sorted(zip(v.score.real.units, v.score.predicted.units, strict=True)),
        )
        for v in variants(MAX_VARIANTS, seed=0)
    ]
    for question in zip(*tables, strict=True):
        assert len(set(map(tuple, question))) == MAX_VARIANTS


def test_the_answers_are_what_the_printed_questions_lead_to(sheets):
    for sheet in sheets:
        text = sheet.questions
        (degrees, drinks), (km, minutes), (hours, marks), (real, guess) = printed_tables(text)
        left = degrees > int(re.search(r"Temperature > (\d+)", text)[1])
        sides = drinks[left], drinks[~left]
        expected = [sheet.number, *map(np.mean, sides), *map(sse, sides), sum(map(sse, sides))]
        cuts = (np.unique(km)[1:] + np.unique(km)[:-1]) / 2
        errors = [sse(minutes[km > at]) + sse(minutes[km <= at]) for at in cuts]
        stump = DecisionTreeRegressor(max_depth=1).fit(km[:, None], minutes)
        expected += [*np.column_stack([cuts, errors]).flat, stump.tree_.threshold[0], min(errors)]
        line = np.polyfit(hours, marks, 1)
        asked = int(re.search(r"after (\d+) hours", text)[1])
        expected += [hours.mean(), marks.mean(), (hours - hours.mean()) @ marks, sse(hours)]
        expected += [*line, np.polyval(line, asked), sse(real), ((real - guess) ** 2).sum()]
        *exact, r_squared = map(float, sheet.answers.values())
        assert exact == pytest.approx(expected)
        assert r_squared == pytest.approx(r2_score(real, guess), abs=0.0005)
        assert hours.min() < asked < hours.max() and asked not in hours


def test_data_and_answers_suit_a_calculator(sheets):
    for sheet in sheets:
        cells = np.concatenate([table.flat for table in printed_tables(sheet.questions)])
        assert set(cells) <= set(range(1, 60))
        *exact, r_squared = sheet.answers.values()
        assert all((100 * Fraction(answer)).denominator == 1 for answer in exact)
        assert re.fullmatch(r"0\.\d{3}", r_squared)


def test_no_question_is_degenerate_or_tied(sheets):
    for sheet in sheets:
        splits = [sheet.split, *sheet.ranking]
        assert all(split.left.sse and split.right.sse and split.gain for split in splits)
        assert len({split.sse for split in sheet.ranking}) == 3
        assert 0 < sheet.line.r_squared < 1 and 0 < sheet.score.r_squared < 1
        wrong = sheet.score.explained_share, sheet.score.correlation_squared
        assert sheet.score.r_squared.shown not in {round(value, 3) for value in wrong}


def test_the_best_split_is_not_always_in_the_same_place(sheets):
    assert {sheet.ranking.on("Distance").index(sheet.ranking.best) for sheet in sheets} == {0, 1, 2}


def test_the_key_states_and_derives_every_answer(sheets):
    for sheet in sheets[:10]:
        sections = sheet.key.split("## ")[1:]
        for heading, answer in list(sheet.answers.items())[1:]:
            section = sections[int(heading[1]) - 1]
            stated = re.findall(r"[\d.]+", " ".join(re.findall(r"\*\*(.+?)\*\*", section)))
            assert answer in stated
            assert "threshold" in heading or re.search(rf"(=|approx) {answer}[$\]]", section)


def test_a_sheet_has_a_name_line_and_room_to_work_but_no_working(sheets):
    text = sheets[0].questions
    assert (text.count("{.name-line}"), text.count("{.room}"), text.count(".step")) == (1, 4, 0)


@pytest.mark.parametrize(
    ("count", "seed", "message"),
    [(0, 1, "count must be"), (MAX_VARIANTS + 1, 1, "at most 500"), (3, -1, "seed must be")],
)
def test_a_bad_count_or_seed_is_refused_at_once(count, seed, message):
    with pytest.raises(LessonError, match=message):
        variants(count, seed)
