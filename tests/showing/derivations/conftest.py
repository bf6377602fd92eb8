"""Read a working as a student does, from its Markdown alone, and work out its lines in symbols.

Each line in symbols is laid beside its line in numbers, which gives the symbols their values.
A printed value stands for the range that rounds to it. Nothing here comes from lib.
"""

import math
import re
from collections import defaultdict
from dataclasses import dataclass, field
from decimal import ROUND_HALF_UP, Decimal
from itertools import product
from unicodedata import normalize

import pytest

GROUP = r"\{(?:[^{}]|\{[^{}]*\})*\}"
SCRIPT = rf"_(?:{GROUP}|\\text{GROUP}|\w)|\^(?:\{{\(\d+\)\}}|\\ast|2(?=_))"
LETTER = rf"(?:\\text{GROUP}|\\(?:mu|alpha|lambda|nu|eta|chi|ell)|\{{\\hat y\}}|[a-zA-Z])"
TOKEN = re.compile(
    rf"""(?P<number>\{{-?[\d.]+\ \\times\ 10\^\{{-?\d+\}}\}}|(?<=\^)\d|[\d.]+(?:e-?\d+)?)
    |(?P<sum>\\sum(?:_{GROUP})?)
    |(?P<sign>\\(?:frac|sqrt|ln|exp|max|min|times|[lr]vert|[lr]floor|operatorname\{{round\}})|[-+/^(),}}])
    |(?P<unseen>\\(?:left|right|mathord)|\s)
    |(?P<name>(?:\\(?:hat|bar)\ ?)?{LETTER}(?:\\text\{{-value\}})?(?:{SCRIPT})*)
    |(?P<brace>\{{)""",
    re.VERBOSE,
)
CLOSING = {"(": ")", "{": "}", r"\lvert": r"\rvert", r"\lfloor": r"\rfloor"}
BARS = {r"\lvert": "abs", r"\lfloor": "floor"}
ANYTHING = (-math.inf, math.inf)


class Parser:
    """A Σ takes in the whole product after it, and so does a slash if no × comes between."""

    def __init__(self, tex):
        found = list(TOKEN.finditer(tex))
        assert "".join(token[0] for token in found) == tex, f"unreadable: {tex}"
        self.tokens = [(t.lastgroup, t[0]) for t in found if t.lastgroup != "unseen"][::-1]

    @property
    def next(self):
        return self.tokens[-1][1] if self.tokens else ")"

    def take(self, *texts):
        return self.tokens.pop()[1] if self.tokens and self.next in texts else None

    def terms(self):
        terms = [(-1 if self.take("-") else 1, self.factors())]
        while sign := self.take("+", "-"):
            terms.append((1 if sign == "+" else -1, self.factors()))
        return joined("+", terms)

    def factors(self):
        factors = [(1, self.side_by_side())]
        while sign := self.take("/", r"\times"):
            factors.append((-1 if sign == "/" else 1, self.side_by_side()))
        return joined("*", factors)

    def side_by_side(self):
        factors = [(1, self.power())]
        while self.next not in (*"+-/,", r"\times", *CLOSING.values()):
            factors.append((1, self.power()))
        return joined("*", factors)

    def power(self):
        base = self.atom()
        return ("^", base, self.atom()) if self.take("^") else base

    def atom(self):
        kind, text = self.tokens.pop()
        if kind == "number":
            number = re.sub(r"[{}]", "", text).replace(r" \times 10^", "e")
            return "number", Decimal(number).as_tuple()
        if kind == "name":
            name = "name", re.sub(r"\\text|[{} ]|\^2", "", text)
            return ("^", name, ("number", Decimal(2).as_tuple())) if "^2" in text else name
        if kind == "sum":
            return "Σ", text.removeprefix(r"\sum"), self.factors()
        if text == r"\frac":
            return joined("*", [(1, self.atom()), (-1, self.atom())])
        if text not in CLOSING:
            inside = self.atom()
            return (re.findall("[a-z]+", text)[-1], *(inside[1:] if inside[0] == "," else [inside]))
        inside = self.terms()
        if self.take(","):
            inside = ",", inside, self.terms()
        assert self.take(CLOSING[text])
        return (BARS[text], inside) if text in BARS else inside


def parse(tex):
    parser = Parser(tex.replace("−", "-"))
    tree = parser.terms()
    assert not parser.tokens, f"unreadable: {tex}"
    return tree


def joined(operation, parts):
    """A sum of signed terms, or a product of factors that each have the power 1 or −1."""
    if operation == "*":
        parts = [
            (sign * inner, factor)
            for sign, part in parts
            for inner, factor in (part[1:] if part[0] == "*" else [(1, part)])
        ]
    return parts[0][1] if len(parts) == 1 and parts[0][0] == 1 else (operation, *parts)


