/** The widgets with one handle at a time: the constant, the threshold and the depth. */

import { all } from "../dom.ts";
import { holdHeight, one, onPress, showReading } from "./dom.ts";
import { Handle, onDrag } from "./handle.ts";
import { Layer } from "./layer.ts";
import type { Frame, State, TrackData } from "./states.ts";

type Draw = (state: State, frame: Frame, data: Layer, curve: Layer) => void;

/** What each kind draws besides the model's graph and the cursors on the curve. */
const EXTRAS: Record<string, Draw> = {
  constant(state, frame, data) {
    data.squares(state.graph[0].corners, frame);
  },
  threshold(state, frame, data) {
    data.rule(state.handle[0], frame);
    data.nodes(state.graph, state.sides ?? []);
  },
  depth(state, frame, _, curve) {
    curve.rule(state.handle[0], frame);
  },
};

export function moveTracks(widget: HTMLElement, content: TrackData): void {
  const { tracks, frames, first = 0, lowest = [0] } = content;
  const panes = all(widget, ".widget-track");
  const choices = all(widget, ".widget-chooser button");
  const workings = all(widget, ".widget-state");
  const states = tracks.flatMap((track) => track.states);
  const layers = panes.map((pane) => all(pane, ".widget-stage").map((stage) => new Layer(stage)));
  let chosen = first;

  const handles = tracks.map((track, i) => {
    const knob = one(panes[i], ".widget-handle");
    const stops = track.states.map((state) => state.handle);
    const handle = new Handle(knob, stops, show);
    handle.stop = track.start;
    const [data, curve] = all(panes[i], ".widget-stage");
    const cursors = track.states.map((state) => state.cursors[0]);
    onDrag(curve, () => (point) => {
      handle.follow(point, cursors);
    });
    if (data.contains(knob)) {
      onDrag(data, () => (point) => {
        handle.follow(point);
      });
    }
    return handle;
  });

  function show(): string {
    const state = tracks[chosen].states[handles[chosen].stop];
    const [data, curve] = layers[chosen];
    data.clear();
    curve.clear();
    EXTRAS[widget.dataset.kind ?? ""](state, frames[chosen], data, curve);
    data.graph(state.graph);
    for (const cursor of state.cursors) curve.cursor(cursor);
    const best = tracks[chosen].states[tracks[chosen].best];
    if (lowest.includes(chosen) && state.readouts.at(-1) === best.readouts.at(-1)) {
      widget.classList.add("is-solved");
    }
    panes.forEach((pane, i) => (pane.hidden = i !== chosen));
    choices.forEach((choice, i) => (choice.ariaPressed = String(i === chosen)));
    workings.forEach((working, i) => (working.hidden = states[i] !== state));
    const sentence = showReading(widget, state);
    handles[chosen].show(state.handle, sentence);
    return sentence;
  }

  choices.forEach((choice, i) => {
    onPress(widget, choice, () => {
      chosen = i;
      return show();
    });
  });
  onPress(widget, one(widget, "[data-action=best]"), () => {
    if (!lowest.includes(chosen)) chosen = lowest[0];
    handles[chosen].stop = tracks[chosen].best;
    return show();
  });
  all(widget, ".widget-workings").forEach(holdHeight);
  show();
}
