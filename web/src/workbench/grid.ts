// The table as it was read, in cells that the student can type into.
import { all, html } from "../dom.ts";
import { BLANK, Cells } from "./cells.ts";
import { offer, textField } from "./parts.ts";
import type { Change, Reply, Request } from "./types.ts";

const PAGE_ROWS = 50;
const FEWEST_ROWS = 4;
const MOST_COLUMNS = 30;
const WIDEST_CELL = 16;
const STEPS: Partial<Record<string, number>> = { Enter: 1, ArrowDown: 1, ArrowUp: -1 };
const KEYS = "Enter and the up and down arrows change the row. Escape leaves the cells.";

interface Listener {
  edit(change: Change): void;
  /** Whether this paste was taken as a whole new table, or refused. */
  takes(pasted: string, isCorner: boolean): boolean;
  leave(): void;
}

export class Grid {
  readonly element: HTMLElement;
  private readonly head = html("thead");
  private readonly body = html("tbody");
  private readonly table: HTMLTableElement;
  private readonly note = html("p", { class: "workbench-read" });
  private readonly pages = html("select", { "aria-label": "Rows shown" });
  private cells = new Cells(BLANK);
  private columns: number[] = [];
  /** Each column's last name that wasn't empty, which the choices may still use. */
  private names: string[] = [];
  private chosen: Change = {};
  private page = 0;
  /** The reading that the cells stand for. */
  private reading = "";

  constructor(
    private request: Request,
    private readonly listener: Listener,
  ) {
    const keys = html("span", { id: "workbench-keys", hidden: "" }, KEYS);
    const attributes = { "aria-label": "The cells, as read", "aria-describedby": keys.id };
    this.table = html("table", attributes, this.head, this.body);
    const box = html("div", { class: "workbench-cells" }, this.table);
    this.element = html("div", { class: "workbench-grid" }, box, keys, this.pages, this.note);
    this.pages.addEventListener("change", () => {
      this.page = this.pages.selectedIndex;
      this.draw();
      box.scrollTop = 0;
    });
  }

  /** Cells of another text can't be edited, as that would write over the new one. */
  show(request: Request): void {
    this.request = request;
    if (!request.text.trim()) this.describe({ options: [], grid: BLANK });
    this.element.inert = this.reading !== readingOf(request);
  }

  describe({ grid, form }: Reply): void {
    const { request } = this;
    const isNew = this.reading !== readingOf(request);
    this.chosen = form?.chosen ?? {};
    this.element.hidden = !grid;
    this.element.inert = false;
    if (!grid || (!isNew && this.table.contains(document.activeElement))) return;
    if (isNew) {
      this.cells = new Cells(grid.rows.length ? grid : BLANK);
      this.names = this.cells.names;
      this.reading = readingOf(request);
      this.page = 0;
    }
    const { width, names } = this.cells;
    const chosen = form ? [...form.chosen.x, form.chosen.y, form.chosen.predicted] : [];
    const every = [...names.keys()];
    const picked = every.filter((column) => names[column] && chosen.includes(names[column]));
    const isWide = width > MOST_COLUMNS;
    const columns = isWide && picked.length ? picked : every.slice(0, MOST_COLUMNS);
    const which = picked.length ? "the chosen ones" : `the first ${String(MOST_COLUMNS)}`;
    const some = isWide ? `Of ${String(width)} columns, these are ${which}. ` : "";
    this.note.textContent = some + grid.note;
    if (!isNew && String(columns) === String(this.columns)) return;
    this.columns = columns;
    this.draw();
  }

  addColumn(): void {
    const { width, names } = this.cells;
    let count = 2;
    while (names.includes(`x${String(count)}`)) count += 1;
    this.cells.set(0, width, (this.names[width] = `x${String(count)}`));
    this.columns.push(width);
    this.draw();
    this.focus(0, width);
    this.write(true);
  }

  /** There is always an empty row to type into. */
  private get last(): number {
    return Math.max(this.cells.length, FEWEST_ROWS);
  }

  private draw(): void {
    this.head.replaceChildren(this.row(0));
    this.body.replaceChildren();
    this.extend();
  }

