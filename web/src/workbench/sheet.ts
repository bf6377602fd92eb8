// What comes of a request: its working, a wait, or a problem. Never two of them at once.
import { html } from "../dom.ts";
import { enliven } from "../linked/viewer.ts";
import type { Render } from "../working/load.ts";
import { button } from "./parts.ts";
import type { Change, Problem, Result } from "./types.ts";

const WRITTEN = ["title", "answer", "rows", "working"] as const;
const SETTLED_MS = 600;

export class Sheet {
  /** The wait or the problem. */
  readonly notice: HTMLElement;
  private readonly status = html("p", { role: "status" });
  private readonly bar = html("progress", { "aria-label": "Loading Python", hidden: "" });
  private readonly fixes = html("div", { class: "workbench-buttons" });
  private settling?: number;

  constructor(
    private readonly root: HTMLElement,
    private readonly fix: (change: Change) => void,
  ) {
    const attributes = { class: "workbench-notice", tabindex: -1 };
    this.notice = html("div", attributes, this.status, this.bar, this.fixes);
    root.dataset.state = "shown";
  }

  part(name: string): HTMLElement {
    const part = this.root.querySelector<HTMLElement>(`.workbench-${name}`);
    if (!part) throw new Error(`The workbench has no ${name}.`);
    return part;
  }

  wait(): void {
    if (this.root.dataset.state !== "waiting") this.enter("waiting", "Working…");
  }

  progress(share: number): void {
    if (this.root.dataset.state !== "waiting") return;
    if (this.bar.hidden) this.status.textContent = "Loading Python into this page…";
    Object.assign(this.bar, { hidden: false, value: share });
  }

  refuse({ message, fixes }: Problem): void {
    this.enter("problem", message);
    const press = (change: Change) => {
      this.notice.focus();
      this.fix(change);
    };
    this.fixes.append(...fixes.map(({ label, change }) => button(label, () => press(change))));
  }

  show(result: Result, render: Render): void {
    for (const name of WRITTEN) this.part(name).replaceChildren(render(result[name]));
    this.part("answer").querySelectorAll<HTMLElement>(".linked").forEach(enliven);
    const figure = html("figure");
    // lib wrote this, with every sign of the student's own text as a character reference.
    figure.innerHTML = result.figure.svg;
    figure.append(html("figcaption", {}, result.figure.caption));
    this.part("figure").replaceChildren(figure);
    const isHidden = this.root.classList.contains("workbench-trying");
    this.enter("shown", isHidden ? "Type your answer below." : "The working is below.");
  }

  private enter(state: string, words: string): void {
    const { classList, dataset } = this.root;
    dataset.state = state;
    classList.add("workbench-changing");
    clearTimeout(this.settling);
    if (state === "shown") {
      this.settling = setTimeout(() => classList.remove("workbench-changing"), SETTLED_MS);
    }
    this.status.textContent = words;
    this.bar.hidden = true;
    this.fixes.replaceChildren();
  }
}
