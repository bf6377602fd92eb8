"""`working`: gather the steps of some results under their titles."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import replace
from functools import cached_property, partial
from itertools import groupby
from typing import Any

from lib.errors import LessonError, brief
from lib.exact.column import Column
from lib.exact.formula import Equations, Topic
from lib.exact.functions import named
from lib.exact.number import Count, Number
from lib.showing.derivations.choices import choice_of
from lib.showing.derivations.clashes import renamings
from lib.showing.derivations.layout import Block, Derivation
from lib.showing.derivations.meanings import explained, topic_of
from lib.showing.derivations.precision import Aside, Precision, TooManyStepsError
from lib.showing.derivations.printer import Value
from lib.showing.derivations.steps import Step, equations_step, steps_of
from lib.showing.derivations.symbols import Key, Renaming, Symbols, Use
from lib.showing.tables import Grid
from lib.stats import Model, Score, score_of
from lib.stats.losses import Loss
from lib.stats.scores import TOT

Part = Block | Grid
Item = Part | Value | Equations
_IS_POSTPONED = ContextVar("is_postponed", default=False)


def working(*results: object, table: bool = False) -> Derivation:
    """The derivation of a result: its formula, the values put in, and the answer.

    Give any number that you computed from lib's, for its one step; or a whole result, such as a
    split, for all of its steps. A calculator reproduces every line. With `table=True`, each sum is
    set as a column table with a total row. A sum of more than 40 terms shows its first five.
    Two values that would share a symbol take the subscripts A and B, which a note explains.

    >>> from lib import Column, named, total
    >>> fare = named("y_i", Column.of([6, 8, 14, 16]))
    >>> working(named("SS", total((fare - 11) ** 2), why="Add the squares."), table=True)
    <Derivation>
    """
    if not results:
        raise LessonError("Give working a result to derive, as in working(s.left).")
    if not _IS_POSTPONED.get():
        return Derivation(_gathered(results, table))
    return _Postponed(results, table)


@contextmanager
def postponed() -> Iterator[None]:
    """Within this, steps are worked only when they are read.

    They are nine tenths of the time that a practice question takes, and most draws are not kept.
    """
    token = _IS_POSTPONED.set(True)
    try:
        yield
    finally:
        _IS_POSTPONED.reset(token)


class _Postponed(Derivation):
    def __init__(self, results: Iterable[object], table: bool) -> None:
        self._given = results, table

    @cached_property
    def parts(self) -> tuple[Part, ...]:
        return _gathered(*self._given)


def _gathered(results: Iterable[object], table: bool) -> tuple[Part, ...]:
    try:
        items = list(_items(results))
        try:
            written, renamed = _written([items], table, may_give_up=True)
        except TooManyStepsError:  # as in several rounds of Newton's method
            boxes = [list(box) for _, box in groupby(items, _topic)]
            written, renamed = _written(boxes, table, may_give_up=False)
    except RecursionError:
        raise LessonError(
            "This formula is too deep to write out. Name some of its parts."
        ) from None
    parts = _without_repeated_asides(written)
    runs = groupby(parts, lambda part: part.topic if isinstance(part, Block) else id(part))
    return tuple(explained((_joined(list(run)) for _, run in runs), renamed.values()))


def _written(
    groups: list[list[Item]], table: bool, may_give_up: bool
) -> tuple[list[Part], dict[Key, Renaming]]:
    """The items written out. Those of a group agree on their digits, and all on their symbols."""
    precisions = [Precision(may_give_up=may_give_up) for _ in groups]

    def write(renamed: Mapping[Key, Renaming]) -> Iterator[tuple[Part, list[Use]]]:
        for items, precision in zip(groups, precisions, strict=True):
            lay_out = partial(_part, table=table, renamed=renamed, precision=precision)
            yield from precision.agreed(items, lay_out)

    written = list(write({}))
    # Only now is it known which symbols clash.
    if renamed := renamings([use for _, uses in written for use in uses]):
        written = list(write(renamed))
    return [part for part, _ in written], renamed


def _topic(item: Item) -> object:
    if isinstance(item, Grid):
        return id(item)
    return item.topic if isinstance(item, Block) else topic_of(_about(item))


def decomposition(model: Any) -> Derivation:
    """Whether the explained and residual sums add up to the total, for a model or a score.

    >>> from lib import score
    >>> decomposition(score([1, 3, 5, 7], [1, 5, 5, 10]))
    <Derivation>
    """
    sums = model if isinstance(model, Score) else _score(model)
    parts = sums.ss_exp + sums.ss_res
    about = Topic("The parts need a third" if sums.cross else "The parts add up", "total")

    def whole(value: Number, why: str) -> Number:
        result = named(TOT, value, why, places=sums.ss_tot.places, about=about)
        # A longer total would call for digits that the parts' own working never showed.
        rounded = [part.shown_places for part in (sums.ss_exp, sums.ss_res) if part.is_rounded]
        return result.rounded(min(*rounded, result.shown_places)) if rounded else result

    if not sums.cross:
        return working(whole(parts, "Add the two parts. They make up the total."))
    short = named(r"\text{parts}", parts, "The two parts alone miss the total.", about=about)
    return working(short, whole(parts + sums.cross, "The cross term closes the gap."))


def plain_step(number: Number) -> str:
    """A number's step as one line of text, such as `1 − 13 / 20 = 0.35`."""
    return list(steps_of(number, table=False))[-1].chains[0].plain


