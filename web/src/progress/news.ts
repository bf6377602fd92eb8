// What the student is told about their work, and about a file that they opened.
import { html } from "../dom.ts";
import type { SavedWork } from "../work/file.ts";
import type { LostMark, Merged } from "../work/merge.ts";
import { addressOf } from "../work/pages.ts";
import type { Lesson } from "../work/site.ts";
import { answers, exercises, isAtRisk, student } from "../work/store.ts";

const list = new Intl.ListFormat("en-GB");

export function holdings(): string {
  const typed = [...answers.all().values()].filter(({ text }) => text);
  const codes = [...exercises.all().values()].filter((e) => e.code !== e.starter || e.undo);
  const pieces = tally({ answer: typed.length, exercise: codes.length });
  if (!pieces) return "You have no work in this browser yet.";
  if (isAtRisk()) return "This browser isn't keeping your work. Save a file before you leave this page.";
  const saved = student.read("me")?.saved;
  if (saved === undefined) return `This browser holds ${pieces}. You haven't saved a file here yet.`;
  const day = new Date(saved).toLocaleDateString("en-GB", { day: "numeric", month: "long" });
  return `This browser holds ${pieces}. You last saved a file on ${day}.`;
}

export function arrivals(file: SavedWork, { answers, exercises, practice }: Merged): string[] {
  const taken = tally({
    answer: answers.taken.length,
    exercise: exercises.taken.length,
    "practice question": practice.taken.length,
  });
  const whose = file.student ? `${file.student.slice(0, 100)}'s file` : "the file";
  const lines = [taken ? `Brought in ${taken} from ${whose}.` : `Nothing in ${whose} is newer.`];
  if (exercises.differed.length) {
    const names = list.format(exercises.differed);
    lines.push(`Your code for ${names} differed. Both are kept: press Undo there to see the other.`);
  }
  // Answers to drawn numbers differ because the numbers do.
  const some = tally({ answer: answers.differed.filter((name) => !name.startsWith("drawn/")).length });
  if (some) {
    lines.push(`${some} differed. A right answer is kept; otherwise the question shows both.`);
  }
  return lines;
}

/** What to do about a mark that an opened file has undone, with a link if its lesson is known. */
export function toCheckAgain({ name, fingerprint, changed }: LostMark, lessons: Lesson[]): HTMLElement {
  const lesson = lessons.find(({ exercises }) => exercises.some((e) => e.fingerprint === fingerprint));
  const label = lesson ? html("a", { href: addressOf(lesson, `lab-${name}`) }, name) : name;
  const why = changed.includes(name) ? "its code" : `the code of ${list.format(changed)}`;
  const words = ` is no longer marked “Correct”, as ${why} has changed. Press Check there again.`;
  return html("p", {}, html("strong", {}, label), words);
}

function tally(counts: Record<string, number>): string {
  const some = Object.entries(counts).filter(([, count]) => count);
  return list.format(some.map(([noun, count]) => `${count} ${noun}${count === 1 ? "" : "s"}`));
}