def children(tree):
    if tree[0] in ("name", "number"):
        return []
    return [part[1] for part in tree[1:]] if tree[0] in "+*" else list(tree[1 + (tree[0] == "Σ") :])


def names(tree, under_sums=True):
    if tree[0] == "Σ" and not under_sums:
        return []
    own = [tree[1]] if tree[0] == "name" else []
    return own + [name for child in children(tree) for name in names(child, under_sums)]


def by_row(tree):
    return any(re.search(r"_(.*[,\d])?[ij]($|[,^])", name) for name in names(tree, False))


def is_one_value(tree):
    """Whether it is a number as operands are printed: 0.3, −0.3 or 1/3."""
    match tree:
        case ("+", (-1, inside)):
            return is_one_value(inside)
        case ("*", (1, ("number", top)), (-1, ("number", bottom))):
            return top.exponent == bottom.exponent == 0
    return tree[0] == "number"


def with_sign(value):
    """A printed value, with any minus as part of its number."""
    match value:
        case ("+", (-1, ("number", size))):
            return "number", size._replace(sign=1)
    return value


def is_head(symbols, numbers):
    """Whether it only names the result, as b does, and s² unless the numbers square a value."""
    return symbols[0] == "name" or (symbols[0] == "^" and numbers[0] != "^")


def pairings(symbols, numbers):
    """Each way to pair the parts of a formula with the values that were put in for them."""
    kind = symbols[0]
    if kind == "name" and symbols == numbers:  # a table's header keeps the names of columns
        yield []
    elif kind == numbers[0] and kind in "+*":
        yield from _pair_runs(kind, symbols[1:], numbers[1:])
    elif kind == numbers[0] and kind not in ("name", "number"):
        for each in product(*map(pairings, children(symbols), children(numbers))):
            yield [pair for pairs in each for pair in pairs]
    if is_one_value(numbers) and (kind in ("name", "round") or not by_row(symbols)):
        yield [(symbols, numbers)]


def _pair_runs(kind, symbols, numbers):
    """Several factors may be put in as one value, and one as the two parts of a fraction."""
    if not symbols or not numbers:
        yield from [[]] if not symbols and not numbers else []
        return
    if (sign := symbols[0][0]) != numbers[0][0]:
        return
    for i, j in product(range(1, len(symbols) + 1), range(1, min(len(numbers), 2) + 1)):
        a, b = (joined(kind, [(sign * s, p) for s, p in run]) for run in (symbols[:i], numbers[:j]))
        whole = [[(a, b)]] if is_one_value(b) and (i == 1 or not by_row(a)) else []
        for first in pairings(a, b) if i == j == 1 else whole:
            yield from (first + rest for rest in _pair_runs(kind, symbols[i:], numbers[j:]))


def meet(a, b):
    """What two ranges share. Those of 4 and 5 only touch, and share nothing."""
    low, high = max(a[0], b[0]), min(a[1], b[1])
    noise = 1e-9 * max((abs(end) for end in (*a, *b) if math.isfinite(end)), default=0)
    return (low, high) if low <= high + noise else None


def over(function, *ranges):
    """The range of a function whose extremes are at the ends of these ranges, or at zero."""
    points = ([low, high, *[0.0] * (low < 0 < high)] for low, high in ranges)
    try:
        values = [float(function(*point)) for point in product(*points)]
    except (ArithmeticError, ValueError, TypeError):
        return ANYTHING
    return ANYTHING if any(map(math.isnan, values)) else (min(values), max(values))


def rounded(value, places):
    return Decimal(f"{value:.12g}").quantize(Decimal(10) ** -round(places), ROUND_HALF_UP)


FUNCTIONS = {"sqrt": math.sqrt, "ln": math.log, "exp": math.exp, "abs": abs}
FUNCTIONS |= {"^": pow, "round": rounded, "max": max, "min": min, "floor": math.floor}


