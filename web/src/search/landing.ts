// Show the passage that a search hit leads to. The page's text is coloured as it stands, since an
// element round each match would erase it from a figure and break the data in a script.

const NOT_SHOWN = "script, style, svg, .katex-mathml, .screen-reader-only, details:not([open]), .workings";

/** Matches these words as the page sets them, whatever stands between or after them. */
function pattern(words: string): RegExp {
  const signs = Array.from(words.replace(/[^\p{L}\p{N}]/gu, ""), (sign) => sign.replace(/[2²]/, "[2²]"));
  return new RegExp(`(?<![a-z])${signs.join("[^\\p{L}\\p{N}]{0,2}")}(e?s)?`, "giu");
}

/** The matches of each pattern in turn under `root`. A match may run across elements. */
function find(root: Element, patterns: RegExp[]): Range[] {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_ELEMENT | NodeFilter.SHOW_TEXT, (node) => {
    if (!(node instanceof Element)) return NodeFilter.FILTER_ACCEPT;
    return node.matches(NOT_SHOWN) ? NodeFilter.FILTER_REJECT : NodeFilter.FILTER_SKIP;
  });
  const starts: [Node, number][] = [];
  let text = "";
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    starts.push([node, text.length]);
    text += node.textContent ?? "";
  }
  const place = (at: number, past: number): [Node, number] => {
    const [node, start] = starts.findLast(([, start]) => start <= at) ?? [root, 0];
    return [node, at - start + past];
  };
  const matches = patterns.flatMap((wanted) => [...text.matchAll(wanted)]);
  return matches.map(({ index, 0: match }) => {
    const range = new Range();
    range.setStart(...place(index, 0));
    range.setEnd(...place(index + match.length - 1, 1));
    return range;
  });
}

/** Open the tabs and folded callouts that hide an element. */
function reveal(element: Element): void {
  for (let box: Element | null = element; box; box = box.parentElement) {
    if (box.matches(".tab-pane:not(.active)")) {
      document.querySelector<HTMLElement>(`[aria-controls="${box.id}"]`)?.click();
    } else if (box.matches(".callout-collapse:not(.show)")) {
      box.parentElement?.querySelector<HTMLElement>(".callout-header")?.click();
    }
  }
}

/** Go to the first of these phrases that the section has, where it is in bold if anywhere. */
export function land(phrases: string[]): void {
  const main = document.querySelector("main");
  if (!main) return;
  const matches = find(main, phrases.filter((words) => /[\p{L}\p{N}]/u.test(words)).map(pattern));
  if ("highlights" in CSS) CSS.highlights.set("search", new Highlight(...matches));
  const section = document.querySelector(":target") ?? main;
  const passages = matches
    .filter((match) => match.intersectsNode(section))
    .flatMap((match) => match.startContainer.parentElement ?? []);
  const passage = passages.find((each) => each.closest("strong, dt")) ?? passages[0];
  if (!passage) return;
  reveal(passage);
  passage.scrollIntoView({ block: "center" });
}

const address = new URL(location.href);
const asked = address.searchParams.getAll("q");
// With `show-results`, the link asks for the search box itself.
if (asked.length && !address.searchParams.has("show-results")) {
  address.searchParams.delete("q");
  history.replaceState(history.state, "", address);
  const whenLaidOut = async () => {
    await document.fonts.ready;
    land(asked);
  };
  addEventListener("pageshow", () => void whenLaidOut(), { once: true });
}
