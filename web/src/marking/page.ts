// The marking page's controls: which lessons, which files, and how far it has got.
import { html } from "../dom.ts";
import { Lib } from "../python/lib.ts";
import { Refusal } from "../work/file.ts";
import type { Course, Lesson } from "../work/site.ts";
import { WRITTEN } from "../work/store.ts";
import { csvOf } from "./csv.ts";
import { FilesBox } from "./files.ts";
import { Marker, type Row } from "./marker.ts";
import { type Paper, paperOf } from "./paper.ts";
import { button, counted } from "./parts.ts";
import { type Kit, loadKit } from "./sandbox.ts";
import { tableOf, workOf } from "./table.ts";
import { leftToMark, nameOf, noteOnKeys } from "./totals.ts";
import { countTypedMarks, forgetTypedMarks } from "./typed.ts";
import type { Upload } from "./uploads.ts";
import { writtenAnswers } from "./written.ts";

const MOST_FILES = 1000;
/** Students marked at once. Each has a Python, and so some 200 MB. */
const LANES = Math.min(Math.max(navigator.hardwareConcurrency, 1), 4);
const FAILED =
  "The lessons or Python didn't load. Check your connection, then press Mark again. " +
  "Marking needs Chrome, Edge or Firefox.";

function unmarked({ path, sender }: Upload, problem: string): Row {
  return { file: path, student: "", sender, saved: "", problem, lessons: [] };
}

async function rowOf(upload: Upload, marker: Marker): Promise<Row> {
  try {
    const file = new File([await upload.open()], upload.path);
    return { ...(await marker.mark(file)), sender: upload.sender };
  } catch (error) {
    if (error instanceof Refusal) return unmarked(upload, error.message);
    throw error;
  }
}

/** Less what a student handed in beside their saved work, such as a PDF or a covering note. */
function withoutExtras(rows: Row[]): Row[] {
  const marked = new Set(rows.flatMap(({ problem, sender }) => (problem || !sender ? [] : sender.id)));
  return rows.filter(
    ({ problem, sender, file }) => !problem || /\.(json|zip)$/i.test(file) || !marked.has(sender?.id ?? ""),
  );
}

export class MarkingPage {
  private readonly ticks = new Map<Lesson, HTMLInputElement>();
  private readonly files = new FilesBox();
  private readonly markButton = button("Mark", () => void this.start());
  // A button of its own, or the second half of a double click on Mark would stop the marking.
  private readonly stopButton = button("Stop", () => this.stop());
  private readonly typed = html("div", { class: "marking-typed" });
  private readonly status = html("p", { role: "status", class: "marking-status" });
  private readonly bar = html("progress", { "aria-label": "Marking", hidden: "" });
  private readonly results = html("div");
  private readonly checker: Lib;
  private kit?: Kit;
  /** Brings the totals on show up to date. */
  private recount?: () => void;
  /** The files that are yet to be begun, while marking goes on. */
  private waiting?: Upload[];

  constructor(
    box: HTMLElement,
    private readonly course: Course,
    private readonly assets: URL,
  ) {
    this.checker = new Lib(assets);
    this.markButton.classList.add("marking-main");
    this.stopButton.hidden = true;
    const controls = [this.markButton, this.stopButton, this.status, this.bar, this.typed];
    box.replaceChildren(this.lessonsBox(), this.files.element, ...controls, this.results);
    this.noteTypedMarks();
    addEventListener(WRITTEN, () => this.recount?.());
  }

  private lessonsBox(): HTMLElement {
    const lessons = this.course.lessons.filter((each) => each.exercises.length + each.questions.length);
    const labels = lessons.map((lesson) => {
      const tick = html("input", { type: "checkbox" });
      this.ticks.set(lesson, tick);
      return html("label", {}, tick, lesson.title);
    });
    const all = button("Tick all, or none", () => {
      const ticks = [...this.ticks.values()];
      const wanted = ticks.some((tick) => !tick.checked);
      for (const tick of ticks) tick.checked = wanted;
    });
    const list = html("div", { class: "marking-lessons" }, ...labels);
    return html("fieldset", {}, html("legend", {}, "Lessons"), list, all);
  }

