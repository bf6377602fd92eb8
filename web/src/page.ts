// What every page loads: fonts, the styles of formulas, and keyboard access to Quarto's markup.
import "katex/dist/katex.css";
import "./page/fonts.css";
import "./page/mistake.css";
import "./page/structure.css";
import "./page/tables.css";
import "./page/scrolling.ts";

const TOGGLES = '[data-bs-toggle="collapse"][role="button"]';
for (const toggle of document.querySelectorAll<HTMLElement>(TOGGLES)) {
  toggle.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    toggle.click();
  });
}

// On a phone the contents are in a drawer, which would go on covering the section chosen.
for (const link of document.querySelectorAll("#TOC a")) {
  link.addEventListener("click", () => {
    document.querySelector<HTMLElement>('.quarto-btn-toggle[aria-expanded="true"]')?.click();
  });
}
