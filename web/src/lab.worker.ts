// Python, off the page's thread. It runs lib/showing/exercises/runner.py, which the page hands over.
import type { loadPyodide, PyodideConfig } from "pyodide";
import type { FromWorker, ToWorker } from "./lab/types.ts";

interface Disk {
  mkdir(path: string): void;
  writeFile(path: string, text: string): void;
}

const home = new URL("pyodide/", import.meta.url).href;
const post = (message: FromWorker) => postMessage(message);
// About how the download divides between the interpreter, its library and numpy.
const SHARES: Record<string, number> = { wasm: 0.55, zip: 0.15, whl: 0.3 };
const received = new Map<string, number>();
const download = fetch.bind(self);

/** Pyodide reports no progress, and waits for ever if its WebAssembly fails to arrive. */
self.fetch = async (input, options) => {
  try {
    const response = await download(input, options);
    if (!response.ok) throw new Error(`${response.url}: ${response.status}`);
    follow(response.clone()).catch(fail);
    return response;
  } catch (error) {
    fail();
    throw error;
  }
};

async function follow(response: Response): Promise<void> {
  const weight = SHARES[response.url.split(".").pop() ?? ""] ?? 0;
  const size = Number(response.headers.get("content-length")) || Infinity;
  const reader = response.body?.getReader();
  for (let bytes = 0, done = false; reader && !done; ) {
    const chunk = await reader.read();
    done = chunk.done;
    bytes += chunk.value?.length ?? 0;
    // The header counts compressed bytes, so a file can seem to pass its own size.
    received.set(response.url, weight * (done ? 1 : Math.min(bytes / size, 0.9)));
    post({ kind: "progress", share: [...received.values()].reduce((a, b) => a + b) });
  }
}

function fail(): void {
  post({ kind: "failed" });
}

async function start(files: Record<string, string>): Promise<(request: string) => string> {
  const [loader, interpreter] = await Promise.all([
    import(`${home}pyodide.js`) as Promise<{ loadPyodide: typeof loadPyodide }>,
    import(`${home}pyodide.asm.js`) as Promise<{ default: PyodideConfig["createPyodideModule"] }>,
  ]);
  const ignore = () => undefined;
  const pyodide = await loader.loadPyodide({
    indexURL: home,
    createPyodideModule: interpreter.default,
    packages: [home + NUMPY_WHEEL],
    stdin: () => null,
    stdout: ignore,
    stderr: ignore,
  });
  const disk = pyodide.FS as Disk;
  disk.mkdir("exercises");
  for (const [name, source] of Object.entries(files)) disk.writeFile(`exercises/${name}`, source);
  const respond: unknown = pyodide.runPython("from exercises.runner import respond; respond");
  return respond as (request: string) => string;
}

let respond: (request: string) => string;

async function handle(message: ToWorker): Promise<void> {
  if (message.kind === "start") {
    respond = await start(message.files);
    post({ kind: "ready" });
  } else {
    post({ kind: "outcome", json: respond(message.json) });
  }
}

addEventListener("message", (event: MessageEvent<ToWorker>) => void handle(event.data).catch(fail));
