// One exercise: its editor, its buttons and its saved work.
import { button, html } from "./dom.ts";
import { Editor } from "./editor.ts";
import { hint, loadFailure, loading, printed, verdictCard } from "./feedback.ts";
import { drawPlot } from "./plot.ts";
import { LoadFailure, type Python } from "./python.ts";
import { Shelf, type Work } from "./storage.ts";
import type { Attempt, LabData, Outcome } from "./types.ts";

const KEYS = "Tab indents. Esc, then Tab, leaves the editor. Ctrl+Enter or ⌘+Enter runs.";
const NOT_SAVED = "This browser isn't saving your work. Copy your code before you leave the page.";
const NEW_STARTER = "This exercise has changed since you began. Reset gives its new starter code.";
const WAS_RESET = "Reset cleared your code. Undo brings it back.";

export class Lab {
  readonly data: LabData;
  private readonly shelf: Shelf;
  private readonly editor: Editor;
  private readonly status = html("div", { class: "lab-status", role: "status" });
  private readonly results = html("div", { class: "lab-results" });
  private readonly hints = html("div", { class: "lab-hints", "aria-live": "polite" });
  private readonly note = html("p", { class: "lab-note", "aria-live": "polite" });
  private readonly hintButton = button("Hint", () => this.nextHint());
  private readonly resetButton = button("Reset", () => this.reset());
  private readonly undoButton = button("Undo", () => this.undo());
  private work: Work;
  private saved = true;
  private begun = false;
  private turn = 0;

  constructor(
    private readonly root: HTMLElement,
    course: string,
    private readonly python: Python,
    private readonly labs: ReadonlyMap<string, Lab>,
  ) {
    this.data = JSON.parse(root.querySelector(".lab-data")?.textContent ?? "") as LabData;
    const { spec, starter } = this.data;
    this.shelf = new Shelf(course, spec.name);
    this.work = { code: starter, starter, hints: 0, undo: null };
    const helpId = `${root.id}-keys`;
    this.editor = new Editor({
      code: this.stored().code,
      label: `Your Python code for ${spec.name}`,
      helpId,
      typed: () => this.typed(),
      run: () => void this.submit("run"),
    });
    const buttons = html(
      "div",
      { class: "lab-buttons", role: "group", "aria-label": `Exercise ${spec.name}` },
      button("Run", () => void this.submit("run"), "lab-run"),
      button("Check", () => void this.submit("check"), "lab-check"),
      this.hintButton,
      this.solutionButton(),
      this.resetButton,
      this.undoButton,
    );
    const keys = html("p", { class: "lab-keys", id: helpId }, KEYS);
    const replies = [this.note, this.status, this.results, this.hints];
    root.querySelector(".lab-live")?.append(this.editor.element, keys, buttons, ...replies);
    root.classList.add("is-live");
    this.refresh();
    addEventListener("storage", ({ key }) => key?.startsWith(this.shelf.key) && this.refresh());
    // A page that the Back button revives has missed those events.
    addEventListener("pageshow", () => this.refresh());
  }

  /** The saved work. An untouched starter gives way to a newer one. */
  private stored(): Work {
    const work = (this.saved ? this.shelf.read() : undefined) ?? this.work;
    const { starter } = this.data;
    return work.code === work.starter ? { ...work, code: starter, starter } : work;
  }

  private refresh(): void {
    this.work = this.stored();
    this.show();
  }

  private save(change: Partial<Work>): void {
    this.work = { ...this.work, ...change };
    this.saved = this.shelf.write(this.saved ? change : this.work, this.work);
    this.show();
  }

  private show(): void {
    const { code, starter, undo } = this.work;
    const all = this.data.hints;
    if (code !== this.editor.code) this.clearResults();
    this.editor.code = code;
    this.undoButton.hidden = undo === null;
    const shown = this.hints.childElementCount;
    const fresh = all.slice(shown, this.work.hints);
    this.hints.append(...fresh.map((text, index) => hint(text, shown + index, all.length)));
    this.hintButton.setAttribute("aria-disabled", String(this.work.hints >= all.length));
    const notes = [
      this.saved ? "" : NOT_SAVED,
      starter === this.data.starter ? "" : NEW_STARTER,
      undo !== null && code === starter ? WAS_RESET : "",
    ];
    const note = notes.join(" ").trim();
    if (note !== this.note.textContent) this.note.textContent = note;
  }

  private typed(): void {
    this.save({ code: this.editor.code, starter: this.work.starter });
    // A tick must not stand beside code that was never checked.
    if (this.status.querySelector('[data-status="passed"]')) this.status.replaceChildren();
    if (!this.begun) void this.submit();
  }

  private nextHint(): void {
    this.save({ hints: Math.min(this.work.hints + 1, this.data.hints.length) });
  }

  private reset(): void {
    const { starter } = this.data;
    if (this.work.code !== starter) this.save({ code: starter, starter, undo: this.work.code });
  }

  /** Whatever was typed since Reset changes places with the old code, so neither is lost. */
  private undo(): void {
    const { code, undo } = this.work;
    this.save({ code: undo ?? code, undo: code === this.data.starter ? null : code });
    if (this.undoButton.hidden) this.resetButton.focus();
  }

  private solutionButton(): HTMLButtonElement {
    const fold = this.root.querySelector("details.solution") as HTMLDetailsElement;
    const toggle = button("Solution", () => (fold.open = !fold.open));
    const reflect = () => toggle.setAttribute("aria-expanded", String(fold.open));
    fold.addEventListener("toggle", reflect);
    reflect();
    return toggle;
  }

  private clearResults(): void {
    this.turn += 1;
    this.status.replaceChildren();
    this.results.replaceChildren();
  }

  /** Load Python, then do the action, if there is one. Only the latest press is answered. */
  private async submit(action?: Attempt["action"]): Promise<void> {
    this.begun = true;
    this.clearResults();
    const turn = this.turn;
    const say = (...nodes: Node[]) => turn === this.turn && this.status.replaceChildren(...nodes);
    const bar = html("progress", { "aria-label": "Loading Python" });
    const watcher = (share: number) => (bar.value = share * 0.9);
    this.python.watchers.add(watcher);
    say(loading(bar));
    const files = [...this.labs.values()].find((lab) => lab.data.python)?.data.python ?? {};
    try {
      await this.python.load(files);
      say();
      if (!action || turn !== this.turn) return;
      say(html("p", { class: "lab-loading" }, "Running…"));
      const outcome = await this.python.attempt(files, this.attempt(action));
      if (turn === this.turn) this.report(outcome);
    } catch (error) {
      if (!(error instanceof LoadFailure)) throw error;
      say(loadFailure(() => void this.submit(action)));
    } finally {
      this.python.watchers.delete(watcher);
    }
  }

  private attempt(action: Attempt["action"]): Attempt {
    const { name, after } = this.data.spec;
    const labs = [...after.flatMap((earlier) => this.labs.get(earlier) ?? []), this];
    return {
      action,
      name,
      codes: Object.fromEntries(labs.map((lab) => [lab.data.spec.name, lab.editor.code])),
      specs: Object.fromEntries(labs.map((lab) => [lab.data.spec.name, lab.data.spec])),
    };
  }

  private report(outcome: Outcome): void {
    const { plot, data } = this.data.spec;
    this.status.replaceChildren(verdictCard(outcome.verdict));
    this.editor.mark(outcome.verdict.line);
    if (outcome.output) this.results.append(printed(outcome.output));
    if (plot && outcome.curve.length) {
      this.results.append(drawPlot(plot, data, outcome, this.results.clientWidth));
    }
  }
}
