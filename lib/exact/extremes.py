"""`max` and `min` that print. Python's own hand back one argument, and so leave no working."""

import builtins
from typing import Any

from lib.exact.column import Column
from lib.exact.number import Count, Number


def max(*values: Any, **options: Any) -> Any:
    """The greatest of some results, as a step that `working` prints. Columns go row by row.

    Import it in place of Python's own `max`, whose other uses it keeps.

    >>> max(Number.of(3) - 5, 0), max(Column.of([-1, 4]), 0)
    (0, [0, 4])
    """
    return _extreme("max", values, options)


def min(*values: Any, **options: Any) -> Any:
    """The least of some results, as a step that `working` prints. Columns go row by row.

    Import it in place of Python's own `min`, whose other uses it keeps.

    >>> min(Number.of(3) / 4, 0.5), min(Column.of([-1, 4]), 0)
    (0.5, [-1, 0])
    """
    return _extreme("min", values, options)


def _extreme(operation: str, given: tuple[Any, ...], options: dict[str, Any]) -> Any:
    pythons = getattr(builtins, operation)
    if options or not given:
        return pythons(*given, **options)
    if len(given) == 1 and isinstance(given[0], Column):
        return getattr(given[0], operation)()
    values = given if given[1:] else tuple(given[0])
    if len(values) < 2 or not any(isinstance(v, Number | Column | Count) for v in values):
        return pythons(values)
    if any(isinstance(value, Column) for value in values):
        return Column.apply(operation, *values)
    if any(value in (float("inf"), float("-inf")) for value in values):
        return pythons(values)
    result = Number.apply(operation, *map(Number.of, values))
    return Count(int(result), result) if all(isinstance(v, int) for v in values) else result
