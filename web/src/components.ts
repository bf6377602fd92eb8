// What a page of someone's own site loads in place of page.ts. It touches only lib's output.
import "./components/styles.ts";
import { tiePunctuation } from "./components/punctuation.ts";
import { watchScrolling } from "./components/scrolling.ts";

for (const output of document.querySelectorAll(".cell-output:has(.working, .data-table, .lab)")) {
  tiePunctuation(output);
  watchScrolling(output);
}
