/** For an instructor's own slides. It is a plugin of Quarto's reveal.js, which waits for it. */

import type Reveal from "reveal.js";

import "./slides/look.css";
import "./slides/own.css";
import { all } from "./dom.ts";
import { fitSlides } from "./slides/fit.ts";
import { revealInTurn } from "./slides/fragments.ts";
import { shareKeys } from "./slides/keys.ts";

/** Slides with nothing of lib's on them are left as Quarto made them. */
const OURS = "section.slide:has(.working, .data-table, svg.plot, .widget, .question)";

const reveal = (window as unknown as { Reveal: typeof Reveal }).Reveal;

async function init(): Promise<void> {
  // The figures and questions come to life first.
  await new Promise((resolve) => {
    document.addEventListener("DOMContentLoaded", resolve);
  });
  shareKeys(document.body);
  for (const slide of all(document, `${OURS}:has(details.answer, .lab)`)) {
    slide.classList.add("scrollable");
  }
  const { width, height } = reveal.getConfig();
  const size = { width: Number(width) || innerWidth, height: Number(height) || innerHeight };
  for (const slide of await fitSlides(all(document, OURS), size)) {
    revealInTurn(slide, ".slide-in-turn *");
  }
}

reveal.registerPlugin({ id: "worked", init });
