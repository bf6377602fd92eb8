// The box that holds the student's table, and the ways to fill it.
import { html } from "../dom.ts";
import { button, labelled } from "./parts.ts";
import type { Change, Reply, Request } from "./types.ts";

/** A rule such as "skip row 9" was for one table, and must not outlive it. */
export const FRESH: Change = {
  source: "",
  positive: "",
  row: [],
  decimal: "",
  header: 0,
  skip_rows: [],
  keep_totals: false,
  missing: [],
  complete: false,
  groups: [],
};

// Two lines, or a row of cells from a spreadsheet, or a list such as "12, 15, 9".
const MANY_CELLS = /\S\s*[\n\t]\s*\S|\d[,;]? +-?\d/;

interface Listener {
  /** The text was edited, and more edits may follow at once. */
  type(change: Change): void;
  change(change: Change): void;
  /** Something takes the place of the whole table, in a way that can be undone. */
  replace(change: Change): void;
  undo(): void;
  open(file: File): void;
  /** Whether that much text is within the limit. If not, the student has been told. */
  admits(characters: number): boolean;
}

export class Source {
  readonly element: HTMLElement;
  private readonly box = html("textarea", {
    rows: 9,
    wrap: "off",
    spellcheck: "false",
    autocomplete: "off",
    autocapitalize: "off",
    placeholder: "Paste cells here, with the names of the columns in the first row.",
  });
  private readonly size = html("span", { class: "workbench-size" });
  private readonly options = html("ul", { class: "workbench-options" });
  private readonly undo: HTMLButtonElement;
  private lines = 0;

  constructor(
    private readonly example: Change,
    private readonly listener: Listener,
  ) {
    const picker = html("input", { type: "file", accept: ".csv,.tsv,.dat,text/*", hidden: "" });
    picker.addEventListener("change", () => {
      if (picker.files?.length) listener.open(picker.files[0]);
      picker.value = "";
    });
    const thenType = (action: () => void) => () => {
      action();
      this.box.focus();
    };
    this.undo = button("Undo", thenType(() => listener.undo()));
    const buttons = html(
      "div",
      { class: "workbench-buttons" },
      button("Open a CSV", () => picker.click()),
      button("Clear", thenType(() => listener.replace({ ...FRESH, text: "" }))),
      button("Example", () => listener.replace(example)),
      this.undo,
    );
    const field = labelled("Your table", this.box);
    this.box.before(this.size);
    this.element = html("div", { class: "workbench-source" }, field, buttons, picker, this.options);
    this.listen();
  }

  show({ text }: Request, canUndo: boolean): void {
    if (this.box.value !== text) this.box.value = text;
    this.lines = lines(this.box.value);
    this.undo.hidden = !canUndo;
  }

  describe({ form, options, problem }: Reply): void {
    // On a phone, the message is a screen further down.
    this.size.textContent = problem && this.box.value ? "See the note below" : (form?.size ?? "");
    const items = options.map(({ label, change }) => {
      const undo = button("Undo", () => {
        this.listener.change(change);
        this.box.focus();
      });
      undo.ariaLabel = `Undo: ${label}`;
      return html("li", {}, html("span", {}, label), undo);
    });
    this.options.replaceChildren(...items);
  }

  private listen(): void {
    this.box.addEventListener("input", (event) => {
      const text = this.box.value;
      const isPasted = /Paste|Drop/.test((event as Partial<InputEvent>).inputType ?? "");
      const rowsMoved = lines(text) !== this.lines && { header: 0, skip_rows: [] };
      if (isPasted) this.listener.change({ ...FRESH, text });
      else this.listener.type({ ...rowsMoved, text });
    });
    this.box.addEventListener("paste", (event) => {
      const pasted = event.clipboardData?.getData("text") ?? "";
      // The browser would take many seconds to lay out a huge paste.
      if (!this.listener.admits(pasted.length)) event.preventDefault();
      // The student's cells take the example's place, and are never mixed in at the cursor.
      else if (this.box.value === this.example.text && MANY_CELLS.test(pasted)) this.box.select();
    });
    this.box.addEventListener("drop", (event) => {
      const file = event.dataTransfer?.files[0];
      if (!file) return;
      event.preventDefault();
      this.listener.open(file);
    });
  }
}

function lines(text: string): number {
  return text.split("\n").length;
}

export function base64(bytes: Uint8Array): string {
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}
