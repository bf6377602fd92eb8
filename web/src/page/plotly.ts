/** plotly's figures keep their width, and their legend at the side, even on a phone. */

type Figure = HTMLElement & { layout: { width?: number } };

declare const Plotly: { relayout(figure: Figure, changes: Record<string, unknown>): unknown };

const NARROW = 500;

function fit(figure: Figure): void {
  // Its box has the author's width, up to that of the page, and the figure follows the box.
  delete figure.layout.width;
  const changes: Record<string, unknown> = { autosize: true };
  if (figure.clientWidth < NARROW) {
    Object.assign(changes, {
      "legend.orientation": "h",
      "legend.yref": "container",
      "legend.y": 0,
      "legend.yanchor": "bottom",
    });
  }
  // A finger that lands on the figure should still scroll the page.
  if (matchMedia("(pointer: coarse)").matches) changes.dragmode = false;
  Plotly.relayout(figure, changes);
}

// A figure in a closed tab has no width until the tab is opened.
const observer = new ResizeObserver((entries) => {
  for (const { target } of entries) if (target.clientWidth > 0) fit(target as Figure);
});

// The figures' own scripts have all run by then.
addEventListener("DOMContentLoaded", () => {
  for (const figure of document.querySelectorAll(".js-plotly-plot")) observer.observe(figure);
});
