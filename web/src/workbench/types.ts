// What passes between the page and lib/showing/workbench.

export interface Request {
  text: string;
  source: string;
  /** What parts the cells, if the page wrote the text from them. */
  separator: string;
  swap: boolean;
  decimal: string;
  header: number;
  skip_rows: number[];
  keep_totals: boolean;
  missing: string[];
  complete: boolean;
  method: string;
  y: string;
  x: string[];
  groups: string[];
  at: string;
  positive: string;
  /** The new row to predict: each feature's name, and then what was typed for it. */
  row: string[];
  depth: number;
  rivals: boolean;
  predicted: string;
  guesses: string;
  table: boolean;
  /** Whether the answer is hidden, for the student to try first. Python has no use for this. */
  trying: boolean;
}

export type Change = Partial<Request>;

export interface Action {
  label: string;
  change: Change;
}

export interface Problem {
  message: string;
  fixes: Action[];
}

/** A feature of the new row. `usual` is the value that a blank stands for. */
export interface RowField {
  name: string;
  levels: string[];
  usual: string;
}

export interface Offer {
  size: string;
  columns: string[];
  /** The columns that only number the rows, which are not offered as features. */
  ids: string[];
  /** The chosen features that the student may declare as groups. */
  declarable: string[];
  levels: string[];
  /** The two values of y, of which the last counts as 1 unless the student chooses the other. */
  classes: string[];
  row?: RowField[];
  /** The request's choices, as they fit this table. */
  chosen: Pick<Request, "y" | "x" | "at" | "predicted">;
}

export interface Step {
  label: string;
  final: boolean;
}

/** Its title, answer, rows, working, given rows and labels are Markdown. */
export interface Result {
  title: string;
  answer: string;
  figure: { svg: string; caption: string };
  rows: string;
  working: string;
  latex: string;
  steps: Step[];
  /** What a student must know to read the steps. */
  hint: string;
  /** The rows with nothing of the answer in them. */
  given: string;
}

/** The text as cells, the names first. */
export interface Grid {
  rows: string[][];
  /** The number that a message gives each row. */
  numbers: number[];
  /** What to part the cells with, when they are written back. */
  separator: string;
  note: string;
}

export interface Reply {
  options: Action[];
  grid?: Grid;
  form?: Offer;
  result?: Result;
  problem?: Problem;
}

/** What the build worked out. The rest of its result is in the page already. */
export interface Opening {
  request: Omit<Request, "trying">;
  reply: Reply;
  methods: Record<string, string>;
  limits: { characters: number; words: string; depth: number };
}
