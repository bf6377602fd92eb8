// The method, its columns and its settings.
import { html } from "../dom.ts";
import { Features } from "./features.ts";
import { NewRow } from "./new-row.ts";
import { Chips, labelled, offer, textField } from "./parts.ts";
import type { Change, Offer, Opening, Request } from "./types.ts";

const SUMS = { table: "In columns", terms: "Term by term" };
const RIVALS = "Show the splits that each winner beat";

export class Choices {
  readonly element: HTMLElement;
  private readonly method = new Chips("Method", "radio", ([method]) => this.change({ method }));
  private readonly features = new Features((x) => this.change({ x }));
  private readonly rivals = new Chips("In the working", "checkbox", (ticked) => {
    this.change({ rivals: ticked.length > 0 });
  });
  private readonly groups = new Chips("Are the values labels, not amounts?", "checkbox", (groups) => {
    this.change({ groups });
  });
  private readonly sums = new Chips("Write each sum", "radio", ([sums]) => {
    this.change({ table: sums === "table" });
  });
  private readonly y = this.select((y) => ({ y }));
  private readonly feature = this.select((name) => ({ x: [name], at: "" }));
  private readonly level = this.select((at) => ({ at }));
  private readonly positive = this.select((positive) => ({ positive }));
  private readonly depth = this.select((depth) => ({ depth: Number(depth) }));
  private readonly predicted = this.select((predicted) => ({ predicted }));
  private readonly at = textField({ placeholder: "A middle value", maxlength: 60 });
  private readonly guesses = textField({ placeholder: "One for each row, with spaces between" });
  private readonly row = new NewRow((row) => this.type({ row }));
  private readonly fields = {
    y: labelled("Column to predict, y", this.y),
    positive: labelled("Counts as 1", this.positive),
    feature: labelled("Split on", this.feature),
    at: labelled("Go left if above", this.at),
    level: labelled("Go left if it is", this.level),
    features: this.features.element,
    groups: this.groups.element,
    row: this.row.element,
    depth: labelled("Depth", this.depth),
    rivals: this.rivals.element,
    predicted: labelled("Predictions", this.predicted),
    guesses: labelled("Your predictions", this.guesses),
  };

  constructor(
    private readonly opening: Opening,
    private readonly change: (change: Change) => void,
    private readonly type: (change: Change) => void,
  ) {
    const depths = Array.from({ length: opening.limits.depth }, (_, less) => String(less + 1));
    offer(this.depth, depths);
    this.at.addEventListener("input", () => type({ at: this.at.value }));
    this.guesses.addEventListener("input", () => type({ guesses: this.guesses.value }));
    const parts = [this.method.element, ...Object.values(this.fields), this.sums.element];
    this.element = html("div", { class: "workbench-choices" }, ...parts);
  }

  /** With no table that can be read, there are no columns to choose among. */
  show(request: Request, form: Offer | undefined): void {
    const { methods } = this.opening;
    const { method, y, x, at, depth, predicted, guesses, table } = { ...request, ...form?.chosen };
    const { columns = [], ids = [], declarable = [], levels = [], classes = [] } = form ?? {};
    const others = columns.filter((name) => name !== y);
    const features = others.filter((name) => !ids.includes(name));
    this.method.show([method], Object.keys(methods), Object.values(methods));
    this.sums.show([table ? "table" : "terms"], Object.keys(SUMS), Object.values(SUMS));
    this.features.show(x, features);
    this.rivals.show(request.rivals ? [RIVALS] : [], [RIVALS]);
    const asGroups = declarable.map((name) => `Treat ${name} as groups`);
    this.groups.show(request.groups, declarable, asGroups);
    this.row.show(form?.row ?? [], request.row);
    offer(this.y, columns);
    offer(this.feature, features);
    offer(this.level, levels);
    offer(this.positive, classes);
    offer(this.predicted, ["", ...others], ["I will type them", ...others]);
    const values: [HTMLInputElement | HTMLSelectElement, string][] = [
      [this.y, y],
      [this.feature, x[0]],
      [this.at, at],
      [this.level, levels.includes(at) ? at : levels[0]],
      [this.positive, classes.includes(request.positive) ? request.positive : classes[1]],
      [this.depth, String(depth)],
      [this.predicted, predicted],
      [this.guesses, guesses],
    ];
    for (const [control, value] of values) if (control.value !== value) control.value = value;
    const wanted: Record<string, boolean> = {
      y: true,
      positive: classes.length > 0,
      feature: method === "split",
      at: method === "split" && levels.length === 0,
      level: levels.length > 0,
      features: !["mean", "split", "score"].includes(method),
      row: Boolean(form?.row?.length),
      groups: declarable.length > 0,
      depth: method === "tree",
      rivals: method === "tree",
      predicted: method === "score",
      guesses: method === "score" && !predicted,
    };
    for (const [name, field] of Object.entries(this.fields)) field.hidden = !form || !wanted[name];
  }

  private select(changeFor: (value: string) => Change): HTMLSelectElement {
    const select = html("select");
    select.addEventListener("change", () => this.change(changeFor(select.value)));
    return select;
  }
}
