// Bring a file's work in beside this browser's own, and lose neither.
import { type Answer, aside, type Code, type Timed, withAside } from "./entries.ts";
import { Refusal, type SavedWork } from "./file.ts";
import { answers, type Change, commit, exercises, practice, type Shelf, student } from "./store.ts";

const CLOCK_SLACK_MS = 5 * 60_000;
const NO_ROOM = "This browser's storage is full or blocked. Free some, or use another browser.";

/** What became of the file's entries of one kind, by name. */
export interface Arrivals {
  /** Now on show, and weren't before. */
  taken: string[];
  /** This browser had other work, and one of the two was put aside. */
  differed: string[];
}

export type Merged = Record<"exercises" | "answers" | "practice", Arrivals>;

interface Kind<Entry> {
  /** What the student wrote, or "" for nothing. */
  work(entry: Entry): string;
  join(kept: Entry, other: Entry): Entry;
}

const CODE: Kind<Code> = {
  // After Reset the starter is the student's choice. With only a hint opened, it isn't.
  work: (entry) => (entry.code === entry.starter && !aside(entry).length ? "" : `=${entry.code}`),
  join(kept, other) {
    const theirs = other.code === other.starter ? [] : [other.code];
    const marks = Object.entries(other.passed ?? {});
    const standing = marks.filter(([, { codes }]) => Object.values(codes).includes(kept.code));
    const own = Object.entries(kept.passed ?? {});
    const ownStanding = own.filter(([, { codes }]) => Object.values(codes).includes(kept.code));
    const passed = Object.fromEntries([...marks, ...own, ...standing, ...ownStanding]);
    const hints = Math.max(kept.hints, other.hints);
    return withAside({ ...kept, hints, passed }, [...theirs, ...aside(kept), ...aside(other)]);
  },
};

const ANSWER: Kind<Answer> = {
  work: ({ text }) => text,
  join(kept, other) {
    if (kept.fingerprint !== other.fingerprint) return kept;
    const texts = new Set([other.text, ...(kept.others ?? []), ...(other.others ?? [])]);
    const others = [...texts].filter((text) => text && text !== kept.text);
    const tone = kept.tone ?? (kept.text === other.text ? other.tone : undefined);
    return { ...kept, tone, others };
  },
};

/** Store all of the file's work, or throw a Refusal and store none. */
export function merge(file: Pick<SavedWork, keyof Merged | "student">): Merged {
  const changes: Change[] = [];

  function bring<Entry extends Timed>(
    shelf: Shelf<Entry>,
    entries: Record<string, Entry>,
    kind: Kind<Entry>,
  ): Arrivals {
    const arrivals: Arrivals = { taken: [], differed: [] };
    for (const [name, theirs] of Object.entries(entries)) {
      const ours = shelf.read(name);
      const [here, there] = [ours ? kind.work(ours) : "", kind.work(theirs)];
      const wins = there !== "" && (!here || isLater(theirs, ours));
      const [kept, other] = wins || !ours ? [theirs, ours] : [ours, theirs];
      changes.push(shelf.change(name, other ? kind.join(kept, other) : kept));
      if (wins && here !== there) arrivals.taken.push(name);
      if (here && there && here !== there) arrivals.differed.push(name);
    }
    return arrivals;
  }

  const merged = {
    exercises: bring(exercises, file.exercises, CODE),
    answers: bring(answers, file.answers, ANSWER),
    practice: bring(practice, file.practice, {
      work: ({ seed, missed }) => `${seed} ${missed}`,
      join: (kept) => kept,
    }),
  };
  const me = student.read("me");
  if (file.student && !me?.name) changes.push(student.change("me", { ...me, name: file.student }));
  if (!commit(changes)) throw new Refusal(NO_ROOM);
  return merged;
}

/** A time in the future shows that one of the clocks is wrong, and then what is here stays. */
function isLater({ time: theirs = 0 }: Timed, { time: ours = 0 }: Timed = {}): boolean {
  const horizon = Date.now() + CLOCK_SLACK_MS;
  return theirs > ours && (theirs < horizon || ours >= horizon);
}
