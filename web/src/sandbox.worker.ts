// Runs one student's code, inside the frame that marking/sandbox.ts makes. It can fetch nothing,
// so the page hands it every file. Each message brings the port for its one reply.
import type { loadPyodide, PyodideConfig } from "pyodide";
import { UNPACK_EXERCISES } from "./python/exercises.ts";

/** A Python that asks for more than this gets a MemoryError, and the page is spared. */
const MOST_BYTES = 512 * 2 ** 20;
const PAGE_BYTES = 2 ** 16;
const HOME = "https://handed-over.invalid/";
const START = `${UNPACK_EXERCISES}
from exercises.collect import respond
respond
`;

type Files = Record<string, ArrayBuffer>;
let respond: (request: string) => string;

/** Run no student's code in a browser that doesn't keep the frame's rules in its worker. */
async function requireConfined(): Promise<void> {
  const connects = await fetch("data:,").then(Boolean, () => false);
  if (connects || origin !== "null") throw new Error("This worker isn't confined.");
}

function limitMemory(): void {
  const { prototype } = WebAssembly.Memory;
  const grow = Reflect.get(prototype, "grow");
  prototype.grow = function (this: WebAssembly.Memory, pages: number) {
    if (this.buffer.byteLength + pages * PAGE_BYTES > MOST_BYTES) throw new RangeError();
    return grow.call(this, pages);
  };
}

/**
 * Without a snapshot, this only makes one: the memory of a Python that has just started. Starting
 * is most of a student's time. Pyodide can't put numpy's compiled parts in it.
 */
async function start(files: Files): Promise<string | Uint8Array> {
  const isFirst = !("snapshot" in files);
  await requireConfined();
  limitMemory();
  const confined = fetch.bind(self);
  self.fetch = (address) => {
    const file = files[new Request(address).url.slice(HOME.length)];
    return Promise.resolve(new Response(file, { headers: { "content-type": "application/wasm" } }));
  };
  const load = <Module>(name: string) =>
    import(URL.createObjectURL(new Blob([files[name]], { type: "text/javascript" }))) as Promise<Module>;
  const loader = await load<{ loadPyodide: typeof loadPyodide }>("pyodide.js");
  const interpreter = await load<{ default: PyodideConfig["createPyodideModule"] }>("pyodide.asm.js");
  const ignore = () => undefined;
  const pyodide = await loader.loadPyodide({
    indexURL: HOME,
    createPyodideModule: interpreter.default,
    ...(isFirst
      ? { _makeSnapshot: true }
      : { _loadSnapshot: files.snapshot, packages: [HOME + NUMPY_WHEEL] }),
    stdin: () => null,
    stdout: ignore,
    stderr: ignore,
  });
  if (isFirst) return pyodide.makeMemorySnapshot();
  self.fetch = confined;
  const disk = pyodide.FS as { writeFile(path: string, bytes: Uint8Array): void };
  disk.writeFile("/tmp/lib.zip", new Uint8Array(files["lib.zip"]));
  respond = pyodide.runPython(START) as typeof respond;
  return "ready";
}

async function answer(request: Files | string): Promise<string | Uint8Array> {
  return typeof request === "string" ? respond(request) : start(request);
}

addEventListener("message", ({ data, ports: [port] }: MessageEvent<Files | string>) => {
  answer(data).then(
    (reply) => port.postMessage(reply),
    () => port.postMessage(null),
  );
});
