// The marks as a spreadsheet, in which nothing that a student wrote is taken for a formula.
import type { Row } from "./marker.ts";
import type { Paper } from "./paper.ts";
import { MARKS, noteOn, totalsOf } from "./totals.ts";
import { finalMark } from "./typed.ts";

/** Without this, Excel doesn't read the file as UTF-8. */
const BYTE_ORDER_MARK = "\uFEFF";
const SIGN = "[=+\\-@＝＋－＠]";
// Where a comma is the decimal mark, Excel starts a new cell at each semicolon, quoted or not.
const FORMULA = new RegExp(`^(?=[\\t\\r\\n])|(?<=^|[;\\t\\r\\n])(?=[\\s"]*${SIGN})`, "g");
/** Such as 3/4, 007 or a long student number, which would become a date or lose digits. */
const RESHAPED = /^(?!(0|[1-9]\d{0,9})(\.\d+)?$)\d[\d\s/.,:eE-]*$/;
/** A gradebook matches these letter for letter, so an apostrophe before 007 would spoil them. */
const IDS = ["Student ID", "Platform ID"];

function cell(value: string | number, column: string): string {
  if (typeof value === "number") return String(value);
  const isReshaped = RESHAPED.test(value) && !IDS.includes(column);
  const text = isReshaped ? `'${value}` : value.replace(FORMULA, "'");
  return `"${text.replaceAll('"', '""')}"`;
}

export function csvOf(papers: Paper[], rows: Row[]): string {
  const totals = totalsOf(papers);
  const heads = papers.flatMap(({ title, exercises, questions }) => [
    ...exercises.flatMap(({ spec }) => [`${title}: ${spec.name}`, `${title}: ${spec.name}, reason`]),
    ...questions.flatMap((_, i) => [`${title}: question ${i + 1}`, `${title}: question ${i + 1}, mark`]),
  ]);
  const header = ["Student", ...IDS, "File", "Saved", "Note", ...totals.map(({ label }) => label), ...heads];
  const lines = rows.map((row) => {
    const marks = row.lessons.flatMap(({ exercises, answers }) => [
      ...exercises.flatMap(({ verdict: { status, title } }) => [
        MARKS[status],
        status === "passed" ? "" : title,
      ]),
      ...answers.flatMap((answer) => [answer.text, finalMark(row, answer)]),
    ]);
    const counts = row.problem ? [] : totals.map((total) => total.count(row));
    const who = [row.student || row.sender?.name, row.studentId, row.sender?.id];
    const cells = [...who, row.file, row.saved, noteOn(row, rows), ...counts, ...marks];
    return header.map((_, place) => cells[place] ?? "");
  });
  const written = [header, ...lines].map((line) => line.map((value, place) => cell(value, header[place])));
  return BYTE_ORDER_MARK + written.map((line) => `${line.join(",")}\r\n`).join("");
}
