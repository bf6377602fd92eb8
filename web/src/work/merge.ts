// Bring a file's work in beside this browser's own, and lose neither.
import { after, type Answer, aside, type Code, type Timed, withAside } from "./entries.ts";
import { Refusal, type SavedWork } from "./file.ts";
import { markOf, stillPasses } from "./marks.ts";
import { answers, commit, exercises, practice, type Shelf, student } from "./store.ts";

const CLOCK_SLACK_MS = 5 * 60_000;
const NO_ROOM = "This browser's storage is full or blocked. Free some, or use another browser.";

/** What became of the file's entries of one kind, by name. */
export interface Arrivals {
  /** Now on show, and weren't before. */
  taken: string[];
  /** This browser had other work, and one of the two was put aside. */
  differed: string[];
}

/** An exercise that one side had marked correct, and whose mark the other's code has undone. */
export interface LostMark {
  name: string;
  fingerprint: string;
  /** The exercises, perhaps this one, whose code is no longer that which passed. */
  changed: string[];
}

export interface Merged extends Record<Part, Arrivals> {
  lostMarks: LostMark[];
}

type Part = "exercises" | "answers" | "practice";

interface Kind<Entry> {
  /** What the student wrote, or "" for nothing. */
  work(entry: Entry): string;
  /** Whether it stays on show beside the other, even if that is later. */
  outranks?(entry: Entry, other: Entry): boolean;
  join(kept: Entry, other: Entry): Entry;
}

const CODE: Kind<Code> = {
  // After Reset the starter is the student's choice. With only a hint opened, it isn't.
  work: (entry) => (entry.code === entry.starter && !aside(entry).length ? "" : `=${entry.code}`),
  join(kept, other) {
    const theirs = other.code === other.starter ? [] : [other.code];
    const passed = { ...other.passed, ...kept.passed };
    const hints = Math.max(kept.hints, other.hints);
    return withAside({ ...kept, hints, passed }, [...theirs, ...aside(kept), ...aside(other)]);
  },
};

const ANSWER: Kind<Answer> = {
  work: ({ text }) => text,
  outranks: (answer, other) =>
    answer.fingerprint === other.fingerprint && answer.tone === "right" && other.tone !== "right",
  join(kept, other) {
    if (kept.fingerprint !== other.fingerprint) return kept;
    const texts = new Set([other.text, ...(kept.others ?? []), ...(other.others ?? [])]);
    const others = [...texts].filter((text) => text && !isPartOf(text, kept));
    const tone = kept.tone ?? (isPartOf(other.text, kept) ? other.tone : undefined);
    return { ...kept, tone, others };
  },
};

/** The answer itself, or the start of a written one. */
function isPartOf(text: string, answer: Answer): boolean {
  return answer.written ? answer.text.startsWith(text) : answer.text === text;
}

/** Store all of the file's work, or throw a Refusal and store none. */
export function merge(file: Pick<SavedWork, Part | "student" | "studentId">): Merged {
  const code = bring(exercises, file.exercises, CODE);
  const typed = bring(answers, file.answers, ANSWER);
  const drawn = bring(practice, file.practice, {
    work: ({ seed, missed }) => `${seed} ${missed}`,
    join: (kept) => kept,
  });
  const sides = [exercises.all(), new Map(Object.entries(file.exercises))];
  const lostMarks = keepMarks(sides, code.entries);
  keepRightAnswers(typed.entries);
  const changes = [...code.changes(), ...typed.changes(), ...drawn.changes()];
  const me = student.read("me");
  if ((file.student || file.studentId) && !me?.name && !me?.id) {
    changes.push(student.change("me", { ...me, name: file.student, id: file.studentId }));
  }
  if (!commit(changes)) throw new Refusal(NO_ROOM);
  return { exercises: code.arrivals, answers: typed.arrivals, practice: drawn.arrivals, lostMarks };
}

/** All of a shelf's entries as they will be, and the changes that make them so. */
function bring<Entry extends Timed>(
  shelf: Shelf<Entry>,
  incoming: Record<string, Entry>,
  kind: Kind<Entry>,
) {
  const before = shelf.all();
  const entries = new Map(before);
  const arrivals: Arrivals = { taken: [], differed: [] };
  for (const [name, theirs] of Object.entries(incoming)) {
    const ours = before.get(name);
    const [here, there] = [ours ? kind.work(ours) : "", kind.work(theirs)];
    const wins = there !== "" && (!ours || !here || prevails(theirs, ours, kind));
    const [kept, other] = wins || !ours ? [theirs, ours] : [ours, theirs];
    entries.set(name, other ? kind.join(kept, other) : kept);
    if (wins && here !== there) arrivals.taken.push(name);
    if (here && there && here !== there) arrivals.differed.push(name);
  }
  const changes = () =>
    [...entries].flatMap(([name, entry]) => (entry === before.get(name) ? [] : [shelf.change(name, entry)]));
  return { entries, arrivals, changes };
}

function prevails<Entry extends Timed>(theirs: Entry, ours: Entry, kind: Kind<Entry>): boolean {
  if (kind.outranks?.(theirs, ours)) return true;
  return !kind.outranks?.(ours, theirs) && isLater(theirs, ours);
}

/** Give each exercise whichever side's mark stands with the merged code, and list those with none. */
function keepMarks(sides: Map<string, Code>[], merged: Map<string, Code>): LostMark[] {
  const lost: LostMark[] = [];
  for (const [name, entry] of merged) {
    for (const fingerprint of Object.keys(entry.passed ?? {})) {
      const standsWith = (side: Map<string, Code>, codes: Map<string, Code>) =>
        markOf({ name, fingerprint }, (each) => {
          const found = codes.get(each);
          return found && { ...found, passed: side.get(each)?.passed };
        });
      if (standsWith(merged, merged)) continue;
      const mark = sides.map((side) => standsWith(side, merged)).find(Boolean);
      const former = sides.map((side) => standsWith(side, side)).find(Boolean);
      // A mark that has fallen is kept too, as Undo can bring its code back.
      const best = mark ?? former;
      const passed = best && { ...merged.get(name)?.passed, [fingerprint]: best };
      if (passed) merged.set(name, { ...entry, passed });
      if (mark || !former) continue;
      const changed = Object.keys(former.codes).filter((ran) => !stillPasses(former.codes[ran], merged.get(ran)?.code));
      lost.push({ name, fingerprint, changed });
    }
  }
  return lost;
}

/** An answer that was given with no key has an entry of its own, and the later of two is shown. */
function keepRightAnswers(merged: Map<string, Answer>): void {
  for (const [name, answer] of merged) {
    const unmarked = answer.keyless === name ? undefined : merged.get(answer.keyless ?? "");
    if (answer.tone !== "right" || !unmarked || !isLater(unmarked, answer)) continue;
    const wasHere = answers.read(name)?.tone === "right" && answers.read(unmarked.fingerprint);
    if (wasHere && wasHere.time === unmarked.time) continue;
    const joined = ANSWER.join(answer, { ...unmarked, fingerprint: name });
    merged.set(name, { ...joined, time: after(unmarked) });
  }
}

/** A time in the future shows that one of the clocks is wrong, and then what is here stays. */
function isLater({ time: theirs = 0 }: Timed, { time: ours = 0 }: Timed): boolean {
  const horizon = Date.now() + CLOCK_SLACK_MS;
  return theirs > ours && (theirs < horizon || ours >= horizon);
}
