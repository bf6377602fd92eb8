import pytest

from lib import LessonError, Number, claim, compare, confirm, count, listing, ordinal, percent
from lib.text import Name


def test_a_false_claim_stops_with_its_own_words():
    with pytest.raises(LessonError, match="no longer true: the tree wins"):
        claim(Number.of(0.2) > 0.47, "the tree wins")


def test_a_claim_with_its_arguments_swapped_is_refused_though_text_is_truthy():
    with pytest.raises(LessonError, match="comparison"):
        claim("the tree wins", False)


@pytest.mark.parametrize("wrong", [6.9e-8, 0.0, float("nan")])
def test_confirm_catches_a_wrong_float_however_small_the_result(wrong):
    result = Number.of(6.899e-8)
    assert confirm(6.899000000001e-8, result) is result
    with pytest.raises(LessonError, match="exact result"):
        confirm(wrong, result)


def test_verdicts_follow_exact_values():
    words = "lower", "a tie", "higher"
    total = Number.of(0.1) + 0.2
    assert [str(compare(total, other, *words)) for other in (0.31, 0.3, 0.29)] == list(words)


def test_plurals_and_ordinals():
    assert [str(count(n, "leaf", "leaves")) for n in (0, 1, 2)] == [
        "0 leaves",
        "1 leaf",
        "2 leaves",
    ]
    assert (
        " ".join(str(ordinal(n)) for n in (1, 3, 11, 12, 22, 113)) == "1st 3rd 11th 12th 22nd 113th"
    )


@pytest.mark.parametrize(
    ("share", "printed"),
    [(1, "100%"), (0.99999, "99.999%"), (0.78967, "79%"), (0.040352, "4.0%"), (-3, "−300%")],
)
def test_a_percentage_is_whole_only_when_it_is(share, printed):
    assert str(percent(share)) == printed


def test_a_listed_header_stays_text():
    assert str(listing([Name("Year"), Name("*net*")])) == "Year and [&#42;net&#42;]{.verbatim}"
