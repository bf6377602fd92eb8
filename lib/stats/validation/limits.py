"""How often a model may be fitted again. The work is counted, not timed, so all computers agree."""

from typing import Any

MAX_WORK = 20_000_000
"""The most rows that one call may fit, over all its trees: about half a minute's work."""
_ROWS_TO_START = 1000
"""However small the table, a fit takes as long as this many more rows would."""


def fits_in(model: Any) -> int:
    """How many simple models make up this one: a forest's trees, or boosting's rounds."""
    parts = getattr(model, "trees", None) or getattr(model, "stages", None)
    estimators = getattr(getattr(model, "fitted", None), "n_estimators", None)
    return len(parts) if parts and isinstance(parts, tuple) else estimators or 1


def most_refits(model: Any, rows: int) -> int:
    """How many times the model may be fitted to this many rows."""
    return MAX_WORK // (fits_in(model) * (rows + _ROWS_TO_START))
