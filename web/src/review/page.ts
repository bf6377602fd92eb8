// Put the review page together, and deal its questions.
import { html } from "../dom.ts";
import { Dealer, type Draw } from "../practice/dealer.ts";
import { isMissed } from "../practice/misses.ts";
import { button, Stage } from "../practice/stage.ts";
import { recall, remember } from "../practice/tab.ts";
import { markReleased } from "../questions/released.ts";
import { addressOf } from "../work/pages.ts";
import type { Course, Lesson } from "../work/site.ts";
import { practice, watch, WRITTEN } from "../work/store.ts";
import { Chooser } from "./chooser.ts";
import { findPractice } from "./lessons.ts";
import { missedQuestions } from "./missed.ts";
import { chooseNext } from "./order.ts";

const ASKED = "review/asked";
const NO_PRACTICE = "This course has no practice questions yet.";
const NONE_TICKED = "Tick a lesson that has practice questions.";

interface Entry {
  lesson: Lesson;
  name: string;
  title: string;
}

type Found = Entry & NonNullable<Awaited<ReturnType<typeof findPractice>>>;

function entriesOf(lessons: Lesson[]): Entry[] {
  return lessons.flatMap((lesson) => lesson.practice.map((each) => ({ lesson, ...each })));
}

async function find(entry: Entry): Promise<Found | undefined> {
  const found = await findPractice(entry.lesson, entry.name);
  return found && { ...entry, ...found };
}

class Review {
  readonly chooser: Chooser;
  readonly element: HTMLElement;
  private readonly dealer: Dealer;
  private readonly stage: Stage;
  private readonly title = html("h2", { class: "practice-title", hidden: "" });
  private readonly origin = html("p", { class: "review-origin", hidden: "" });
  private readonly next = button("Start", () => this.advance(), "practice-main");
  /** Each question so far, by its name, with the seed that it had. */
  private asked = (recall(ASKED) as [string, number][] | undefined) ?? [];

  constructor(
    private readonly lessons: Lesson[],
    assets: URL,
  ) {
    this.chooser = new Chooser(lessons);
    this.chooser.element.open = !this.asked.length;
    this.dealer = new Dealer(assets);
    this.stage = new Stage(this.dealer, "/review");
    const buttons = html("div", { class: "practice-buttons" }, this.next);
    const { element, status } = this.stage;
    this.element = html("div", {}, this.title, this.origin, element, buttons, status);
  }

  /** Bring back the question that was showing before a reload. */
  async resume(): Promise<void> {
    const entry = entriesOf(this.lessons).find(({ name }) => name === this.asked.at(-1)?.[0]);
    const before = this.asked;
    const found = entry && (await find(entry));
    const draw = found && this.stage.recalled(found.source);
    if (draw && this.asked === before) await this.show(found, draw, false);
  }

  private advance(): void {
    if (!this.pool().length) return this.askForLessons();
    void this.stage.run(this.title, async () => {
      const found = await this.choose();
      if (!found) return void this.askForLessons();
      const { name, source } = found;
      const last = this.asked.findLast(([each]) => each === name)?.[1];
      const unlike = last ?? (practice.read(name)?.seed || source.seed);
      // It counts as asked even if it can't be drawn, so that the next press moves on.
      this.asked = [...this.asked, [name, unlike]];
      const draw = await this.dealer.fresh(source, unlike);
      await this.show(found, draw, isMissed(name));
      this.asked[this.asked.length - 1] = [name, draw.seed];
      remember(ASKED, this.asked);
      this.chooser.element.open = false;
      return this.origin.textContent;
    });
  }

  private askForLessons(): void {
    this.chooser.element.open = true;
    this.stage.status.replaceChildren(NONE_TICKED);
  }

  /** The questions of the ticked lessons, and those of any lesson that were missed. */
  private pool(): Entry[] {
    const ticked = this.chooser.ticked();
    return entriesOf(this.lessons).filter(({ lesson, name }) => ticked.includes(lesson) || isMissed(name));
  }

  /** The next question whose code the course publishes. */
  private async choose(): Promise<Found | undefined> {
    const entries = new Map(this.pool().map((each) => [each.name, each]));
    const asked = this.asked.map(([name]) => name);
    for (;;) {
      const entry = entries.get(chooseNext([...entries.keys()], asked) ?? "");
      const found = entry && (await find(entry));
      if (found || !entry) return found;
      entries.delete(entry.name);
    }
  }

  private async show(found: Found, draw: Draw, isBack: boolean): Promise<void> {
    await this.stage.show(found.source, draw);
    const link = html("a", { href: addressOf(found.lesson, found.section) }, found.lesson.title);
    const again = isBack ? [html("strong", {}, "You missed this one before."), " "] : [];
    this.origin.replaceChildren(...again, "From the lesson ", link, ".");
    this.title.textContent = found.title;
    this.title.hidden = this.origin.hidden = false;
    this.element.className = "practice";
    this.next.textContent = "Next question";
  }
}

export function review(box: Element, course: Course, assets: URL): void {
  const lessons = course.lessons.filter((lesson) => lesson.practice.length);
  const missed = html("div", { class: "review-missed" });
  if (lessons.length) {
    const page = new Review(lessons, assets);
    const note = () => page.chooser.noteMisses();
    box.append(page.chooser.element, page.element, missed);
    addEventListener(WRITTEN, note);
    watch(note);
    note();
    page.resume().catch(console.warn);
  } else {
    box.append(html("p", {}, NO_PRACTICE), missed);
  }
  const list = async () => {
    await markReleased(course.lessons);
    missed.replaceChildren(...(await missedQuestions(course.lessons)));
  };
  watch(() => void list());
  void list();
}
