"""Within one working a symbol has one value, and the line in symbols is what was computed."""

import operator
import re
from fractions import Fraction
from functools import cache

import pytest
from hypothesis import Phase, given, reject, settings
from hypothesis import strategies as st

from lib import (
    Column,
    LessonError,
    Number,
    Table,
    boost,
    cross_validate,
    fit_line,
    grow_forest,
    grow_tree,
    mean,
    named,
    pruning_path,
    split,
    sqrt,
    total,
    working,
)
from lib.showing.derivations import dispatch, printer, symbols

HOUSES = Table.of(
    Age=[10, 5, 8, 20, 2, 12, 4, 9],
    Area=[12, 19, 15, 9, 21, 14, 23, 17],
    Zone=["Port", "Hill", "Port", "Port", "Hill", "Port", "Hill", "Port"],
    Arm=list("BBAABACC"),
    Price=[0.20, 0.35, 0.25, 0.15, 0.40, 0.27, 0.45, 0.26],
)
PORT, HILL = HOUSES.where("Zone", "Port"), HOUSES.where("Zone", "Hill")
PRICE, AGE = HOUSES["Price"], HOUSES["Age"]
BY_AGE, BY_AREA, BY_BOTH = (
    fit_line(HOUSES, x=x, y="Price") for x in ("Age", "Area", ["Age", "Area"])
)
TREE = grow_tree(HOUSES, x=["Age"], y="Price", max_depth=2)
HALVES = slice(4), slice(4, None)
WIDE = total([named(f"w_{{{j}}}", j + 0.5) for j in range(1, 13)])


def text(shown):
    """The lines and the notes, without the TeX that can't be seen."""
    found = re.findall(r"\[\$\\displaystyle (.*?)\$\]\{\.line|(?m:^)\[(.*)\]\{\.note", str(shown))
    return re.sub(r"\\text|[{}$]", "", " ".join(map("".join, found)))


@pytest.mark.parametrize(
    ("value", "line", "note"),
    [
        (BY_AGE.sse - BY_AREA.sse, "SSE_A - SSE_B", "SSE_B is for the best-fit line on Area."),
        (BY_AGE.r_squared - TREE.r_squared, "R^2_A - R^2_B", "R^2_B is for the tree with 4 leaves"),
        (BY_AGE.slope / BY_AREA.slope, r"\fracb_Ab_B", "b_A is for the best-fit line on Age."),
        (BY_AGE.mae - BY_AREA.mae, "MAE_A - MAE_B", "MAE_A is for the best-fit line on Age."),
        (
            named("F", (BY_AGE.sse - BY_BOTH.sse) / BY_BOTH.residual_variance),
            r"F = \fracSSE_A - SSE_Bs^2",
            "SSE_B is for the best fit on Age and Area.",
        ),
        (
            BY_AGE.residual_standard_error**2 / BY_AREA.residual_variance,
            r"\fracs_A^2s^2_B",
            "s_A is for the best-fit line on Age.",
        ),
        (
            mean(PORT["Price"]) - mean(HILL["Price"]),
            r"\frac\sum Price_A,in_A - \frac\sum Price_B,in_B",
            "n_B is for the rows where Zone is Hill.",
        ),
        (
            total(PRICE[:5]) / HILL.n - total(PRICE[5:]) / PORT.n,
            r"\frac\sum Price_A,in_B - \frac\sum Price_B,in_A",
            "Price_B,i is the column of 3 values 0.27, 0.45, 0.26.",
        ),
        (
            operator.sub(*(fit_line(HOUSES.take(r), x="Age", y="Price").sse for r in HALVES)),
            "SSE_A - SSE_B",
            "SSE_B is for the rows whose Price is 0.40, 0.27, 0.45 and so on.",
        ),
        (named("b_1", 2) * named("b_{1}", 3), "b_1,A b_1,B", "b_1,B is the value 3."),
        (total((2 * PRICE)[:2]), r"\sum u_i", "u_i is the column of 2 values 0.40, 0.70."),
    ],
)
def test_values_that_would_share_a_symbol_are_told_apart(
    value, line, note, read_symbols, check_lines
):
    shown = working(value)
    assert line in text(shown)
    assert note in text(shown)
    assert read_symbols(shown).problems == check_lines(shown).problems == []


