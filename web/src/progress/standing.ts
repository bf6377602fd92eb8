// How far a student has come.
import { answersTo, isAnswerTo, markOf } from "../work/marks.ts";
import type { Lesson } from "../work/site.ts";
import { answers, exercises } from "../work/store.ts";

export interface Standing {
  lesson: Lesson;
  done: number;
  all: number;
  /** When it was last worked on; 0 if that is unknown, and undefined if it never was. */
  time?: number;
}

export function standings(lessons: Lesson[]): Standing[] {
  const [typed, codes] = [answers.all(), exercises.all()];
  return lessons.map((lesson) => {
    const given = answersTo(lesson.questions, typed.values());
    // A question with no key can't be right, so it is done once its answer is saved.
    const answered = lesson.questions.filter((question, place) => {
      const answer = given[place];
      return answer && isAnswerTo(answer, question) && ["right", "saved"].includes(answer.tone ?? "");
    });
    const passed = lesson.exercises.filter((each) => markOf(each, (name) => codes.get(name)));
    const work = [...given, ...lesson.exercises.map(({ name }) => codes.get(name))];
    const times = work.flatMap((entry) => (entry ? [entry.time ?? 0] : []));
    return {
      lesson,
      done: answered.length + passed.length,
      all: work.length,
      time: times.length ? Math.max(...times) : undefined,
    };
  });
}

/** The lesson last worked on or, if that is done, the next that isn't. */
export function whereToGoOn(all: Standing[]): Standing | undefined {
  const latest = Math.max(...all.map(({ time }) => time ?? -1));
  const last = all.findLastIndex(({ time }) => time === latest);
  if (last < 0) return undefined;
  const isOpen = (each: Standing) => each.done < each.all;
  // A lesson with nothing to answer is still there to be read.
  return all.slice(last).find((each) => isOpen(each) || !each.all) ?? all.find(isOpen);
}
