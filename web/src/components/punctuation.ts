/** A line may break on either side of a rule or a formula. Tie it to the signs that touch it. */

const OPENING = /[([“‘]+$/;
const CLOSING = /^[.,;:!?)\]”’]+/;

function tie(range: Range): void {
  range.surroundContents(Object.assign(document.createElement("span"), { className: "tied" }));
}

export function tiePunctuation(root: ParentNode): void {
  for (const box of root.querySelectorAll(".rule, .math.inline")) {
    const { previousSibling: before, nextSibling: after } = box;
    const opening = before instanceof Text && OPENING.exec(before.data);
    const closing = after instanceof Text && CLOSING.exec(after.data);
    if (!opening && !closing) continue;
    const range = new Range();
    range.selectNode(box);
    if (opening) range.setStart(before, opening.index);
    if (closing) range.setEnd(after, closing[0].length);
    tie(range);
    // The formula may still break between its terms. Chromium lets the last one's box decide.
    const lastTerm = box.querySelector(".katex-html > :last-child");
    if (!lastTerm) continue;
    range.selectNode(lastTerm);
    tie(range);
  }
}
