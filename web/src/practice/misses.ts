// Which practice questions were missed. One stays so until a later draw is right first time.
import type { Checked } from "../questions/enliven.ts";
import { after, type Practice } from "../work/entries.ts";
import { practice } from "../work/store.ts";

/** The seed that is stored while the lesson's own numbers show. */
export const OWN = 0;
/** A lesson and the review page each have one draw open, and another tab may have more. */
const MOST_SPOILED = 6;

interface Entry extends Practice {
  /** The latest draws that can no longer be right first time. */
  spoiled?: unknown;
}

function update(name: string, change: Partial<Entry>): void {
  const old = practice.read(name);
  practice.write(name, { seed: OWN, missed: false, ...old, ...change, time: after(old) });
}

function spoiled(name: string): unknown[] {
  const entry: Entry | undefined = practice.read(name);
  return Array.isArray(entry?.spoiled) ? entry.spoiled : [];
}

export function keepSeed(name: string, seed: number): void {
  update(name, { seed });
}

export function isMissed(name: string): boolean {
  return practice.read(name)?.missed ?? false;
}

export function miss(name: string, seed: number): void {
  const others = spoiled(name).filter((each) => each !== seed);
  update(name, { missed: true, spoiled: [...others, seed].slice(-MOST_SPOILED) });
}

export function isSolved(variant: Element): boolean {
  const parts = [...variant.querySelectorAll<HTMLElement>(".question-body")];
  return parts.every((part) => part.dataset.tone === "right");
}

/** Take note of a press of Check in this drawn variant. */
export function score(name: string, seed: number, variant: Element, { tone }: Checked): void {
  if (tone === "wrong") miss(name, seed);
  else if (isSolved(variant) && !spoiled(name).includes(seed)) update(name, { missed: false });
}
