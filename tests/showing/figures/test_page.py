"""Figures as parts of a page: safe to embed, and legible on a phone whatever the data."""

import re
from fractions import Fraction

import numpy as np
import pytest

from lib import Table, figures, stats
from lib.extension.tools import bundle

AWKWARD = [
    "Built <b>{{< meta title >}}</b>",
    "面积_m^2 & 5% `{python} 1`",
    r"Price ($) \ *net* $x$",
]
LONG = ["a_very_long_header_without_any_spaces_" * 3, "WIDE WORDS " * 12, "Mass of the bird " * 5]

# Text that leaves its drawing, touches other text, or is too small. Boxes are trimmed to the ink.
FAULTS = """() => [...document.querySelectorAll("svg")].flatMap((svg) => {
  const edge = svg.getBoundingClientRect(), scale = edge.width / svg.viewBox.baseVal.width;
  const texts = [...svg.querySelectorAll("text")].map((text) => {
    const { left, right, top, bottom } = text.getBoundingClientRect();
    const size = parseFloat(getComputedStyle(text).fontSize) * scale, slack = size / 4;
    return { words: text.textContent, size, left, right, top: top + slack, bottom: bottom - slack };
  });
  return texts.flatMap((a, i) => [
    ...(a.size < 11 || a.size > 17 ? [`size: ${a.words}`] : []),
    ...(a.left < edge.left - 1 || a.right > Math.min(edge.right + 1, innerWidth)
      || a.top < edge.top || a.bottom > edge.bottom ? [`cut off: ${a.words}`] : []),
    ...texts.slice(i + 1)
      .filter((b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom)
      .map((b) => `collide: ${a.words} / ${b.words}`),
  ]);
})"""


def every_figure(names=("a", "b", "y"), rows=8, unit=1, shift=0):
    a, b, y = names = [name.strip() for name in names]
    units = np.random.default_rng(rows).integers(-99, 99, (3, rows)).tolist()
    table = Table.of({n: [u * unit + shift for u in c] for n, c in zip(names, units, strict=True)})
    line, guess = stats.fit_line(table, x=a, y=y), stats.constant(table, y=y, at=table[y].max())
    ranking, held = stats.rank_splits(table, x=[a, b], y=y), stats.hold_out(table, share=0.4)
    steps = stats.grow_tree(table, x=[a], y=y, max_depth=2)
    tree = stats.grow_tree(table, x=[a, b], y=y)
    return [
        figures.points(table.with_column("kind", np.arange(rows) % 3), x=a, y=y, by="kind"),
        figures.points(table.with_column("kind", table[a]), x=a, y=y, label="kind"),
        figures.residuals(steps),
        figures.squares(line),
        figures.sse_by_constant(guess),
        figures.three_sums(line),
        figures.tree(ranking.best),
        figures.tree(steps),
        figures.tree(tree, route=tree.route({a: table[a][0], b: table[b][0]})),
        figures.sse_by_threshold(ranking, mark=ranking[1]),
        figures.fit(line, steps, guess, beyond=table[a].max() + 50 * unit, test=held.test),
        figures.partition(tree),
        figures.residual_plot(tree),
        figures.folds([held]),
        figures.pile(table[a], x=a, interval=(table[a].min(), table[a].max()), mark=table[a][0]),
        figures.series({n: dict(enumerate(table[n])) for n in (a, b)}, x=a, y=y, lowest=b),
        figures.depth_curve(stats.depth_curve(held.train, held.test, x=[a], y=y, depths=[1, 2, 3])),
        figures.gallery({a: line, b: stats.fit_line(table, x=b, y=y)}),
    ]


@pytest.fixture(scope="module")
def awkward():
    return every_figure(AWKWARD)


@pytest.fixture(scope="module")
def page_url(awkward, tmp_path_factory, serve):
    drawn = [
        *awkward,
        *every_figure(LONG, rows=30, unit=123_456_789),
        *every_figure(rows=200, unit=Fraction(1, 10**9)),
        *every_figure(rows=12, shift=-(10**35)),
    ]
    fonts = bundle.root() / "web/node_modules/@fontsource-variable/source-sans-3/files"
    folder = tmp_path_factory.mktemp("figures")
    (folder / "font.woff2").write_bytes(
        (fonts / "source-sans-3-latin-wght-normal.woff2").read_bytes()
    )
    (folder / "index.html").write_text(
        '<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,"><style>'
        '@font-face{font-family:"Source Sans 3";src:url(font.woff2);font-weight:200 900}'
        "body{margin:25px;max-width:680px}</style>"
        + "".join(str(figure).splitlines()[1] for figure in drawn),
        encoding="utf-8",
    )
    return serve(folder)


@pytest.mark.parametrize("width", [360, 1280])
def test_no_label_collides_is_cut_off_or_is_too_small(open_page, page_url, width):
    page = open_page(page_url, width=width)
    page.evaluate("document.fonts.ready")
    assert page.evaluate(FAULTS) == []


def test_the_layout_check_sees_planted_faults(open_page, page_url):
    page = open_page(page_url, width=360)
    page.evaluate("""() => {
      const [first, second] = document.querySelectorAll("text");
      first.after(first.cloneNode(true));
      second.setAttribute("x", 900);
      second.setAttribute("font-size", 5);
    }""")
    assert {fault.split(":")[0] for fault in page.evaluate(FAULTS)} == {
        "collide",
        "cut off",
        "size",
    }


def test_headers_stay_text(read, awkward):
    assert read(awkward[0])[0].texts("title") == [AWKWARD[2], AWKWARD[0]]
    for figure in awkward:
        _, body, _ = str(figure).splitlines()
        assert not re.search(r"<b>|[{}$`]", body)


def test_figures_bring_no_id_style_sheet_address_or_colour_of_their_own(awkward):
    markup = "".join(map(str, awkward))
    assert not re.search(r" id=|<style|href|http|url\(|#[0-9a-f]{6}", markup)
    sheet = (bundle.root() / "styles.css").read_text(encoding="utf-8")
    assert set(re.findall(r"--rw-[a-z-]+", markup)) <= set(re.findall(r"(--rw-[a-z-]+):", sheet))


def test_the_same_data_gives_the_same_drawing(awkward):
    assert every_figure(AWKWARD) == awkward
