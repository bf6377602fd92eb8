// Typeset formulas. Reads [[tex, isDisplay], ...] and writes [{html} or {error}, ...], as JSON.
import { createRequire } from "node:module";
import process from "node:process";
import { json } from "node:stream/consumers";

const katex = createRequire(import.meta.url)("katex");

function typeset([tex, displayMode]) {
  try {
    return { html: katex.renderToString(tex, { displayMode, strict: "ignore" }) };
  } catch (error) {
    return { error: error.rawMessage ?? error.message };
  }
}

process.stdout.write(JSON.stringify((await json(process.stdin)).map(typeset)));
