// One exercise: its editor, its buttons and its saved work.
import { html } from "../dom.ts";
import { button } from "./button.ts";
import { after, aside, type Code, type Mark, withAside } from "../work/entries.ts";
import { markOf, stillPasses } from "../work/marks.ts";
import { exercises, watch } from "../work/store.ts";
import { Editor } from "./editor.ts";
import { hint, loadFailure, loading, printed, verdictCard } from "./feedback.ts";
import { drawPlot } from "./plot.ts";
import { LoadFailure, type Python } from "./python.ts";
import type { Attempt, LabData, Outcome, Verdict } from "./types.ts";

const KEYS = "Tab indents. Esc, then Tab, leaves the editor. Ctrl+Enter or ⌘+Enter runs.";
const NOT_SAVED = "This browser isn't saving your work. Use “Save my work” before you leave.";
const NEW_STARTER = "This exercise has changed since you began. Reset gives its new starter code.";
const WAS_RESET = "Reset cleared your code. Undo brings it back.";
const MORE_ASIDE = "Press Undo again for other code that was put aside.";
const WAS_ELSEWHERE = "Another tab had changed this code. Undo brings that code back.";

export class Lab {
  readonly data: LabData;
  private readonly fingerprint: string;
  /** Empty while the lesson holds its solutions back. */
  private readonly hintTexts: string[];
  private readonly editor: Editor;
  private readonly status = html("div", { class: "lab-status", role: "status" });
  private readonly results = html("div", { class: "lab-results" });
  private readonly hints = html("div", { class: "lab-hints", "aria-live": "polite" });
  private readonly note = html("p", { class: "lab-note", "aria-live": "polite" });
  private readonly hintButton = button("Hint", () => this.nextHint());
  private readonly resetButton = button("Reset", () => this.reset());
  private readonly undoButton = button("Undo", () => this.undo());
  private work: Code;
  private saved = true;
  private begun = false;
  private turn = 0;
  /** The code, by exercise, that the result on show was made from. */
  private judged: Attempt["codes"] = {};

