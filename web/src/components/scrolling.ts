/** Only a box that really scrolls becomes a tab stop, so that arrow keys can move it. */

const BOXES = `pre, div.sourceCode, .cell-output, .table-responsive, .data-table, .math.display,
  .workbench .step`;

const observer = new ResizeObserver((entries) => {
  for (const { target } of entries) {
    if (!target.isConnected) observer.unobserve(target);
    else if (target.scrollWidth > target.clientWidth) target.setAttribute("tabindex", "0");
    else target.removeAttribute("tabindex");
  }
});

export function watchScrolling(root: ParentNode): void {
  const boxes = root.querySelectorAll(BOXES);
  void document.fonts.ready.then(() => {
    for (const box of boxes) observer.observe(box);
  });
}
