// The list of lessons to tick.
import { html } from "../dom.ts";
import { isMissed } from "../practice/misses.ts";
import { recall, remember } from "../practice/tab.ts";
import type { Lesson } from "../work/site.ts";
import { answers, exercises, practice } from "../work/store.ts";

const TICKED = "review/ticked";

function begun(lessons: Lesson[]): Lesson[] {
  const answered = [...answers.all().values()].map(({ id }) => id);
  return lessons.filter(
    (lesson) =>
      answered.some((id) => id.startsWith(`${lesson.address}#`)) ||
      lesson.exercises.some(({ name }) => exercises.read(name)) ||
      lesson.practice.some(({ name }) => practice.read(name)),
  );
}

export class Chooser {
  readonly element: HTMLDetailsElement;
  private readonly summary = html("summary", {});
  private readonly rows: { lesson: Lesson; tick: HTMLInputElement; note: HTMLElement }[];

  constructor(lessons: Lesson[]) {
    const started = begun(lessons);
    const usual = (started.length ? started : lessons.slice(0, 1)).map(({ address }) => address);
    const ticked = (recall(TICKED) as string[] | undefined) ?? usual;
    this.rows = lessons.map((lesson) => ({
      lesson,
      tick: Object.assign(html("input", { type: "checkbox" }), { checked: ticked.includes(lesson.address) }),
      note: html("span", { class: "review-note" }),
    }));
    const labels = this.rows.map(({ lesson, tick, note }) =>
      html("label", {}, tick, html("span", {}, lesson.title, " ", note)),
    );
    const all = html("input", { type: "checkbox" });
    const list = html("div", { role: "group", "aria-label": "Lessons" }, ...labels);
    const every = html("label", { class: "review-all" }, all, "All lessons");
    this.element = html("details", { class: "review-lessons" }, this.summary, every, list);

    const count = () => {
      const chosen = this.ticked().length;
      all.checked = chosen === lessons.length;
      this.summary.textContent = `Lessons: ${chosen} of ${lessons.length} ticked`;
    };
    this.element.addEventListener("change", ({ target }) => {
      if (target === all) for (const { tick } of this.rows) tick.checked = all.checked;
      remember(TICKED, this.ticked().map(({ address }) => address));
      count();
    });
    count();
  }

  ticked(): Lesson[] {
    return this.rows.filter(({ tick }) => tick.checked).map(({ lesson }) => lesson);
  }

  /** Say beside each lesson how many of its questions are to come back. */
  noteMisses(): void {
    for (const { lesson, note } of this.rows) {
      const missed = lesson.practice.filter(({ name }) => isMissed(name)).length;
      note.textContent = missed ? `${missed} missed` : "";
    }
  }
}
