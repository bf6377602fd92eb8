// What the plain editor and CodeMirror have in common.

export const INDENT = "    ";

export interface Options {
  label: string;
  helpId: string;
  typed: () => void;
  run: () => void;
}

export interface Editing {
  readonly element: HTMLElement;
  code: string;
  /** Take code that was written elsewhere. Ctrl+Z stops here, short of another tab's work. */
  open(code: string): void;
  mark(line: number | null): void;
}

/** Where the student is in the code, to carry from one editor to the other. */
export interface Caret {
  anchor: number;
  head: number;
  tabLeaves: boolean;
}

const RETURN = /^\s*return\b/;

/** A whole `return` statement, which ends its block. */
function isReturn(line: string): boolean {
  const count = (signs: RegExp) => line.match(signs)?.length ?? 0;
  return RETURN.test(line) && count(/[([{]/g) === count(/[)\]}]/g) && !line.endsWith("\\");
}

/** The indent of a line that follows this one. */
export function nextIndent(line: string): string {
  const indent = line.replace(/\S.*/, "");
  if (isReturn(line)) return indent.slice(INDENT.length);
  return line.trimEnd().endsWith(":") ? indent + INDENT : indent;
}

/** The style by which lab.css hangs a wrapped line under its own start. */
export function indentStyle(line: string): string {
  return `--indent: ${line.replace(/\S.*/, "").replaceAll("\t", INDENT).length}ch`;
}

/** Whether the caret, with this text before and after it on its line, is at the end of a `return`. */
export function endsBlock(before: string, after: string): boolean {
  return isReturn(before) && !after.trim();
}

/**
 * A click below the code leaves the caret at the end of the last `return`. Whole statements that
 * are pasted there get a line of their own.
 */
export function pasted(text: string, before: string, after: string): string {
  const isStatements = /^(\w[\w, ]*=[^=]|print\(|import |from |#)/.test(text);
  return isStatements && endsBlock(before, after) ? `\n\n${text}` : text;
}

/** Tab indents only while someone is writing: not as they tab through, nor after Escape. */
export function letTabLeave(content: HTMLElement, leaves: (on: boolean) => void): void {
  leaves(true);
  content.addEventListener("blur", () => leaves(true));
  content.addEventListener("click", () => leaves(false));
  content.addEventListener("keydown", ({ key }) => {
    if (key !== "Tab" && key !== "Shift") leaves(key === "Escape");
  });
}
