/** A question that is answered in words. lib/showing/written.py writes its markup. */

import { html } from "../dom.ts";
import { type Entered, NOT_SAVED, OUTDATED, type Recalled } from "./memory.ts";

/** In characters: some three pages. */
export const LONGEST_WRITING = 10_000;
const FULL = "The box is full, so anything more was left out.";
const EMPTY = ["Write your answer first.", "A sentence or two is enough to start."];
const COMPARE = ["Saved.", "Compare your answer with the model answer. You can go on improving it."];
const HAND_IN = ["Saved in this browser.", "To hand it in, press “Save my work” and send the file."];

/** Returns the way to put a saved answer back. */
export function addWritingBox(live: HTMLElement, id: string, keep: (entered: Entered) => boolean) {
  const cell = live.parentElement as HTMLElement;
  // There is none while the lesson holds its solutions back.
  const model = cell.querySelector<HTMLDetailsElement>("details.answer");
  const box = html("textarea", { id, rows: 5, maxlength: LONGEST_WRITING });
  const button = html("button", { type: "submit" }, model ? "Save and compare" : "Save");
  const form = html("form", {}, html("label", { for: id }, "Your answer"), box, button);
  const feedback = html("p", { class: "question-feedback", role: "status" });
  const note = html("p", { class: "question-note", "aria-live": "polite" });
  live.append(form, feedback, note);
  if (model) model.hidden = true;
  /** Save has been pressed. No verdict depends on the words, so an edit doesn't undo that. */
  let isSaved = false;
  /** They stay in view until the next Save, so that the student can copy from them. */
  let others: string[] | undefined;
  let shown = "";

  function say([lead, rest]: string[] = []): void {
    if (feedback.firstChild?.textContent === lead) return;
    feedback.replaceChildren(...(lead ? [html("strong", {}, lead), " ", rest] : []));
  }

  function show(warning = ""): void {
    say(isSaved && warning !== NOT_SAVED ? (model ? COMPARE : HAND_IN) : undefined);
    if (model?.hidden && isSaved) Object.assign(model, { hidden: false, open: true });
    const lines = [warning, ...(others ?? []).map((text) => `Your other answer: ${text}`)];
    const words = lines.filter(Boolean).join("\n\n");
    if (note.textContent !== words) note.textContent = words;
  }

  function store(): void {
    shown = "";
    isSaved &&= box.value.trim() !== "";
    const kept = keep({ text: box.value, tone: isSaved ? "saved" : undefined, others });
    show(!kept ? NOT_SAVED : box.value.length >= LONGEST_WRITING ? FULL : "");
  }

  box.addEventListener("input", store);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (!box.value.trim()) {
      box.focus();
      return say(EMPTY);
    }
    isSaved = true;
    others = undefined;
    store();
    if (model) model.open = true;
  });

  return (saved: Recalled) => {
    if (shown === (shown = JSON.stringify(saved))) return;
    if (box.value !== saved.text) box.value = saved.text;
    isSaved = saved.tone === "saved" && !saved.outdated;
    others = saved.others;
    show(saved.outdated && saved.text ? OUTDATED : "");
  };
}
