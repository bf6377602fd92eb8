"""Figures for lessons: inline SVG that suits both themes, with alt text made from the data."""

from lib.figures.curves import depth_curve, sse_by_constant, sse_by_threshold
from lib.figures.deviations import residuals, squares, three_sums
from lib.figures.diagram import tree
from lib.figures.fits import fit, gallery
from lib.figures.regions import partition
from lib.figures.scatter import points

__all__ = [
    "depth_curve",
    "fit",
    "gallery",
    "partition",
    "points",
    "residuals",
    "squares",
    "sse_by_constant",
    "sse_by_threshold",
    "three_sums",
    "tree",
]
