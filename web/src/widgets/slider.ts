/** The widget with a plain slider. Each stop's marks come from Python as SVG. */

import { all } from "../dom.ts";
import { one, onPress, showReading } from "./dom.ts";
import type { SliderData } from "./states.ts";

export function moveSlider(widget: HTMLElement, { states, start, marks }: SliderData): void {
  const input = one(widget, ".widget-slider input") as HTMLInputElement;
  const panes = all(widget, ".widget-pane");
  const drawings = all(widget, ".widget-track svg");
  const layers = drawings.map((drawing) =>
    drawing.appendChild(document.createElementNS(drawing.namespaceURI, "g")),
  );

  function show(): string {
    const stop = input.valueAsNumber;
    const state = states[stop];
    layers.forEach((layer, i) => {
      const trail = states.slice(0, stop).flatMap((earlier) => earlier.trail[i] ?? []);
      layer.innerHTML = [...trail, ...state.marks[i]].map((mark) => marks[mark]).join("");
      drawings[i].setAttribute("aria-label", state.alts[i]);
    });
    panes.forEach((pane, i) => pane.classList.toggle("is-shown", i === stop));
    const sentence = showReading(widget, state);
    input.setAttribute("aria-valuetext", sentence);
    return sentence;
  }

  for (const button of all(widget, ".widget-slider button")) {
    onPress(widget, button, () => {
      input.valueAsNumber += Number(button.dataset.by);
      return show();
    });
  }
  input.addEventListener("input", show);
  // A touch moves the slider at once. If it turns out to be a scroll, the browser cancels it.
  let beforeTouch = start;
  input.addEventListener("pointerdown", () => (beforeTouch = input.valueAsNumber));
  input.addEventListener("pointercancel", () => {
    input.valueAsNumber = beforeTouch;
    show();
  });
  input.valueAsNumber = start;
  show();
}
