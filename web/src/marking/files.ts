// The box in which an instructor adds the class's files.
import { html } from "../dom.ts";
import { Refusal } from "../work/file.ts";
import { button, counted } from "./parts.ts";
import { dropped, type Picked, type Upload, uploadsOf } from "./uploads.ts";

const NONE_FOUND = "That has no files in it.";
const UNREADABLE = "Those files couldn't be read. Copy them to this computer, and add them again.";
const PICKERS = { "Add files or a zip": "multiple", "Add a folder": "webkitdirectory" };

export class FilesBox {
  readonly element: HTMLElement;
  private readonly chosen = html("p", { role: "status" });
  private files: Upload[] = [];
  /** Settles when all that has been added is listed in `files`. */
  private adding = Promise.resolve();

  constructor() {
    const controls = Object.entries(PICKERS).flatMap(([label, kind]) => {
      const picker = html("input", { type: "file", [kind]: "", hidden: "" });
      picker.addEventListener("change", () => {
        this.add([...(picker.files ?? [])].map((file) => [file.webkitRelativePath || file.name, file]));
        picker.value = "";
      });
      return [button(label, () => picker.click()), picker];
    });
    const clear = button("Remove all", () => this.choose([]));
    this.element = html("fieldset", {}, html("legend", {}, "Saved work"), this.chosen, ...controls, clear);
    this.choose([]);
    // A file dropped beside the box would be opened in place of the page, and the marks lost.
    addEventListener("dragover", (event) => event.preventDefault());
    addEventListener("drop", (event) => {
      event.preventDefault();
      if (event.dataTransfer) this.add(dropped(event.dataTransfer));
    });
  }

  async all(): Promise<Upload[]> {
    await this.adding;
    return this.files;
  }

  private add(picked: Picked[] | Promise<Picked[]>): void {
    this.chosen.textContent = "Looking through the files.";
    this.adding = Promise.all([picked, this.adding])
      .then(([files]) => uploadsOf(files))
      .then(
        (found) => this.choose([...this.files, ...found], found.length ? "" : NONE_FOUND),
        (error: unknown) => this.choose(this.files, error instanceof Refusal ? error.message : UNREADABLE),
      );
  }

  private choose(files: Upload[], problem = ""): void {
    this.files = files;
    const held = files.length ? `${counted(files.length)} to mark.` : "No files yet.";
    this.chosen.replaceChildren(`${held} You can also drop files, a folder or a zip on this page.`);
    if (problem) this.chosen.prepend(html("span", { class: "marking-note" }, problem));
  }
}
