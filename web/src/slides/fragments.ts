/** Bring working into view a line at a time, and its column tables a column at a time. */

import { all } from "../dom.ts";

const BOXES = ".slide-block:not(.slide-story), .working, .step";
const LINES = ".step .line, .sum-table table, .summary li";

/** Makes fragments of what lies within `scope`, in among those that the slide already has. */
export function revealInTurn(slide: HTMLElement, scope: string): void {
  const pieces = all(slide, `:is(${BOXES}, ${LINES}, .step .note):is(${scope}), .fragment`);
  const own = pieces.filter((piece) => piece.matches(".fragment"));
  if (own.length === pieces.length) return;
  let turn = -1;
  let last: HTMLElement | undefined;
  const show = (elements: HTMLElement[]) => {
    for (const element of turn < 0 ? [] : elements) {
      element.classList.add("fragment");
      element.dataset.fragmentIndex = String(turn);
    }
  };

  for (const piece of pieces) {
    const isVerdict = piece.matches(".widget .slide-block");
    if (piece.closest(".widget, .notes, details") && !isVerdict) continue;
    // A reason comes with its first line, but the slide's first reason is there from the start.
    const follows = piece.matches(BOXES) || turn >= 0 ? (last?.contains(piece) ?? true) : false;
    if (own.includes(piece) || isVerdict || !(follows || piece.matches(".note"))) turn += 1;
    show([piece]);
    last = piece;
    for (const cells of piece instanceof HTMLTableElement ? laterCells(piece) : []) {
      turn += 1;
      show(cells);
    }
  }
}

/** Each column after the first, and then the total. */
function laterCells(table: HTMLTableElement): HTMLElement[][] {
  const rows = [...table.tBodies[0].rows];
  const total = rows.at(-1)?.matches(".slide-total") ? rows.splice(-1) : [];
  const columns = [...(rows.at(0)?.cells ?? [])].map((_, i) => rows.map((row) => row.cells[i]));
  return [...columns.slice(1), total].filter((cells) => cells.length);
}
