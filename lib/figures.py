"""Figures for lessons: inline SVG that suits both themes, with alt text made from the data."""

from lib.showing.figures.curves import depth_curve, sse_by_constant, sse_by_threshold
from lib.showing.figures.deviations import residuals, squares, three_sums
from lib.showing.figures.diagram import tree
from lib.showing.figures.display import show
from lib.showing.figures.fits import fit, gallery
from lib.showing.figures.regions import partition
from lib.showing.figures.scatter import points

__all__ = [
    "depth_curve",
    "fit",
    "gallery",
    "partition",
    "points",
    "residuals",
    "show",
    "squares",
    "sse_by_constant",
    "sse_by_threshold",
    "three_sums",
    "tree",
]
