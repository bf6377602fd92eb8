"""The four distributions as an exercise imports them from lib: they take and give plain floats.

The rest of lib is not for exercises, as it would hand students the answers.
"""

from dataclasses import dataclass
from fractions import Fraction
from importlib import import_module
from types import SimpleNamespace
from typing import Any

from .limits import Output, within_limits

# A page and a notebook have no lib, and put this one file of it beside the checker.
_TAILS = "lib.stats.tails" if __name__.startswith("lib.") else f"{__package__}.tails"


@dataclass(frozen=True)
class Distribution:
    """`.above(x)`, `.below(x)` and `.quantile(p)`."""

    degrees: tuple[float, ...]
    is_symmetric: bool = False

    def above(self, x: float) -> float:
        """The chance of a value above x."""
        return self._look_up("above", x)

    def below(self, x: float) -> float:
        """The chance of a value below x."""
        return self._look_up("below", x)

    def quantile(self, p: float) -> float:
        """The value that has the share p of the distribution below it."""
        if not 0 < p < 1:
            raise ValueError(f"quantile takes a share between 0 and 1, not {p}")
        return self._look_up("quantile", p)

    def _look_up(self, what: str, at: float) -> float:
        tails = import_module(_TAILS)
        if not all(1 <= each <= tails.MAX_DEGREES for each in self.degrees):
            raise ValueError(f"degrees of freedom must lie from 1 to {tails.MAX_DEGREES:,}")
        *degrees, value = (Fraction(str(float(each))) for each in (*self.degrees, at))
        # The seconds that a browser takes to load mpmath don't count against the student.
        with within_limits(Output()):
            tails.context()
        return float(getattr(tails.Curve(tuple(degrees), self.is_symmetric), what)(value))


_LIB = SimpleNamespace(
    normal=lambda: Distribution((), is_symmetric=True),
    student_t=lambda df: Distribution((df,), is_symmetric=True),
    chi_squared=lambda df: Distribution((df,)),
    f_distribution=lambda df1, df2: Distribution((df1, df2)),
)
ADVICE = f"From lib, exercises can import only {', '.join(vars(_LIB))}."


def imported(name: str, _globals: Any = None, _locals: Any = None, names: Any = (), *_: Any) -> Any:
    """What `__import__` is to give for these arguments, if they ask only for distributions."""
    return _LIB if name == "lib" and names and {*names} <= vars(_LIB).keys() else None
