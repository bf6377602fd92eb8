// The marks that an instructor types for written answers. They stay in this browser.
import { isText, shaped } from "../work/entries.ts";
import { Shelf } from "../work/store.ts";
import type { Marked } from "./answers.ts";
import type { Row } from "./marker.ts";

const shelf = new Shelf<{ mark: string }>("typed-mark/", shaped({ mark: isText }));
const names = new WeakMap<Marked, string>();

/** A mark is for one student's very words, so an answer that is handed in again changed has none. */
function nameOf(row: Row, answer: Marked): string {
  const who = row.sender?.id ?? (row.studentId || row.student || row.saved);
  const name = names.get(answer) ?? hash(JSON.stringify([who, answer.written?.question, answer.text]));
  names.set(answer, name);
  return name;
}

/** FNV-1a, so that storage holds no name and no answer. A page that isn't served securely has no SHA. */
function hash(text: string): string {
  const step = (sum: bigint, byte: number) => BigInt.asUintN(64, (sum ^ BigInt(byte)) * 0x100000001b3n);
  return new TextEncoder().encode(text).reduce(step, 0xcbf29ce484222325n).toString(16);
}

export function typedMark(row: Row, answer: Marked): string {
  return shelf.read(nameOf(row, answer))?.mark ?? "";
}

/** False if it will last only as long as the page. */
export function keepMark(row: Row, answer: Marked, mark: string): boolean {
  return shelf.write(nameOf(row, answer), { mark });
}

/** The number that a typed mark stands for, with a decimal point or comma. */
export function valueOf(mark: string): number | undefined {
  return /^(\d+[.,]?|\d*[.,]\d+)$/.test(mark.trim()) ? Number(mark.replace(",", ".")) : undefined;
}

/** What the table, the spreadsheet and a student's work give as an answer's mark. */
export function finalMark(row: Row, answer: Marked): string | number {
  return (answer.written ? valueOf(typedMark(row, answer)) : undefined) ?? answer.mark;
}

export function countTypedMarks(): number {
  return [...shelf.all().values()].filter(({ mark }) => mark).length;
}

export function forgetTypedMarks(): void {
  shelf.clear();
}
