/** Carry what doesn't fit on a slide over to a new one, at the most natural break. */

import { all } from "../dom.ts";
import { boxOf, laidOut, type Room, shrink } from "./dom.ts";

const UNDIVIDED = "tr, svg, img, video, iframe, .katex-html > *, .widget.is-live, .columns";
/** What says where we are. It is said again on the next slide. */
const REPEATED = `section > :is(header, h2), thead, caption, colgroup, figcaption,
  :is(.working, .linked) > p:has(> .working-title), .step > p:has(> .why), .callout-header`;
const NEVER_LAST = `${REPEATED}, .slide-lead`;
const MOST_SHRINKS = 20;
const ROWS = "tr, code > span";

/** Gives the new slide, if there had to be one. */
export function cut(slide: HTMLElement, room: Room): HTMLElement | undefined {
  for (let tries = 0; tries < MOST_SHRINKS; tries++) {
    const over = laidOut(slide).find((child) => isOver(child, room));
    if (!over) break;
    const piece = pieceOver(over, room);
    const start = outermost(withCompany(piece));
    if (start !== slide) return carryOver(slide, start);
    shrink(piece, 1 - (boxOf(over).bottom - room.bottom) / boxOf(over).height);
  }
  return undefined;
}

function isOver(element: HTMLElement, room: Room): boolean {
  return boxOf(element).bottom > room.bottom + 0.5;
}

/** A box goes whole if a new slide would hold it, or it has hardly begun. Otherwise, a piece. */
function pieceOver(box: HTMLElement, room: Room): HTMLElement {
  const { top, height } = boxOf(box);
  const whole = room.bottom - room.top;
  const wouldGain = height <= whole || room.bottom - top < whole / 4;
  if (box.matches(UNDIVIDED) || (wouldGain && !outermost(box).matches("section"))) return box;
  separateWords(box);
  const pieces = laidOut(box);
  // If only the box's padding is over, its last piece makes way.
  const piece = pieces.find((each) => isOver(each, room)) ?? pieces.at(-1);
  return piece ? pieceOver(piece, room) : box;
}

/** A break before the first thing in a box is a break before the box. */
function outermost(element: HTMLElement): HTMLElement {
  const parent = element.parentElement;
  if (!parent || element.matches("section")) return element;
  const siblings = laidOut(parent);
  const earlier = siblings.slice(0, siblings.indexOf(element));
  return earlier.every((each) => each.matches(NEVER_LAST)) ? outermost(parent) : element;
}

/** A sum stays whole, code breaks at a blank line if one is near, and no last row stands alone. */
function withCompany(over: HTMLElement): HTMLElement {
  if (over.matches(".line.continued") && over.parentElement) {
    const lines = all(over.parentElement, ":scope > .line");
    const opening = lines.slice(1, lines.indexOf(over)).findLast((l) => !l.matches(".continued"));
    return opening ?? over;
  }
  if (!over.matches(ROWS) || !over.parentElement) return over;
  const rows = laidOut(over.parentElement);
  const at = rows.indexOf(over);
  const blank = rows.findLastIndex((row, i) => i < at && !row.textContent.trim());
  if (blank >= at / 3) return rows[blank + 1];
  return at > 2 ? rows[Math.min(at, rows.length - 2)] : over;
}

/** Plain text gets an element for each line or word, so that it has places to break. */
function separateWords(element: HTMLElement): void {
  for (const node of [...element.childNodes]) {
    if (!(node instanceof Text) || !node.data.trim()) continue;
    const isLines = element.closest("pre") && node.data.trim().includes("\n");
    const pieces = node.data.split(isLines ? /(?<=\n)/ : /(?<=\s)(?=\S)/);
    if (pieces.length === 1 && element.childNodes.length === 1) return;
    node.replaceWith(
      ...pieces.map((textContent) => Object.assign(document.createElement("span"), { textContent })),
    );
  }
}

function carryOver(slide: HTMLElement, start: HTMLElement): HTMLElement {
  let rest: Node[] = [start, ...nodesAfter(start)];
  let box = start.parentElement ?? slide;
  for (;;) {
    const twin = box.cloneNode() as HTMLElement;
    twin.removeAttribute("id");
    twin.append(...rest);
    const repeated = all(box, ":scope > *").filter((child) => child.matches(REPEATED));
    twin.prepend(...repeated.map((child) => child.cloneNode(true)));
    if (box instanceof HTMLOListElement) {
      const isItemCut = rest[0] !== start;
      twin.setAttribute("start", String(box.start + box.children.length - Number(isItemCut)));
    }
    if (box === slide) {
      twin.classList.replace("slide-measured", "slide-continued");
      slide.after(twin);
      return twin;
    }
    rest = [twin, ...nodesAfter(box)];
    box = box.parentElement ?? slide;
  }
}

function nodesAfter(node: Node): Node[] {
  const siblings: Node[] = [...(node.parentNode?.childNodes ?? [])];
  return siblings.slice(siblings.indexOf(node) + 1);
}
