// A text box that serves until CodeMirror has arrived, or for good if it never does.
import { html } from "../dom.ts";
import type { Caret, Editing, Options } from "./editing.ts";
import { INDENT, indentStyle, letTabLeave, nextIndent, pasted } from "./editing.ts";

export class PlainEditor implements Editing {
  readonly element: HTMLElement;
  readonly box: HTMLTextAreaElement;
  /** The lines, unseen and set as CodeMirror sets them, so that both editors are one height. */
  private readonly lines = html("div", { class: "lab-plain-lines", "aria-hidden": "true" });
  private tabLeaves = true;

  constructor(private readonly options: Options) {
    this.box = html("textarea", {
      "aria-label": options.label,
      "aria-describedby": options.helpId,
      spellcheck: "false",
      autocapitalize: "off",
      autocomplete: "off",
      autocorrect: "off",
    });
    this.element = html("div", { class: "lab-plain" }, this.lines, this.box);
    this.box.addEventListener("input", () => this.typed());
    this.box.addEventListener("keydown", (event) => this.pressed(event));
    this.box.addEventListener("paste", (event) => this.paste(event));
    letTabLeave(this.box, (on) => (this.tabLeaves = on));
  }

  get code(): string {
    return this.box.value;
  }

  set code(code: string) {
    if (code !== this.code) this.box.value = code;
    const unseen = (line: string) => html("div", { style: indentStyle(line) }, line || " ");
    this.lines.replaceChildren(...code.split("\n").map(unseen));
  }

  /** Undefined unless it has the focus. */
  get caret(): Caret | undefined {
    if (document.activeElement !== this.box) return undefined;
    const { selectionStart: start, selectionEnd: end, selectionDirection } = this.box;
    const [anchor, head] = selectionDirection === "backward" ? [end, start] : [start, end];
    return { anchor, head, tabLeaves: this.tabLeaves };
  }

  open(code: string): void {
    this.code = code;
  }

  /** The verdict names the line. */
  mark(): void {}

  private typed(): void {
    this.open(this.code);
    this.options.typed();
  }

  private paste(event: ClipboardEvent): void {
    const { selectionStart: start, selectionEnd: end } = this.box;
    const text = event.clipboardData?.getData("text/plain") ?? "";
    const before = this.code.slice(0, start).split("\n").at(-1) ?? "";
    const placed = pasted(text, before, this.code.slice(end).split("\n")[0]);
    if (placed === text) return;
    event.preventDefault();
    this.box.setRangeText(placed, start, end, "end");
    this.typed();
  }

  private pressed(event: KeyboardEvent): void {
    const { selectionStart: start, selectionEnd: end } = this.box;
    const line = this.code.slice(0, start).split("\n").at(-1) ?? "";
    if (event.isComposing) return;
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
      this.options.run();
    } else if (event.key === "Enter") {
      this.box.setRangeText(`\n${nextIndent(line)}`, start, end, "end");
      this.typed();
    } else if (event.key === "Tab" && !event.shiftKey && !this.tabLeaves) {
      this.box.setRangeText(INDENT, start - line.length, start - line.length);
      this.box.setSelectionRange(start + INDENT.length, end + INDENT.length);
      this.typed();
    } else {
      return;
    }
    event.preventDefault();
  }
}
