// Build the site's assets: node build.js FOLDER NUMPY_WHEEL, with the packages on NODE_PATH.
import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import process from "node:process";

import { copyLicences } from "./licenses.js";

const [outdir, numpyWheel] = process.argv.slice(2);
const packages = process.env.NODE_PATH;
const web = import.meta.dirname;
const esbuild = createRequire(import.meta.url)("esbuild");

// Every browser that runs Pyodide reads WOFF2, so KaTeX's other two formats are dead weight.
const woff2Only = {
  name: "woff2-only",
  setup(build) {
    build.onLoad({ filter: /katex\.css$/ }, (file) => ({
      contents: fs
        .readFileSync(file.path, "utf8")
        .replace(/,\s*url\([^)]+\.(woff|ttf)\) format\("\w+"\)/g, ""),
      loader: "css",
    }));
  },
};

function bundle(names, format) {
  return esbuild.build({
    entryPoints: names.map((name) => path.join(web, "src", name)),
    outdir,
    format,
    bundle: true,
    minify: true,
    target: "es2022",
    charset: "utf8",
    logLevel: "silent",
    nodePaths: [packages],
    loader: { ".woff2": "file", ".py": "text", ".svg": "dataurl" },
    assetNames: "fonts/[name]",
    define: { NUMPY_WHEEL: JSON.stringify(numpyWheel) },
    plugins: [woff2Only],
  });
}

// A browser refuses a module that has no MIME type, and many servers have none for .mjs.
function copyPyodide() {
  const runtime = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm"];
  for (const name of [...runtime, "pyodide-lock.json"]) {
    const copy = name.replace(/\.mjs$/, ".js");
    fs.cpSync(path.join(packages, "pyodide", name), path.join(outdir, "pyodide", copy));
  }
}

// Style sheets that come with no script.
const SHEETS = ["article.css", "brand.css"];
const entries = fs.readdirSync(path.join(web, "src")).filter((name) => /(?<!\.d)\.ts$/.test(name));
const modules = entries.filter((name) => /\.(worker|lazy)\.ts$/.test(name));
try {
  await bundle([...entries.filter((name) => !modules.includes(name)), ...SHEETS], "iife");
  await bundle(modules, "esm");
} catch (error) {
  process.stderr.write(error.message);
  process.exit(1);
}
copyPyodide();
copyLicences(packages, path.join(outdir, "licenses"));
