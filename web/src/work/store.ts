// A student's work in localStorage, one entry a piece, so that two tabs never write over each other.
import { isAnswer, isCode, isPractice, isStudent } from "./entries.ts";
import type { Answer, Code, Practice, Student, Test } from "./entries.ts";
import { scope } from "./site.ts";

const VERSION = 1;
const prefixOf = (owner: string) => `regression-worked:${owner}:`;
const PREFIX = prefixOf(scope);
/** Sent to the window after this page has written an entry. */
export const WRITTEN = "worked:written";
const REPLACED = "worked:replaced";

/** What storage refused lasts as long as the page. Each bundle has its own copy of this file. */
const unsaved = ((window as { unsavedWork?: Map<string, string> }).unsavedWork ??= new Map<
  string,
  string
>());

export type Change = [key: string, text: string];

export class Shelf<Entry extends object> {
  constructor(
    private readonly folder: string,
    private readonly isEntry: Test,
    private readonly prefix = PREFIX,
  ) {}

  /** The same shelf of another scope. */
  in(other: string): Shelf<Entry> {
    return new Shelf(this.folder, this.isEntry, prefixOf(other));
  }

  read(name: string): Entry | undefined {
    return this.slot(name).entry;
  }

  /** False if it will last only as long as the page. */
  write(name: string, entry: Entry): boolean {
    const [key, text] = this.change(name, entry);
    try {
      localStorage.setItem(key, text);
      unsaved.delete(key);
    } catch {
      unsaved.set(key, text);
    }
    dispatchEvent(new Event(WRITTEN));
    return !unsaved.has(key);
  }

  /** Every entry, by name. */
  all(): Map<string, Entry> {
    const start = this.prefix + this.folder;
    const names = keys()
      .filter((key) => key.startsWith(start))
      .map((key) => key.slice(start.length).replace(/\++$/, ""));
    const found = new Map<string, Entry>();
    for (const name of names.sort()) {
      const entry = this.read(name);
      if (entry) found.set(name, entry);
    }
    return found;
  }

  clear(): void {
    for (const key of keys().filter((each) => each.startsWith(this.prefix + this.folder))) {
      if (!unsaved.delete(key) || stored(key) !== null) localStorage.removeItem(key);
    }
    dispatchEvent(new Event(WRITTEN));
  }

  /** What `write` would store, for `commit`. */
  change(name: string, entry: Entry): Change {
    return [this.slot(name).key, JSON.stringify({ ...entry, version: VERSION })];
  }

  /** What this version can't read may be a newer version's work: leave it, and move along. */
  private slot(name: string): { key: string; entry?: Entry } {
    for (let key = this.prefix + this.folder + name; ; key += "+") {
      const text = stored(key);
      if (text === null) return { key };
      const entry = this.parse(text);
      if (entry) return { key, entry };
    }
  }

  private parse(text: string): Entry | undefined {
    try {
      const { version, ...entry } = JSON.parse(text) as { version: unknown };
      return version === VERSION && this.isEntry(entry) ? (entry as Entry) : undefined;
    } catch {
      return undefined;
    }
  }
}

/** By the name of the function. */
export const exercises = new Shelf<Code>("", isCode);
/** By the question's fingerprint, so an answer to a changed question replaces nothing. */
export const answers = new Shelf<Answer>("answer/", isAnswer);
/** By the name of the practice file. */
export const practice = new Shelf<Practice>("practice/", isPractice);
/** One entry, named `me`. */
export const student = new Shelf<Student>("student/", isStudent);

/** Make all of the changes or, if storage is blocked or fills up, none. */
export function commit(changes: Change[]): boolean {
  const made: [string, string | null][] = [];
  try {
    for (const [key, text] of changes) {
      const before = localStorage.getItem(key);
      localStorage.setItem(key, text);
      made.push([key, before]);
    }
  } catch {
    // Backwards, each state is one that has fitted before.
    for (const [key, before] of made.reverse()) {
      if (before === null) localStorage.removeItem(key);
      else localStorage.setItem(key, before);
    }
    return false;
  }
  for (const [key] of changes) unsaved.delete(key);
  dispatchEvent(new Event(REPLACED));
  return true;
}

/** Each scope for which this browser holds an answer. */
export function scopesWithAnswers(): Set<string> {
  return new Set(keys().flatMap((key) => /^regression-worked:(.*?):answer\//.exec(key)?.[1] ?? []));
}

/** Whether some work will go when the page does. */
export function isAtRisk(): boolean {
  return unsaved.size > 0;
}

/** Call back when work may have come from elsewhere: another tab, or an opened file. */
export function watch(changed: () => void): void {
  addEventListener("storage", ({ key }) => key?.startsWith(PREFIX) && changed());
  addEventListener(REPLACED, changed);
  // A page that the Back button revives has missed those events.
  addEventListener("pageshow", ({ persisted }) => persisted && changed());
}

function stored(key: string): string | null {
  try {
    return unsaved.get(key) ?? localStorage.getItem(key);
  } catch {
    return null;
  }
}

function keys(): string[] {
  try {
    return [...unsaved.keys(), ...Object.keys(localStorage)];
  } catch {
    return [...unsaved.keys()];
  }
}
