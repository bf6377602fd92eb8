// Fit Python's library and numpy for the page: node precompile.js FOLDER NUMPY_WHEEL.
// Only the page's own Python can write its bytecode, so that is what runs src/python/precompile.py.
import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import process from "node:process";

// Node would also quote the line that failed, and all of Pyodide is one line.
process.on("uncaughtException", (error) => {
  process.stderr.write(error.message);
  process.exit(1);
});

const [outdir, wheel] = process.argv.slice(2);
const { loadPyodide } = createRequire(import.meta.url)("pyodide");
const pyodide = await loadPyodide();
const bytes = (file) => new Uint8Array(fs.readFileSync(file));

const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
pyodide.unpackArchive(bytes(wheel), "wheel", { extractDir });
pyodide.runPython(fs.readFileSync(path.join(import.meta.dirname, "src/python/precompile.py"), "utf8"));

for (const file of [wheel, path.join(process.env.NODE_PATH, "pyodide", "python_stdlib.zip")]) {
  pyodide.FS.writeFile("/tmp/in.zip", bytes(file));
  pyodide.runPython('repack("/tmp/in.zip", "/tmp/out.zip")');
  fs.writeFileSync(path.join(outdir, path.basename(file)), pyodide.FS.readFile("/tmp/out.zip"));
}
