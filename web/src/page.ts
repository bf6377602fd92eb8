// What every page of a course loads: fonts, the components' styles, and repairs to Quarto's pages.
import "./components/styles.ts";
import "./page/accent.css";
import "./page/fonts.css";
import "./page/frames.css";
import "./page/pictures.css";
import "./page/structure.css";
import { tiePunctuation } from "./components/punctuation.ts";
import { watchScrolling } from "./components/scrolling.ts";
import "./page/controls.ts";
import "./page/plotly.ts";
import "./page/printing.ts";
import "./progress/start.ts";
import "./search/box.ts";

for (const main of document.querySelectorAll("main")) {
  tiePunctuation(main);
  watchScrolling(main);
}
