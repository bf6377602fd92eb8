/** A knob that stops at given points of a drawing, moved by pointer or by keyboard. */

import { drawingOf } from "./dom.ts";
import type { Point } from "./states.ts";

const X = 0;
const Y = 1;

export class Handle {
  private readonly input: HTMLInputElement;
  private readonly stage: HTMLElement;
  private readonly axis: typeof X | typeof Y;

  constructor(
    private readonly knob: HTMLElement,
    private readonly stops: Point[],
    private readonly moved: () => void,
  ) {
    this.input = knob.getElementsByTagName("input")[0];
    this.stage = knob.parentElement ?? knob;
    this.axis = knob.dataset.way === "vertical" ? Y : X;
    this.input.max = String(stops.length - 1);
    this.input.addEventListener("input", moved);
  }

  get stop(): number {
    return this.input.valueAsNumber;
  }

  set stop(stop: number) {
    this.input.valueAsNumber = stop;
  }

  /** Puts the knob at a point, and tells a screen reader what it means there. */
  show([x, y]: Point, meaning: string): void {
    const { width, height } = drawingOf(this.stage).viewBox.baseVal;
    this.knob.style.left = `${String((100 * x) / width)}%`;
    this.knob.style.top = `${String((100 * y) / height)}%`;
    this.input.setAttribute("aria-valuetext", meaning);
  }

  /** Goes to the stop that is nearest a point, of the knob's own drawing or of another. */
  follow(point: Point, stops = this.stops, axis = stops === this.stops ? this.axis : X): void {
    this.stop = nearest(stops, point, axis);
    this.input.focus({ preventScroll: true });
    this.moved();
  }

  /** Takes the stop nearest a point of its drawing, without moving the figure. */
  settleNear(point: Point): void {
    this.stop = nearest(this.stops, point, this.axis);
  }
}

/**
 * Calls `grab` where a drag starts on a stage, then the function it gives at each point.
 * A finger drags only from a knob: elsewhere it scrolls the page, or taps.
 */
export function onDrag(stage: HTMLElement, grab: (start: Point) => (point: Point) => void): void {
  const locate = ({ clientX, clientY }: MouseEvent): Point => {
    const toDrawing = drawingOf(stage).getScreenCTM()?.inverse();
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(toDrawing);
    return [x, y];
  };
  let move: ((point: Point) => void) | undefined;
  let tap: Point | undefined;

  stage.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    const onKnob = event.target instanceof Element && event.target.closest(".widget-handle");
    if (event.pointerType !== "mouse" && !onKnob) {
      tap = locate(event);
      return;
    }
    // Without this, the browser would select text and take the focus from the knob.
    event.preventDefault();
    stage.setPointerCapture(event.pointerId);
    move = grab(locate(event));
    move(locate(event));
  });
  stage.addEventListener("pointermove", (event) => move?.(locate(event)));
  stage.addEventListener("pointerup", () => {
    if (tap) grab(tap)(tap);
    move = tap = undefined;
  });
  stage.addEventListener("pointercancel", () => (move = tap = undefined));
}

export function nearest(points: Point[], point: Point, axis: typeof X | typeof Y = X): number {
  const distances = points.map((other) => Math.abs(other[axis] - point[axis]));
  return distances.indexOf(Math.min(...distances));
}
