// The cells of the student's table, and the text that they are written back as.
import type { Change, Grid, Request } from "./types.ts";

export const BLANK: Grid = { rows: [["x", "y"]], numbers: [1], separator: ",", note: "" };

export class Cells {
  private readonly rows: string[][];
  private readonly separator: string;
  private numbers: number[];
  width: number;

  constructor({ rows, numbers, separator }: Grid) {
    this.rows = rows.map((row) => [...row]);
    this.numbers = numbers;
    this.separator = separator;
    this.width = rows.reduce((most, row) => Math.max(most, row.length), 1);
  }

  /** How many rows there are, with the names. */
  get length(): number {
    return this.rows.length;
  }

  get names(): string[] {
    return Array.from({ length: this.width }, (_, column) => this.get(0, column));
  }

  /** The number that a message gives this row. */
  number(row: number): number {
    return this.numbers.at(row) ?? (this.numbers.at(-1) ?? 0) + 1 + row - this.numbers.length;
  }

  get(row: number, column: number): string {
    return this.rows.at(row)?.at(column) ?? "";
  }

  set(row: number, column: number, text: string): void {
    while (this.rows.length <= row) this.rows.push([]);
    this.rows[row][column] = text;
    this.width = Math.max(this.width, column + 1);
  }

  /** The change that makes these cells the request's text. Its rows are then numbered afresh. */
  written({ header, skip_rows }: Request): Change {
    const { separator } = this;
    const places = new Map(this.rows.map((_, row) => [this.number(row), row + 1]));
    this.numbers = [];
    const quoted = (cell: string) =>
      /["\r\n]/.test(cell) || cell.includes(separator) ? `"${cell.replaceAll('"', '""')}"` : cell;
    const lines = this.rows.map((row) => {
      return Array.from({ length: this.width }, (_, place) => quoted(row.at(place) ?? "")).join(separator);
    });
    return {
      text: lines.join("\n"),
      separator,
      swap: false,
      header: (header && places.get(header)) ?? 0,
      skip_rows: skip_rows.flatMap((number) => places.get(number) ?? []),
    };
  }
}
