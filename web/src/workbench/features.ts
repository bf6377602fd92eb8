// The features to tick. Those of a wide table are found by name.
import { html } from "../dom.ts";
import { Chips, textField } from "./parts.ts";

const MOST_SHOWN = 12;

export class Features {
  readonly element: HTMLElement;
  private readonly chips: Chips;
  private readonly search = textField({ "aria-label": "Find a column", placeholder: "Find a column" });
  private readonly count = html("p", { class: "workbench-read", role: "status" });
  private chosen: string[] = [];
  private names: string[] = [];

  constructor(choose: (x: string[]) => void) {
    this.chips = new Chips("Features, x", "checkbox", (x) => choose((this.chosen = x)));
    this.element = this.chips.element;
    this.element.firstElementChild?.after(this.search);
    this.element.append(this.count);
    this.search.addEventListener("input", () => this.show(this.chosen, this.names));
    this.search.addEventListener("change", (event) => event.stopPropagation());
  }

  show(chosen: string[], names: string[]): void {
    const isWide = names.length > MOST_SHOWN;
    if (String(names) !== String(this.names)) this.search.value = "";
    Object.assign(this, { chosen, names });
    const wanted = this.search.value.trim().toLowerCase();
    const found = names.filter((name) => name.toLowerCase().includes(wanted));
    const shown = new Set([...chosen, ...found.slice(0, MOST_SHOWN)]);
    this.chips.show(chosen, names.filter((name) => shown.has(name)));
    const more = found.filter((name) => !shown.has(name)).length;
    this.search.hidden = !isWide;
    if (more) this.count.textContent = `And ${String(more)} more. Type part of a name to find one.`;
    else this.count.textContent = found.length || !isWide ? "" : "No column has that in its name.";
  }
}
