/** The moving marks of a drawing. The axes and the data under them come from Python. */

import { drawingOf } from "./dom.ts";
import type { Frame, Point, Stroke } from "./states.ts";

const SVG = "http://www.w3.org/2000/svg";
const CROWD = 40;

export class Layer {
  private readonly group = document.createElementNS(SVG, "g");
  private readonly dots: SVGCircleElement[];
  private readonly rows: Point[];

  constructor(stage: Element) {
    const drawing = drawingOf(stage);
    this.dots = [...drawing.querySelectorAll<SVGCircleElement>(".points circle")];
    this.rows = this.dots.map((dot) => [dot.cx.baseVal.value, dot.cy.baseVal.value]);
    // A few rows lie on top of the marks; a crowd of them would hide the model.
    const few = this.dots.length <= CROWD;
    drawing.insertBefore(this.group, few ? drawing.querySelector(".points, .label") : null);
    this.group.classList.add("widget-drawn");
  }

  clear(): void {
    this.group.replaceChildren();
  }

  graph(strokes: Stroke[]): void {
    for (const { corners, tone } of strokes) this.path([corners], tone, "model");
  }

  /** A true square on each row's residual from a straight line, opening toward the middle. */
  squares(line: Point[], { left, right, tint, weight }: Frame): void {
    const gaps = this.rows.map((row): Point[] => [row, [row[0], heightAt(line, row[0])]]);
    for (const [[x, y], [, guess]] of gaps) {
      const side = Math.abs(y - guess);
      const wish = x < (left + right) / 2 ? x : x - side;
      this.add("rect", "residual", "square", {
        x: Math.max(left, Math.min(wish, right - side)),
        y: Math.min(y, guess),
        width: side,
        height: side,
        "fill-opacity": tint,
        "stroke-width": weight,
      });
    }
    this.gaps(gaps, "residual");
  }

  /** Colours each row like the stroke that predicts it, and joins the two. */
  nodes(strokes: Stroke[], sides: number[]): void {
    this.dots.forEach((dot, row) => (dot.style.fill = colour(strokes[sides[row]].tone)));
    strokes.forEach(({ corners, tone }, side) => {
      const rows = this.rows.filter((_, row) => sides[row] === side);
      this.gaps(
        rows.map((row) => [row, [row[0], corners[0][1]]]),
        tone,
      );
    });
  }

  /** An upright line across the frame. */
  rule(x: number, { top, bottom }: Frame): void {
    const ends: Point[] = [
      [x, top],
      [x, bottom],
    ];
    this.path([ends], "ink", "rule");
  }

  cursor([cx, cy]: Point): void {
    this.add("circle", "model", "cursor", { cx, cy, r: 8.4 });
  }

  private gaps(gaps: Point[][], tone: string): void {
    this.path(gaps, tone, this.rows.length <= CROWD ? "gaps" : "gaps crowded");
  }

  private path(lines: Point[][], tone: string, role: string): void {
    this.add("path", tone, role, { d: lines.map((line) => `M${line.join("L")}`).join("") });
  }

  private add(tag: string, tone: string, role: string, shape: Record<string, string | number>) {
    const mark = document.createElementNS(SVG, tag);
    for (const [name, value] of Object.entries(shape)) mark.setAttribute(name, String(value));
    mark.setAttribute("class", role);
    mark.style.color = colour(tone);
    this.group.append(mark);
  }
}

function colour(tone: string): string {
  return `var(--rw-${tone})`;
}

function heightAt([[x0, y0], [x1, y1]]: Point[], x: number): number {
  return y0 + ((y1 - y0) * (x - x0)) / (x1 - x0);
}