  /** After a reload the files are gone, and the instructor may think that the marks are too. */
  private noteTypedMarks(): void {
    const count = countTypedMarks();
    const words = `This browser holds ${counted(count, "mark")} that you typed. Mark the same files to see them.`;
    const forget = button("Delete typed marks", () => {
      if (!confirm("Delete every mark that you have typed in this browser?")) return;
      forgetTypedMarks();
      this.noteTypedMarks();
    });
    this.typed.replaceChildren(...(count ? [html("p", {}, words), forget] : []));
  }

  private stop(): void {
    this.waiting?.splice(0);
    this.say("Stopping, once the files that are begun are done.");
  }

  private async start(): Promise<void> {
    const files = await this.files.all();
    if (this.waiting) return;
    const lessons = [...this.ticks].filter(([, tick]) => tick.checked).map(([lesson]) => lesson);
    if (!lessons.length) return this.say("Tick a lesson first.");
    if (!files.length) return this.say("Add the class's files first.");
    if (files.length > MOST_FILES) return this.say(`Mark at most ${MOST_FILES} files at a time.`);
    this.setWaiting([...files]);
    this.results.replaceChildren();
    this.typed.replaceChildren();
    this.bar.removeAttribute("value");
    await this.mark(lessons, files).catch(() => this.say(FAILED));
    this.setWaiting(undefined);
  }

  private setWaiting(waiting?: Upload[]): void {
    this.waiting = waiting;
    this.markButton.ariaDisabled = waiting ? "true" : null;
    if (document.activeElement === this.stopButton) this.markButton.focus();
    this.stopButton.hidden = this.bar.hidden = !waiting;
  }

  private async mark(lessons: Lesson[], files: Upload[]): Promise<void> {
    const waiting = this.waiting ?? [];
    this.say("Loading Python.");
    const papers = await Promise.all(lessons.map(paperOf));
    [this.kit] = await Promise.all([this.kit ?? loadKit(this.assets), this.checker.load()]);
    const marker = new Marker(this.course.title, papers, this.kit, this.checker);
    const marked = new Map<Upload, Row>();
    const progress = () => `Marked ${marked.size} of ${counted(files.length)}.`;
    const lane = async () => {
      for (let file = waiting.shift(); file; file = waiting.shift()) {
        marked.set(file, await rowOf(file, marker));
        this.bar.value = marked.size / files.length;
        this.say(progress());
      }
    };
    this.say(progress());
    await Promise.all(Array.from({ length: LANES }, lane));
    const rows = withoutExtras(files.map((file) => marked.get(file) ?? unmarked(file, "Marking was stopped.")));
    const [refused, extras] = [rows.filter((row) => row.problem).length, files.length - rows.length];
    this.show(papers, rows.sort((a, b) => nameOf(a).localeCompare(nameOf(b))));
    this.say(
      `Done: ${counted(rows.length - refused)} marked${refused ? `, and ${refused} not` : ""}.` +
        (extras ? ` Left out: ${counted(extras)} that came beside a student's saved work.` : ""),
    );
  }

  private show(papers: Paper[], rows: Row[]): void {
    const work = html("dialog", { class: "marking-work", "aria-labelledby": "marking-student" });
    const open = (row: Row) => {
      const name = html("h2", { id: "marking-student" }, html("bdi", {}, nameOf(row)));
      const top = html("div", { class: "marking-top" }, name, button("Close", () => work.close()));
      work.replaceChildren(top, ...workOf(papers, row));
      work.showModal();
    };
    const download = button("Download CSV", () => {
      const file = new Blob([csvOf(papers, rows)], { type: "text/csv" });
      html("a", { href: URL.createObjectURL(file), download: "marks.csv" }).click();
    });
    const [table, written, left] = [tableOf(papers, rows, open), writtenAnswers(papers, rows), html("p")];
    this.recount = () => {
      table.recount();
      const count = rows.reduce((sum, row) => sum + leftToMark(row), 0);
      left.textContent = count ? `${counted(count, "written answer")} left to mark` : "";
    };
    this.recount();
    const foot = html("div", { class: "marking-foot" }, download, left);
    this.results.replaceChildren(table.element, ...written, foot, work);
    const note = noteOnKeys(papers);
    if (note) this.results.prepend(html("p", {}, html("strong", {}, note)));
  }

  private say(words: string): void {
    this.status.textContent = words;
  }
}
