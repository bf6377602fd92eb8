// What the table and the spreadsheet both say of a row.
import type { Verdict } from "../lab/types.ts";
import { NOT_ANSWERED, RIGHT, TO_MARK } from "./answers.ts";
import type { Row } from "./marker.ts";
import type { Paper } from "./paper.ts";
import { finalMark } from "./typed.ts";

/** A verdict's title may be the student's own words, so a mark is never taken from it. */
export const MARKS: Record<Verdict["status"], string> = {
  passed: "Correct",
  wrong: "Wrong",
  ran: "Wrong",
  error: "Error",
  blocked: "Blocked",
  unfinished: "Not done",
};

export interface Total {
  label: string;
  count(row: Row): number;
}

export function totalsOf(papers: Paper[]): Total[] {
  const exercises = papers.flatMap((paper) => paper.exercises).length;
  const questions = papers.flatMap((paper) => paper.questions);
  const keyed = questions.filter(({ key }) => key).length;
  const marks = (row: Row) => row.lessons.flatMap(({ answers }) => answers.map(({ mark }) => mark));
  const verdicts = (row: Row) => row.lessons.flatMap((lesson) => lesson.exercises);
  const all: [string, number, (row: Row) => unknown[]][] = [
    ["Exercises correct", exercises, (row) => verdicts(row).filter((e) => e.verdict.status === "passed")],
    ["Questions right", keyed, (row) => marks(row).filter((mark) => mark === RIGHT)],
    ["Questions answered", questions.length, (row) => marks(row).filter((m) => m !== NOT_ANSWERED)],
  ];
  const counts = all
    .filter(([, most]) => most > 0)
    .map(([words, most, counted]) => ({
      label: `${words}, of ${most}`,
      count: (row: Row) => counted(row).length,
    }));
  if (!questions.some(({ written }) => written)) return counts;
  const sums = [
    { label: "Marks for written answers", count: sumOfTypedMarks },
    { label: "Written answers left to mark", count: leftToMark },
  ];
  return [...counts, ...sums];
}

function finalMarks(row: Row): (string | number)[] {
  return row.lessons.flatMap(({ answers }) => answers.map((answer) => finalMark(row, answer)));
}

function sumOfTypedMarks(row: Row): number {
  const sum = finalMarks(row).reduce<number>((all, mark) => all + (Number(mark) || 0), 0);
  // Or 0.1 and 0.2 would make 0.30000000000000004.
  return Number(sum.toFixed(8));
}

export function leftToMark(row: Row): number {
  return finalMarks(row).filter((mark) => mark === TO_MARK).length;
}

/** Why the totals leave some questions out, if they do. */
export function noteOnKeys(papers: Paper[]): string {
  const held = papers.filter(({ questions }) => questions.some(({ key, written }) => !key && !written));
  if (!held.length) return "";
  return (
    `Questions aren't marked in ${held.map(({ title }) => `“${title}”`).join(", ")}, as this site ` +
    "holds their answers back. Build it with the solutions, and mark these files again there."
  );
}

export function nameOf({ student, sender, studentId, file }: Row): string {
  return student || sender?.name || studentId || sender?.id || file;
}

/** What the instructor should look into. */
export function noteOn(row: Row, rows: Row[]): string {
  if (row.problem) return row.problem;
  if (!row.student && !row.studentId && !row.sender) return "The file has no name in it.";
  const plain = (text = "") => text.normalize("NFKC").toLowerCase().replace(/\s+/g, " ");
  const signs: [string, (each: Row) => string | undefined][] = [
    ["are from this student", ({ sender }) => sender?.id],
    ["have this student ID", ({ studentId }) => studentId],
    ["have this name", ({ student }) => student],
  ];
  for (const [words, signOf] of signs) {
    const sign = plain(signOf(row));
    const alike = sign ? rows.filter((other) => plain(signOf(other)) === sign).length : 0;
    if (alike > 1) return `${alike} files ${words}. This is ${row.file}.`;
  }
  return "";
}
