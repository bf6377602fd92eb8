// The worker's side: load Pyodide with numpy, and answer the page's requests.
import type { loadPyodide, PyodideConfig, PyodideInterface } from "pyodide";
import type { FromWorker, ToWorker } from "./messages.ts";

export type Respond = (request: string) => string;

const home = new URL("pyodide/", import.meta.url).href;
const post = (message: FromWorker) => postMessage(message);
// About how the download divides between the interpreter, its library and numpy.
const SHARES = { ".wasm": 0.55, "stdlib.zip": 0.2, ".whl": 0.25 };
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
  const weight = Object.entries(SHARES).find(([end]) => response.url.endsWith(end))?.[1] ?? 0;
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

export async function startPyodide(): Promise<PyodideInterface> {
  const [loader, interpreter] = await Promise.all([
    import(`${home}pyodide.js`) as Promise<{ loadPyodide: typeof loadPyodide }>,
    import(`${home}pyodide.asm.js`) as Promise<{ default: PyodideConfig["createPyodideModule"] }>,
  ]);
  const ignore = () => undefined;
  return loader.loadPyodide({
    indexURL: home,
    createPyodideModule: interpreter.default,
    packages: [home + NUMPY_WHEEL],
    stdin: () => null,
    stdout: ignore,
    stderr: ignore,
  });
}

/** The source of lib, as a zip file. */
export async function archive(): Promise<ArrayBuffer> {
  // A copy from before the course was last published might not suit the page.
  return (await fetch(`${home}lib.zip`, { cache: "no-cache" })).arrayBuffer();
}

/** `start` gives the function that answers. */
export function serve(start: () => Promise<Respond>): void {
  let respond: Respond;

  async function handle(message: ToWorker): Promise<void> {
    if (message.kind === "start") {
      respond = await start();
      post({ kind: "ready" });
    } else {
      post({ kind: "reply", json: respond(message.json) });
    }
  }

  addEventListener("message", (event: MessageEvent<ToWorker>) => {
    handle(event.data).catch(fail);
  });
}
