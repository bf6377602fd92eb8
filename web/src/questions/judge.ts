/** Judge a typed number against a key from lib/showing/questions.py, in whole-number arithmetic. */

import { abs, asRatio, atMost, equal, type Ratio, round, type Typed } from "./ratios.ts";
import { readings } from "./reading.ts";

export { LONGEST_ANSWER } from "./reading.ts";

type Written = [numerator: string, denominator: string];

export interface NumericKey {
  places: number;
  /** The answer is a whole number, so nothing that only rounds to it counts. */
  whole: boolean;
  answer: Written;
  wrong: Written[];
  /** What else is right, ends included: after rounding on the way, or by the author's tolerance. */
  margin?: { low: Written; high: Written; carried: boolean } | null;
  /** The powers of ten that the answer may be in, going by the question's words: 6 for millions. */
  scales?: number[];
}

export type Verdict =
  /** With `within`, it is right only by the key's margin. */
  | { kind: "right"; within?: "rounding" | "tolerance" }
  | { kind: "too-few-digits" | "too-rough" | "last-digit" | "wrong" | "unreadable" }
  | { kind: "known"; slip: number };

export function judge(text: string, key: NumericKey): Verdict {
  const typed = readings(text, key.scales);
  if (typed.length === 0) return { kind: "unreadable" };
  const answer = ratio(key.answer);
  const slips = key.wrong.map(ratio);
  const gives = (value: Ratio) => typed.some((t) => agrees(t, value, key.places));

  if (key.whole ? typed.some((t) => equal(asRatio(t), answer)) : gives(answer)) {
    return { kind: "right" };
  }
  const { margin } = key;
  if (margin && typed.some((t) => isBetween(asRatio(t), margin.low, margin.high))) {
    return { kind: "right", within: margin.carried ? "rounding" : "tolerance" };
  }
  const slip = slips.findIndex((value) =>
    key.whole ? typed.some((t) => equal(asRatio(t), value) || isRough(t, value)) : gives(value),
  );
  if (slip >= 0) return { kind: "known", slip };
  if (key.whole) return { kind: "wrong" };
  const short = typed.find((t) => t.units !== 0n && round(answer, t.places) === t.units);
  if (short) {
    const tells = isRough(short, answer) && !slips.some((value) => isRough(short, value));
    return { kind: tells ? "too-few-digits" : "too-rough" };
  }
  const rough = slips.findIndex((value) => typed.some((t) => isRough(t, value)));
  if (rough >= 0) return { kind: "known", slip: rough };
  return { kind: typed.some((t) => isOneOff(t, answer, key.places)) ? "last-digit" : "wrong" };
}

export function isNumber(text: string): boolean {
  return readings(text).length > 0;
}

function isBetween(value: Ratio, low: Written, high: Written): boolean {
  return atMost(ratio(low), value) && atMost(value, ratio(high));
}

/** Rounding twice can change the last digit, so a longer answer is also judged at its own length. */
function agrees(typed: Typed, value: Ratio, places: number): boolean {
  return (
    round(asRatio(typed), places) === round(value, places) ||
    (typed.places > places && round(value, typed.places) === typed.units)
  );
}

/** Whether it is the value to two digits or more. One digit would match by chance. */
function isRough(typed: Typed, value: Ratio): boolean {
  return abs(typed.units) >= 10n && round(value, typed.places) === typed.units;
}

function isOneOff(typed: Typed, value: Ratio, places: number): boolean {
  const wanted = round(value, places);
  const isRounded = !equal(asRatio({ units: wanted, places }), value);
  return isRounded && abs(wanted) >= 10n && abs(round(asRatio(typed), places) - wanted) === 1n;
}

function ratio([top, bottom]: Written): Ratio {
  return { top: BigInt(top), bottom: BigInt(bottom) };
}
