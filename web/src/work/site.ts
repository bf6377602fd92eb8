// Where the course is, and what lib/extension/finishing/progress.py says that it holds.

export interface Question {
  /** The lesson's address, `#`, and a name that outlasts a change to the question's numbers. */
  id: string;
  /** Changes with the question's words, numbers or answer. */
  fingerprint: string;
  /** Its fingerprint while its key is held back. */
  keyless?: string;
  /** It is answered in words, and never has a key. */
  written?: true;
}

export interface Lesson {
  title: string;
  /** From the top of the site, such as `lessons/pruning.html`. */
  address: string;
  questions: Question[];
  exercises: { name: string; fingerprint: string }[];
  practice: { name: string; title: string }[];
}

export interface Course {
  title: string;
  lessons: Lesson[];
}

const root = document.documentElement.dataset.root;

/** The top of the site. A lesson saved as one file is a site of its own. */
export const site = new URL(root ?? "", location.href);

/**
 * What this page's work is stored under: the site's path. A lesson saved as one file has its course
 * and lesson instead, since a learning platform gives a file a new address whenever it is saved.
 */
export const scope = document.documentElement.dataset.work ?? site.pathname;

/** The question that the build has named in this `.question-live` element. */
export function questionOf(live: HTMLElement): Question {
  const { id = "", fingerprint = "", keyless } = live.dataset;
  return { id, fingerprint, keyless, written: live.matches(".question-written") || undefined };
}

/** The course as it is published now. Rejects if the server can't be reached. */
export async function loadCourse(): Promise<Course> {
  const response = await fetch(new URL("course.json", site), { cache: "no-cache" });
  if (!response.ok) throw new Error(`${response.url}: ${response.status}`);
  return (await response.json()) as Course;
}