  /** Add the rows that the page lacks, and bring every label up to date. No field is replaced. */
  private extend(): void {
    const first = this.page * PAGE_ROWS + 1;
    const last = Math.min(this.last, first + PAGE_ROWS - 1);
    for (let row = first + this.body.rows.length; row <= last; row++) this.body.append(this.row(row));
    const { names } = this.cells;
    this.head.rows[0].cells[0].textContent = String(this.cells.number(0) || "");
    for (const [place, { cells, classList }] of [...this.body.rows].entries()) {
      const number = this.cells.number(first + place);
      cells[0].textContent = String(number);
      classList.toggle("workbench-skipped", this.request.skip_rows.includes(number));
      for (const [across, column] of this.columns.entries()) {
        const name = names[column] || `Column ${String(column + 1)}`;
        cells[across + 1].children[0].ariaLabel = `${name}, row ${String(number)}`;
      }
    }
    const starts = Array.from({ length: Math.ceil(this.last / PAGE_ROWS) }, (_, page) => {
      return `From row ${String(this.cells.number(page * PAGE_ROWS + 1))}`;
    });
    offer(this.pages, starts);
    this.pages.selectedIndex = this.page;
    this.pages.hidden = starts.length < 2;
  }

  private row(row: number): HTMLTableRowElement {
    const cells = this.columns.map((column) => html("td", {}, this.field(row, column)));
    return html("tr", {}, html("th", { scope: "row" }), ...cells);
  }

  private field(row: number, column: number): HTMLInputElement {
    const field = textField({ enterkeyhint: "next", "data-cell": String([row, column]) });
    field.value = this.cells.get(row, column);
    if (!row) {
      field.ariaLabel = `Name of column ${String(column + 1)}`;
      field.placeholder = "Name";
    }
    field.size = Math.min(Math.max(field.value.length, 2), WIDEST_CELL);
    field.addEventListener("input", () => {
      this.cells.set(row, column, field.value);
      this.write();
    });
    field.addEventListener("keydown", (event) => {
      const step = STEPS[event.key];
      if (event.isComposing) return;
      if (event.key === "Escape") this.listener.leave();
      if (!step) return;
      event.preventDefault();
      this.focus(row + (event.shiftKey ? -step : step), column);
    });
    field.addEventListener("paste", (event) => this.paste(event, row, column));
    return field;
  }

  /** As in a spreadsheet, several cells fill those from here on. */
  private paste(event: ClipboardEvent, row: number, column: number): void {
    const pasted = event.clipboardData?.getData("text") ?? "";
    if (this.listener.takes(pasted, !row && !column)) return event.preventDefault();
    const lines = pasted.trimEnd().split(/\r\n?|\n/);
    if (lines.length === 1 && !lines[0].includes("\t")) return;
    event.preventDefault();
    const { width } = this.cells;
    for (const [down, line] of lines.entries()) {
      for (const [across, text] of line.split("\t").entries()) this.cells.set(row + down, column + across, text);
    }
    this.columns.push(...[...this.cells.names.keys()].slice(width, MOST_COLUMNS));
    this.draw();
    this.focus(row, column);
    this.write();
  }

  private focus(row: number, column: number): void {
    if (row < 0 || row > this.last) return;
    const page = row ? Math.floor((row - 1) / PAGE_ROWS) : this.page;
    if (page !== this.page) {
      this.page = page;
      this.draw();
    }
    const [field] = all(this.table, `[data-cell="${String([row, column])}"]`) as HTMLInputElement[];
    field.focus();
    field.select();
  }

  /** A column that is renamed stays chosen, and one that is added does not become y. */
  private write(isWider = false): void {
    const before = this.names;
    this.names = this.cells.names.map((name, column) => name.trim() || before[column]);
    const renamed = (name: string) => (name && this.names[before.indexOf(name)]) || name;
    const { y, x, groups, predicted } = { ...this.request, ...(isWider && this.chosen) };
    const choices = { y: renamed(y), x: x.map(renamed), groups: groups.map(renamed), predicted: renamed(predicted) };
    const change = { ...this.cells.written(this.request), ...choices };
    this.reading = readingOf({ ...this.request, ...change });
    this.note.textContent = "";
    this.listener.edit(change);
    this.extend();
  }
}

function readingOf({ text, separator, swap, header, skip_rows }: Request): string {
  return `${String([separator, swap, header, skip_rows])}\n${text}`;
}
