// The student's own answer and steps, and the first of them that differs.
import { html } from "../lab/dom.ts";
import { signButton } from "../questions/controls.ts";
import { LONGEST_ANSWER, readings } from "../questions/reading.ts";
import type { Render } from "../working/load.ts";
import { recallSteps, rememberSteps } from "./memory.ts";
import { button, textField } from "./parts.ts";
import type { Step } from "./types.ts";
import { type Kind, type StepKey, verdict, VERDICTS } from "./verdict.ts";

/** For each step, what its text may mean. Nothing comes back if the request has since changed. */
export type Keys = (typed: [string, number][][]) => Promise<(StepKey | null)[] | undefined>;

interface Row {
  element: HTMLElement;
  label: HTMLElement;
  input: HTMLInputElement;
  reply: HTMLElement;
}

export class Attempt {
  readonly element: HTMLFormElement;
  private readonly list = html("div");
  private readonly summary = html("p", { role: "status", class: "workbench-verdict" });
  private readonly more = button("Add my steps", () => {
    this.unfold();
    this.rows[0].input.focus();
  });
  /** By label, so that mending a cell of the table doesn't lose them. */
  private readonly typed = recallSteps();
  private rows: Row[] = [];
  private edits = 0;

  constructor(private readonly keys: Keys) {
    const hint = "Type your answer, and any steps that you wrote down. Rounding is allowed for.";
    const check = html("button", { type: "submit", class: "workbench-main" }, "Check");
    const buttons = html("div", { class: "workbench-buttons" }, check, this.more);
    const parts = [html("p", {}, hint), this.list, buttons, this.summary];
    this.element = html("form", { class: "workbench-attempt" }, ...parts);
    this.element.addEventListener("input", () => this.forget());
    this.element.addEventListener("submit", (event) => {
      event.preventDefault();
      void this.check();
    });
  }

  show(steps: Step[], render: Render): void {
    this.rows = steps.map((step, place) => this.row(step, `workbench-step-${place}`, render));
    this.list.replaceChildren(...this.rows.map(({ element }) => element));
    this.more.hidden = this.rows.every(({ element }) => !element.hidden);
    this.forget();
  }

  private row({ label: words, final }: Step, id: string, render: Render): Row {
    const input = textField({ id, inputmode: "decimal", maxlength: LONGEST_ANSWER });
    input.value = this.typed.get(words) ?? "";
    input.addEventListener("input", () => rememberSteps(this.typed.set(words, input.value)));
    input.setAttribute("aria-describedby", `${id}-reply`);
    const label = html("label", { for: id }, ...(render(words).firstChild?.childNodes ?? []));
    const reply = html("span", { id: `${id}-reply`, class: "workbench-reply" });
    const entry = html("span", { class: "workbench-entry" }, signButton(input), input);
    const element = html("div", { class: "workbench-step" }, label, entry, reply);
    element.hidden = !final && !input.value;
    return { element, label, input, reply };
  }

  private unfold(): void {
    for (const { element } of this.rows) element.hidden = false;
    this.more.hidden = true;
  }

  /** A verdict doesn't outlast what it judged. */
  private forget(): void {
    this.edits += 1;
    for (const reply of [this.summary, ...this.rows.map((row) => row.reply)]) say(reply, "");
  }

  private async check(): Promise<void> {
    this.forget();
    const { edits, rows } = this;
    const texts = rows.map(({ input }) => input.value.trim());
    if (!texts.some(Boolean)) return say(this.summary, "nudge", "Type an answer first.");
    const keys = await this.keys(
      texts.map((text) => readings(text).map(({ units, places }) => [String(units), places])),
    );
    if (!keys || edits !== this.edits) return;
    const kinds: (Kind | undefined)[] = [];
    for (const [place, text] of texts.entries()) {
      const kind = text ? verdict(text, keys[place], kinds.some(isSlip)) : undefined;
      if (kind) say(rows[place].reply, VERDICTS[kind].tone, VERDICTS[kind].words);
      kinds.push(kind);
    }
    this.conclude(kinds);
  }

  private conclude(kinds: (Kind | undefined)[]): void {
    const first = kinds.findIndex(isSlip);
    if (first < 0) {
      const unsure = kinds.some((kind) => kind && VERDICTS[kind].tone === "nudge");
      if (unsure) say(this.summary, "nudge", "Some of these can't be judged yet. See above.");
      else say(this.summary, "right", "All that you typed is right.");
      return;
    }
    const name = html("strong", {}, ...this.rows[first].label.cloneNode(true).childNodes);
    const hasGaps = kinds.slice(0, first).includes(undefined);
    const next = hasGaps ? " To narrow it down, fill in the steps above it and check again." : "";
    say(this.summary, "wrong", "The first step that differs: ", name, `.${next}`);
    if (!hasGaps) return;
    if (document.activeElement === this.more) this.rows[first].input.focus();
    this.unfold();
  }
}

function isSlip(kind: Kind | undefined): boolean {
  return kind !== undefined && VERDICTS[kind].tone === "wrong";
}

function say(element: HTMLElement, tone: string, ...words: (Node | string)[]): void {
  element.dataset.tone = tone;
  element.replaceChildren(...words);
}
