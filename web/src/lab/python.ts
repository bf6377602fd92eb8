// The page's one Python: loaded on demand, and replaced if it hangs or breaks.
import type { Attempt, FromWorker, Outcome, ToWorker } from "./types.ts";

// runner.py stops a loop well before this. Only code that it can't interrupt gets this far.
const RUN_LIMIT_MS = 10_000;
const STALL_LIMIT_MS = 90_000;

export class LoadFailure extends Error {}

const STOPPED: Outcome = {
  verdict: {
    status: "error",
    title: "Stopped",
    advice:
      "Your code ran too long or used too much memory. Look for a loop that never ends, " +
      "here or in an earlier exercise. Your code is safe, and Python will start afresh.",
    facts: [],
    line: null,
  },
  output: "",
  curve: [],
  alt: "",
};

export class Python {
  /** Each is told the share of the download that has arrived. */
  readonly watchers = new Set<(share: number) => void>();
  private worker?: Promise<Worker>;
  private queue: Promise<unknown> = Promise.resolve();

  constructor(private readonly url: URL) {}

  /** Start Python, unless it has started. After a LoadFailure, the next call tries again. */
  load(files: Record<string, string>): Promise<Worker> {
    return (this.worker ??= this.start(files));
  }

  /** Attempts take turns, so that each gets its own time limit and its own reply. */
  attempt(files: Record<string, string>, attempt: Attempt): Promise<Outcome> {
    const outcome = this.queue.then(async () => {
      const message: ToWorker = { kind: "attempt", json: JSON.stringify(attempt) };
      const reply = await this.ask(await this.load(files), message, RUN_LIMIT_MS);
      return reply.kind === "outcome" ? (JSON.parse(reply.json) as Outcome) : STOPPED;
    });
    this.queue = outcome.catch(() => undefined);
    return outcome;
  }

  private async start(files: Record<string, string>): Promise<Worker> {
    const worker = new Worker(this.url, { type: "module" });
    const reply = await this.ask(worker, { kind: "start", files }, STALL_LIMIT_MS);
    if (reply.kind !== "ready") throw new LoadFailure();
    return worker;
  }

  /** The worker's reply. If it fails, or is silent for `limit`, it is thrown away. */
  private ask(worker: Worker, message: ToWorker, limit: number): Promise<FromWorker> {
    return new Promise((resolve) => {
      const finish = (reply: FromWorker) => {
        clearTimeout(timer);
        worker.onmessage = worker.onerror = null;
        if (reply.kind === "failed") {
          worker.terminate();
          this.worker = undefined;
        }
        resolve(reply);
      };
      const fail = () => finish({ kind: "failed" });
      let timer = setTimeout(fail, limit);
      worker.onerror = fail;
      worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
        if (data.kind !== "progress") return finish(data);
        clearTimeout(timer);
        timer = setTimeout(fail, limit);
        for (const watcher of this.watchers) watcher(data.share);
      };
      worker.postMessage(message);
    });
  }
}