@dataclass
class Reading:
    """What a working says of its symbols, and what is wrong with that."""

    problems: list = field(default_factory=list)
    evaluated: int = 0
    """How many lines in symbols were worked out from the values of their symbols."""
    values: dict = field(default_factory=dict)
    lengths: dict = field(default_factory=lambda: defaultdict(int))
    claims: list = field(default_factory=list)
    forms: dict = field(default_factory=lambda: defaultdict(set))
    """For each named value, the ways in which it was printed."""

    def give(self, symbols, numbers, rows="", row=None):
        place = (rows, row) if by_row(symbols) else ("", None)
        said = self.printed(numbers)
        if (both := meet(self.values.get((symbols, *place), ANYTHING), said)) is None:
            self.problems.append(f"two values: {names(symbols)}")
        self.values[symbols, *place] = both or said
        if place[1] is not None:
            for name in names(symbols, False):
                self.lengths[name, rows] = max(self.lengths[name, rows], row + 1)
        if symbols[0] in ("name", "Σ"):
            self.forms[symbols, *place].add(with_sign(numbers))
        if symbols[0] != "name":
            self.claims.append((symbols, place, said))

    def lay_beside(self, symbols, numbers, rows="", row=None):
        if (pairs := next(pairings(symbols, numbers), None)) is None:
            self.problems.append(f"another formula: {names(symbols)}")
        for part, value in pairs or ():
            self.give(part, value, rows, row)

    def printed(self, tree):
        if tree[0] == "+":
            return over(lambda value: -value, self.printed(tree[1][1]))
        if tree[0] == "*":
            return self.work(tree)
        value, half = float(Decimal(tree[1])), 0.499999 * 10.0 ** tree[1].exponent
        return value - half, value + half

    def work(self, tree, rows="", row=None):
        """The range of a formula. A KeyError means that some symbol was given no value."""
        kind, place = tree[0], (rows, row) if by_row(tree) else ("", None)
        if kind == "number":
            value = float(Decimal(tree[1]))
            # A constant of four digits or more may have been rounded.
            return self.printed(tree) if tree[1].exponent and tree[1].digits[3:] else (value, value)
        if kind == "name":
            return self.values[tree, *place]
        try:
            return self.operate(tree, rows, row)
        except KeyError:
            return self.values[tree, *place]

    def operate(self, tree, rows, row):
        kind = tree[0]
        if kind == "number":
            return self.work(tree)
        if kind == "Σ":
            _, rows, term = tree
            if not (length := max((self.lengths[n, rows] for n in names(term, False)), default=0)):
                raise KeyError(tree)
            terms = [self.work(term, rows, row) for row in range(length)]
            return tuple(sum(ends) for ends in zip(*terms, strict=True))
        parts = [self.work(child, rows, row) for child in children(tree)]
        if kind not in "+*":
            return over(FUNCTIONS[kind], *parts)
        result = (0, 0) if kind == "+" else (1, 1)
        for (sign, _), part in zip(tree[1:], parts, strict=True):
            step = (
                (lambda a, b, s=sign: a + s * b) if kind == "+" else lambda a, b, s=sign: a * b**s
            )
            result = over(step, result, part)
        return result

    def read_step(self, step):
        lines = re.findall(r"\[\$\\displaystyle (.*?)\$\]\{\.line( \.continued)?", step)
        chains = "".join(f"{' ' if on else '@'}{tex}" for tex, on in lines).split("@")[1:]
        table = [line[2:-2].split(" | ") for line in step.split("\n") if line.startswith("| ")]
        each_row, row = [], 0
        for chain in chains:
            sides = [parse(side) for side in re.split(r" ?(?:=|≈|\\approx) ", chain)]
            symbols = [side for side in sides if names(side)]
            numbers = sides[len(symbols) :]
            if not numbers:
                each_row, row = symbols if by_row(symbols[-1]) else [], 0
                continue
            if each_row:
                self.lay_beside(each_row[-1], numbers[0], "", row)
                for side in each_row:
                    self.give(side, numbers[-1], "", row)
                row += 1
            elif symbols and symbols[-1][0] == "Σ":
                self.read_sum(symbols[-1], numbers, table)
            elif symbols[1:] or (symbols and not is_head(symbols[0], numbers[0])):
                self.lay_beside(symbols[-1], numbers[0])
            for side in symbols:
                self.give(side, numbers[-1])

    def read_sum(self, total, numbers, table):
        _, rows, term = total
        if not table:
            first = numbers[0]
            is_many = first[0] == "+" and len(first) > 2 and all(s > 0 for s, _ in first[1:])
            for row, value in enumerate(children(first) if is_many else [first]):
                self.lay_beside(term, value, rows, row)
            return
        headers, _, *body, _ = table
        headers = [[parse(side) for side in header.strip("$").split(" = ")] for header in headers]
        self.lay_beside(term, headers[-1][0])
        for column, header in enumerate(headers):
            if header[0][0] in ("name", "round") and not header[1:]:
                for row, cells in enumerate(body):
                    cell = normalize("NFKC", cells[column].strip("$").replace("×10", "e"))
                    self.give(header[0], parse(cell), rows, row)


def _read(markdown):
    reading = Reading()
    for step in re.findall(r"\{\.step\}(.*?)\n::::\n", str(markdown), re.DOTALL):
        reading.read_step(step)
    for symbols, place, said in reading.claims:
        try:
            worked = reading.operate(symbols, *place)
        except KeyError:
            continue
        reading.evaluated += worked != ANYTHING and bool(names(symbols))
        if meet(worked, said) is None:
            reading.problems.append(f"another result: {names(symbols)} {worked} {said}")
    return reading


@pytest.fixture(scope="session")
def read_symbols():
    """`read_symbols(working)`: its `.problems`, and how many lines were `.evaluated`."""
    return _read
