// The controls that the workbench is made of.

import { buttonsOf, html } from "../dom.ts";

export const button = buttonsOf("workbench-button");

export function labelled(words: string, control: HTMLElement): HTMLElement {
  control.id = `workbench-${words.toLowerCase().replace(/\W+/g, "-")}`;
  const label = html("label", { for: control.id }, words);
  return html("div", { class: "workbench-field" }, label, control);
}

export function textField(attributes: Record<string, string | number> = {}): HTMLInputElement {
  const plain = { type: "text", autocomplete: "off", autocapitalize: "off", spellcheck: "false" };
  return html("input", { ...plain, ...attributes });
}

/** Offer these values, with their words. A list that is unchanged stays open if it was. */
export function offer(select: HTMLSelectElement, values: string[], words = values): void {
  if ([...select.options].map(({ value }) => value).join("\n") === values.join("\n")) return;
  select.replaceChildren(...values.map((value, place) => new Option(words[place], value)));
}

/** A row of radio buttons or tick boxes under a legend. */
export class Chips {
  readonly element: HTMLFieldSetElement;
  private readonly row = html("div", { class: "workbench-chips" });

  constructor(
    private readonly legend: string,
    private readonly type: "radio" | "checkbox",
    choose: (values: string[]) => void,
  ) {
    this.element = html("fieldset", {}, html("legend", {}, legend), this.row);
    this.element.addEventListener("change", () => {
      choose(this.inputs.filter(({ checked }) => checked).map(({ value }) => value));
    });
  }

  /** The inputs stay, and keep the focus, unless the values differ. */
  show(chosen: string[], values: string[], words = values): void {
    if (this.inputs.map(({ value }) => value).join("\n") !== values.join("\n")) {
      const input = (value: string) => html("input", { type: this.type, name: this.legend, value });
      const chips = values.map((value, place) => html("label", {}, input(value), words[place]));
      const focused = this.inputs.find((each) => each === document.activeElement)?.value;
      this.row.replaceChildren(...chips);
      if (focused !== undefined) (this.inputs.find(({ value }) => value === focused) ?? this.inputs.at(0))?.focus();
    }
    for (const input of this.inputs) input.checked = chosen.includes(input.value);
  }

  private get inputs(): HTMLInputElement[] {
    return [...this.row.querySelectorAll("input")];
  }
}
