/** What is too wide for a slide. Text, code and sums wrap by themselves. */

import { all } from "../dom.ts";
import { boxOf, type Room, shrink } from "./dom.ts";

export function narrow(slide: HTMLElement, room: Room): void {
  for (const table of slide.querySelectorAll("table")) divideColumns(table, room);
  for (const each of all(slide, "table, .katex-html > *")) {
    const { left, width } = boxOf(each);
    const needed = Math.max(width, each.scrollWidth);
    if (left + needed > room.right + 3) shrink(each, (room.right - left) / needed);
  }
}

/** The columns that don't fit go into a second table, after the first column again. */
function divideColumns(table: HTMLTableElement, room: Room): void {
  if (!table.rows.length || table.querySelector("[colspan], [rowspan]")) return;
  const over = [...table.rows[0].cells].findIndex((cell) => boxOf(cell).right > room.right + 1);
  const kept = Math.max(over, 2);
  if (over < 0 || kept >= table.rows[0].cells.length) return;
  table.querySelector("colgroup")?.remove();
  const rest = table.cloneNode(true) as HTMLTableElement;
  for (const cell of all(table, `tr > :nth-child(n + ${String(kept + 1)})`)) cell.remove();
  for (const cell of all(rest, `tr > :nth-child(n + 2):nth-child(-n + ${String(kept)})`)) {
    cell.remove();
  }
  table.after(rest);
  divideColumns(rest, room);
}
