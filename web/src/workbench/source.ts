// The box that holds the student's table, and the ways to fill it.
import { html } from "../dom.ts";
import { Grid } from "./grid.ts";
import { button, labelled } from "./parts.ts";
import type { Change, Reply, Request } from "./types.ts";

/** A rule such as "skip row 9" was for one table, and must not outlive it. */
export const FRESH: Change = {
  source: "",
  separator: "",
  swap: false,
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

/** Another table's columns are chosen afresh, even where one has the same name. */
export const UNCHOSEN: Change = { y: "", x: [], at: "", predicted: "", guesses: "" };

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
    rows: 4,
    wrap: "off",
    spellcheck: "false",
    autocomplete: "off",
    autocapitalize: "off",
    placeholder: "Paste here, or type into the cells below.",
  });
  private readonly size = html("span", { class: "workbench-size" });
  private readonly options = html("ul", { class: "workbench-options" });
  private readonly undo: HTMLButtonElement;
  private readonly grid: Grid;
  private request: Request;

  constructor(
    private readonly example: Request,
    private readonly listener: Listener,
  ) {
    this.request = example;
    const swap = button("Swap rows and columns", () => {
      listener.change({ ...UNCHOSEN, swap: !this.request.swap, header: 0, skip_rows: [] });
    });
    this.grid = new Grid(example, {
      // The first edit rewrites the text, without its titles, so that one can be undone.
      edit: (change) => (this.request.separator ? listener.type(change) : listener.replace(change)),
      takes: (pasted, isCorner) => this.takes(pasted, isCorner),
      leave: () => swap.focus(),
    });
    const add = button("Add a column", () => this.grid.addColumn());
    const reshaping = html("div", { class: "workbench-buttons" }, swap, add);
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
      button("Clear", thenType(() => listener.replace({ ...FRESH, ...UNCHOSEN, text: "" }))),
      button("Example", () => listener.replace({ ...example, trying: this.request.trying })),
      this.undo,
    );
    const field = labelled("Your table", this.box);
    this.box.before(this.size);
    const parts = [field, buttons, picker, this.grid.element, reshaping, this.options];
    this.element = html("div", { class: "workbench-source" }, ...parts);
    this.listen();
  }

  show(request: Request, canUndo: boolean): void {
    this.request = request;
    if (this.box.value !== request.text) this.box.value = request.text;
    this.grid.show(request);
    this.undo.hidden = !canUndo;
  }

  describe(reply: Reply): void {
    const { form, options, problem } = reply;
    this.grid.describe(reply);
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

  /** Cells pasted over the example, or at the first name, are a new table. */
  private takes(pasted: string, isCorner: boolean): boolean {
    if (!this.listener.admits(pasted.length)) return true;
    const { text } = this.request;
    // In empty cells, plain rows of a spreadsheet go under the names that are there.
    const isWhole = isCorner || text === this.example.text || (!text.trim() && /[a-z]| /i.test(pasted));
    if (!isWhole || !MANY_CELLS.test(pasted)) return false;
    this.listener.replace({ ...FRESH, ...UNCHOSEN, text: pasted.replace(/\r\n?/g, "\n") });
    this.box.focus();
    return true;
  }

  private listen(): void {
    this.box.addEventListener("input", (event) => {
      const text = this.box.value;
      const isPasted = /Paste|Drop/.test((event as Partial<InputEvent>).inputType ?? "");
      const [before, after] = [this.request.text, text].map((each) => each.split("\n"));
      const rowsMoved = before.length !== after.length && { header: 0, skip_rows: [] };
      const isAnother = before[0] !== after[0] || (isPasted && this.request.text === this.example.text);
      const columns = isAnother && { ...UNCHOSEN, swap: false };
      if (isPasted) this.listener.change({ ...FRESH, ...columns, text });
      else this.listener.type({ ...rowsMoved, ...columns, separator: "", text });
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

export function base64(bytes: Uint8Array): string {
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}
