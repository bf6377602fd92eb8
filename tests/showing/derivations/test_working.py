import re

import pytest

from lib import (
    LessonError,
    Table,
    constant,
    cross_validate,
    decomposition,
    fit_line,
    grow_tree,
    rank_splits,
    score,
    split,
    working,
)


def formulas(markup):
    return re.findall(r"\[\$\\displaystyle (.*?)\$\]\{\.line", str(markup))


def flat(markup):
    return re.sub(r"[{}]", "", " ".join(formulas(markup))).replace(r"\approx", "≈")


@pytest.mark.parametrize(
    "line",
    [
        r"\frac1.535 = 0.306",
        "0.044^2 + (-0.056)^2 + 0.094^2 + (-0.036)^2 + (-0.046)^2",
        "0.001936 + 0.003136 + 0.008836 + 0.001296 + 0.002116 = 0.01732",
        r"\frac0.803 ≈ 0.267",
        "(-0.067)^2 + (-0.117)^2 + 0.183^2",
        "0.004489 + 0.013689 + 0.033489 = 0.051667 ≈ 0.05167",
        "0.01732 + 0.05167 = 0.06899",
        r"\frac2.338 = 0.29125",
    ],
)
def test_the_house_split_is_worked_as_in_its_source(houses, line):
    s = split(houses, x="Year", y="Price", at=2010)
    assert line in flat(working(s, s.parent))


def test_a_number_shows_only_its_own_step(houses):
    s = split(houses, x="Year", y="Price", at=2010)
    assert flat(working(s.left.mean)).endswith("= 0.306")
    assert "0.306" not in flat(working(s.sse))


def test_the_lab_data_need_the_cross_term():
    assert flat(decomposition(score([1, 3, 5, 7], [1, 5, 5, 10]))).endswith("47 + 13 + (-40) = 20")


def test_a_fitted_line_and_a_tree_do_not(houses):
    for model in fit_line(houses, x="Year", y="Price"), grow_tree(houses, x=["Area"], y="Price"):
        assert "The parts add up" in str(decomposition(model))


def test_forty_terms_are_written_out_and_more_are_summed_up():
    def shown(n):
        return working(constant(Table.of(y=[i * i % 17 for i in range(n)]), y="y").node.sse)

    assert formulas(shown(40))[1].count("^2") == 40
    assert "Only the first" not in str(shown(40))
    assert "first 5 of the 41 terms" in str(shown(41))
    assert "the other 36" in str(shown(41))


def test_the_working_of_a_large_table_is_short_and_still_true(check_lines):
    n = 5000
    table = Table.of(x=[i % 97 for i in range(n)], y=[(i * i % 101) / 8 for i in range(n)])
    line = fit_line(table, x="x", y="y")
    validation = cross_validate(table, x="x", y="y", depths=[1])
    shown = working(line, line.sse, grow_tree(table, x=["x"], y="y"), validation.best)
    assert len(str(shown)) < 12_000
    assert not check_lines(shown).problems


def test_a_ranking_reports_its_tie_and_what_it_leaves_out(houses):
    shown = str(working(rank_splits(houses, x=["Year", "Rooms", "Area"], y="Price")))
    assert "| 1 | [Rooms > 3.5]{.rule} |" in shown
    assert "| 1 | [Area > 1750]{.rule} |" in shown
    assert "| 12 | [Year > 2010.5]{.rule} |" in shown
    many = rank_splits(Table.of(x=range(30), y=[i % 7 for i in range(30)]), x=["x"], y="y")
    assert "best 20 of the 29 splits" in str(working(many))


def test_a_tree_reports_the_splits_that_it_chose_from_a_tie(houses):
    tree = grow_tree(houses, x=["Rooms", "Area"], y="Price", max_depth=1)
    assert "[Rooms > 3.5]{.rule} tied with [Area > 1750]{.rule}" in str(working(tree.sse))


def test_a_constant_y_is_worked_and_its_r_squared_is_called_undefined():
    shown = working(score([0.1] * 3, [0.2] * 3))
    assert flat(shown).endswith("= 0.03")
    assert "undefined" in str(shown)


@pytest.mark.parametrize("thing", [0.35, "s.left", None])
def test_what_has_no_working_gets_a_message(thing):
    with pytest.raises(LessonError, match="no working for"):
        working(thing)
