// The one file that holds all of a student's work.
import { isAnswer, isCode, isPractice, isText, optional, recordOf, shaped } from "./entries.ts";
import type { Answer, Code, Practice } from "./entries.ts";
import { site } from "./site.ts";
import { answers, exercises, practice, student } from "./store.ts";

const FORMAT = "regression-worked";
const VERSION = 1;
/** More than a browser's storage holds for one site. */
export const MOST_MEGABYTES = 20;

export interface SavedWork {
  format: typeof FORMAT;
  version: typeof VERSION;
  /** A lesson opened from a disk gives no address, which would name the student's folders. */
  course: { title: string; address: string };
  /** In ISO 8601, by the device's own clock. */
  saved: string;
  /** Empty if the student gave none. */
  student: string;
  /** Absent if the student gave none. */
  studentId?: string;
  exercises: Record<string, Code>;
  answers: Record<string, Answer>;
  practice: Record<string, Practice>;
}

/** Its message is for the student. */
export class Refusal extends Error {}

const isWhole = shaped({
  version: (value) => value === VERSION,
  course: shaped({ title: isText, address: isText }),
  saved: isText,
  student: isText,
  studentId: optional(isText),
  exercises: recordOf(isCode),
  answers: recordOf(isAnswer),
  practice: recordOf(isPractice),
});
const DAMAGED = "That file is damaged. Save your work again where you did it, and open the new file.";
const FOREIGN = "That isn't a file of saved work. Choose one that “Save my work” made.";

/** All that this browser holds for the course with this title. */
export function gather(title: string): SavedWork {
  return {
    format: FORMAT,
    version: VERSION,
    course: { title, address: site.host ? site.href : "" },
    saved: new Date().toISOString(),
    student: student.read("me")?.name ?? "",
    studentId: student.read("me")?.id || undefined,
    exercises: Object.fromEntries(exercises.all()),
    answers: Object.fromEntries(answers.all()),
    practice: Object.fromEntries(practice.all()),
  };
}

/** The work in a file, or a Refusal. A course may have moved or been renamed, but not both. */
export async function readWork(file: Blob, title: string): Promise<SavedWork> {
  if (file.size > MOST_MEGABYTES * 1e6) {
    throw new Refusal(`That file is over ${MOST_MEGABYTES} MB, too large to be saved work.`);
  }
  const work = parse(await bytesOf(file));
  if (work?.format !== FORMAT) throw new Refusal(FOREIGN);
  if (typeof work.version === "number" && work.version > VERSION) {
    throw new Refusal("A newer version of the course saved that file. Reload the page and try again.");
  }
  if (!isWhole(work)) throw new Refusal(DAMAGED);
  if (work.course.title !== title && work.course.address !== site.href) {
    throw new Refusal(`That file is from another course, “${work.course.title.slice(0, 100)}”.`);
  }
  return work;
}

async function bytesOf(file: Blob): Promise<ArrayBuffer> {
  try {
    return await file.arrayBuffer();
  } catch {
    throw new Refusal("That file couldn't be read. Copy it to this device, and try again.");
  }
}

function parse(bytes: ArrayBuffer): SavedWork | null {
  try {
    return JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(bytes)) as SavedWork | null;
  } catch {
    const start = new TextDecoder().decode(bytes.slice(0, 100));
    throw new Refusal(start.includes(`"${FORMAT}"`) ? DAMAGED : FOREIGN);
  }
}
