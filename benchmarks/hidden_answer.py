"""How fairly "Hide the answer" judges: `python -m benchmarks.hidden_answer [STUDENTS] [SEED]`.

Simulated students work random tables by hand, each with their own way of rounding and their own
choice of formulas. Their arithmetic shares nothing with lib's. Each works a table once honestly,
once with a slip that moves something that they type by over 1%, and once with a slip of any size.
They type the final answers, and none, half or all of the steps.
"""

import math
import random
import sys
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import pairwise
from typing import Any

from lib.showing.workbench import check
from lib.showing.workbench.replies import steps_for
from lib.showing.workbench.request import METHODS

MOST_BLAMED, MOST_PASSED = 0.01, 0.05
LEAST_SLIP = 0.01
"""Cutting a value to three figures can move it this far, so a smaller slip looks like rounding."""
RIGHT, SLIPS = {"right", "rounded", "cut", "carried"}, {"close", "wrong"}
# The drawn tables have no classes, and an iterative fit is judged by a fixed margin.
KINDS = ("mean", "split", "best", "tree", "line", "score", "two features", "levels")
Values = Sequence[Fraction]
Written = tuple[str, int]


def value_of(written: Written) -> Fraction:
    """What the digits stand for."""
    return int(written[0]) / Fraction(10) ** written[1]


def first_digit(value: Fraction) -> int:
    """The power of ten at which the value starts."""
    return math.floor(math.log10(abs(value))) if value else 0


@dataclass
class Student:
    """Works by hand, and keeps each step as they would type it. A seed fixes all their habits."""

    seed: float
    slip_at: int = -1
    """Which of their values goes wrong, counted in the order that they write them."""
    count: int = 0
    steps: list[Written | None] = field(default_factory=list)
    slipped_step: int = -1

    def __post_init__(self) -> None:
        self.dice = dice = random.Random(self.seed)
        habits = [("places", 1), ("places", 2), ("places", 3), ("places", 4)]
        habits += [("figures", 3), ("figures", 4), ("figures", 5), ("figures", 10)]
        self.habits = dice.sample(habits, dice.choice([1, 1, 1, 3]))
        self.rounds: Callable[[Fraction], int] = dice.choice(
            [lambda size: math.floor(size + Fraction(1, 2))] * 4 + [round, math.floor]
        )
        self.keeps_in_calculator = dice.choice([0, 0, 0.5, 1])
        self.rounds_rows, self.takes_shortcuts = dice.random() < 0.6, dice.random() < 0.4

    def written(self, value: Fraction, whole_digits: bool = False) -> Written:
        """The value's digits, and how many are decimals. Nobody keeps fewer than two digits."""
        kind, count = self.dice.choice(self.habits)
        first = first_digit(value)
        places = max(count, 1 - first) if kind == "places" else count - 1 - first
        places = max(places, 0) if whole_digits else places
        units = self.rounds(abs(value) * Fraction(10) ** places) * (-1 if value < 0 else 1)
        return (str(units), places) if places >= 0 else (str(units * 10**-places), 0)

    def note(self, value: Fraction, whole_digits: bool = False) -> Fraction:
        """A value on the way, as they go on with it."""
        return self._carried(
            value := self._perhaps_slipped(value), self.written(value, whole_digits)
        )

    def step(self, value: Fraction, whole_digits: bool = False) -> Fraction:
        """The same, for a value that the page has a field for."""
        written = self.written(value := self._perhaps_slipped(value), whole_digits)
        self.steps.append(written)
        return self._carried(value, written)

    def row(self, value: Fraction, whole_digits: bool = False) -> Fraction:
        """The same, for a cell of a column."""
        return self.note(value, whole_digits) if self.rounds_rows else self._perhaps_slipped(value)

    def add(self, terms: Values) -> Fraction:
        """A sum, from which a slip leaves a term out."""
        return sum(terms[:-1] if self._slips() else terms, Fraction())

    def mean(self, values: Values, is_step: bool = True) -> Fraction:
        """A mean, of which a slip miscounts the values."""
        value = self.add([self._perhaps_slipped(each) for each in values])
        value /= len(values) + self._slips()
        return (self.step if is_step else self.note)(value, whole_digits=True)

    def centred(self, u: Values, u_mean: Fraction, v: Values, v_mean: Fraction) -> Fraction:
        """Σ(u − ū)(v − v̄), by the definition or by a shortcut."""
        pairs = list(zip(u, v, strict=True))
        way = self.dice.randrange(3) if self.takes_shortcuts else 0
        if not way:
            return self.add([self.row((a - u_mean) * (b - v_mean)) for a, b in pairs])
        term = len(u) * u_mean * v_mean if way == 1 else sum(u) * sum(v) / Fraction(len(u))
        return self.add([a * b for a, b in pairs]) - self.note(term, whole_digits=True)

    def node(self, y: Values) -> Fraction:
        """A node's mean and SSE."""
        mean = self.mean(y)
        return self.step(self.centred(y, mean, y, mean))

    def residuals(self, y: Values, predicted: Values) -> Fraction:
        """The sum of the squared residuals."""
        return self.add([self.row((a - b) ** 2) for a, b in zip(y, predicted, strict=True)])

    def r_squared(self, sse: Fraction, total: Fraction) -> None:
        """1 − SSE / total."""
        self.step(1 - self.note(sse / total))

    def _carried(self, value: Fraction, written: Written) -> Fraction:
        is_kept = self.dice.random() < self.keeps_in_calculator
        return value if is_kept else value_of(written)

    def _slips(self) -> bool:
        self.count += 1
        if self.count - 1 == self.slip_at:
            self.slipped_step = len(self.steps)
        return self.count - 1 == self.slip_at

    def _perhaps_slipped(self, value: Fraction) -> Fraction:
        """A slip loses the sign, moves the point, or gets one of the first three digits wrong."""
        if not self._slips():
            return value
        dice = random.Random(self.seed + 1)
        digit = Fraction(10) ** (first_digit(value) - dice.randrange(3))
        misread = value + digit * dice.choice([-5, -3, -2, -1, 1, 2, 3, 5])
        return dice.choice([-value, value * 10, *[misread] * 6])


