// A Python for one student's code, in a worker of a frame that the browser itself confines.
// `sandbox` gives the frame no origin, and so no storage. Its policy allows no address at all, and
// a worker inherits both. No header is needed. The student's code never runs in the frame itself.
import { html } from "../dom.ts";
import { LoadFailure } from "../python/interpreter.ts";

const START_LIMIT_MS = 180_000;
// limits.py stops a loop well before this. Only code that it can't interrupt gets this far.
const RUN_LIMIT_MS = 10_000;
const POLICY =
  "default-src 'none'; worker-src data:; " +
  "script-src 'unsafe-inline' 'unsafe-eval' 'wasm-unsafe-eval' blob:";
const FRAME = `<!DOCTYPE html>
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<script>
  let worker;
  onmessage = ({ source, data: { script, request }, ports }) => {
    if (source !== parent) return;
    if (!worker) {
      worker = new Worker("data:text/javascript," + encodeURIComponent(script), { type: "module" });
      worker.onerror = () => ports[1].postMessage(null);
    }
    worker.postMessage(request, [ports[0]]);
  };
</script>`;
const PYODIDE = ["pyodide.js", "pyodide.asm.js", "pyodide.asm.wasm", "pyodide-lock.json"];

/** All that a sandbox is handed: its worker's script, and Python's files by name. */
export interface Kit {
  script: string;
  files: Record<string, ArrayBuffer>;
}

export async function loadKit(assets: URL): Promise<Kit> {
  const download = async (name: string) => {
    const response = await fetch(new URL(name, assets));
    if (!response.ok) throw new LoadFailure();
    return response;
  };
  const named = [...PYODIDE, "python_stdlib.zip", "lib.zip", NUMPY_WHEEL].map(
    async (name) => [name, await (await download(`pyodide/${name}`)).arrayBuffer()] as const,
  );
  const files = Object.fromEntries(await Promise.all(named));
  const script = await (await download("sandbox.worker.js")).text();
  // No student's code runs in this sandbox, so nothing of one student reaches the next.
  const first = new Sandbox({ script, files });
  const snapshot = (await first.start()) as Uint8Array<ArrayBuffer>;
  first.close();
  return { script, files: { ...files, snapshot: snapshot.buffer } };
}

export class Sandbox {
  private frame?: HTMLIFrameElement;

  constructor(private readonly kit: Kit) {}

  /** Python's reply, or null if it hung or broke. The next request then gets a new Python. */
  async run(request: string): Promise<string | null> {
    if (!this.frame) await this.start();
    const reply = await this.ask(request, RUN_LIMIT_MS);
    return typeof reply === "string" ? reply : null;
  }

  /** A frame takes its worker with it. */
  close(): void {
    this.frame?.remove();
    this.frame = undefined;
  }

  /** Gives the worker's first reply. */
  async start(): Promise<unknown> {
    const frame = html("iframe", { sandbox: "allow-scripts", hidden: "", srcdoc: FRAME });
    this.frame = frame;
    await new Promise((loaded) => {
      frame.onload = loaded;
      document.body.append(frame);
    });
    const reply = await this.ask(this.kit.files, START_LIMIT_MS);
    if (!reply) throw new LoadFailure();
    return reply;
  }

  private ask(request: unknown, limit: number): Promise<unknown> {
    return new Promise((resolve) => {
      const channels = [new MessageChannel(), new MessageChannel()];
      const finish = (reply?: unknown) => {
        clearTimeout(timer);
        for (const { port1 } of channels) port1.close();
        if (!reply) this.close();
        resolve(reply);
      };
      const timer = setTimeout(finish, limit);
      // The worker answers on the first. On the second, the frame says if there is no worker.
      for (const { port1 } of channels) port1.onmessage = ({ data }) => finish(data);
      const ports = channels.map(({ port2 }) => port2);
      this.frame?.contentWindow?.postMessage({ script: this.kit.script, request }, "*", ports);
    });
  }
}
