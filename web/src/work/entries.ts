// The kinds of work, as they are stored and as a file holds them.

export interface Timed {
  /** Milliseconds since 1970, from `after`. An entry without it is older than any that has it. */
  time?: number;
}

/** A check that passed. It stands while each exercise that ran still has this code: see `stillPasses`. */
export interface Mark {
  codes: Record<string, string>;
  advice: string;
}

export interface Code extends Timed {
  code: string;
  /** The starter that `code` grew from. */
  starter: string;
  /** How many hints are open. */
  hints: number;
  /** The code that Undo brings back next. */
  undo: string | null;
  /** What further presses of Undo bring back. */
  older?: string[];
  /** By the exercise's fingerprint, as two lessons may set one exercise on different data. */
  passed?: Record<string, Mark>;
}

export type Tone = "right" | "wrong" | "nudge" | "saved";

export interface Answer extends Timed {
  id: string;
  fingerprint: string;
  /** The fingerprint that the question has while its key is held back. */
  keyless?: string;
  /** It is an answer in words. */
  written?: true;
  /** Which of its lesson's questions this was, from 0. */
  place: number;
  /** What was typed, or the letter of a choice. */
  text: string;
  /** The words of that choice. */
  option?: string;
  /** The reply, if Check was pressed on this text. */
  tone?: Tone;
  /** Different answers that another device had. */
  others?: string[];
}

export interface Practice extends Timed {
  /** Of the numbers on show. */
  seed: number;
  missed: boolean;
}

export interface Student {
  name: string;
  /** The number or name by which the student's gradebook knows them. */
  id?: string;
  /** When a file was last saved. */
  saved?: number;
  /** The browser has been asked to keep its storage. */
  asked?: boolean;
}

export type Test = (value: unknown) => boolean;

export const isText: Test = (value) => typeof value === "string";
export const isCount: Test = (value) => Number.isSafeInteger(value) && (value as number) >= 0;
const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

export function optional(test: Test): Test {
  return (value) => value === undefined || test(value);
}

function listOf(test: Test): Test {
  return (value) => Array.isArray(value) && value.every(test);
}

export function recordOf(test: Test): Test {
  return (value) => isObject(value) && Object.values(value).every(test);
}

/** Fields that it doesn't name may hold anything. */
export function shaped(fields: Record<string, Test>): Test {
  return (value) =>
    isObject(value) && Object.entries(fields).every(([name, test]) => test(value[name]));
}

const time = optional(isCount);

export const isCode = shaped({
  code: isText,
  starter: isText,
  hints: isCount,
  undo: (value) => value === null || isText(value),
  older: optional(listOf(isText)),
  passed: optional(recordOf(shaped({ codes: recordOf(isText), advice: isText }))),
  time,
});

export const isAnswer = shaped({
  id: isText,
  fingerprint: isText,
  keyless: optional(isText),
  place: isCount,
  text: isText,
  option: optional(isText),
  tone: optional(isText),
  others: optional(listOf(isText)),
  time,
});

export const isPractice = shaped({
  seed: Number.isSafeInteger,
  missed: (value) => typeof value === "boolean",
  time,
});

export const isStudent = shaped({ name: isText, id: optional(isText), saved: time });

/** The time for a change: later than what it replaces, even if that came from a faster clock. */
export function after(replaced?: Timed): number {
  return Math.min(Math.max(Date.now(), (replaced?.time ?? 0) + 1), Number.MAX_SAFE_INTEGER);
}

/** The code that Undo brings back, in order. */
export function aside({ undo, older = [] }: Code): string[] {
  return undo === null ? older : [undo, ...older];
}

/** The entry with this queue for Undo, less what there is no need to bring back. */
export function withAside(entry: Code, queue: string[]): Code {
  const worthKeeping = queue.filter((code) => code !== entry.code && code !== entry.starter);
  const [undo = null, ...older] = new Set(worthKeeping);
  return { ...entry, undo, older };
}
