// The request outlives a reload. It goes with the tab, so a shared computer keeps nobody's data.
import * as tab from "../practice/tab.ts";
import { fromJson } from "./link.ts";
import type { Request } from "./types.ts";

const KEY = `workbench:${location.pathname}`;
const COMPARED_LINES = 200;

/** False means that the browser refused. */
export function remember(request: Request): boolean {
  try {
    sessionStorage.setItem(KEY, JSON.stringify(request));
    return true;
  } catch {
    return false;
  }
}

export function recall(usual: Request): Request | undefined {
  try {
    return fromJson(sessionStorage.getItem(KEY) ?? "{}", usual);
  } catch {
    return undefined;
  }
}

/** The first lines of a table, and what was typed for it: by the result's title, then by step. */
interface Attempted {
  lines: string[];
  typed: Partial<Record<string, Partial<Record<string, string>>>>;
}

/**
 * What is typed for one result. A phone may reload the page while its owner is in the calculator,
 * so it is kept. It outlasts the mending of a few rows, but is never shown for another table.
 */
export class TypedSteps {
  private readonly attempted: Attempted;

  constructor(
    rows: string[][],
    private readonly title: string,
  ) {
    const lines = rows.slice(0, COMPARED_LINES).map((row) => row.join("\t"));
    const kept = (tab.recall(KEY) ?? {}) as Attempted | Record<string, string>;
    if (Array.isArray(kept.lines)) {
      this.attempted = { lines, typed: isMended(kept.lines, lines) ? (kept as Attempted).typed : {} };
    } else {
      // Release 1.2 kept only the steps, which were those of the table that the tab still shows.
      this.attempted = { lines, typed: { [title]: kept as Record<string, string> } };
      tab.remember(KEY, this.attempted);
    }
  }

  get(label: string): string {
    return this.attempted.typed[this.title]?.[label] ?? "";
  }

  set(label: string, text: string): void {
    (this.attempted.typed[this.title] ??= {})[label] = text;
    tab.remember(KEY, this.attempted);
  }
}

/** Whether at least two lines in three are where they were, counting from the top or the foot. */
function isMended(...tables: [string[], string[]]): boolean {
  // An earlier release kept the lines as they were pasted, with any separator.
  const [before, after] = tables.map((lines) => lines.map((line) => line.replace(/[\s,;|"]+/g, " ").trim()));
  const shift = before.length - after.length;
  const same = after.filter((line, place) => line === before[place] || line === before[place + shift]);
  return 3 * same.length >= 2 * Math.max(before.length, after.length);
}
