// A table's workings come as MathML, a quarter of the size of KaTeX's HTML. KaTeX sets those that
// are opened. Where it can't be fetched, the browser's own setting of the MathML stays.
import { ASSETS } from "../python/assets.ts";
import { loadRender, type Render } from "../working/load.ts";

const LIGHT = ".math > math";

let render: Render | undefined;

async function load(): Promise<void> {
  render ??= ASSETS ? await loadRender(ASSETS).catch(() => undefined) : undefined;
}

function replace(root: Element): void {
  if (!render) return;
  for (const math of root.querySelectorAll(LIGHT)) {
    const tex = math.querySelector("annotation")?.textContent;
    const set = tex && render(`$${tex.trim()}$`).querySelector(".katex");
    if (set) math.replaceWith(set);
  }
}

export async function typeset(root: Element): Promise<void> {
  if (!render && root.querySelector(LIGHT)) await load();
  replace(root);
}

/** Fetch KaTeX as soon as a reader reaches for the table, and use it for paper if it is there. */
export function prepare(table: Element): void {
  if (!table.querySelector(LIGHT)) return;
  for (const name of ["pointerenter", "focusin"]) {
    table.addEventListener(name, () => void load(), { once: true });
  }
  addEventListener("beforeprint", () => {
    replace(table);
  });
}
