// Find the work that release 1.2 stored for a one-file lesson, under whatever address it then had.
import { isCount, shaped, type Timed } from "../work/entries.ts";
import { Refusal } from "../work/file.ts";
import { isAnswerTo } from "../work/marks.ts";
import { merge } from "../work/merge.ts";
import { questionOf } from "../work/site.ts";
import { answers, exercises, practice, scopesWithAnswers, Shelf, student } from "../work/store.ts";

/** By address. Without this, each visit would bring back an answer that has since been changed. */
const copied = new Shelf<Required<Timed>>("copied/", shaped({ time: isCount }));

export function bringEarlierWork(): void {
  const addresses = [...scopesWithAnswers()].filter(heldThisLesson);
  for (const address of new Set([location.pathname, ...addresses])) copyFrom(address);
}

function heldThisLesson(scope: string): boolean {
  // A whole site's path ends in a slash.
  if (!scope.startsWith("/") || scope.endsWith("/")) return false;
  const questions = [...document.querySelectorAll<HTMLElement>(".question-live")].map(questionOf);
  return [...answers.in(scope).all().values()].some((answer) =>
    questions.some((question) => answer.id === question.id || isAnswerTo(answer, question)),
  );
}

/** The entries stay where they are too, as the student may still open the older file. */
function copyFrom(address: string): void {
  const since = copied.read(address)?.time ?? -1;
  const newer = <Entry extends Timed>(shelf: Shelf<Entry>) =>
    Object.fromEntries([...shelf.in(address).all()].filter(([, { time = 0 }]) => time > since));
  const work = { answers: newer(answers), exercises: newer(exercises), practice: newer(practice) };
  const entries = Object.values(work).flatMap((kind) => Object.values<Timed>(kind));
  if (!entries.length) return;
  try {
    merge({ ...work, student: student.in(address).read("me")?.name ?? "" });
    copied.write(address, { time: Math.max(...entries.map(({ time = 0 }) => time)) });
  } catch (error) {
    // Storage is full. The next visit tries again.
    if (!(error instanceof Refusal)) throw error;
  }
}
