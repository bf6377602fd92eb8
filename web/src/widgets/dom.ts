/** Finding a widget's parts, and filling in its words. */

import { all } from "../dom.ts";
import type { Reading } from "./states.ts";

export function one(root: Element, selector: string): HTMLElement {
  return all(root, selector)[0];
}

export function drawingOf(stage: Element): SVGSVGElement {
  return stage.getElementsByTagName("svg")[0];
}

/** Fills in the readouts and the arithmetic, and gives the readouts as a sentence. */
export function showReading(widget: Element, { readouts, steps }: Reading): string {
  const words = [...readouts, ...steps];
  all(widget, ".widget-value > span").forEach((place, i) => (place.textContent = words[i]));
  return all(widget, "dt")
    .map((label, i) => `${label.textContent} ${readouts[i]}`)
    .join(", ");
}

/** Runs `act` when the button is pressed, and has a screen reader say what it gives. */
export function onPress(widget: Element, button: Element, act: () => string): void {
  button.addEventListener("click", () => (one(widget, "[role=status]").textContent = act()));
}

/** Keeps an element from shrinking as its content changes, so the page below it stays put. */
export function holdHeight(element: HTMLElement): void {
  let width = 0;
  new ResizeObserver(([{ contentRect }]) => {
    const height = contentRect.width === width || !width ? contentRect.height : 0;
    width = contentRect.width;
    requestAnimationFrame(() => (element.style.minHeight = `${String(height)}px`));
  }).observe(element);
}
