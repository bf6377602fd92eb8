/** The widget with two handles: the ends of a line. */

import { all } from "../dom.ts";
import { one, onPress, showReading } from "./dom.ts";
import { Handle, nearest, onDrag } from "./handle.ts";
import { Layer } from "./layer.ts";
import type { LineData, Point, Reading } from "./states.ts";

export function moveLine(widget: HTMLElement, data: LineData): void {
  const stage = one(widget, ".widget-stage");
  const layer = new Layer(stage);
  const handles = all(stage, ".widget-handle").map(
    (knob, end) => new Handle(knob, data.stops[end], showGridLine),
  );

  function show(reading: Reading, ends: Point[], heights: string[]): string {
    layer.clear();
    layer.squares(ends, data.frame);
    layer.graph([{ corners: ends, tone: "model" }]);
    const sentence = showReading(widget, reading);
    handles.forEach((handle, end) => {
      handle.show(ends[end], `${heights[end]}, ${sentence}`);
    });
    return sentence;
  }

  function showGridLine(): string {
    const stops = handles.map((handle) => handle.stop);
    return show(
      data.states[stops[0]][stops[1]],
      stops.map((stop, end) => data.stops[end][stop]),
      stops.map((stop) => data.heights[stop]),
    );
  }

  function showFlat(): string {
    for (const handle of handles) handle.stop = data.flat;
    return showGridLine();
  }

  function showBest(): string {
    handles.forEach((handle, end) => {
      handle.settleNear(data.best.ends[end]);
    });
    return show(data.best, data.best.ends, data.best.heights);
  }

  onDrag(stage, (start) => {
    const handle = handles[nearest(data.best.ends, start)];
    return (point) => {
      handle.follow(point);
    };
  });
  onPress(widget, one(widget, "[data-action=flat]"), showFlat);
  onPress(widget, one(widget, "[data-action=best]"), showBest);
  showFlat();
}
