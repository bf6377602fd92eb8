/** Ready a page for paper, and put it back afterwards. */

import { all } from "../dom.ts";
import "./printing.css";

const KEPT_SHUT = ".answer, .solution, .code-fold, .lab *, .widget *";

function afterwards(restore: () => void): void {
  addEventListener("afterprint", restore, { once: true });
}

addEventListener("beforeprint", () => {
  // Paper is white, and the dark style sheets are for screens.
  const { classList } = document.body;
  if (classList.replace("quarto-dark", "quarto-light")) {
    afterwards(() => classList.replace("quarto-light", "quarto-dark"));
  }
  for (const fold of all(document, `main details:not([open], ${KEPT_SHUT})`)) {
    fold.toggleAttribute("open");
    afterwards(() => fold.toggleAttribute("open"));
  }
  for (const pane of all(document, "main .tab-pane")) {
    const tab = document.getElementById(pane.getAttribute("aria-labelledby") ?? "");
    pane.dataset.name = tab?.innerText ?? "";
  }
});
