// Keep the form, Python and the working in step with one request.
import { html } from "../dom.ts";
import { Lib, LoadFailure, Refusal, Stopped } from "../python/lib.ts";
import { loadRender } from "../working/load.ts";
import { Attempt } from "./attempt.ts";
import { Choices } from "./choices.ts";
import { BadLink, fromHash, PREFIX } from "./link.ts";
import { recall, remember } from "./memory.ts";
import { Sheet } from "./sheet.ts";
import { base64, FRESH, Source, UNCHOSEN } from "./source.ts";
import { Tools } from "./tools.ts";
import type { Change, Opening, Reply, Request } from "./types.ts";
import type { Kind } from "./verdict.ts";

const TYPING_PAUSE_MS = 50;

export class Bench {
  private readonly opening: Opening;
  private readonly example: Request;
  private readonly lib: Lib;
  private readonly sheet: Sheet;
  private readonly source: Source;
  private readonly choices: Choices;
  private readonly tools: Tools;
  private readonly attempt: Attempt;
  private readonly trying = html("input", { type: "checkbox", autocomplete: "off" });
  private request: Request;
  /** The student's own request, which differs while they look at a link. */
  private own: Request;
  private replaced?: Request;
  private reply: Reply;
  /** The columns that the form shows, where Python put them in place of the request's. */
  private chosen: Change = {};
  private turn = new AbortController();

  constructor(
    private readonly root: HTMLElement,
    private readonly assets: URL,
  ) {
    this.sheet = new Sheet(root, (change) => this.change(change));
    this.opening = JSON.parse(this.sheet.part("data").textContent) as Opening;
    this.request = this.example = { ...this.opening.request, trying: false };
    this.own = recall(this.example) ?? this.example;
    this.reply = this.opening.reply;
    this.lib = new Lib(assets);
    this.source = new Source(this.example, {
      type: (change) => this.change(change, TYPING_PAUSE_MS),
      change: (change) => this.change(change),
      replace: (change) => this.replace(change),
      undo: () => this.undo(),
      open: (file) => void this.open(file),
      admits: (characters) => this.admits("That", characters),
    });
    this.choices = new Choices(
      this.opening,
      (change) => this.choose(change),
      (change) => this.choose(change, TYPING_PAUSE_MS),
    );
    this.tools = new Tools(
      () => this.reply.result?.latex ?? "",
      () => ({ ...this.request, ...this.chosen }),
    );
    this.attempt = new Attempt((typed) => this.judge(typed));
  }

  start(): void {
    const toggle = html("label", {}, this.trying, "Hide the answer, so that I can try first");
    const inputs = [this.source.element, this.choices.element];
    const form = html("div", { class: "workbench-form" }, ...inputs, toggle);
    this.root.prepend(form, this.sheet.notice);
    this.sheet.part("title").after(this.tools.element, this.attempt.element);
    this.trying.addEventListener("change", () => this.change({ trying: this.trying.checked }));
    this.lib.watchers.add((share) => this.sheet.progress(share));
    form.addEventListener("focusin", () => this.warmUp(), { once: true });
    addEventListener("hashchange", () => void this.arrive());
    this.show();
    this.describe();
    void this.arrive();
  }

  /** Open what the address holds, or else what this tab last had. A link overwrites nothing. */
  private async arrive(): Promise<void> {
    const { own } = this;
    if (!location.hash.startsWith(PREFIX)) {
      if (own !== this.request) this.take(own);
      return;
    }
    const signal = this.nextTurn();
    try {
      const linked = await fromHash(location.hash, own, this.opening.limits.characters);
      if (signal.aborted) return;
      this.replaced = own === this.example ? undefined : own;
      this.take(linked);
    } catch (error) {
      this.request = own;
      this.show();
      this.fail(error, signal, "Go on without the link");
    }
  }

  /** A student who touches the form will want Python, and its first reply is the slowest. */
  private warmUp(): void {
    Promise.all([this.call("respond", [this.example]), loadRender(this.assets)]).catch(() => null);
  }

  private choose(change: Change, pause = 0): void {
    // A method may use fewer of the ticked features. They come back with the next method.
    this.change("method" in change ? change : { ...this.chosen, ...change }, pause);
  }