def root(value: Fraction) -> Fraction:
    """A square root, as a calculator gives it."""
    return Fraction(math.sqrt(value))


def sse_of(y: Values) -> Fraction:
    """With no rounding."""
    return sum((each * each for each in y), Fraction()) - sum(y) ** 2 / Fraction(len(y))


def best_split(x: Values, y: Values) -> tuple[Fraction, list[int], list[int]] | None:
    """The threshold, and the rows above it and not. A tie is no exercise in arithmetic."""
    levels, rows, found = sorted(set(x)), range(len(x)), []
    for low, high in pairwise(levels):
        sides = [i for i in rows if x[i] > low], [i for i in rows if x[i] <= low]
        found.append(
            (sum(sse_of([y[i] for i in side]) for side in sides), (low + high) / 2, *sides)
        )
    found.sort()
    if found[1:] and found[0][0] == found[1][0]:
        raise ArithmeticError
    return found[0][1:] if found and found[0][0] < sse_of(y) else None


def work_tree(student: Student, x: Values, y: Values, depth: int) -> Fraction:
    """The thresholds, and then each leaf. Returns the sum of the leaves' SSEs."""
    leaves: list[Values] = []

    def grow(x: Values, y: Values, depth: int) -> None:
        if not (found := best_split(x, y) if depth else None):
            leaves.append(y)
            return
        student.steps.append((str(found[0] * 10**6), 6))
        for side in found[1:]:
            grow([x[i] for i in side], [y[i] for i in side], depth - 1)

    grow(x, y, depth)
    return student.step(student.add([student.node(leaf) for leaf in leaves]))


