// What there is to mark in a lesson, read from its published page.
import type { LabData, Spec } from "../lab/types.ts";
import { LoadFailure } from "../python/lib.ts";
import type { NumericKey } from "../questions/judge.ts";
import { type ChoiceKey, keyOf } from "../questions/key.ts";
import { pageOf } from "../review/lessons.ts";
import type { Lesson, Question } from "../work/site.ts";

export interface Exercise extends LabData {
  spec: Spec & { given: unknown; cases: { arguments: string[] }[] };
}

export interface Asked extends Question {
  prompt: string;
  /** Null while the lesson holds its solutions back. */
  key: NumericKey | ChoiceKey | null;
}

export interface Paper {
  title: string;
  exercises: Exercise[];
  questions: Asked[];
}

export async function paperOf(lesson: Lesson): Promise<Paper> {
  const page = await pageOf(lesson);
  if (!page.querySelector("main")) throw new LoadFailure();
  // Of a formula's three forms, the one that is left reads as plain text.
  for (const twin of page.querySelectorAll(".katex-html, annotation")) twin.remove();
  const labs = [...page.querySelectorAll(".lab .lab-data")];
  const lives = [...page.querySelectorAll<HTMLElement>(".question-live[data-id]")];
  return {
    title: lesson.title,
    exercises: labs.map((data) => JSON.parse(data.textContent) as Exercise),
    questions: lives.map(asked),
  };
}

function asked(live: HTMLElement): Asked {
  const { id = "", fingerprint = "", keyless } = live.dataset;
  const lines = [...(live.closest(".question")?.querySelectorAll(":scope > p") ?? [])];
  return {
    id,
    fingerprint,
    keyless,
    prompt: lines.map((line) => line.textContent).join(" "),
    key: keyOf(live),
  };
}
