/** Draw each figure as large as its slide allows, so that its lettering can be read. */

import { all } from "../dom.ts";
import { boxOf, type Room } from "./dom.ts";

/** Pixels to a unit of a drawing, whose letters are 11.5 units high. */
const LARGEST = 2.4;
const LEAST_UNDER_WORDS = 1.78;
const LEAST_IN_COMPANY = 1.48;
const LEAST_MOVING = 1.2;
const LEAST = 0.3;
const STEP = 0.05;
const WORDS = ".slide-block:not(:has(table, svg.plot, img, pre, .working, .summary, .lab, .slide-lead))";

export function sizePictures(slide: HTMLElement, room: Room): void {
  for (const drawing of slide.querySelectorAll<SVGSVGElement>("svg.plot")) {
    drawing.style.width = `calc(${String(drawing.viewBox.baseVal.width)}px * var(--scale))`;
    drawing.style.maxWidth = "none";
  }
  for (const widget of all(slide, ".widget.is-live")) {
    const drawings = all(widget, ".widget-track:not([hidden]) svg, .widget-pane.is-shown svg");
    widget.classList.toggle("slide-wide", drawings.length !== 1);
    if (fitWordsUnderControls(widget, room) || fitAlone(widget, room, LEAST_MOVING)) continue;
    // Its still form can be divided among slides.
    widget.classList.remove("is-live");
    for (const live of all(widget, ".widget-live")) live.remove();
  }
  const drawings = all(slide, "svg.plot:not(.widget.is-live *)");
  const figures = drawings.map((each) => each.closest<HTMLElement>("figure, .panels") ?? each);
  for (const figure of new Set(figures)) {
    if (fitBesideWords(figure, room) || fitInCompany(figure, slide, room)) continue;
    const panels = all(figure, "svg.plot");
    if (panels.length < 2) fitAlone(figure, room, LEAST);
    else if (!fitUnderLead(figure, room) && !fitAlone(figure, room, LEAST_IN_COMPANY)) {
      for (const panel of panels) fitPanel(panel, room);
    }
  }
}

/** A verdict or a question on a figure stands beside it, under its caption, if there is room. */
function fitBesideWords(figure: HTMLElement, room: Room): boolean {
  const caption = figure.querySelector(":scope > figcaption");
  if (!caption) return false;
  const side = Object.assign(document.createElement("div"), { className: "slide-beside" });
  caption.replaceWith(side);
  side.append(caption);
  if (moveWords(figure, side, room)) return true;
  side.replaceWith(caption);
  return false;
}

/** A slider's verdict stands under its controls. Words that change as it moves need that room. */
function fitWordsUnderControls(widget: HTMLElement, room: Room): boolean {
  const side = widget.querySelector<HTMLElement>(".widget-live");
  if (!side || widget.matches(".slide-wide, :has(.widget-step)")) return false;
  return moveWords(widget, side, room);
}

/** Moves to `side` as many of the words after a figure as fit, and says whether any did. */
function moveWords(figure: HTMLElement, side: HTMLElement, room: Room): boolean {
  const block = figure.closest<HTMLElement>("section > .slide-block");
  if (!block) return false;
  const blocks = all(block.parentElement ?? block, ":scope > .slide-block");
  const before = side.children.length;
  for (const words of blocks.slice(blocks.indexOf(block) + 1)) {
    if (!words.matches(WORDS)) break;
    const place = new Text();
    words.replaceWith(place);
    side.append(words);
    if (fitUnderLead(figure, room)) continue;
    place.replaceWith(words);
    break;
  }
  return side.children.length > before && fitUnderLead(figure, room);
}

/** Fits a figure on one slide with the words that lead up to it. */
function fitUnderLead(figure: HTMLElement, room: Room): boolean {
  const block = figure.closest<HTMLElement>("section > .slide-block");
  if (!block) return false;
  const fits = () => boxOf(block).height <= room.bottom - room.top;
  return enlarge(figure, room, LEAST_IN_COMPANY, fits);
}

/** A story's figure shares a slide with its question, and an author's with all that they put there. */
function fitInCompany(figure: HTMLElement, slide: HTMLElement, room: Room): boolean {
  if (figure.closest(".slide-block:not(.slide-story)")) return false;
  // The reasons for an answer may go on to the next slide.
  return [":scope > *", ":scope > :not(:has(.question-reasons, .question-points))"].some((which) => {
    const fits = () => all(slide, which).every((each) => boxOf(each).bottom <= room.bottom);
    return enlarge(figure, room, LEAST_IN_COMPANY, fits);
  });
}

/** The words that lead up to a figure go to the slide before, rather than shrink its lettering. */
function fitAlone(figure: HTMLElement, room: Room, least: number): boolean {
  const block = figure.parentElement?.matches(".slide-block") ? figure.parentElement : figure;
  const fits = () => boxOf(block).height <= room.bottom - room.top;
  if (enlarge(figure, room, Math.max(least, LEAST_UNDER_WORDS), fits)) return true;
  const lead = block.querySelector(":scope > .slide-lead");
  if (lead) {
    const words = block.cloneNode() as HTMLElement;
    words.append(...[...block.children].slice(0, [...block.children].indexOf(lead) + 1));
    block.before(words);
  }
  return enlarge(figure, room, least, fits);
}

/** Panels that go over several slides leave room for their caption on each. */
function fitPanel(panel: HTMLElement, room: Room): void {
  enlarge(panel, room, LEAST, () => boxOf(panel).height <= 0.8 * (room.bottom - room.top));
}

/** Sets the largest scale at which a figure fits, and says whether there was one. */
function enlarge(figure: HTMLElement, room: Room, least: number, fits: () => boolean): boolean {
  const parts = [figure, ...all(figure, "svg.plot, .widget-live > *")];
  for (let scale = LARGEST; scale >= least; scale -= STEP) {
    figure.style.setProperty("--scale", scale.toFixed(2));
    if (parts.every((each) => boxOf(each).right <= room.right + 0.5) && fits()) return true;
  }
  return false;
}
