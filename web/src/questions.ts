/** Questions that answer back. The page already holds each answer and reason, typeset. */

import "./questions.css";
import { addChoices, addNumberField, type ChoiceKey, make } from "./questions/controls.ts";
import type { NumericKey } from "./questions/judge.ts";

function enliven(live: Element, id: string): void {
  const cell = live.parentElement;
  const data = live.querySelector(".question-data");
  if (!cell || !data) return;
  const key = JSON.parse(data.textContent) as NumericKey | ChoiceKey;
  const form = make("form", { id });
  const check = "right" in key ? addChoices(cell, form, key) : addNumberField(cell, form, key);
  const feedback = make("p", { className: "question-feedback", role: "status" });
  form.append(make("button", { type: "submit" }, "Check"));
  live.append(form, feedback);

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const { tone, lead, rest } = check();
    const more = typeof rest === "string" ? [rest] : (rest?.cloneNode(true).childNodes ?? []);
    feedback.replaceChildren(make("strong", {}, lead), " ", ...more);
    cell.dataset.tone = tone;
  });
  // A verdict must never stand beside an answer that it wasn't given for.
  cell.addEventListener("input", () => {
    feedback.replaceChildren();
    delete cell.dataset.tone;
  });
}

/** Name the question by its prompt, for a screen reader that tabs straight to a control. */
function label(question: Element, id: string): void {
  const prompt = question.querySelector("p");
  if (!prompt) return;
  prompt.id ||= id;
  question.setAttribute("role", "group");
  question.setAttribute("aria-labelledby", prompt.id);
}

document.querySelectorAll(".question").forEach((question, index) => {
  label(question, `question-prompt-${String(index)}`);
});
document.querySelectorAll(".question-live").forEach((live, index) => {
  enliven(live, `question-form-${String(index)}`);
});
