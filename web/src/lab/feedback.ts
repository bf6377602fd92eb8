// What appears under the buttons.
import { html } from "../dom.ts";
import { button } from "./button.ts";
import type { Note, Verdict } from "./types.ts";

export function verdictCard({ status, title, advice, facts }: Verdict | Note): HTMLElement {
  const rows = facts.flatMap(([label, text]) => [html("dt", {}, label), html("dd", {}, text)]);
  return html(
    "div",
    { class: "lab-verdict", "data-status": status },
    html("p", { class: "lab-verdict-title" }, title),
    html("p", { class: "lab-advice" }, advice),
    ...(rows.length ? [html("dl", {}, ...rows)] : []),
  );
}

export function printed(output: string): HTMLElement {
  const label = "What your code printed";
  const scrollable = { tabindex: 0, role: "group", "aria-label": label };
  return html(
    "div",
    { class: "lab-printed" },
    html("span", { class: "lab-label", "aria-hidden": "true" }, label),
    html("pre", { class: "lab-output", ...scrollable }, output),
  );
}

export function loading(bar: HTMLProgressElement): HTMLElement {
  return html("p", { class: "lab-loading" }, "Loading Python. The first time takes longest.", bar);
}

export function loadFailure(retry: () => void): HTMLElement {
  const advice = "Check your connection, then try again. Your code is still here.";
  const title = "Python didn't load";
  const card = verdictCard({ status: "error", title, advice, facts: [], line: null });
  card.append(button("Retry", retry));
  return card;
}

export function hint(text: string, index: number, all: number): HTMLElement {
  const label = html("span", { class: "lab-label" }, `Hint ${index + 1} of ${all}`);
  return html("p", { class: "lab-hint" }, label, " ", text);
}
