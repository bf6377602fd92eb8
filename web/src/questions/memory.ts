/** Where the answers of a set of questions are kept. */

import { miss, OWN } from "../practice/misses.ts";
import { after, type Answer } from "../work/entries.ts";
import { answersTo, isAnswerTo } from "../work/marks.ts";
import { questionOf } from "../work/site.ts";
import { answers } from "../work/store.ts";

export const NOT_SAVED =
  "This browser isn't keeping your answers. Use “Save my work” before you leave.";
export const OUTDATED = "This question has changed since you answered it.";

/** Without a `time`, it was entered just now. */
export type Entered = Pick<Answer, "text" | "option" | "tone" | "others" | "time">;

export interface Recalled extends Entered {
  /** It was given before the question changed. */
  outdated: boolean;
  /** It was given to this very question, before its key was published or held back. */
  carried?: boolean;
}

export interface Memory {
  /** For each question, in order. */
  recall(): (Recalled | undefined)[];
  /** False if it will last only as long as the page. */
  keep(place: number, entered: Entered): boolean;
}

/** For a lesson's own questions, which the build has named. Any other is not kept. */
export function lessonMemory(lives: HTMLElement[], page: Document): Memory {
  const all = [...page.querySelectorAll<HTMLElement>(".question-live[data-id]")];
  return {
    recall() {
      const found = answersTo(all.map(questionOf), answers.all().values());
      return lives.map((live) => {
        const answer = found[all.indexOf(live)];
        if (!answer) return undefined;
        const outdated = !isAnswerTo(answer, questionOf(live));
        const carried = !outdated && answer.fingerprint !== live.dataset.fingerprint;
        return { ...answer, outdated, carried };
      });
    },
    keep(index, entered) {
      const question = { ...questionOf(lives[index]), place: all.indexOf(lives[index]) };
      if (question.place < 0) return true;
      const practice = lives[index].closest<HTMLElement>("[data-practice]")?.dataset.practice;
      if (practice && entered.tone === "wrong") miss(practice, OWN);
      return keep(question.fingerprint, { ...question, ...entered });
    },
  };
}

/** For questions drawn in the browser. Each draw takes over the entries of the one before. */
export function drawnMemory(lives: HTMLElement[], name: string, seed: number): Memory {
  const id = (place: number) => `drawn/${name}/${place}`;
  const fingerprint = (place: number) =>
    `${seed} ${lives[place].querySelector(".question-data")?.textContent ?? ""}`;
  return {
    recall: () =>
      lives.map((_, place) => {
        const answer = answers.read(id(place));
        const isThisDraw = answer?.fingerprint === fingerprint(place);
        return isThisDraw ? { ...answer, outdated: false } : undefined;
      }),
    keep: (place, entered) =>
      keep(id(place), { id: id(place), fingerprint: fingerprint(place), place, ...entered }),
  };
}

function keep(name: string, answer: Answer): boolean {
  return answers.write(name, { ...answer, time: answer.time ?? after(answers.read(name)) });
}
