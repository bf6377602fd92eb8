// A practice question in its lesson. The lesson's own numbers are hidden while others show.
import { html } from "../dom.ts";
import { practice, watch } from "../work/store.ts";
import type { Dealer, Draw, Source } from "./dealer.ts";
import { keepSeed, OWN } from "./misses.ts";
import { button, goTo, Stage } from "./stage.ts";

export function offerNewNumbers(box: Element, source: Source, slot: string, dealer: Dealer): void {
  const own = box.querySelector<HTMLElement>(".practice-variant");
  const title = box.querySelector<HTMLElement>(".practice-title");
  if (!own || !title) return;
  const stage = new Stage(dealer, slot);
  const savedSeed = () => practice.read(slot)?.seed ?? OWN;
  let showing = OWN;

  const arrange = (seed: number) => {
    showing = seed;
    own.hidden = seed !== OWN;
    stage.element.hidden = back.hidden = seed === OWN;
    resume.hidden = seed !== OWN || lastDrawn === OWN;
  };
  const show = async (draw: Draw) => {
    await stage.show(source, draw);
    lastDrawn = draw.seed;
    arrange(draw.seed);
  };
  const deal = (draw: () => Promise<Draw>, words: string) =>
    void stage.run(title, async () => {
      await show(await draw());
      keepSeed(slot, showing);
      return words;
    });

  const fresh = button(
    "Try with new numbers",
    () => deal(() => dealer.fresh(source, showing || source.seed), "Here are new numbers."),
    "practice-main",
  );
  const resume = button("Go on with my numbers", () =>
    deal(() => dealer.again(source, lastDrawn), "Here are your numbers again."),
  );
  const back = button("Back to the lesson’s numbers", () => {
    keepSeed(slot, OWN);
    arrange(OWN);
    stage.announce("Here are the lesson's numbers.");
    goTo(title);
  });
  let lastDrawn = savedSeed();

  const buttons = html("div", { class: "practice-buttons" }, fresh, resume, back);
  box.append(stage.element, buttons, stage.status);
  arrange(OWN);
  watch(() => {
    if (showing === OWN) lastDrawn = savedSeed() || lastDrawn;
    arrange(showing);
  });

  // After a reload the variant is at hand. On a later visit it needs Python, and so a press.
  const recalled = stage.recalled(source);
  if (recalled?.seed === lastDrawn) show(recalled).catch(console.warn);
}
