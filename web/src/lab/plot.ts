// The student's own line over the lesson's data. Python wrote every number that is shown.
import { html, svg } from "../dom.ts";
import type { Axis, Outcome, Plot } from "./types.ts";

const MARGIN = { top: 30, right: 20, bottom: 46 };
const CHARACTER_WIDTH = 8;

export function drawPlot(
  plot: Plot,
  data: Record<string, number[]>,
  { curve, alt }: Outcome,
  room: number,
): HTMLElement {
  const width = Math.min(room, 600);
  const height = Math.max(260, width * 0.6);
  const left = 12 + CHARACTER_WIDTH * Math.max(...plot.y.ticks.map((tick) => tick.text.length));
  const [right, bottom] = [width - MARGIN.right, height - MARGIN.bottom];
  const x = scale(plot.x, left, right);
  const y = scale(plot.y, bottom, MARGIN.top);
  const ys = data[plot.y.variable];
  const frame = { x: left, y: MARGIN.top, width: right - left, height: bottom - MARGIN.top };
  const label = (text: string, at: number, down: number, anchor: string) =>
    svg("text", { x: at, y: down, "text-anchor": anchor }, text);

  const seen = curve.some(([, at]) => y(at) >= MARGIN.top && y(at) <= bottom);
  const caption = seen ? alt : `${alt} That is off this plot.`;
  const image = { role: "img", "aria-label": `${plot.alt} ${caption}` };
  const picture = svg(
    "svg",
    { viewBox: `0 0 ${width} ${height}`, width, ...image },
    ...plot.y.ticks.flatMap(({ at, text }) => [
      svg("line", { class: "lab-grid", x1: left, x2: right, y1: y(at), y2: y(at) }),
      label(text, left - 6, y(at) + 4, "end"),
    ]),
    ...plot.x.ticks.map(({ at, text }) => label(text, x(at), bottom + 18, "middle")),
    label(plot.y.label, 4, 14, "start"),
    label(plot.x.label, (left + right) / 2, height - 6, "middle"),
    ...data[plot.x.variable].map((at, row) => svg("circle", { cx: x(at), cy: y(ys[row]), r: 3 })),
    // An inner svg clips a line that leaves the frame.
    svg(
      "svg",
      { ...frame, viewBox: Object.values(frame).join(" ") },
      svg("polyline", { points: curve.map(([a, b]) => `${x(a)},${y(b)}`).join(" ") }),
    ),
  );
  return html("figure", { class: "lab-plot" }, picture, html("figcaption", {}, caption));
}

function scale({ ticks }: Axis, from: number, to: number): (value: number) => number {
  const [low, high] = [ticks[0].at, ticks[ticks.length - 1].at];
  return (value) => from + ((value - low) / (high - low)) * (to - from);
}