def _score(model: Any) -> Score:
    return model.score() if isinstance(model, Model) else score_of(model)


def _items(results: Iterable[Any]) -> Iterator[Item]:
    """The results taken apart, into what is to be worked and what is finished."""
    for result in results:
        value = Number.of(result) if isinstance(result, Count) else result
        is_stated = isinstance(value, Number) and value.label and value.label.why
        is_worked = isinstance(value, Number | Column) and (value.formula or is_stated)
        if is_worked or isinstance(value, Equations):
            yield value
        elif choice := choice_of(result):
            yield from choice if isinstance(choice, tuple) else [choice]
        elif hasattr(result, "predict") and not isinstance(result, Model):
            own = score_of(result)
            yield own.ss_res if own.loss is Loss.SQUARED_ERROR else own.total_loss
        elif hasattr(result, "steps"):
            yield from _record(result)
        else:
            raise LessonError(
                f"There is no working for {brief(result)}, as it wasn't computed. Give a result, "
                "such as a split, or arithmetic on results, such as s.sse / houses.n. "
                "Python's own max and min leave no working: write from lib import max, min."
            )


def _record(result: Any) -> Iterator[Item]:
    """The steps that a result lists. Words among them are a remark on the step before."""
    last: Item = Block(Topic(None), ())
    for step in result.steps:
        if (isinstance(step, str) or type(step) is tuple) and not isinstance(last, Grid):
            yield Block(
                last.topic if isinstance(last, Block) else topic_of(_about(last)), (), (step,)
            )
        else:
            for last in _items([step]):
                yield last


def _about(item: Value | Equations) -> object:
    return item.about if isinstance(item, Equations) else item.label and item.label.about


def _part(
    item: Item, table: bool, renamed: Mapping[Key, Renaming], precision: Precision
) -> tuple[Part, list[Use]]:
    """The item written out, and the symbols that it took."""
    if isinstance(item, Block | Grid):
        return item, []
    if isinstance(item, Equations):
        symbols = Symbols(item.sides[0][0], renamed, precision=precision)
        steps = [equations_step(item, symbols)]
    else:
        symbols = Symbols(item, renamed, precision=precision)
        steps = list(steps_of(item, table, symbols))
    about = _about(item)
    remarks = tuple(filter(None, [getattr(about, "remark", None)]))
    return Block(topic_of(about), tuple(steps), remarks), symbols.uses


def _without_repeated_asides(parts: Iterable[Part]) -> Iterator[Part]:
    told: dict[object, Step] = {}

    def shortened(step: Step) -> Step:
        new = (
            n for n in step.notes if not isinstance(n, Aside) or told.setdefault(n, step) == step
        )
        return replace(step, notes=tuple(new))

    for part in parts:
        yield (
            replace(part, steps=tuple(map(shortened, part.steps)))
            if isinstance(part, Block)
            else part
        )


def _joined(run: list[Part]) -> Part:
    """Blocks of one topic as one, with no step, reason or remark given twice."""
    blocks = [part for part in run if isinstance(part, Block)]
    if not blocks:
        return run[0]
    steps: list[Step] = []
    for step in dict.fromkeys(step for block in blocks for step in block.steps):
        if steps and steps[-1].why == step.why and not (step.table or steps[-1].table):
            step = _continued(steps.pop(), step)
        steps.append(step)
    remarks = dict.fromkeys(remark for block in blocks for remark in block.remarks)
    return Block(blocks[0].topic, tuple(steps), tuple(remarks))


def _continued(before: Step, step: Step) -> Step:
    """Two steps under their one reason. A formula that they share is written once."""
    first, *rest = step.chains
    symbol, _, formula = first.formula.partition(" = ")
    if len(first.sides) > 1 and formula == before.chains[0].formula.partition(" = ")[2]:
        first = replace(first, formula=symbol)
    notes = tuple(dict.fromkeys([*before.notes, *step.notes]))
    return Step(step.why, (*before.chains, first, *rest), notes)
