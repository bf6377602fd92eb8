/** Bring questions to life. Their markup already holds each answer and reason, typeset. */

import { html } from "../dom.ts";
import type { Tone } from "../work/entries.ts";
import { watch } from "../work/store.ts";
import { addChoices, addNumberField, type Reply } from "./controls.ts";
import type { NumericKey } from "./judge.ts";
import { type ChoiceKey, keyOf } from "./key.ts";
import { drawnMemory, type Entered, lessonMemory, NOT_SAVED, OUTDATED, type Recalled } from "./memory.ts";
import { addWritingBox } from "./written.ts";

const UNMARKED = "Not marked yet: answers are held back.";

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
  const memory = drawn
    ? drawnMemory(lives, drawn.name, drawn.seed)
    : lessonMemory(lives, root.ownerDocument);
  const questions = lives.map((live, place) => {
    const keep = (entered: Entered, quietly?: true) => {
      const kept = memory.keep(place, entered);
      if (entered.tone && !quietly) report?.({ tone: entered.tone, text: entered.text, place });
      return kept;
    };
    return live.matches(".question-written")
      ? addWritingBox(live, unusedId("question-box"), keep)
      : addControls(live, keep);
  });
  const restore = () => memory.recall().forEach((saved, place) => saved && questions[place](saved));
  root.querySelectorAll(".question").forEach(label);
  restore();
  watch(() => lives.some((live) => live.isConnected) && restore());
}

/** Returns the way to put a saved answer back. */
function addControls(live: HTMLElement, keep: (entered: Entered, quietly?: true) => boolean) {
  const cell = live.parentElement as HTMLElement;
  const key = keyOf(live);
  const form = html("form", { id: unusedId("question-form") });
  const field = cell.querySelector(".question-options")
    ? addChoices(cell, form, key as ChoiceKey | null)
    : addNumberField(cell, form, key as NumericKey | null);
  const feedback = html("p", { class: "question-feedback", role: "status" });
  const note = html("p", { class: "question-note", "aria-live": "polite" });
  form.append(html("button", { type: "submit" }, key ? "Check" : "Save"));
  if (!key) live.append(html("p", { class: "question-unmarked" }, UNMARKED));
  live.append(form, feedback, note);
  let shown = "";

  function show(reply?: Reply): void {
    feedback.replaceChildren();
    delete cell.dataset.tone;
    if (!reply) return;
    const { tone, lead, rest } = reply;
    const more = typeof rest === "string" ? [rest] : (rest?.cloneNode(true).childNodes ?? []);
    feedback.append(html("strong", {}, lead), " ", ...more);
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
    // What was typed while the key was held back is marked, whether or not Save was pressed.
    const isDue = saved.tone ?? (key && saved.carried && saved.text.trim());
    const reply = isDue && !saved.outdated ? field.check() : undefined;
    show(reply);
    // The home page counts the marks that are stored. A new mark doesn't make the answer newer work.
    if (key && reply && (saved.carried || reply.tone !== saved.tone)) {
      const { others, time = 0 } = saved;
      keep({ ...field.read(), tone: reply.tone, others, time: time + 1 }, true);
    }
    const changed = saved.outdated && saved.text;
    const others = reply?.tone === "right" ? "" : saved.others?.join("; ");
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
