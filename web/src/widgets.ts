/** Figures to move. Python has worked out and formatted every state; this picks one and draws it. */

import "./widgets.css";
import { one } from "./widgets/dom.ts";
import { moveLine } from "./widgets/line.ts";
import { moveSlider } from "./widgets/slider.ts";
import type { LineData, SliderData, TrackData } from "./widgets/states.ts";
import { moveTracks } from "./widgets/tracks.ts";

for (const widget of document.querySelectorAll<HTMLElement>(".widget")) {
  const data: unknown = JSON.parse(one(widget, ".widget-data").textContent);
  if (widget.dataset.kind === "line") moveLine(widget, data as LineData);
  else if (widget.dataset.kind === "slider") moveSlider(widget, data as SliderData);
  else moveTracks(widget, data as TrackData);
  one(widget, ".widget-live").hidden = false;
  widget.classList.add("is-live");
}
