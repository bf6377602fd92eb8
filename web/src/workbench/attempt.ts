// The student's own answer and steps, and the first of them that differs.
import { html } from "../dom.ts";
import { signButton } from "../questions/controls.ts";
import { LONGEST_ANSWER, readings, scalesIn } from "../questions/reading.ts";
import type { Render } from "../working/load.ts";
import { TypedSteps } from "./memory.ts";
import { button, textField } from "./parts.ts";
import type { Result, Step } from "./types.ts";
import { type Kind, VERDICTS } from "./verdict.ts";

/** Takes what each step's text may mean. Nothing comes back if the request has since changed. */
export type Judge = (typed: [string, number][][]) => Promise<(Kind | null)[] | undefined>;

const HINT = "Type your answer, and any steps that you wrote down. Rounding is allowed for.";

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
  private readonly hint = html("p");
  private readonly given = html("div", { class: "workbench-given" });
  private scales: number[] = [];
  private rows: Row[] = [];
  private edits = 0;

  constructor(private readonly judge: Judge) {
    const check = html("button", { type: "submit", class: "workbench-main" }, "Check");
    const buttons = html("div", { class: "workbench-buttons" }, check, this.more);
    const parts = [this.given, this.hint, this.list, buttons, this.summary];
    this.element = html("form", { class: "workbench-attempt" }, ...parts);
    this.element.addEventListener("input", () => this.forget());
    this.element.addEventListener("submit", (event) => {
      event.preventDefault();
      void this.check();
    });
  }

  /** `rows` are the cells that the result was worked from. */
  show({ title, steps, hint, given }: Result, rows: string[][], render: Render): void {
    const typed = new TypedSteps(rows, title);
    this.scales = scalesIn(rows.join("\n"));
    this.hint.replaceChildren(html("span", { class: "workbench-how" }, `${HINT} `), hint);
    this.given.replaceChildren(render(given));
    this.rows = steps.map((step, place) => this.row(step, `workbench-step-${place}`, typed, render));
    this.list.replaceChildren(...this.rows.map(({ element }) => element));
    this.more.hidden = this.rows.every(({ element }) => !element.hidden);
    this.forget();
  }

  clear(): void {
    this.list.replaceChildren();
    this.given.replaceChildren();
  }

  private row({ label: words, final }: Step, id: string, typed: TypedSteps, render: Render): Row {
    const input = textField({ id, inputmode: "decimal", maxlength: LONGEST_ANSWER });
    input.value = typed.get(words);
    input.addEventListener("input", () => typed.set(words, input.value));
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
    const meanings = texts.map((text) => readings(text, this.scales));
    const found = await this.judge(
      meanings.map((each) => each.map(({ units, places }) => [String(units), places])),
    );
    if (!found || edits !== this.edits) return;
    const kinds = texts.map((text, place) => (text ? (found[place] ?? "unreadable") : undefined));
    for (const [place, kind] of kinds.entries()) {
      if (kind) say(rows[place].reply, VERDICTS[kind].tone, VERDICTS[kind].words);
    }
    this.conclude(kinds);
  }

  private conclude(kinds: (Kind | undefined)[]): void {
    const slip = kinds.findIndex(isSlip);
    const first = slip < 0 ? kinds.indexOf("drifted") : slip;
    if (first < 0) {
      const unsure = kinds.some((kind) => kind && VERDICTS[kind].tone === "nudge");
      if (unsure) say(this.summary, "nudge", "Some of these can't be judged yet. See above.");
      else say(this.summary, "right", "All that you typed is right.");
      return;
    }
    const name = html("strong", {}, ...this.rows[first].label.cloneNode(true).childNodes);
    const hasGaps = kinds.slice(0, first).includes(undefined);
    const next = hasGaps ? " To narrow it down, fill in the steps above it and check again." : "";
    if (slip < 0) say(this.summary, "nudge", "The first step in doubt: ", name, `.${next}`);
    else say(this.summary, "wrong", "The first step that differs: ", name, `.${next}`);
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
