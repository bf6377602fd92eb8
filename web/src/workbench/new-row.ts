// The row to predict: a field for each feature, or a list of its levels.
import { html } from "../dom.ts";
import { offer, textField } from "./parts.ts";
import type { RowField } from "./types.ts";

export class NewRow {
  private readonly box = html("div", { class: "workbench-choices" });
  readonly element = html("fieldset", {}, html("legend", {}, "The new row"), this.box);
  private controls = new Map<string, HTMLInputElement | HTMLSelectElement>();
  private shown = "";

  constructor(change: (row: string[]) => void) {
    this.element.addEventListener("input", () => {
      change([...this.controls].flatMap(([name, { value }]) => [name, value]));
    });
  }

  /** The controls stay, and keep the focus, unless the features differ. */
  show(fields: RowField[], row: string[]): void {
    if (JSON.stringify(fields) !== this.shown) {
      this.shown = JSON.stringify(fields);
      this.controls = new Map(fields.map((field) => [field.name, control(field)]));
      const parts = [...this.controls].map(([name, each], place) => {
        each.id = `workbench-row-${String(place)}`;
        return html("div", { class: "workbench-field" }, html("label", { for: each.id }, name), each);
      });
      this.box.replaceChildren(...parts);
    }
    for (const { name, levels, usual } of fields) {
      const typed = row.find((_, place) => place % 2 && row[place - 1] === name) ?? "";
      const value = levels.length && !levels.includes(typed) ? usual : typed;
      const each = this.controls.get(name);
      if (each && each.value !== value) each.value = value;
    }
  }
}

function control({ levels, usual }: RowField): HTMLInputElement | HTMLSelectElement {
  if (!levels.length) return textField({ placeholder: usual, maxlength: 60 });
  const select = html("select");
  offer(select, levels);
  return select;
}
