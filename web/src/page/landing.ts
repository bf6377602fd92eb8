/** Show the passage that a search hit leads to.
 *
 * Quarto would wrap each match in an element, which erases it from a figure and breaks the data
 * in a script. So the query leaves the address before Quarto reads it, and the page's text is
 * coloured as it stands.
 */

const NOT_SHOWN = "script, style, svg, .katex-mathml, .screen-reader-only, details:not([open])";

/** Matches the query as it is printed: `R^2` and `r-squared` as R², `S_xy` with its subscript. */
function pattern(query: string): RegExp {
  const spellings = [query, query.replace(/[- ]squared/gi, "2")].map((spelling) =>
    Array.from(spelling.replace(/[_^{}]/g, "").replace(/\s+/g, " "), (sign) => {
      if ("2²".includes(sign)) return "[2²]";
      if ("-−".includes(sign)) return "[-−]";
      // KaTeX sets its spaces as margins.
      return sign === " " ? "\\s*" : sign.replace(/[$()*+.?[\\\]|]/, "\\$&");
    }).join("[_\\u200b]*"),
  );
  return new RegExp(spellings.join("|"), "gi");
}

/** Each match under `root`, which may run across elements. */
function find(root: Element, wanted: RegExp): Range[] {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const starts: [Node, number][] = [];
  let text = "";
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    if (node.parentElement?.closest(NOT_SHOWN)) continue;
    starts.unshift([node, text.length]);
    text += node.textContent ?? "";
  }
  const place = (at: number, past: number): [Node, number] => {
    const [node, start] = starts.find(([, start]) => start <= at) ?? [root, 0];
    return [node, at - start + past];
  };
  const matches = [...text.matchAll(wanted)].filter(([match]) => match.trim());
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

function land(query: string): void {
  const main = document.querySelector("main");
  if (!main) return;
  const matches = find(main, pattern(query));
  if ("highlights" in CSS) CSS.highlights.set("search", new Highlight(...matches));
  const section = document.querySelector(":target") ?? main;
  const passage = matches.find((match) => match.intersectsNode(section))?.startContainer;
  if (!passage?.parentElement) return;
  reveal(passage.parentElement);
  passage.parentElement.scrollIntoView({ block: "center" });
}

const address = new URL(location.href);
const query = address.searchParams.get("q")?.trim();
// With `show-results`, the link asks for the search box itself.
if (query && !address.searchParams.has("show-results")) {
  address.searchParams.delete("q");
  history.replaceState(history.state, "", address);
  const whenLaidOut = async () => {
    await document.fonts.ready;
    land(query);
  };
  addEventListener("pageshow", () => void whenLaidOut(), { once: true });
}
