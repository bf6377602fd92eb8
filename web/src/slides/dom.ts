/** Finding and measuring the things on a slide. */

import { all } from "../dom.ts";

/** The edges that a slide's content must keep within. */
export interface Room {
  top: number;
  right: number;
  bottom: number;
}

export function boxOf(element: Element): DOMRect {
  return element.getBoundingClientRect();
}

/** The children that take up room. */
export function laidOut(parent: Element): HTMLElement[] {
  return all(parent, ":scope > :not(.katex-mathml, colgroup)").filter(
    (child) => boxOf(child).height > 0,
  );
}

/** The last resort, for what can't be divided. */
export function shrink(element: HTMLElement, factor: number): void {
  element.style.zoom = String(Number(element.style.zoom || 1) * factor * 0.99);
}
