/** Figures to move. Python has worked out and formatted every state; this picks one and draws it. */

import "./widgets.css";
import { one } from "./widgets/dom.ts";
import { moveLine } from "./widgets/line.ts";
import type { LineData, TrackData } from "./widgets/states.ts";
import { moveTracks } from "./widgets/tracks.ts";

for (const widget of document.querySelectorAll<HTMLElement>(".widget")) {
  const data: unknown = JSON.parse(one(widget, ".widget-data").textContent);
  if (widget.dataset.kind === "line") moveLine(widget, data as LineData);
  else moveTracks(widget, data as TrackData);
  one(widget, ".widget-live").hidden = false;
  widget.classList.add("is-live");
}
