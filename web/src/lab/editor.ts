// A lab's editor: plain at first, and CodeMirror once the lab is near the screen or has the focus.
import { ASSETS } from "../python/assets.ts";
import type { Editing, Options } from "./editing.ts";
import { PlainEditor } from "./plain.ts";
import type { RichEditor } from "./rich.ts";

const NEAR = "600px";
let arriving: Promise<typeof RichEditor | undefined> | undefined;
let failures = 0;

/** Undefined if it didn't arrive. The next call tries again. */
function loadRich(): Promise<typeof RichEditor | undefined> {
  // A browser may remember that an address failed, and not ask for it again.
  const url = new URL(`editor.lazy.js${failures ? `?${failures}` : ""}`, ASSETS ?? undefined);
  return (arriving ??= import(url.href).then(
    (module: { RichEditor: typeof RichEditor }) => module.RichEditor,
    () => {
      failures += 1;
      return (arriving = undefined);
    },
  ));
}

export class Editor implements Editing {
  readonly element: HTMLElement;
  private readonly plain: PlainEditor;
  private current: Editing;
  private faultyLine: number | null = null;
  private composing = false;

  constructor(private readonly options: Options) {
    this.current = this.plain = new PlainEditor(options);
    this.element = this.plain.element;
    const enrich = () => void this.enrich();
    const { box } = this.plain;
    box.addEventListener("focus", enrich);
    box.addEventListener("compositionstart", () => (this.composing = true));
    box.addEventListener("compositionend", () => {
      this.composing = false;
      if (arriving) setTimeout(enrich);
    });
    const near = (seen: IntersectionObserverEntry[]) => seen.some((e) => e.isIntersecting) && enrich();
    new IntersectionObserver(near, { rootMargin: NEAR }).observe(this.element);
  }

  get code(): string {
    return this.current.code;
  }

  set code(code: string) {
    this.current.code = code;
  }

  open(code: string): void {
    this.current.open(code);
  }

  mark(line: number | null): void {
    this.faultyLine = line;
    this.current.mark(line);
  }

  private async enrich(): Promise<void> {
    const Rich = await loadRich();
    // A change of editor would cut off a word that a phone's keyboard is still composing.
    if (!Rich || this.current !== this.plain || this.composing) return;
    const { code, caret } = this.plain;
    const rich = (this.current = new Rich(this.options));
    rich.open(code);
    rich.mark(this.faultyLine);
    this.plain.element.after(rich.element);
    if (caret) rich.resume(caret);
    this.plain.element.remove();
  }
}
