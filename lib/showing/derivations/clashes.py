"""Tell apart the values that one working would write with the same symbol.

Each takes a letter as a subscript, and values that belong together take the same letter.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count, product
from string import ascii_uppercase

from lib.exact.column import Column
from lib.exact.number import Number
from lib.exact.subscripts import ARGUMENT, subscripted
from lib.showing.derivations.meanings import is_row_count, its_values, meanings, models_of, title_of
from lib.showing.derivations.printer import Printed, Rank, Value, beneath
from lib.showing.derivations.symbols import Key, Renaming, Use

_UNSEEN = re.compile(r"\\(?:text|mathrm|mathit|operatorname)\b|[{}\s]")
_SQUARE = re.compile(r"\^2(?=_|$)")
_LONE_CAPITAL = re.compile(r"(?<![\w'])[A-Z](?![\w'])")


@dataclass(eq=False)
class _Claim:
    """One value's claim on a symbol, with every use that it has."""

    uses: list[Use]
    sources: set[Hashable] = field(default_factory=set)
    """What it was computed from, less what all its rivals were too."""
    meaning: str = ""

    @property
    def use(self) -> Use:
        return self.uses[0]


@dataclass(eq=False)
class _Family:
    """Values that belong together, such as one line's slope, predictions and SSE."""

    claims: list[_Claim] = field(default_factory=list)
    sources: set[Hashable] = field(default_factory=set)

    def pull(self, claim: _Claim) -> tuple[int, ...]:
        """How well a value fits in: all zeros if it doesn't."""
        same = [c.use for c in self.claims if _symbol(c.use) == _symbol(claim.use)]
        if not all(_agree(use, claim.use) for use in same):
            return (0,)
        value = claim.use.value
        counts_rows = is_row_count(value) and any(
            isinstance(part, Column) and len(part) == value
            for member in self.claims
            for part in beneath(member.use.value)
        )
        return counts_rows, len(self.sources & claim.sources), bool(same) and not value.formula


def renamings(uses: Sequence[Use]) -> dict[Key, Renaming]:
    """A new symbol for each use that needs one. Most workings need none."""
    by_symbol: dict[Hashable, list[Use]] = defaultdict(list)
    order: dict[Key, int] = {}
    for use in uses:
        if use.key not in order:
            order[use.key] = len(order)
            by_symbol[_symbol(use)].append(use)
    groups = by_symbol.values()
    clashing = [group for group in groups if group[0].tex and _is_clash(group)]
    nameless = [use for group in groups for use in group if not use.tex]
    if not (clashing or nameless):
        return {}

    taken = {_bare(use.tex) for use in uses}
    spare = (tex for tex in _spare_symbols() if _bare(tex) not in taken)
    found = {
        use.key: Renaming(tex, its_values(use.value))
        for claim, tex in zip(_claims(nameless, {}), spare, strict=False)
        for use in claim.uses
    }
    steps = {id(use.step): use.step for use in uses}.values() if clashing else ()
    families = _families(clashing, list(beneath(*steps, *(u.value for g in clashing for u in g))))
    families.sort(key=lambda family: min(order[claim.use.key] for claim in family.claims))
    worked = {id(use.step.formula) for use in uses if use.step.formula}
    for family, letter in _lettered(families, taken):
        for claim in family.claims:
            # A step of its own says what a symbol stands for.
            is_told = any(id(use.value.formula) in worked for use in claim.uses)
            meaning = "" if is_told or claim.use.role == "rows" else claim.meaning
            found |= {use.key: Renaming(_marked(use.tex, letter), meaning) for use in claim.uses}
    return found


def _bare(tex: str) -> str:
    """What a reader sees of a symbol: b_1 and b_{1} are one."""
    return _UNSEEN.sub("", tex)


def _symbol(use: Use) -> Hashable:
    """Uses that share this must agree. So must s and s², as a reader takes one for the square."""
    is_apart = use.rows and use.role == "value" and use.rows.whole is None
    rows = title_of(use.rows.about) if use.rows and is_apart else None
    return _SQUARE.sub("", _bare(use.tex)), use.role == "rows", rows


def _agree(a: Use, b: Use) -> bool:
    if a.role == "rows" and a.rows and b.rows:
        return title_of(a.rows.about) == title_of(b.rows.about)
    first, second = (
        use.rows.whole if use.rows and use.rows.whole is not None else use.value for use in (a, b)
    )
    match [bool(_SQUARE.search(_bare(use.tex))) for use in (a, b)]:
        case [True, False]:
            second = second**2
        case [False, True]:
            first = first**2
    if isinstance(first, Column) and isinstance(second, Column):
        return first is second or first.has_values_of(second)
    return isinstance(first, Number) and isinstance(second, Number) and first == second


