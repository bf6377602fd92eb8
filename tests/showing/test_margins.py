"""What a question accepts besides its answer."""

import itertools
import random
from fractions import Fraction

import pytest

from lib import Column, LessonError, Number, Table, ask, exp, fit_line, ln, named, pose, sqrt, total
from lib.exact.rounding import magnitude, round_to
from lib.showing.worksheets.sheets import Sheet

MEAN = named("m", Number.of(94) / 15)  # 6.2666…, carried as 6.27


def stated(question):
    return question.margin and tuple(map(float, question.margin.stated))


def takes(question, reply):
    """As the page judges a reply that has the places asked for."""
    reply, margin = Fraction(reply), question.margin
    is_key = reply == round_to(question.answer.exact, question.precision.places)
    return is_key or bool(margin and margin.low <= reply <= margin.high)


def test_three_figures_on_the_way_are_enough_and_only_in_their_own_direction():
    question = ask(37.18 - 3 * MEAN, places=2)
    assert [takes(question, r) for r in ("18.36", "18.37", "18.38", "18.39")] == [0, 1, 1, 0]
    assert "Answers from 18.37 to 18.38 are accepted, to allow for rounding" in question.markdown


@pytest.mark.parametrize(
    "answer",
    [
        MEAN,
        Fraction(4, 15),
        total([12.34, 56.78, 90.12]) / 7,
        Number.of(1234) * 567 / 11,
        fit_line(Table.of(x=[1, 3, 5, 7], y=[6, 8, 14, 16]), x="x", y="y").sse,
        sum(Number.of(k) for k in range(1, 3000)) / 7,
        Number.of("1e350") / 3 / Number.of("1e349"),
    ],
)
def test_there_is_no_margin_where_nothing_is_rounded_on_the_way(answer):
    assert ask(answer).margin is None


def test_a_rounded_mean_moves_an_sse_only_as_far_as_it_really_can():
    y = Column.of([58, 62, 67, 71, 69, 76, 71])
    sse = total((y - named("m", total(y) / 7)) ** 2)
    low, high = stated(ask(sse, places=2))
    assert 218.8 < low <= 219.43 <= high <= 220


def kept(value, figures):
    """Whole numbers stay whole."""
    places = figures - 1 - magnitude(value)
    return value if value.denominator == 1 else round_to(value, places)


def test_every_student_who_carries_three_figures_or_more_is_right():
    dice, moved = random.Random(1), 0
    for _ in range(12):
        x, y = dice.sample(range(1, 30), 6), [dice.randint(20, 99) for _ in range(6)]
        line = fit_line(Table.of(x=x, y=y), x="x", y="y")
        questions = ask(line.slope, 3), ask(line.intercept, 2)
        for f, g, h in itertools.product((3, 4, 9), repeat=3):
            mx, my = (kept(Fraction(sum(each), 6), f) for each in (x, y))
            sxy = kept(sum(kept((u - mx) * (v - my), g) for u, v in zip(x, y, strict=True)), h)
            slope = sxy / kept(sum(kept((u - mx) ** 2, g) for u in x), h)
            for question, value in zip(questions, (slope, my - kept(slope, f) * mx), strict=True):
                reply = round_to(value, question.precision.places)
                moved += reply != round_to(question.answer.exact, question.precision.places)
                assert takes(question, reply), (x, y, f, g, h)
    assert moved > 100


@pytest.mark.parametrize(
    "formula",
    [sqrt, ln, exp, lambda m: 100 / m, lambda m: 2**m, lambda m: m**3, lambda m: abs(-m) * m],
)
def test_each_operation_carries_the_error(formula):
    question = ask(formula(MEAN), places=5)
    honest = formula(Number.of(6.27)).exact
    assert takes(question, round_to(honest, 5))
    assert not takes(question, round_to(formula(Number.of(6.29)).exact, 5))


@pytest.mark.parametrize(
    ("operation", "other", "expected"),
    [("max", 0, (18.8, 18.81)), ("max", 20, None), ("min", 20, (18.8, 18.81)), ("round", 0, None)],
)
def test_an_error_goes_only_through_the_operand_that_counts(operation, other, expected):
    assert stated(ask(Number.apply(operation, 3 * MEAN, other), places=2)) == expected


@pytest.mark.parametrize("tolerance", [None, 5])
@pytest.mark.parametrize("slip", ["18.37", "18.374", "18.36", "18.39", "18.42"])
def test_no_margin_reaches_a_named_mistake(slip, tolerance):
    question = ask(37.18 - 3 * MEAN, 2, {"No.": Fraction(slip)}, tolerance=tolerance)
    assert not takes(question, slip) and not takes(question, round_to(Fraction(slip), 2))
    assert takes(question, "18.38")


def test_nor_a_named_mistake_that_was_rounded_on_the_way():
    question = ask(18.9, 2, {"No.": 3 * MEAN - 0.001}, tolerance=1)
    assert not takes(question, 3 * Fraction("6.27")) and takes(question, "19.9")


def test_rounding_never_excuses_more_than_a_twentieth():
    low, high = stated(ask(MEAN - 6.26, places=5))
    assert (low, high) == (0.00667, 0.007)


def test_a_tolerance_takes_the_place_of_the_allowance_for_rounding():
    assert stated(ask(37.18 - 3 * MEAN, 2, tolerance=0.05)) == (18.33, 18.43)
    assert stated(ask(14, tolerance=1)) == (13, 15)
    assert ask(37.18 - 3 * MEAN, 2, tolerance=0).margin is None


@pytest.mark.parametrize("tolerance", [-1, "2%", True, float("nan"), float("inf"), [1]])
def test_a_tolerance_that_is_no_distance_is_refused(tolerance):
    with pytest.raises(LessonError, match="not a distance from the answer"):
        ask(1, tolerance=tolerance)


def test_a_worksheets_key_and_its_row_of_answers_give_the_margin():
    variant = pose("Story.", "A?", ask(3 * MEAN - 37.18, 2), "B?", ask(2))
    sheet = Sheet(1, (("Sums", variant),))
    assert "**−18.38** [Answers from −18.38 to −18.37 are accepted" in sheet.key
    assert "accepted" not in sheet.questions
    assert list(sheet.answers.values()) == ["1", "-18.38", "2", "from -18.38 to -18.37"]


def test_a_margin_leaves_the_key_that_saved_answers_are_tied_to():
    saved_with = '{"places":2,"whole":false,"answer":["919","50"],"wrong":[]}'
    page = ask(37.18 - 3 * MEAN, 2).markdown
    assert "data-margin" in page and f">{saved_with}</script>" in page
