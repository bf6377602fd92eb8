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
const MORE_ASIDE = "Press Undo again for other code that was put aside.";
const WAS_ELSEWHERE = "Another tab had changed this code. Undo brings that code back.";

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
  /** The code, by exercise, that the result on show was made from. */
  private judged: Attempt["codes"] = {};

  constructor(
    private readonly root: HTMLElement,
    course: string,
    private readonly python: Python,
    private readonly labs: ReadonlyMap<string, Lab>,
  ) {
    this.data = JSON.parse(root.querySelector(".lab-data")?.textContent ?? "") as LabData;
    const { spec, starter } = this.data;
    this.shelf = new Shelf(course, spec.name);
    this.work = { code: starter, starter, hints: 0, aside: [] };
    const helpId = `${root.id}-keys`;
    this.editor = new Editor({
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
    this.editor.open(this.work.code);
    this.show();
  }

  private save(change: Partial<Work>, news = ""): void {
    const work = { ...this.work, ...change };
    const aside = work.aside.filter((code) => code !== work.code && code !== this.data.starter);
    this.work = { ...work, aside: [...new Set(aside)] };
    this.saved = this.shelf.write(this.work);
    this.editor.code = this.work.code;
    this.show(news);
  }

  private show(news = ""): void {
    const { code, starter, aside } = this.work;
    const all = this.data.hints;
    for (const lab of this.labs.values()) lab.dropStaleResults();
    this.undoButton.hidden = !aside.length;
    const shown = this.hints.childElementCount;
    const fresh = all.slice(shown, this.work.hints);
    this.hints.append(...fresh.map((text, index) => hint(text, shown + index, all.length)));
    this.hintButton.setAttribute("aria-disabled", String(this.work.hints >= all.length));
    const notes = [
      this.saved ? "" : NOT_SAVED,
      starter === this.data.starter ? "" : NEW_STARTER,
      aside.length && code === starter ? WAS_RESET : "",
      aside.length ? news : "",
    ];
    const note = notes.join(" ").trim();
    if (note !== this.note.textContent) this.note.textContent = note;
  }

  /** A tab that was asleep may not have heard of newer code. That is put aside, not lost. */
  private typed(): void {
    const latest = this.stored();
    const missed = latest.code !== this.work.code;
    const aside = missed ? [latest.code, ...latest.aside] : latest.aside;
    this.save({ ...latest, code: this.editor.code, aside }, missed ? WAS_ELSEWHERE : "");
    if (!this.begun) void this.submit();
  }

  private nextHint(): void {
    this.refresh();
    this.save({ hints: Math.min(this.work.hints + 1, this.data.hints.length) });
  }

  private reset(): void {
    this.refresh();
    const { starter } = this.data;
    this.save({ code: starter, starter, aside: [this.work.code, ...this.work.aside] });
  }

  /** The code in the editor goes to the back of the queue, so Undo reaches each in turn. */
  private undo(): void {
    this.refresh();
    const [code, ...aside] = [...this.work.aside, this.work.code];
    this.save({ code, aside }, MORE_ASIDE);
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
    this.judged = {};
    this.status.replaceChildren();
    this.results.replaceChildren();
    this.editor.mark(null);
  }

  private dropStaleResults(): void {
    const changed = ([name, code]: string[]) => this.labs.get(name)?.editor.code !== code;
    if (Object.entries(this.judged).some(changed)) this.clearResults();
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
      const attempt = this.attempt(action);
      const outcome = await this.python.attempt(files, attempt);
      if (turn === this.turn) this.report(outcome, attempt);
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

  private report(outcome: Outcome, { name, codes }: Attempt): void {
    const { plot, data } = this.data.spec;
    this.status.replaceChildren(verdictCard(outcome.verdict));
    this.editor.mark(outcome.verdict.line);
    if (outcome.output) this.results.append(printed(outcome.output));
    if (plot && outcome.curve.length) {
      this.results.append(drawPlot(plot, data, outcome, this.results.clientWidth));
    }
    const ran = [name, ...(outcome.used ?? Object.keys(codes))];
    this.judged = Object.fromEntries(ran.map((each) => [each, codes[each]]));
    // The student may have typed on while Python ran.
    this.dropStaleResults();
  }
}
