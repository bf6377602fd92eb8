/** A lesson's deck. Python has sorted the lesson into parts; here they become slides. */

import Reveal from "reveal.js";
import Notes from "reveal.js/plugin/notes";
import "reveal.js/reveal.css";

import "./slides/look.css";
import "./slides/deck.css";
import { all } from "./dom.ts";
import { fitSlides } from "./slides/fit.ts";
import { revealInTurn } from "./slides/fragments.ts";
import { shareKeys } from "./slides/keys.ts";

const SIZE = { width: 1280, height: 720 };

/** A folded box hangs below the slide before it, so that the speaker can go into it or past it. */
function hangFolded(slides: HTMLElement[]): void {
  let top = slides[0];
  let stack: HTMLElement | undefined;
  for (const slide of slides) {
    if (!slide.matches(".slide-folded")) {
      [top, stack] = [slide, undefined];
      continue;
    }
    if (!stack) {
      stack = document.createElement("section");
      top.replaceWith(stack);
      stack.append(top);
      const cue = Object.assign(document.createElement("p"), { className: "slide-below" });
      cue.append("↓ ", ...all(slide, "h2")[0].cloneNode(true).childNodes);
      top.append(cue);
    }
    stack.append(slide);
  }
}

async function start(root: HTMLElement): Promise<void> {
  shareKeys(root);
  const slides = await fitSlides(all(root, ".slides > section"), SIZE);
  for (const slide of slides) revealInTurn(slide, "*");
  hangFolded(slides);
  await Reveal.initialize({
    ...SIZE,
    margin: 0,
    minScale: 0.1,
    maxScale: 8,
    center: false,
    controls: false,
    hash: true,
    slideNumber: "c/t",
    transition: "none",
    pdfSeparateFragments: false,
    // The scrolling view makes the slides afresh from their HTML, which would still the figures.
    scrollActivationWidth: 0,
    plugins: [Notes],
  });
}

// As on any reveal.js page, a script or the console can drive the deck.
Object.assign(window, { Reveal });
void start(all(document, ".reveal")[0]);
