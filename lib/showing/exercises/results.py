"""Read, compare and describe whatever a function returned."""

import contextlib
import reprlib
import zlib
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

Values = NDArray[np.float64]
Checksum = tuple[int, float]

ONE_NUMBER = "one number"
# Right methods differ in their last few digits; no mistake worth naming is this small.
_RELATIVE, _ABSOLUTE = 1e-6, 1e-9
_LISTED = 8
_SHORT = reprlib.Repr()
_SHORT.maxother = 80


def unpack(result: Any) -> tuple[str, Values]:
    """A result's shape in words, and its numbers in order. What isn't numbers has no shape."""
    with contextlib.suppress(TypeError, ValueError, OverflowError):
        cells = np.asarray(result)
        if cells.dtype.kind in "iufO":
            size = f"length {cells.size}" if cells.ndim == 1 else f"shape {cells.shape}"
            numbers = np.array([float(cell) for cell in cells.flat])
            return f"an array of {size}" if cells.ndim else ONE_NUMBER, numbers
    if isinstance(result, tuple | list):
        shapes, parts = zip(*map(unpack, result), strict=True)
        if all(shapes):
            return f"({', '.join(shapes)})", np.concatenate(parts)
    return "", np.array([])


def shape_in_words(result: Any) -> str:
    """The shape, as a student is asked for it."""
    if isinstance(result, tuple):
        return f"a tuple: ({', '.join(unpack(part)[0] for part in result)})"
    return unpack(result)[0]


def describe(result: Any, write: Callable[[float], str] = lambda value: f"{value + 0:.8g}") -> str:
    """A result, short enough to read."""
    if callable(result):
        return f"the function {getattr(result, '__name__', 'itself')}, with no ( ) to call it"
    shape, numbers = unpack(result)
    if shape == ONE_NUMBER:
        return write(float(numbers[0]))
    if not shape and not isinstance(result, tuple):
        return _SHORT.repr(result)
    parts = result if isinstance(result, tuple | list) else np.asarray(result)
    listed = ", ".join(describe(part, write) for part in parts[:_LISTED])
    if len(parts) > _LISTED:
        listed += f", … ({len(parts)} values)"
    return f"({listed})" if isinstance(result, tuple) else f"[{listed}]"


def same(result: object, expected: tuple[str, Any]) -> bool:
    """Whether a result has this shape and these numbers, but for float noise."""
    shape, numbers = unpack(result)
    # Shapes first: numpy would broadcast a column against a row, or a number against an array.
    if shape != expected[0]:
        return False
    return bool(np.all(abs(numbers - expected[1]) <= _ABSOLUTE + _RELATIVE * np.abs(expected[1])))


def checksum(results: Iterable[object]) -> Checksum:
    """Two numbers that stand for the results of all the cases, so a page needn't list them.

    The first covers the shapes. In the second, arcsinh keeps a huge result from drowning the
    others, and uneven weights keep two differences from cancelling.
    """
    shapes, parts = zip(*map(unpack, results), strict=True)
    numbers = np.concatenate(parts)
    finite = np.isfinite(numbers)
    weights = 2 + np.sin(np.arange(len(numbers)))
    total = float(weights[finite] @ np.arcsinh(numbers[finite]))
    return zlib.crc32(repr(shapes).encode() + finite.tobytes()), round(total, 8)


def agree(one: Checksum, other: Checksum) -> bool:
    """Whether two functions gave the same result on every case."""
    return one[0] == other[0] and abs(one[1] - other[1]) <= _RELATIVE