  constructor(
    root: HTMLElement,
    private readonly python: Python,
    private readonly labs: ReadonlyMap<string, Lab>,
  ) {
    this.data = JSON.parse(root.querySelector(".lab-data")?.textContent ?? "") as LabData;
    this.hintTexts = JSON.parse(root.querySelector(".hint-data")?.textContent ?? "[]") as string[];
    const { spec, starter } = this.data;
    this.fingerprint = root.dataset.fingerprint ?? "";
    this.work = { code: starter, starter, hints: 0, undo: null };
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
      ...(this.hintTexts.length ? [this.hintButton] : []),
      ...[...root.querySelectorAll<HTMLDetailsElement>("details.solution")].map(solutionButton),
      this.resetButton,
      this.undoButton,
    );
    const keys = html("p", { class: "lab-keys", id: helpId }, KEYS);
    const replies = [this.note, this.status, this.results, this.hints];
    root.querySelector(".lab-live")?.append(this.editor.element, keys, buttons, ...replies);
    root.classList.add("is-live");
    this.refresh();
    watch(() => this.refresh());
  }

  /** The saved work. An untouched starter gives way to a newer one. */
  private stored(): Code {
    const work = exercises.read(this.data.spec.name) ?? this.work;
    const { starter } = this.data;
    return work.code === work.starter ? { ...work, code: starter, starter } : work;
  }

  private refresh(): void {
    this.work = this.stored();
    this.editor.open(this.work.code);
    this.show();
  }

  /** `queue` is the code for Undo. Only a change of code makes this the newer work. */
  private save(change: Partial<Code>, queue = aside(this.work), news = ""): void {
    const time = change.code === undefined ? this.work.time : after(this.work);
    const worthKeeping = queue.filter((code) => code !== this.data.starter);
    this.work = withAside({ ...this.work, ...change, time }, worthKeeping);
    this.saved = exercises.write(this.data.spec.name, this.work);
    this.editor.code = this.work.code;
    this.show(news);
  }

  private show(news = ""): void {
    const { code, starter } = this.work;
    const canUndo = aside(this.work).length > 0;
    const all = this.hintTexts;
    for (const lab of new Set([this, ...this.labs.values()])) lab.reviewResults();
    this.undoButton.hidden = !canUndo;
    const shown = this.hints.childElementCount;
    const fresh = all.slice(shown, this.work.hints);
    this.hints.append(...fresh.map((text, index) => hint(text, shown + index, all.length)));
    this.hintButton.setAttribute("aria-disabled", String(this.work.hints >= all.length));
    const notes = [
      this.saved ? "" : NOT_SAVED,
      starter === this.data.starter ? "" : NEW_STARTER,
      canUndo && code === starter ? WAS_RESET : "",
      canUndo ? news : "",
    ];
    const note = notes.join(" ").trim();
    if (note !== this.note.textContent) this.note.textContent = note;
  }

  /** A tab that was asleep may not have heard of newer code. That is put aside, not lost. */
  private typed(): void {
    const latest = this.stored();
    const missed = latest.code === this.work.code ? [] : [latest.code];
    this.work = latest;
    const news = missed.length ? WAS_ELSEWHERE : "";
    this.save({ code: this.editor.code }, [...missed, ...aside(latest)], news);
    if (!this.begun) void this.submit();
  }

  private nextHint(): void {
    this.refresh();
    this.save({ hints: Math.min(this.work.hints + 1, this.hintTexts.length) });
  }

  private reset(): void {
    this.refresh();
    const { starter } = this.data;
    this.save({ code: starter, starter }, [this.work.code, ...aside(this.work)]);
  }

  /** The code in the editor goes to the back of the queue, so Undo reaches each in turn. */
  private undo(): void {
    this.refresh();
    const [code, ...queue] = [...aside(this.work), this.work.code];
    this.save({ code }, queue, MORE_ASIDE);
    if (this.undoButton.hidden) this.resetButton.focus();
  }

  private clearResults(): void {
    this.turn += 1;
    this.judged = {};
    this.status.replaceChildren();
    this.results.replaceChildren();
    this.editor.mark(null);
  }

  /** Take away a result whose code has changed, and bring back a mark that stands. */
  private reviewResults(): void {
    if (Object.entries(this.judged).some(([name, code]) => this.codeOf(name) !== code)) {
      this.clearResults();
    }
    const mark = this.standingMark();
    if (!mark || this.status.hasChildNodes()) return;
    this.judged = Object.fromEntries(Object.keys(mark.codes).map((name) => [name, this.codeOf(name)]));
    this.status.append(verdictCard(passed(mark)));
  }

  private codeOf(name: string): string {
    return (name === this.data.spec.name ? this : this.labs.get(name))?.editor.code ?? "";
  }

  /** The stored mark, if it holds for what is in the editors too. */
  private standingMark(): Mark | undefined {
    const { name } = this.data.spec;
    const mark = markOf({ name, fingerprint: this.fingerprint }, (each) => exercises.read(each));
    const codes = Object.entries(mark?.codes ?? {});
    return codes.every(([each, code]) => stillPasses(code, this.codeOf(each))) ? mark : undefined;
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
    try {
      await this.python.load();
      say();
      if (!action || turn !== this.turn) return this.reviewResults();
      say(html("p", { class: "lab-loading" }, "Running…"));
      const attempt = this.attempt(action);
      const outcome = await this.python.attempt(attempt);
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

  private report(outcome: Outcome, { action, name, codes }: Attempt): void {
    const { plot, data } = this.data.spec;
    const { verdict, note } = outcome;
    const mark = verdict.status === "ran" ? this.standingMark() : undefined;
    this.status.replaceChildren(verdictCard(mark ? passed(mark) : verdict));
    if (note) this.status.append(verdictCard(note));
    this.editor.mark(verdict.line ?? note?.line ?? null);
    if (outcome.output) this.results.append(printed(outcome.output));
    if (plot && outcome.curve.length) {
      this.results.append(drawPlot(plot, data, outcome, this.results.clientWidth));
    } else if (outcome.alt) {
      this.results.append(html("p", { class: "lab-note" }, outcome.alt));
    }
    const ran = [name, ...(outcome.used ?? Object.keys(codes))];
    this.judged = Object.fromEntries(ran.map((each) => [each, codes[each]]));
    if (action === "check") {
      const codes = { ...this.judged, ...outcome.definitions };
      this.keepMark(verdict.status === "passed", { codes, advice: verdict.advice });
    }
    // The student may have typed on while Python ran.
    this.reviewResults();
  }

  /** A failed check undoes a mark only if it was of the same code, which may use chance. */
  private keepMark(hasPassed: boolean, mark: Mark): void {
    this.refresh();
    const { [this.fingerprint]: earlier, ...others } = this.work.passed ?? {};
    const isSame = ([name, code]: [string, string]) => stillPasses(code, this.judged[name] ?? "");
    if (hasPassed) {
      this.save({ passed: { ...others, [this.fingerprint]: mark } });
    } else if (earlier && Object.entries(earlier.codes).every(isSame)) {
      this.save({ passed: others });
    }
  }
}

function passed({ advice }: Mark): Verdict {
  return { status: "passed", title: "Correct", advice, facts: [], line: null };
}

function solutionButton(fold: HTMLDetailsElement): HTMLButtonElement {
  const toggle = button("Solution", () => (fold.open = !fold.open));
  const reflect = () => toggle.setAttribute("aria-expanded", String(fold.open));
  fold.addEventListener("toggle", reflect);
  reflect();
  return toggle;
}
