/** Bring questions to life. Their markup already holds each answer and reason, typeset. */

import type { Tone } from "../work/entries.ts";
import { watch } from "../work/store.ts";
import { addChoices, addNumberField, make, type Reply } from "./controls.ts";
import type { NumericKey } from "./judge.ts";
import { type ChoiceKey, keyOf } from "./key.ts";
import { drawnMemory, type Entered, lessonMemory, type Recalled } from "./memory.ts";

/** Each press of Check sends this event up from the question, with a `Checked` as its detail. */
export const CHECKED = "worked:checked";
const NOT_SAVED = "This browser isn't keeping your answers. Use “Save my work” before you leave.";
const UNMARKED = "Not marked yet: answers are held back.";
const OUTDATED = "This question has changed since you answered it.";

export interface Checked {
  /** A nudge is neither right nor wrong, and a question with no key is only saved. */
  tone: Tone;
  text: string;
  /** Which of the questions under the root it is, from 0. */
  place: number;
}

export interface Options {
  /** Told of each press of Check, but not of a reply that a reload brings back. */
  report?: (checked: Checked) => void;
  /** Keep the answers to this draw of a practice question, until another draw is answered. */
  drawn?: { name: string; seed: number };
}

/** Give each question under `root`, which is in the page, its controls. It needs questions.css. */
export function enliven(root: Element, { report, drawn }: Options = {}): void {
  const lives = [...root.querySelectorAll<HTMLElement>(".question-live:not(:has(form))")];
  const memory = drawn ? drawnMemory(lives, drawn.name, drawn.seed) : lessonMemory(lives);
  const questions = lives.map((live, place) =>
    addControls(live, (entered, quietly) => {
      const kept = memory.keep(place, entered);
      if (entered.tone && !quietly) {
        const detail: Checked = { tone: entered.tone, text: entered.text, place };
        report?.(detail);
        live.dispatchEvent(new CustomEvent(CHECKED, { bubbles: true, detail }));
      }
      return kept;
    }),
  );
  const restore = () => memory.recall().forEach((saved, place) => saved && questions[place](saved));
  root.querySelectorAll(".question").forEach(label);
  restore();
  watch(() => lives.some((live) => live.isConnected) && restore());
}

/** Returns the way to put a saved answer back. */
function addControls(live: HTMLElement, keep: (entered: Entered, quietly?: true) => boolean) {
  const cell = live.parentElement as HTMLElement;
  const key = keyOf(live);
  const form = make("form", { id: unusedId("question-form") });
  const field = cell.querySelector(".question-options")
    ? addChoices(cell, form, key as ChoiceKey | null)
    : addNumberField(cell, form, key as NumericKey | null);
  const feedback = make("p", { className: "question-feedback", role: "status" });
  const note = make("p", { className: "question-note", ariaLive: "polite" });
  form.append(make("button", { type: "submit" }, key ? "Check" : "Save"));
  if (!key) live.append(make("p", { className: "question-unmarked" }, UNMARKED));
  live.append(form, feedback, note);
  let shown = "";

  function show(reply?: Reply): void {
    feedback.replaceChildren();
    delete cell.dataset.tone;
    if (!reply) return;
    const { tone, lead, rest } = reply;
    const more = typeof rest === "string" ? [rest] : (rest?.cloneNode(true).childNodes ?? []);
    feedback.append(make("strong", {}, lead), " ", ...more);
    cell.dataset.tone = tone;
  }

  function answer(reply?: Reply): void {
    show(reply);
    shown = "";
    const kept = keep({ ...field.read(), tone: reply?.tone });
    if (!kept && reply?.tone === "saved") show();
    if (kept || note.textContent !== NOT_SAVED) note.textContent = kept ? "" : NOT_SAVED;
  }

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    answer(field.check());
  });
  // A verdict must never stand beside an answer that it wasn't given for.
  cell.addEventListener("input", () => answer());

  return (saved: Recalled) => {
    // A screen reader would read out each reply again whenever another tab saved anything.
    if (shown === (shown = JSON.stringify(saved))) return;
    field.write(saved);
    const reply = saved.tone && !saved.outdated ? field.check() : undefined;
    show(reply);
    // The home page counts the marks that are stored.
    if (key && saved.carried && reply) keep({ ...field.read(), tone: reply.tone }, true);
    const changed = saved.outdated && saved.text;
    const others = saved.tone === "right" ? "" : saved.others?.join("; ");
    note.textContent = changed ? OUTDATED : others ? `Your other answer: ${others}` : "";
  };
}

/** Name the question by its prompt, for a screen reader that tabs straight to a control. */
function label(question: Element): void {
  const prompt = question.querySelector("p");
  if (!prompt) return;
  prompt.id ||= unusedId("question-prompt");
  question.setAttribute("role", "group");
  question.setAttribute("aria-labelledby", prompt.id);
}

/** Several bundles may each bring questions to one page. */
function unusedId(kind: string): string {
  return `${kind}-${crypto.getRandomValues(new Uint32Array(2)).join("-")}`;
}
