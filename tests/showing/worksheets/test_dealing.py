import pytest

from lib import practice, working
from lib.errors import LessonError
from lib.showing.derivations.dispatch import postponed
from lib.showing.practice import Practice
from lib.showing.worksheets import Sheet, Use, deal, without_repeats

# Twenty tables, each in two orders and with any number of stories.
SMALL = Practice(
    "small.py",
    '''"""A mean."""
from lib import Dice, Table, ask, mean, pose, show, working

def question(seed):
    dice = Dice(seed)
    days = Table.of(Cones=dice.shuffled([0, 2 * dice.roll(1, 20)]))
    centre = mean(days["Cones"])
    return pose(f"Week {seed}", show(days), "Mean?", ask(centre, working=working(centre)))
''',
)


def answers(variants):
    return [int(variant.parts[0].question.answer) for variant in variants]


def capacity(use, shown):
    dealt = []
    with pytest.raises(LessonError, match=r"small\.py gives only \d+ variants .* not 30\. Widen"):
        for variant in deal(SMALL, use, 1, 30, shown):
            dealt += answers([variant])
    return dealt


def test_the_page_the_worksheets_and_the_quizzes_share_out_the_tables():
    page = answers([SMALL.variant(1)])
    sheets, quizzes = (capacity(use, [1]) for use in Use)
    assert sorted(page + sheets + quizzes) == list(range(1, 21))


def test_a_higher_count_keeps_the_earlier_variants_and_another_seed_does_not():
    def dealt(seed, count):
        return list(map(str, deal(SMALL, Use.WORKSHEETS, seed, count)))

    assert dealt(1, 4)[:3] == dealt(1, 3) != dealt(2, 3)


def test_seeds_with_one_checksum_deal_different_variants(monkeypatch):
    monkeypatch.setattr("zlib.crc32", lambda _: 0)
    first, second = (list(map(str, deal(SMALL, Use.QUIZZES, n * 10**19, 2))) for n in (1, 2))
    assert first != second


def test_postponed_working_reads_the_same_and_fails_only_when_read():
    source = practice("lessons/practice/best_fit_line.py")
    with postponed():
        later, unworkable = source.variant(5), working("words")
        assert str(later) == str(source.variant(5))
    assert str(later) == str(source.variant(5))
    with pytest.raises(LessonError, match="no working"):
        str(unworkable)


def test_a_key_has_every_line_of_the_working_but_no_table_twice():
    variant = practice("lessons/practice/best_fit_line.py").variant(1)
    key = Sheet(1, (("A line", variant),)).key
    lines = {line for p in variant.parts for w in p.question.working for line in str(w).split("\n")}
    assert {line for line in lines if "$" in line} <= set(key.split("\n"))
    assert key.count(".sum-table") == 2 < str(variant).count(".sum-table")
    assert str(without_repeats(variant)).count(".sum-table") == 2
