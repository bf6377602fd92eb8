"""Figures that a student moves. Every state is worked out here; the page's script only draws."""

from lib.widgets.constants import constant
from lib.widgets.depths import depth
from lib.widgets.lines import line
from lib.widgets.thresholds import threshold

__all__ = ["constant", "depth", "line", "threshold"]
