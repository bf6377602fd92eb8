// Where a drawn variant stands, with the line that says what is happening to it.
import { buttonsOf, html } from "../dom.ts";
import { LoadFailure } from "../python/lib.ts";
import { enliven } from "../questions/enliven.ts";
import type { Dealer, Draw, Source } from "./dealer.ts";
import { miss, score } from "./misses.ts";
import { recall, remember } from "./tab.ts";

const LOADING = "Loading Python. The first time takes longest.";
const NOT_LOADED = "That didn't load. Check your connection, then try again.";
const NOT_DRAWN = "No new numbers came. Try again, and tell your instructor if it keeps happening.";

export const button = buttonsOf("practice-button");

export class Stage {
  readonly element = html("div", { class: "practice-drawn" });
  readonly status = html("p", { class: "practice-status", role: "status" });
  private isBusy = false;

  /** `slot` names the place under which the variant and its answers are kept. */
  constructor(
    private readonly dealer: Dealer,
    private readonly slot: string,
  ) {}

  /** What stood here before a reload, unless the file has changed since. */
  recalled(source: Source): Draw | undefined {
    const kept = recall(`drawn/${this.slot}`) as (Draw & { code: string }) | undefined;
    return kept?.code === source.code ? kept : undefined;
  }

  async show(source: Source, draw: Draw): Promise<void> {
    const { name, code } = source;
    const { seed } = draw;
    const variant = html("div", { class: "practice-variant" }, await this.dealer.typeset(draw));
    this.element.replaceChildren(variant);
    remember(`drawn/${this.slot}`, { ...draw, code });
    enliven(variant, {
      drawn: { name: this.slot, seed },
      report: (checked) => score(name, seed, variant, checked),
    });
    // To read the answer before getting it right is to miss the question.
    for (const part of variant.querySelectorAll<HTMLElement>(".question-body")) {
      part.querySelector(".answer > summary")?.addEventListener("click", () => {
        if (part.dataset.tone !== "right") miss(name, seed);
      });
    }
  }

  /**
   * Do a task that needs Python, one at a time, and say how it goes. The task gives the words to
   * announce, if it showed anything. Then go to `start`, unless the student has turned away.
   */
  async run(start: HTMLElement, task: () => Promise<string | undefined>): Promise<void> {
    if (this.isBusy) return;
    this.isBusy = true;
    const pressed = document.activeElement;
    const bar = html("progress", { "aria-label": "Loading Python" });
    const watcher = (share: number) => (bar.value = share * 0.9);
    // Once Python is here, the task is over before there is anything to say.
    const slow = setTimeout(() => this.status.replaceChildren(LOADING, bar), 200);
    this.status.replaceChildren();
    this.dealer.lib.watchers.add(watcher);
    try {
      await this.dealer.load();
      clearTimeout(slow);
      const isWaiting = document.activeElement === pressed && isInView(this.status);
      const words = await task();
      if (words === undefined) return;
      this.announce(words);
      if (isWaiting) goTo(start);
    } catch (error) {
      this.status.replaceChildren(error instanceof LoadFailure ? NOT_LOADED : NOT_DRAWN);
      console.warn(error);
    } finally {
      clearTimeout(slow);
      this.dealer.lib.watchers.delete(watcher);
      this.isBusy = false;
    }
  }

  announce(words: string): void {
    this.status.replaceChildren(html("span", { class: "visually-hidden" }, words));
  }
}

/** Put the focus on an element, and the element at the top of the screen. */
export function goTo(start: HTMLElement): void {
  start.tabIndex = -1;
  start.focus({ preventScroll: true });
  start.scrollIntoView({ behavior: "instant" });
}

function isInView(element: Element): boolean {
  const { top } = element.getBoundingClientRect();
  // The buttons stand just above the status, which may itself be below the screen's edge.
  return top > 0 && top < innerHeight * 1.25;
}
