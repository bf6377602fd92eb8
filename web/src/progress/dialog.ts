// "My work": save it all to a file, or open one.
import "../components/dialog.css";
import { buttonsOf, html } from "../dom.ts";
import { gather, readWork, Refusal } from "../work/file.ts";
import { merge } from "../work/merge.ts";
import { loadCourse } from "../work/site.ts";
import { student } from "../work/store.ts";
import { arrivals, holdings, toCheckAgain } from "./news.ts";
import { askToPersist } from "./persist.ts";

const WHEN =
  "Save a file to go on from another device, or before a break: Safari clears a site's storage " +
  "after a week away. Opening a file adds to what is here.";

export const button = buttonsOf("my-work-button");

export class MyWork {
  private readonly held = html("p");
  private readonly name = html("input", { type: "text", autocomplete: "name", maxlength: 100 });
  private readonly id = html("input", { type: "text", autocomplete: "off", maxlength: 100 });
  private readonly picker = html("input", { type: "file", hidden: "" });
  private readonly news = html("div", { class: "my-work-news", role: "status" });
  private readonly dialog = html("dialog", { class: "rw-dialog my-work", "aria-labelledby": "my-work-title" });

  constructor(private readonly course: string) {
    const form = html(
      "form",
      {},
      html("label", {}, "Your name, to go in the file (optional)", this.name),
      html("label", {}, "Student ID, if you are handing the file in", this.id),
      html("button", { class: "rw-button my-work-button is-main" }, "Save my work"),
      button("Open", () => this.picker.click()),
      button("Close", () => this.dialog.close(), "is-last"),
    );
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.save();
    });
    this.picker.addEventListener("change", () => void this.open());
    // A link may lead to an exercise on this very page.
    this.news.addEventListener("click", ({ target }) => target instanceof HTMLAnchorElement && this.dialog.close());
    // A phone's keyboard would cover the dialog if the name took the focus.
    const title = html("h2", { id: "my-work-title", tabindex: -1, autofocus: "" }, "My work");
    const when = html("p", { class: "my-work-when" }, WHEN);
    this.dialog.append(title, this.held, when, form, this.picker, this.news);
    document.body.append(this.dialog);
  }

  show(): void {
    this.fillIn();
    this.say("", []);
    this.dialog.showModal();
  }

  choose(): void {
    this.show();
    this.picker.click();
  }

  private fillIn(): void {
    const me = student.read("me");
    this.name.value = me?.name ?? "";
    this.id.value = me?.id ?? "";
  }

  private say(tone: string, lines: string[]): void {
    this.held.textContent = holdings();
    this.news.dataset.tone = tone;
    this.news.replaceChildren(...lines.map((line) => html("p", {}, line)));
  }

  private save(): void {
    const [name, id] = [this.name.value.trim(), this.id.value.trim()];
    student.write("me", { ...student.read("me"), name, id, saved: Date.now() });
    const work = gather(this.course);
    const words = `${this.course} ${work.student || "my work"} ${work.saved.slice(0, 10)}`;
    const download = `${words.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu)?.join("-")}.json`;
    const file = new Blob([JSON.stringify(work, null, 1)], { type: "application/json" });
    html("a", { href: URL.createObjectURL(file), download }).click();
    this.say("right", [`Look for ${download} in your downloads.`]);
    askToPersist();
  }

  private async open(): Promise<void> {
    const file = this.picker.files?.[0];
    if (!file) return;
    try {
      const work = await readWork(file, this.course);
      const merged = merge(work);
      const { lostMarks } = merged;
      // Without the manifest, the exercises are still named.
      const course = lostMarks.length ? await loadCourse().catch(() => undefined) : undefined;
      this.say(lostMarks.length ? "nudge" : "right", arrivals(work, merged));
      this.news.append(...lostMarks.map((lost) => toCheckAgain(lost, course?.lessons ?? [])));
      if (!this.name.value && !this.id.value) this.fillIn();
      askToPersist();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.say("wrong", [error.message, "Nothing has changed."]);
    } finally {
      // Or choosing the same file again would do nothing.
      this.picker.value = "";
    }
  }
}