def work_line(s: Student, x: Values, y: Values) -> None:
    """A line on one feature, as far as its standard errors."""
    n, mx, my = len(x), s.mean(x), s.mean(y)
    sxy, sxx, syy = (
        s.step(s.centred(*p)) for p in ((x, mx, y, my), (x, mx, x, mx), (y, my, y, my))
    )
    b = s.step(sxy / sxx)
    a = s.step(my - s.note(b * mx))
    way = s.dice.randrange(4) if s.takes_shortcuts else 0
    if way:
        sse = s.step(syy - s.note([b * sxy, sxy**2 / sxx, b * b * sxx][way - 1], whole_digits=True))
    else:
        sse = s.step(s.residuals(y, [s.row(a + b * each, whole_digits=True) for each in x]))
    if s.takes_shortcuts:
        s.step(s.dice.choice([s.note(sxy / root(sxx * syy)) ** 2, b * sxy / syy]))
    else:
        s.r_squared(sse, syy)
    variance = s.step(sse / (n - 2))
    if s.takes_shortcuts:
        error = s.step(s.note(root(variance), True) / s.note(root(sxx), True))
        s.step(error * root(sum(each * each for each in x) / Fraction(n)))
    else:
        s.step(root(s.note(variance / sxx)))
        s.step(root(variance * s.note(Fraction(1, n) + s.note(mx * mx / sxx))))


def work_two_features(s: Student, u: Values, v: Values, y: Values) -> None:
    """A line on two features, as far as the standard errors of its slopes."""
    one, two, real = ((column, s.mean(column)) for column in (u, v, y))
    pairs = (one, one), (one, two), (two, two), (one, real), (two, real)
    s11, s12, s22, s1y, s2y = (s.step(s.centred(*first, *second)) for first, second in pairs)
    divisor = s.step(s11 * s22 - s12**2)
    syy = s.step(s.centred(*real, *real))
    b1 = s.step((s22 * s1y - s12 * s2y) / divisor)
    b2 = s.step((s2y - s12 * b1) / s22 if s.takes_shortcuts else (s11 * s2y - s12 * s1y) / divisor)
    a = s.step(real[1] - s.note(b1 * one[1]) - s.note(b2 * two[1]))
    if s.takes_shortcuts:
        sse = s.step(syy - b1 * s1y - b2 * s2y)
    else:
        heights = [s.row(a + b1 * p + b2 * q, True) for p, q in zip(u, v, strict=True)]
        sse = s.step(s.residuals(y, heights))
    s.r_squared(sse, syy)
    variance = s.step(sse / (len(y) - 3))
    for other in (s22, s11):
        s.step(root(variance * other / divisor))


def work_levels(s: Student, y: Values) -> None:
    """A line on a text column, whose rows take three levels in turn, as far as R²."""
    first, *others = (s.mean(y[level::3]) for level in range(3))
    mean = s.mean(y, is_step=False)
    syy = s.step(s.centred(y, mean, y, mean))
    slopes = [Fraction(), *(s.step(other - first) for other in others)]
    a = s.step(first, whole_digits=True)
    s.r_squared(s.step(s.residuals(y, [a + slopes[i % 3] for i in range(len(y))])), syy)


