"""Figures that a student moves. Every state is worked out here; the page's script only draws."""

from lib.showing.widgets.constants import constant
from lib.showing.widgets.depths import depth
from lib.showing.widgets.lines import line
from lib.showing.widgets.sliders import slider
from lib.showing.widgets.stops import stop
from lib.showing.widgets.thresholds import threshold

__all__ = ["constant", "depth", "line", "slider", "stop", "threshold"]
