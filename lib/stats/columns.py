"""Exact sums over whole columns."""

import math
from dataclasses import replace
from fractions import Fraction

from lib.data import Column
from lib.exact import integers
from lib.exact.integers import Integers


def mean(column: Column) -> Fraction:
    """ā."""
    return Fraction(integers.total(column.units), column.denominator * len(column))


def products(a: Column, b: Column) -> Fraction:
    """Σab."""
    return Fraction(integers.dot(a.units, b.units), a.denominator * b.denominator)


def cross_products(a: Column, b: Column) -> Fraction:
    """Σ(a − ā)(b − b̄)."""
    return products(a, b) - len(a) * mean(a) * mean(b)


def computed(name: str, units: Integers, denominator: int, y: Column) -> Column:
    """Predictions or residuals, which print to the usual places of the y they are about."""
    shared = math.gcd(denominator, *units.tolist())
    return replace(Column.from_units(name, units // shared, denominator // shared), scale=y.scale)
