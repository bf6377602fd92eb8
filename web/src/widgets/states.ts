/** The data that lib/showing/widgets writes into the page. Positions are in a drawing's own units. */

export type Point = [x: number, y: number];

export interface Reading {
  readouts: string[];
  steps: string[];
}

export interface Stroke {
  corners: Point[];
  tone: string;
}

export interface Frame {
  left: number;
  top: number;
  right: number;
  bottom: number;
  tint: number;
  weight: number;
}

export interface State extends Reading {
  handle: Point;
  graph: Stroke[];
  cursors: Point[];
  sides?: number[];
}

export interface Track {
  states: State[];
  start: number;
  best: number;
}

export interface TrackData {
  tracks: Track[];
  frames: Frame[];
  first?: number;
  /** The tracks whose best state is the best of all. */
  lowest?: number[];
}

export interface LineData {
  frame: Frame;
  stops: Point[][];
  heights: string[];
  flat: number;
  states: Reading[][];
  best: Reading & { ends: Point[]; heights: string[] };
}

export interface SliderData {
  /** For each drawing, a state's marks and those that it leaves behind, as places in `marks`. */
  states: (Reading & { marks: number[][]; trail: (number[] | undefined)[]; alts: string[] })[];
  start: number;
  marks: string[];
}
