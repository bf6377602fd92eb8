// What every page loads: fonts, the styles of formulas and tables, and repairs to Quarto's pages.
import "katex/dist/katex.css";
import "./page/accent.css";
import "./page/fonts.css";
import "./page/mistake.css";
import "./page/pictures.css";
import "./page/structure.css";
import "./page/tables.css";
import "./page/controls.ts";
import "./page/plotly.ts";
import "./page/previews.ts";
import "./page/printing.ts";
import { tiePunctuation } from "./page/punctuation.ts";
import { watchScrolling } from "./page/scrolling.ts";
import "./page/search.ts";
import "./progress/start.ts";

for (const main of document.querySelectorAll("main")) {
  tiePunctuation(main);
  watchScrolling(main);
}
