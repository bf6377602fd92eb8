// What lib/showing/exercises writes into the page, and what passes between the page and its worker.

export interface Axis {
  variable: string;
  label: string;
  ticks: { at: number; text: string }[];
}

export interface Plot {
  x: Axis;
  y: Axis;
  alt: string;
}

/** The page reads only these fields. The checker gets all of them. */
export interface Spec {
  name: string;
  after: string[];
  data: Record<string, number[]>;
  generated: { arguments: string[] };
  plot: Plot | null;
}

export interface LabData {
  spec: Spec;
  starter: string;
}

export interface Verdict {
  status: "passed" | "ran" | "wrong" | "unfinished" | "blocked" | "error";
  title: string;
  advice: string;
  facts: [string, string][];
  line: number | null;
}

export interface Note extends Omit<Verdict, "status"> {
  status: "note";
}

export interface Outcome {
  verdict: Verdict;
  output: string;
  /** The earlier exercises whose code ran. Absent when Python didn't live to say. */
  used?: string[];
  /** The code that was judged, by exercise: all but the lines that only try a function out. */
  definitions: Record<string, string>;
  curve: [number, number][];
  /** Words for the curve, or the reason that there is none. */
  alt: string;
  /** About lines that have no bearing on the verdict. */
  note: Note | null;
}

export interface Attempt {
  action: "run" | "check";
  name: string;
  codes: Record<string, string>;
  specs: Record<string, Spec>;
}