def _is_clash(uses: Sequence[Use]) -> bool:
    # Both 2 and −2 agree with a square of 4, so a square is no measure.
    first = min(uses, key=lambda use: bool(_SQUARE.search(_bare(use.tex))))
    return not all(use is first or _agree(first, use) for use in uses)


def _claims(uses: Iterable[Use], shapes: Mapping[int, int]) -> list[_Claim]:
    """Equal columns are one. Equal numbers may be so by chance, as the sizes of two groups are."""

    def is_same(a: Use, b: Use) -> bool:
        if isinstance(a.value, Column) or a.role == "rows":
            return _agree(a, b)
        return bool(a.value.formula) and shapes[id(a.value)] == shapes[id(b.value)] and _agree(a, b)

    claims: list[_Claim] = []
    # A row of a column follows the column's own symbol, so it is the others that give way.
    for use in (use for use in uses if use.role != "cell"):
        if earlier := next((claim for claim in claims if is_same(claim.use, use)), None):
            earlier.uses.append(use)
        else:
            claims.append(_Claim([use]))
    return claims


def _families(clashing: Iterable[list[Use]], values: Sequence[Value]) -> list[_Family]:
    """Each value joins those with which it shares most, if none of them is its rival."""
    shapes = _shapes(values)
    makes = {
        id(part): value for value in values if value.formula for part in value.formula.operands
    }
    families: list[_Family] = []
    # A number that was given, such as n, goes with what it is used for, so those come last.
    for uses in sorted(clashing, key=lambda uses: _is_given(uses[0].value)):
        if not (rivals := _claims(uses, shapes)):
            continue
        for claim, meaning in zip(rivals, meanings([c.use for c in rivals]), strict=True):
            own = claim.use.value
            tops = [makes.get(id(own), own)] if _is_given(own) else [u.value for u in claim.uses]
            claim.meaning = meaning
            claim.sources = {shapes[id(part)] for part in beneath(*tops) if not _is_given(part)}
            claim.sources |= {("model", id(model)) for model in models_of(own)}
        shared = set.intersection(*(claim.sources for claim in rivals))
        for claim in rivals:
            claim.sources -= shared
        for claim in sorted(rivals, key=lambda claim: _best(families, claim)[0], reverse=True):
            family = _best(families, claim)[1]
            if not family.claims:
                families.append(family)
            family.claims.append(claim)
            family.sources |= claim.sources
    return families


def _best(families: Sequence[_Family], claim: _Claim) -> tuple[tuple[int, ...], _Family]:
    pulls = ((family.pull(claim), family) for family in families)
    fitting = (pair for pair in pulls if any(pair[0]))
    return max(fitting, key=lambda pair: pair[0], default=((), _Family()))


def _is_given(value: Value) -> bool:
    return isinstance(value, Number) and not value.formula


def _shapes(values: Iterable[Value]) -> dict[int, int]:
    """By id, a number that values share if they were computed alike from the same data."""
    known: dict[Hashable, int] = {}
    shapes: dict[int, int] = {}
    for value in values:
        shape: Hashable
        if value.formula:
            shape = value.formula.operation, *(shapes[id(part)] for part in value.formula.operands)
        elif isinstance(value, Column):
            shape = value.denominator, tuple(value.units.tolist())
        else:
            shape = value.exact
        shapes[id(value)] = known.setdefault(shape, len(known))
    return shapes


def _lettered(families: Sequence[_Family], taken: set[str]) -> Iterator[tuple[_Family, str]]:
    """A, B and so on, except that the values of "Model B" take B, and no others do."""
    offers = [
        {letter for claim in family.claims for letter in _LONE_CAPITAL.findall(claim.meaning)}
        for family in families
    ]
    offered = [letter for letters in offers for letter in letters]
    letters = ("".join(row) for size in count(1) for row in product(ascii_uppercase, repeat=size))
    spare = (letter for letter in letters if letter not in offered)
    for family, own in zip(families, offers, strict=True):
        alone = [letter for letter in sorted(own) if offered.count(letter) == 1]
        letter = alone[0] if alone else next(spare)
        while any(_bare(_marked(claim.use.tex, letter)) in taken for claim in family.claims):
            letter = next(spare)
        yield family, letter


def _marked(tex: str, letter: str) -> str:
    """A symbol that is itself a little formula, such as y − m, is marked as a whole."""
    is_simple = Printed.symbol(re.sub(rf"\^({ARGUMENT})", "", tex)).rank is Rank.WHOLE
    return subscripted(tex, letter) if is_simple else f"({tex})_{{{letter}}}"


def _spare_symbols() -> Iterator[str]:
    yield from (f"{letter}_i" for letter in "uvwpqgh")
    yield from (f"u_{{{number},i}}" for number in count(1))
