// A student's work on one exercise, in localStorage. docs/exercises.md gives the format.

const VERSION = 1;

export interface Work {
  code: string;
  /** The starter that `code` grew from. */
  starter: string;
  hints: number;
  /** Code that Reset put aside, the latest first. */
  aside: string[];
}

interface Entry extends Omit<Work, "aside"> {
  version: typeof VERSION;
  undo: string | null;
  older?: string[];
}

export class Shelf {
  readonly key: string;

  constructor(course: string, exercise: string) {
    this.key = `regression-worked:${course}:${exercise}`;
  }

  read(): Work | undefined {
    try {
      const { entry } = this.slot();
      if (!entry) return undefined;
      const { code, starter, hints, undo, older = [] } = entry;
      return { code, starter, hints, aside: undo === null ? older : [undo, ...older] };
    } catch {
      return undefined;
    }
  }

  /** False if it can't. */
  write({ aside, ...work }: Work): boolean {
    try {
      const { key, entry } = this.slot();
      const [undo = null, ...older] = aside;
      const next: Entry = { ...entry, version: VERSION, ...work, undo, older };
      localStorage.setItem(key, JSON.stringify(next));
      return true;
    } catch {
      return false;
    }
  }

  /** What this version can't read may be a newer version's work: leave it, and move along. */
  private slot(): { key: string; entry?: Entry } {
    for (let key = this.key; ; key += "+") {
      const text = localStorage.getItem(key);
      if (text === null) return { key };
      const entry = parse(text);
      if (entry) return { key, entry };
    }
  }
}

function parse(text: string): Entry | undefined {
  try {
    const entry = JSON.parse(text) as Entry;
    const texts = [entry.code, entry.starter, entry.undo === null ? "" : entry.undo];
    const readable =
      entry.version === VERSION &&
      Number.isInteger(entry.hints) &&
      [...texts, ...(entry.older ?? [])].every((each) => typeof each === "string");
    return readable ? entry : undefined;
  } catch {
    return undefined;
  }
}
