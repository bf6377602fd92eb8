// What there is to mark in a lesson, read from its published page.
import type { LabData, Spec } from "../lab/types.ts";
import { LoadFailure } from "../python/lib.ts";
import type { NumericKey } from "../questions/judge.ts";
import { type ChoiceKey, keyOf } from "../questions/key.ts";
import { excerpt, pageOf } from "../work/pages.ts";
import { type Lesson, type Question, questionOf } from "../work/site.ts";

export interface Exercise extends LabData {
  spec: Spec & { given: unknown; cases: { arguments: string[] }[] };
}

export interface Asked extends Question {
  prompt: string;
  /** The prompt as the lesson sets it. */
  paragraphs: HTMLElement[];
  /** A written question's model answer and points, unless they are held back. */
  model: HTMLElement[];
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
  const labs = [...page.querySelectorAll(".lab .lab-data")];
  const lives = [...page.querySelectorAll<HTMLElement>(".question-live[data-id]")];
  return {
    title: lesson.title,
    exercises: labs.map((data) => JSON.parse(data.textContent) as Exercise),
    questions: lives.map(asked),
  };
}

function plainText(line: Element): string {
  const copy = excerpt(line);
  // Of a formula's three forms, the one that is left reads as plain text.
  for (const twin of copy.querySelectorAll(".katex-html, annotation")) twin.remove();
  return copy.textContent;
}

function asked(live: HTMLElement): Asked {
  const lines = [...(live.closest(".question")?.querySelectorAll(":scope > p") ?? [])];
  const model = live.parentElement?.querySelectorAll(".question-written ~ .answer > :not(summary)");
  return {
    ...questionOf(live),
    prompt: lines.map(plainText).join(" "),
    paragraphs: lines.map(excerpt),
    model: [...(model ?? [])].map(excerpt),
    key: keyOf(live),
  };
}
