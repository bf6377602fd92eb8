// Print, copy as LaTeX, and share.
import { html } from "../dom.ts";
import { BadLink, toHash } from "./link.ts";
import { button } from "./parts.ts";
import type { Request } from "./types.ts";

const LONG_LINK = 2000;

export class Tools {
  readonly element: HTMLElement;
  private readonly status = html("p", { role: "status" });
  private readonly copy = html("textarea", { readonly: "", rows: 3, "aria-label": "Text to copy" });
  private readonly latex: HTMLElement;

  constructor(latex: () => string, request: () => Request) {
    const copyLatex = () => this.give(latex(), "The LaTeX is copied. It needs amsmath.");
    this.latex = button("Copy as LaTeX", () => void copyLatex());
    const buttons = html(
      "div",
      { class: "workbench-buttons" },
      button("Print", () => print()),
      this.latex,
      button("Share", () => void this.share(request())),
    );
    this.element = html("div", { class: "workbench-tools" }, buttons, this.status, this.copy);
    this.say("");
  }

  hideAnswer(hidden: boolean): void {
    this.latex.hidden = hidden;
  }

  say(words: string): void {
    this.status.textContent = words;
    this.copy.hidden = true;
  }

  private async share(request: Request): Promise<void> {
    try {
      const link = location.origin + location.pathname + (await toHash(request));
      const caution = link.length > LONG_LINK ? " It is long, and some apps cut long links." : "";
      await this.give(link, `The link is copied. It holds your whole table.${caution}`);
    } catch (error) {
      if (!(error instanceof BadLink)) throw error;
      this.say(error.message);
    }
  }

  /** Plain http has no clipboard, and Safari may refuse it. The student then copies by hand. */
  private async give(text: string, done: string): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      this.say(done);
    } catch {
      this.say("Copy it from this box.");
      Object.assign(this.copy, { hidden: false, value: text });
      this.copy.focus();
      this.copy.select();
    }
  }
}
