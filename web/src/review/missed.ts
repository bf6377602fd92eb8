// Links to the ordinary questions whose last answer was wrong. They have no new numbers to give.
import { html } from "../dom.ts";
import { miss, OWN } from "../practice/misses.ts";
import { answersTo } from "../work/marks.ts";
import { addressOf, excerpt, pageOf } from "../work/pages.ts";
import type { Lesson } from "../work/site.ts";
import { answers, practice } from "../work/store.ts";

async function linksTo(lesson: Lesson): Promise<HTMLElement[]> {
  const saved = answersTo(lesson.questions, answers.all().values());
  const wrong = lesson.questions.filter(
    ({ fingerprint }, place) =>
      saved[place]?.tone === "wrong" && saved[place].fingerprint === fingerprint,
  );
  if (!wrong.length) return [];
  const questions = [...(await pageOf(lesson)).querySelectorAll(".question")];
  return questions.flatMap((question, index) => {
    const id = question.querySelector<HTMLElement>(".question-live")?.dataset.id;
    if (!wrong.some((each) => each.id === id)) return [];
    const name = question.closest<HTMLElement>(".practice")?.dataset.practice;
    // Release 1.2 noted no miss in a one-file lesson, nor when it marked a held-back answer.
    if (name && !practice.read(name)) miss(name, OWN);
    if (name) return [];
    const link = html("a", { href: addressOf(lesson, question.id) });
    link.append(`${lesson.title}, question ${index + 1}`);
    return html("li", {}, link, excerpt(question.querySelector("p") ?? html("p", {})));
  });
}

/** A heading and a list, or nothing if no such question is missed. */
export async function missedQuestions(lessons: Lesson[]): Promise<HTMLElement[]> {
  const found = await Promise.allSettled(lessons.map(linksTo));
  const items = found.flatMap((each) => (each.status === "fulfilled" ? each.value : []));
  const heading = html("h2", {}, "Other questions that you missed");
  return items.length ? [heading, html("ul", {}, ...items)] : [];
}