def work(s: Student, kind: str, x: Values, z: Values, y: Values) -> None:
    """Every step, in the page's order. `z` is a second feature, or some predictions."""
    if kind == "mean":
        mean = s.step(s.step(s.add(y), whole_digits=True) / len(y), whole_digits=True)
        s.step(s.centred(y, mean, y, mean))
    elif kind == "split":
        at = sorted(x)[len(x) // 2 - 1]
        sides = ([b for a, b in zip(x, y, strict=True) if (a > at) == up] for up in (True, False))
        s.step(s.add([s.node(side) for side in sides]))
    elif kind == "best":
        work_tree(s, x, y, 1)
    elif kind == "tree":
        sse, mean = work_tree(s, x, y, 2), s.mean(y, is_step=False)
        s.r_squared(sse, s.step(s.centred(y, mean, y, mean)))
    elif kind == "score":
        total = s.node(y)
        s.r_squared(s.step(s.residuals(y, z)), total)
    elif kind == "line":
        work_line(s, x, y)
    elif kind == "levels":
        work_levels(s, y)
    else:
        work_two_features(s, x, z, y)


def table(dice: random.Random, kind: str) -> tuple[dict[str, Any], tuple[Values, Values, Values]]:
    """A request for a table such as a textbook sets, and its columns."""
    n = dice.randint(6, 12)
    start, width, x_places = dice.choice([(1, 15, 0), (10, 60, 0), (2000, 20, 0), (10, 80, 1)])
    base, rise, places = dice.choice(
        [(3, 20, 0), (50, 30, 0), (150, 200, 0), (900, 3000, 0)] * 2
        + [(20, 90, 1), (600, 300, 1), (15, 40, 2)] * 2
    )
    across, noise = dice.sample(range(width), n), rise * dice.uniform(0.05, 0.3)
    heights = [base + rise * (each if n % 3 else width - each) / width for each in across]
    x = [Fraction(start + each, 10**x_places) for each in across]
    y, z = ([Fraction(round(dice.gauss(h, noise)), 10**places) for h in heights] for _ in range(2))
    if kind == "two features":
        z = [Fraction(dice.randint(1, 12)) for _ in x]
    rows = (
        f"{float(a)},{float(b)},{'ABC'[i % 3]},{float(c)}"
        for i, (a, b, c) in enumerate(zip(x, z, y, strict=True))
    )
    request = {
        "text": "\n".join(["x,z,level,y", *rows]),
        "method": kind if kind in METHODS else "line",
        "x": {"two features": ["x", "z"], "levels": ["level"]}.get(kind, ["x"]),
        "y": "y",
        "predicted": "z",
        "at": str(float(sorted(x)[n // 2 - 1])),
    }
    return request, (x, z, y)


def trial(dice: random.Random, kind: str) -> Counter[str]:
    """One student on one table, without a slip and with one."""
    request, columns = table(dice, kind)
    honest = Student(dice.random())
    work(honest, kind, *columns)
    steps = steps_for(request)
    share = dice.choice([0, 0.5, 1])
    shown = [step.final or dice.random() < share for step in steps]

    def typed(student: Student) -> list[list[Written]]:
        values = [*student.steps, *[None] * len(steps)]
        return [
            [each] if each and is_shown else []
            for each, is_shown in zip(values, shown, strict=False)
        ]

    def slipped(least: float) -> Student:
        """The same student, with a slip that moves a typed value by more than this share."""
        for _ in range(50):
            with suppress(ArithmeticError, ValueError):
                work(student := Student(honest.seed, dice.randrange(honest.count)), kind, *columns)
                pairs = zip(typed(student), typed(honest), strict=True)
                values = ((value_of(*a), value_of(*b)) for a, b in pairs if a)
                if any(abs(a - b) > least * abs(b) for a, b in values):
                    return student
        raise ArithmeticError

    slipping, slight = slipped(LEAST_SLIP), slipped(0)
    fair, found, others = (check(request, typed(each)) for each in (honest, slipping, slight))
    named = next((place for place, verdict in enumerate(found) if verdict in SLIPS), None)
    return Counter(
        students=1,
        blamed=not SLIPS.isdisjoint(fair),
        unsure=not (RIGHT | SLIPS).issuperset(filter(None, fair)),
        passed=RIGHT.issuperset(filter(None, found)),
        named=named is not None and named >= slipping.slipped_step,
        any_passed=RIGHT.issuperset(filter(None, others)),
    )


def simulate(students: int, seed: int) -> dict[str, Counter[str]]:
    """The counts for each kind of work, with this many students on each."""
    counts: dict[str, Counter[str]] = {kind: Counter() for kind in KINDS}
    for kind, count in counts.items():
        dice = random.Random(f"{seed} {kind}")
        while count["students"] < students:
            # Draw again after a tie, the root of a negative number, or a slip that shows nowhere.
            with suppress(ArithmeticError, ValueError):
                count.update(trial(dice, kind))
    return counts


def main(students: int = 200, seed: int = 1) -> None:
    """Print both error rates, and fail if either is too high."""
    counts = simulate(students, seed)
    counts["all"] = every = sum(counts.values(), Counter())
    columns = {
        "blamed": "right work blamed",
        "unsure": "asked for digits",
        "passed": "slip over 1% passed",
        "named": "slip named",
        "any_passed": "any slip passed",
    }
    print(f"{'':14}", *columns.values(), sep="   ")
    for kind, count in counts.items():
        shares = (
            f"{count[name] / count['students']:{len(title)}.1%}" for name, title in columns.items()
        )
        print(f"{kind:14}", *shares, sep="   ")
    total = every["students"]
    sys.exit(every["blamed"] >= MOST_BLAMED * total or every["passed"] >= MOST_PASSED * total)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
