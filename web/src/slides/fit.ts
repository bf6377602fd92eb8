/** Make slides fit, by measuring them in the browser that will show them. */

import { all } from "../dom.ts";
import { cut } from "./cut.ts";
import { boxOf, type Room } from "./dom.ts";
import { sizePictures } from "./pictures.ts";
import { narrow } from "./width.ts";

interface Size {
  width: number;
  height: number;
}

const DONT_CUT = ".scrollable, .quarto-title-block, .title-slide";

/** Gives the slides, with those that were added. */
export async function fitSlides(parts: HTMLElement[], size: Size): Promise<HTMLElement[]> {
  const pictures = [...document.images].map((image) => image.decode());
  await Promise.allSettled([...[...document.fonts].map((font) => font.load()), ...pictures]);
  document.body.classList.add("slide-fitting");
  document.body.style.setProperty("--slide-width", `${String(size.width)}px`);
  const slides = [];
  for (const part of parts) {
    startChains(part);
    for (const row of all(part, ".sum-table tbody > :last-child")) row.classList.add("slide-total");
    measuring(part, size, (room) => {
      sizePictures(part, room);
      narrow(part, room);
      raiseTable(part, room);
    });
    let slide: HTMLElement | undefined = part;
    while (slide) {
      const present: HTMLElement = slide;
      slides.push(present);
      slide = measuring(present, size, (room) => {
        const rest = present.matches(DONT_CUT) ? undefined : cut(present, room);
        fill(present, room);
        return rest;
      });
    }
  }
  document.body.classList.remove("slide-fitting");
  return slides;
}

/** A story's table that is too tall to stand under the story's words stands beside them. */
function raiseTable(part: HTMLElement, room: Room): void {
  for (const table of all(part, ".slide-story:has(table)")) {
    const { bottom, height } = boxOf(table);
    if (bottom > room.bottom && height <= room.bottom - room.top) part.children[0].after(table);
  }
}

/** A slide with room to spare has larger type. */
function fill(slide: HTMLElement, room: Room): void {
  slide.classList.add("slide-roomy");
  const spare = (room.bottom - room.top) / 10;
  const fits = all(slide, ":scope > *, table, .katex-html > *").every((each) => {
    const { left, right, bottom } = boxOf(each);
    return bottom <= room.bottom - spare && Math.max(right, left + each.scrollWidth) <= room.right + 1;
  });
  slide.classList.toggle("slide-roomy", fits);
}

/** A page breaks its lines for a phone. On a slide they run on, and only a new sum starts a row. */
function startChains(part: HTMLElement): void {
  for (const line of all(part, ".step .line + .line:not(.continued)")) {
    line.before(document.createElement("br"));
  }
}

function measuring<T>(slide: HTMLElement, { height }: Size, act: (room: Room) => T): T {
  const stack = slide.parentElement?.closest("section");
  const shown = stack ? [stack, slide] : [slide];
  for (const each of shown) each.classList.add("slide-measured");
  const { top, right } = boxOf(slide);
  const { paddingRight, paddingBottom } = getComputedStyle(slide);
  const heading = slide.querySelector(":scope > :is(header, h2)");
  const result = act({
    top: heading ? boxOf(heading).bottom + parseFloat(getComputedStyle(heading).marginBottom) : top,
    right: right - parseFloat(paddingRight),
    bottom: top + height - parseFloat(paddingBottom),
  });
  for (const each of shown) each.classList.remove("slide-measured");
  return result;
}
