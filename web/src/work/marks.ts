// Which saved work belongs to the questions and exercises as they are now.
import type { Answer, Code, Mark } from "./entries.ts";
import type { Lesson, Question } from "./site.ts";

/**
 * The saved answer to each of one lesson's questions. One whose fingerprint differs from the
 * question's was given before the question changed, and carries no mark.
 */
export function answersTo(questions: Question[], saved: Iterable<Answer>): (Answer | undefined)[] {
  const left = new Set([...saved].sort((a, b) => (b.time ?? 0) - (a.time ?? 0)));
  const lesson = (id: string) => id.slice(0, id.lastIndexOf("#"));
  const likenesses: ((answer: Answer, question: Question, place: number) => boolean)[] = [
    isAnswerTo,
    (answer, { id }) => answer.id === id,
    (answer, { id }, place) =>
      answer.place === place &&
      lesson(answer.id) === lesson(id) &&
      !questions.some((question) => question.id === answer.id),
  ];
  const found: (Answer | undefined)[] = questions.map(() => undefined);
  for (const isLike of likenesses) {
    for (const [place, question] of questions.entries()) {
      const answer = (found[place] ??= [...left].find(
        (each) => !each.written === !question.written && isLike(each, question, place),
      ));
      if (answer) left.delete(answer);
    }
  }
  return found;
}

/** Whether the question is as it was answered, but for a key since published or held back. */
export function isAnswerTo(answer: Answer, { fingerprint, keyless }: Question): boolean {
  return [fingerprint, keyless].includes(answer.fingerprint) || answer.keyless === fingerprint;
}

/** Whether the lesson has published the key to an answer that was given without it. */
export function awaitsMarks({ questions }: Lesson, saved: Iterable<Answer>): boolean {
  return answersTo(questions, saved).some((answer, place) => {
    const { fingerprint, keyless } = questions[place];
    return keyless !== fingerprint && answer?.text.trim() && answer.fingerprint === keyless;
  });
}

/**
 * Whether this is the code that passed, with at most some lines below it that try its function out.
 * Check takes no account of those: lib/showing/exercises/try_outs.py draws the same boundary.
 */
export function stillPasses(passed: string, code: string | undefined): boolean {
  if (!code?.startsWith(passed.trimEnd())) return false;
  const [end, ...below] = code.slice(passed.trimEnd().length).split("\n");
  const lines = below.filter((line) => !/^\s*(#|$)/.test(line));
  const defines = lines.some((line) => /^\s*(def|class|return)\b/.test(line));
  return !end.trim() && !defines && !/^\s/.test(lines[0] ?? "");
}

/** The exercise's mark, if it still stands. */
export function markOf(
  { name, fingerprint }: { name: string; fingerprint: string },
  read: (name: string) => Code | undefined,
): Mark | undefined {
  const mark = read(name)?.passed?.[fingerprint];
  const stands = mark && Object.entries(mark.codes).every(([ran, code]) => stillPasses(code, read(ran)?.code));
  return stands ? mark : undefined;
}
