/** Only a box that really scrolls becomes a tab stop, so that arrow keys can move it. */

const BOXES =
  "main :is(pre, div.sourceCode, .cell-output, .table-responsive, .data-table, .math.display)";

const observer = new ResizeObserver((entries) => {
  for (const { target } of entries) {
    if (target.scrollWidth > target.clientWidth) target.setAttribute("tabindex", "0");
    else target.removeAttribute("tabindex");
  }
});

void document.fonts.ready.then(() => {
  for (const box of document.querySelectorAll(BOXES)) observer.observe(box);
});