@pytest.mark.parametrize(
    ("value", "line"),
    [
        (total(round(PRICE, 1)), r"\sum \operatornameround(Price_i, 1) = 0.2 + 0.4"),
        (total(round(PRICE, 1)), r"\operatornameround(0.35, 1) = 0.4"),
        (WIDE / (HOUSES.n - 1) * named("c", 3), "w_12) / (n - 1)) c"),
        (total(total(PRICE) * AGE), r"\sum ((\sum Price_i) \times Age_i)"),
        (total(PRICE) * named("c", 3), r"(\sum Price_i) c"),
        (BY_AGE.sse * Fraction(1, 3), r"SSE \times \frac13"),
        (named("k", BY_AGE.sse * Fraction(1, 3001)), r"k \approx SSE \times 0.0003332"),
    ],
)
def test_the_line_in_symbols_is_what_was_computed(value, line, read_symbols, check_lines):
    assert line in text(working(value))
    for table in False, True:
        shown = working(value, table=table)
        assert read_symbols(shown).problems == check_lines(shown).problems == []


def test_the_values_of_one_model_take_one_letter_and_shared_ones_take_none():
    shown = text(working(BY_AGE, BY_AREA))
    assert r"a_B = \bar y - b_B \bar x_B" in shown
    assert r"b_B = \fracS_xy,BS_xx,B" in shown
    assert shown.count("x_B,i is Area.") == 1


def test_a_value_that_is_computed_twice_keeps_one_symbol():
    shown = text(working(BY_AGE.at(3), BY_AGE.at(4), BY_AGE.at(4) - BY_AGE.at(3)))
    assert r"\hat y_B = a + b x_B" in shown
    assert r"\hat y_B - \hat y_A" in shown


def test_groups_that_have_letters_keep_them_even_if_they_are_of_one_size():
    b, a, c = (mean(HOUSES.where("Arm", arm)["Price"]) for arm in "BAC")
    assert re.findall(r"Price_(\w),in_(\w)", text(working(b + a - c))) == [(x, x) for x in "BAC"]


def test_a_letter_that_the_author_has_used_is_passed_over():
    assert "k_B + k_C + k_A" in text(working(named("k", 1) + named("k", 2) + named("k_A", 3)))


def test_a_number_gives_way_to_the_row_of_a_column():
    shown = text(working(named("z_i", AGE[:2] + 1), named("z_1", 7) * 2))
    assert "z_1 = 10 + 1" in shown
    assert r"z_1,A \times 2" in shown


def test_a_header_in_a_note_stays_text():
    table = Table.of({"*a*": [1, 2, 4], "$b$": [2, 1, 5], "y": [1, 2, 2]})
    first, second = (fit_line(table, x=x, y="y").sse for x in ("*a*", "$b$"))
    assert "on [&#36;b&#36;]{.verbatim}." in str(working(first - second))


def test_a_sum_over_a_node_names_its_rows(read_symbols):
    shown = working(split(HOUSES, x="Age", y="Price", at=8))
    assert r"\mu_L = \frac\sum_L y_in_L" in text(shown)
    assert r"SSE_R = \sum_R (y_i - \mu_R)^2" in text(shown)
    assert not read_symbols(shown).problems
    assert read_symbols(re.sub(r"\\sum_\{[LR]\}", r"\\sum", str(shown))).problems


def test_the_left_nodes_of_two_splits_are_told_apart(read_symbols):
    shown = working(*(split(HOUSES, x="Age", y="Price", at=at).left.mean for at in (4, 9)))
    assert r"\mu_L,B = \frac\sum_L_B y_in_L,B" in text(shown)
    assert not read_symbols(shown).problems


@pytest.mark.parametrize("table", [False, True])
@pytest.mark.parametrize(
    "result",
    [
        lambda: (BY_AGE, BY_AGE.sse, BY_AGE.r_squared, BY_AGE.leverages, BY_AGE.interval()),
        lambda: (BY_BOTH, BY_BOTH.sse),
        lambda: (fit_line(HOUSES, x="Zone", y="Price"),),
        lambda: (TREE, TREE.root),
        lambda: (pruning_path(TREE),),
        lambda: (boost(HOUSES, x=["Age", "Area"], y="Price", rounds=3, rate=0.5),),
        lambda: (grow_forest(HOUSES, x=["Age"], y="Price", trees=4, seed=1).out_of_bag,),
        lambda: (trial := cross_validate(HOUSES, x="Age", y="Price", k=2).line, *trial.fold_sses),
    ],
)
def test_a_whole_result_needs_no_letters(result, table, read_symbols):
    shown = working(*result(), table=table)
    reading = read_symbols(shown)
    assert reading.problems == []
    assert reading.evaluated > 2
    assert not re.search(r"[{,]A[},]", str(shown))