  private replace(change: Change): void {
    const isOwn = this.request.text.trim() && this.request.text !== this.example.text;
    if (isOwn) this.replaced = this.request;
    this.change(change);
  }

  private undo(): void {
    const { replaced } = this;
    this.replaced = undefined;
    this.replace({ ...replaced });
  }

  private change(change: Change, pause = 0): void {
    if (location.hash.startsWith(PREFIX)) history.replaceState(null, "", location.pathname);
    this.own = { ...this.request, ...change };
    this.take(this.own, pause);
    // Where the browser keeps nothing, it can at least ask before a reload.
    onbeforeunload = remember(this.request) ? null : (event) => event.preventDefault();
  }

  private take(request: Request, pause = 0): void {
    this.request = request;
    this.chosen = {};
    this.show();
    const signal = this.nextTurn();
    setTimeout(() => void this.work(signal), pause);
  }

  /** Whatever was asked for before this is no longer wanted, and its working goes at once. */
  private nextTurn(): AbortSignal {
    this.turn.abort();
    this.turn = new AbortController();
    this.sheet.wait();
    this.tools.say("");
    return this.turn.signal;
  }

  private async work(signal: AbortSignal): Promise<void> {
    try {
      const asked = this.call<Reply>("respond", [this.request], signal);
      const [reply, render] = await Promise.all([asked, loadRender(this.assets)]);
      signal.throwIfAborted();
      this.reply = reply;
      this.describe();
      if (reply.problem) this.sheet.refuse(reply.problem);
      if (!reply.result) return;
      if (this.request.trying) this.attempt.show(reply.result, reply.grid?.rows ?? [], render);
      else this.attempt.clear();
      this.sheet.show(reply.result, render);
    } catch (error) {
      if (error instanceof Refusal) this.fail(error, signal, "Use the example", this.example);
      else this.fail(error, signal, "Try again");
    }
  }

  private async judge(typed: unknown): Promise<(Kind | null)[] | undefined> {
    const { signal } = this.turn;
    try {
      return await this.call("check", [this.request, typed], signal);
    } catch (error) {
      this.fail(error, signal, "Try again");
      return undefined;
    }
  }

  private async open(file: File): Promise<void> {
    if (!this.admits(file.name, file.size)) return;
    const signal = this.nextTurn();
    try {
      const content = base64(new Uint8Array(await file.arrayBuffer()));
      const text = await this.call<string>("file_text", [file.name, content], signal);
      this.replace({ ...FRESH, ...UNCHOSEN, source: file.name, text: text.replace(/\r\n?/g, "\n") });
    } catch (error) {
      this.fail(error, signal, "Back to my table");
    }
  }

  private admits(name: string, size: number): boolean {
    const { characters, words } = this.opening.limits;
    if (size <= characters) return true;
    const message = `${name} is past the limit of ${words}. Keep only the cells that you need.`;
    this.fail(new Refusal(message), this.nextTurn(), "Back to my table");
    return false;
  }

  private call<Value>(name: string, values: unknown[], signal?: AbortSignal): Promise<Value> {
    return this.lib.call<Value>(`lib.showing.workbench.${name}`, values, { signal });
  }

  private show(): void {
    this.source.show(this.request, this.replaced !== undefined);
    this.trying.checked = this.request.trying;
    this.tools.hideAnswer(this.request.trying);
    this.root.classList.toggle("workbench-trying", this.request.trying);
  }

  private describe(): void {
    this.chosen = this.reply.form?.chosen ?? {};
    this.source.describe(this.reply);
    this.choices.show(this.request, this.reply.form);
  }

  private fail(error: unknown, signal: AbortSignal, label: string, change: Change = {}): void {
    if (signal.aborted) return;
    this.sheet.refuse({ message: explained(error), fixes: [{ label, change }] });
  }
}

function explained(error: unknown): string {
  if (error instanceof Refusal || error instanceof BadLink) return error.message;
  if (error instanceof LoadFailure) return "Python didn't load. Check your connection.";
  if (error instanceof Stopped) return "That took too long. Try fewer rows or features.";
  console.error(error);
  return "This couldn't be worked, through a fault of the page and not of your table.";
}
