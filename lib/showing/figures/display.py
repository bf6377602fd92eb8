"""Put any matplotlib figure into a page."""

import io
import warnings
from collections.abc import Sequence

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patheffects import Normal
from matplotlib.text import Text
from matplotlib.transforms import Bbox

from lib.errors import LessonError
from lib.showing.figures import svg
from lib.showing.figures.chart import POINT, WIDTH, Chart, Sheet
from lib.showing.figures.labels import place_labels
from lib.text import Markup, raw_html

_GAP = 12
_LEAST_PANEL = (WIDTH / 2, 165)
_RASTER_DPI = 200


def show(fig: Figure | Axes, *, alt: str) -> Markup:
    """Any matplotlib figure, in the course's look, for both themes and the PDF.

    `alt` says what it shows, for a reader who can't see it. The figure is resized to suit a phone.

    >>> from matplotlib.figure import Figure
    >>> from lib import figures
    >>> fig = Figure()
    >>> bars = fig.subplots().bar(["Line", "Tree"], [20, 13])
    >>> figures.show(fig, alt="The tree has the lower SSE.")
    <Markup>
    """
    return Markup(raw_html(drawing(fig, alt)) + "\n")


def drawing(fig: Figure | Axes, alt: str) -> str:
    """The figure as SVG. Axes, or the array of them that pandas gives, stand for their figure."""
    figure = getattr(next(np.array(fig, object).flat, None), "figure", None)
    if not isinstance(figure, Figure):
        raise LessonError("figures.show takes a matplotlib figure. Give it one, such as plt.gcf().")
    if not isinstance(alt, str) or not alt.strip():
        raise LessonError('The figure has no alt text. Say what it shows, in alt="...".')
    if isinstance(fig, Chart):
        place_labels(fig)
    stream = io.StringIO()
    # The salt keeps ids the same from build to build, and apart from those of other figures.
    settings = matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": alt})
    with settings, warnings.catch_warnings():
        # The reader's fonts draw the text, so a glyph that matplotlib lacks is no fault.
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        crop = figure.finish() if isinstance(figure, Sheet) else _adopt(figure)
        figure.savefig(stream, format="svg", facecolor="none", dpi=_RASTER_DPI, bbox_inches=crop)
    return svg.inline(stream.getvalue(), alt)


def panels(drawings: Sequence[str], width: int, abreast: int) -> Markup:
    """Several drawings as a cell's result."""
    return Markup(raw_html(grid(drawings, width, abreast)) + "\n")


def grid(drawings: Sequence[str], width: int, abreast: int) -> str:
    """Drawings of one width, side by side where there is room and stacked where there isn't."""
    abreast = min(abreast, len(drawings))
    gaps = _GAP * (abreast - 1)
    least, most = round(width * 0.97), round(width * svg.LARGEST)
    # Columns, unlike a wrapping row, keep a panel that is alone in its row at the others' size.
    column = f"minmax(max(min({least}px,100%),(100% - {gaps + 1}px)/{abreast}),1fr)"
    return (
        f'<div class="panels" style="display:grid;gap:{_GAP}px;align-items:start;margin:0 auto;'
        f"grid-template-columns:repeat(auto-fit,{column});"
        f'max-width:{most * abreast + gaps}px">{"".join(drawings)}</div>'
    )


def _adopt(figure: Figure) -> Bbox:
    """Take a figure from pyplot, in the course's size and frame. Gives the part to save."""
    if figure.canvas.manager:
        from matplotlib import pyplot

        pyplot.close(figure)
    specs = filter(None, (ax.get_subplotspec() for ax in figure.axes))
    grids = [spec.get_topmost_subplotspec().get_geometry()[1::-1] for spec in specs]
    wide, tall = np.max([(1, 1), *grids], axis=0) * _LEAST_PANEL
    wide = max(wide, WIDTH)
    tall = max(tall, wide * figure.get_figheight() / figure.get_figwidth())
    figure.set_size_inches(wide * POINT, tall * POINT)
    for ax in figure.axes:
        ax.spines[:].set(edgecolor=svg.colour("muted"), linewidth=0.6)
        marks = [*ax.images, *ax.collections]
        for text in ax.texts:
            text.set_gid("label")
        if any(mark.get_array() is not None for mark in marks):
            # A colour map's colours are data, so they and whatever lies on them stay as they are.
            for artist in filter(None, [ax.patch, ax.legend_, *marks, *ax.lines, *ax.texts]):
                artist.set_gid(svg.UNTHEMED)
        elif "top" in ax.spines:
            ax.spines["top"].set_visible(ax.xaxis.get_ticks_position() == "top")
            ax.spines["right"].set_visible(ax.yaxis.get_ticks_position() == "right")
    if figure.get_layout_engine() is None:
        figure.set_layout_engine("tight", pad=0.5)
    figure.draw_without_rendering()
    figure.set_layout_engine("none")
    for text in figure.findobj(Text):
        if text.get_text().count("$") > 1:
            # A formula is placed glyph by glyph in matplotlib's fonts, so it goes as outlines.
            text.set_path_effects([Normal()])
    return figure.get_tightbbox().padded(2 * POINT)
