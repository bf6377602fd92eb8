// What every page loads: fonts, the styles of formulas, and keyboard access to Quarto's markup.
import "katex/dist/katex.css";
import "./page/fonts.css";
import "./page/structure.css";

const SCROLLERS = "main :is(pre, div.sourceCode, .cell-output, .table-responsive, .math.display)";

/** Only a box that really scrolls becomes a tab stop, so that arrow keys can move it. */
const scrollers = new ResizeObserver((entries) => {
  for (const { target } of entries) {
    const scrolls = target.scrollWidth > target.clientWidth;
    if (scrolls) target.setAttribute("tabindex", "0");
    else target.removeAttribute("tabindex");
  }
});

void document.fonts.ready.then(() => {
  for (const box of document.querySelectorAll(SCROLLERS)) scrollers.observe(box);
});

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
