// The class's answers to each written question, together, each with a box for its mark.
import { html } from "../dom.ts";
import { WRITTEN } from "../work/store.ts";
import type { Marked } from "./answers.ts";
import type { Row } from "./marker.ts";
import type { Asked, Paper } from "./paper.ts";
import { nameOf } from "./totals.ts";
import { keepMark, typedMark, valueOf } from "./typed.ts";

const NOT_A_NUMBER = "Type a number, such as 2 or 1.5.";
const NOT_KEPT = "This browser isn't keeping marks. Download the CSV before you leave.";
const OUTDATED = "The question has changed since this was written.";
const NO_MODEL = "This site holds the model answer back. It is in the lesson's source.";

/** Nothing, if these lessons have no written question. */
export function writtenAnswers(papers: Paper[], rows: Row[]): HTMLElement[] {
  const marked = rows.filter((row) => !row.problem);
  const sections = papers.flatMap(({ title, questions }, lesson) =>
    questions.flatMap((question, place) => {
      if (!question.written) return [];
      const answers = marked.map((row) => [row, row.lessons[lesson].answers[place]] as const);
      return sectionOf(`${title}, question ${place + 1}`, question, answers);
    }),
  );
  if (!sections.length) return [];
  const all = html("div", { class: "marking-written" }, html("h2", {}, "Written answers"), ...sections);
  const boxes = [...all.querySelectorAll("input")];
  for (const [place, box] of boxes.entries()) {
    box.addEventListener("keydown", ({ key }) => {
      const next = key === "Enter" && !box.ariaInvalid ? boxes.at(place + 1) : undefined;
      next?.focus({ preventScroll: true });
      next?.closest("li")?.scrollIntoView({ block: "nearest" });
    });
  }
  return [all];
}

function sectionOf(title: string, question: Asked, answers: (readonly [Row, Marked])[]): HTMLElement {
  const model = question.model.length
    ? html("details", { open: "" }, html("summary", {}, "Model answer"), ...question.model)
    : html("p", { class: "marking-aside" }, NO_MODEL);
  const items = answers.filter(([, { written }]) => written).map(([row, answer]) => itemOf(row, answer));
  const absent = answers.filter(([, { written }]) => !written).map(([row]) => nameOf(row));
  return html(
    "section",
    {},
    html("h3", {}, title),
    html("div", { class: "marking-question" }, ...question.paragraphs, model),
    html("ul", { class: "marking-answers" }, ...items),
    ...(absent.length ? [html("p", { class: "marking-aside" }, `No answer from ${absent.join(", ")}.`)] : []),
  );
}

function itemOf(row: Row, answer: Marked): HTMLElement {
  const box = html("input", {
    type: "text",
    inputmode: "decimal",
    enterkeyhint: "next",
    autocomplete: "off",
    maxlength: 8,
    "aria-label": `Mark for ${nameOf(row)}`,
  });
  const problem = html("p", { class: "marking-note", "aria-live": "polite" });
  const review = (isKept: boolean) => {
    const isNumber = !box.value.trim() || valueOf(box.value) !== undefined;
    box.ariaInvalid = isNumber ? null : "true";
    problem.textContent = isNumber ? (isKept ? "" : NOT_KEPT) : NOT_A_NUMBER;
  };
  box.value = typedMark(row, answer);
  review(true);
  box.addEventListener("input", () => review(keepMark(row, answer, box.value)));
  // A student who hands the same words in twice has one mark for both.
  addEventListener(WRITTEN, () => {
    if (!box.isConnected || box.value === typedMark(row, answer)) return;
    box.value = typedMark(row, answer);
    review(true);
  });
  const words = html(
    "div",
    {},
    html("strong", {}, html("bdi", {}, nameOf(row))),
    html("p", { class: "marking-words", dir: "auto" }, answer.text),
    ...(answer.written?.outdated ? [html("p", { class: "marking-note" }, OUTDATED)] : []),
  );
  return html("li", {}, words, html("label", {}, "Mark", box), problem);
}
