"""Figures for lessons: inline SVG that suits both themes, with alt text made from the data."""

from lib.showing.figures.curves import depth_curve, series, sse_by_constant, sse_by_threshold
from lib.showing.figures.deviations import residual_plot, residuals, squares, three_sums
from lib.showing.figures.diagram import tree
from lib.showing.figures.display import show
from lib.showing.figures.fits import fit, gallery
from lib.showing.figures.folding import folds
from lib.showing.figures.outcomes import roc
from lib.showing.figures.penalties import penalty_path
from lib.showing.figures.piles import pile
from lib.showing.figures.regions import partition
from lib.showing.figures.scatter import points
from lib.showing.figures.slices import along
from lib.showing.figures.uncertainty import bands, qq_plot

__all__ = [
    "along",
    "bands",
    "depth_curve",
    "fit",
    "folds",
    "gallery",
    "partition",
    "penalty_path",
    "pile",
    "points",
    "qq_plot",
    "residual_plot",
    "residuals",
    "roc",
    "series",
    "show",
    "squares",
    "sse_by_constant",
    "sse_by_threshold",
    "three_sums",
    "tree",
]
