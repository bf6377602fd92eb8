// Turn each div.lab into an editor that runs and checks the student's Python.
import "./lab/lab.css";
import { indentStyle } from "./lab/editing.ts";
import { Lab } from "./lab/lab.ts";
import { Python } from "./lab/python.ts";
import { ASSETS } from "./python/assets.ts";

for (const line of document.querySelectorAll<HTMLElement>(".lab pre > code.sourceCode > span")) {
  line.style.cssText += indentStyle(line.textContent);
}

// Where Python can't run, the readable form stays.
if (ASSETS) {
  const python = new Python(new URL("lab.worker.js", ASSETS));
  const labs = new Map<string, Lab>();
  for (const root of document.querySelectorAll<HTMLElement>("div.lab")) {
    const lab = new Lab(root, python, labs);
    labs.set(lab.data.spec.name, lab);
  }
}
