// Write Pagefind's index: node search.js FOLDER, with the records of search.py as JSON on stdin.
import fs from "node:fs";
import path from "node:path";
import process from "node:process";
import { json } from "node:stream/consumers";
import { pathToFileURL, URLSearchParams } from "node:url";

const main = path.join(process.env.NODE_PATH, "pagefind", "lib", "index.js");
const pagefind = await import(pathToFileURL(main).href);
// Pagefind's own search boxes, and its engine for an unknown language.
const UNUSED = /^pagefind-.*\.(js|css)$|^wasm\.unknown/;

function checked(answer) {
  if (answer.errors.length) throw new Error(answer.errors.join("\n"));
  return answer;
}

const { index } = checked(await pagefind.createIndex());
for (const [number, { content, title, ...rest }] of (await json(process.stdin)).entries()) {
  // The address is neither searched nor changed, so it carries what only the list of hits needs.
  const url = `/${number}?${new URLSearchParams(rest)}`;
  const filters = rest.names ? { words: [String(content.split(/[\s–-]+/).length)] } : {};
  checked(await index.addCustomRecord({ url, content, meta: { title }, filters, language: "en" }));
}
for (const file of checked(await index.getFiles()).files) {
  if (UNUSED.test(file.path)) continue;
  const target = path.join(process.argv[2], file.path);
  fs.mkdirSync(path.dirname(target), { recursive: true });
  fs.writeFileSync(target, file.content);
}
await pagefind.close();
