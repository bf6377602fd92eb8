// A student's work on one exercise, in localStorage. docs/exercises.md gives the format.

const VERSION = 1;

export interface Work {
  code: string;
  /** The starter that `code` grew from. */
  starter: string;
  hints: number;
  /** The code as it was before Reset. */
  undo: string | null;
}

export class Shelf {
  readonly key: string;

  constructor(course: string, exercise: string) {
    this.key = `regression-worked:${course}:${exercise}`;
  }

  read(): Work | undefined {
    try {
      return this.slot().work;
    } catch {
      return undefined;
    }
  }

  /** Change only these fields, as another tab may have changed the rest. False if it can't. */
  write(change: Partial<Work>, current: Work): boolean {
    try {
      const { key, work } = this.slot();
      const entry = { version: VERSION, ...(work ?? current), ...change };
      localStorage.setItem(key, JSON.stringify(entry));
      return true;
    } catch {
      return false;
    }
  }

  /** What this version can't read may be a newer version's work: leave it, and move along. */
  private slot(): { key: string; work?: Work } {
    for (let key = this.key; ; key += "+") {
      const text = localStorage.getItem(key);
      if (text === null) return { key };
      const work = parse(text);
      if (work) return { key, work };
    }
  }
}

function parse(text: string): Work | undefined {
  try {
    const work = JSON.parse(text) as Work & { version: unknown };
    const readable =
      work.version === VERSION &&
      typeof work.code === "string" &&
      typeof work.starter === "string" &&
      Number.isInteger(work.hints) &&
      (work.undo === null || typeof work.undo === "string");
    return readable ? work : undefined;
  } catch {
    return undefined;
  }
}