@cache
def stock():
    """Numbers of several models, tables and groups, and columns of several lengths."""
    lines = [BY_AGE, BY_AREA, *(fit_line(rows, x="Age", y="Price") for rows in (PORT, HILL))]
    splits = [split(HOUSES, x="Age", y="Price", at=at) for at in (4, 9)]
    numbers = [
        *(getattr(line, name) for line in lines for name in ("slope", "x_mean", "sxx", "n")),
        *(getattr(m, name) for m in (*lines, BY_BOTH, TREE) for name in ("sse", "r_squared")),
        *(getattr(s.left, name) for s in splits for name in ("mean", "sse", "total", "n")),
        *(BY_AGE.residual_standard_error, BY_AREA.residual_variance, BY_AGE.at(3), BY_AGE.at(6)),
    ]
    columns = [
        *(rows[name] for rows in (PORT, HILL) for name in ("Price", "Age")),
        *(line.predict(HILL) for line in lines[:2]),
        *(s.left.values for s in splits),
        *(PRICE[:3], (PRICE * 3)[3:], Column.of([1.5, 2.25, 4]), *(s.right.values for s in splits)),
    ]
    return [Number.of(number) for number in numbers], columns


C = named("c", 3)
ONE = [operator.neg, abs, lambda a: sqrt(abs(a)), lambda a: a**2, lambda a: WIDE / (a + 1) * C]
TWO = [operator.add, operator.sub, operator.mul, operator.mul, operator.truediv]
OF_COLUMNS = [total, mean, lambda a: round(a, 1), lambda a: total(a) * a]


@st.composite
def formulas(draw):
    """Results, each made from earlier ones. Their few names are bound to clash."""
    results = []
    for _ in range(draw(st.integers(1, 5))):
        pools = [*stock(), *[results[-2:]] * 2]
        first, second = (
            draw(st.sampled_from(draw(st.sampled_from([p for p in pools if p])))) for _ in "ab"
        )
        are_columns = isinstance(first, Column), isinstance(second, Column)
        try:
            if are_columns[0] and draw(st.booleans()):
                value = draw(st.sampled_from(OF_COLUMNS))(first)
            elif draw(st.integers(0, 2)) and not (all(are_columns) and len(first) != len(second)):
                value = draw(st.sampled_from(TWO))(first, second)
            else:
                value = draw(st.sampled_from(ONE))(first)
        except LessonError:
            reject()
        if name := draw(st.sampled_from(["", "", "b", "x"])):
            value = named(name + "_i" * isinstance(value, Column), value)
        results.append(value)
    last = results[-1]
    return [*results, total(last)] if isinstance(last, Column) else results


def holds_for_any_formula(read_symbols, check_lines=None):
    evaluated = []

    @settings(derandomize=True, deadline=None, max_examples=250, phases=[Phase.generate])
    @given(formulas(), st.booleans())
    def holds(results, table):
        shown = str(working(*results, table=table))
        reading = read_symbols(shown)
        assert not reading.problems, shown
        assert not (check_lines and check_lines(shown).problems), shown
        for symbol in re.findall(r"(?<![a-z])[uvw]_i|\\text\{\w+\}_\{[A-K],i\}", shown):
            assert re.search(rf"\${re.escape(symbol)}\$.* (is|are) .*\]\{{\.note", shown), shown
        evaluated.append(reading.evaluated)

    holds()
    return evaluated


def test_every_line_in_symbols_comes_to_its_result(read_symbols, check_lines):
    evaluated = holds_for_any_formula(read_symbols, check_lines)
    assert sum(map(bool, evaluated)) > 0.9 * len(evaluated)


def without_brackets(start):
    """`within`, but for the Σ or the slash that a piece's plain text is found to have."""
    within = printer.Printed.within

    def careless(piece, rank):
        is_bare = piece.rank is printer.Rank.OPEN and start(piece.plain)
        return piece if is_bare else within(piece, rank)

    return careless


def without_rounding(self, value, formula=symbols.Symbols.formula):
    operation, (first, *_) = value.formula
    return self(first) if operation == "round" else formula(self, value)


@pytest.mark.parametrize(
    "fault",
    [
        (dispatch, "renamings", lambda uses: {}),
        (dispatch, "explained", lambda parts, renamings: parts),
        (printer.Printed, "within", without_brackets(lambda plain: plain.startswith("Σ"))),
        (printer.Printed, "within", without_brackets(lambda plain: not plain.startswith("Σ"))),
        (symbols.Symbols, "formula", without_rounding),
    ],
    ids=["one symbol", "no notes", "bare sum", "bare slash", "no rounding"],
)
def test_a_fault_in_the_printer_is_caught(fault, monkeypatch, read_symbols):
    monkeypatch.setattr(*fault)
    with pytest.raises(AssertionError, match=r"\.step"):
        holds_for_any_formula(read_symbols)


@pytest.mark.parametrize(
    ("right", "wrong"),
    [("n_{B}", "n_{A}"), (r"} - \frac{\sum", r"} + \frac{\sum"), (r"{B,i}}{n", r"{A,i}}{n")],
)
def test_a_false_line_in_symbols_is_caught(right, wrong, read_symbols):
    shown = str(working(mean(PORT["Price"]) - mean(HILL["Price"])))
    assert read_symbols(shown.replace(right, wrong)).problems
