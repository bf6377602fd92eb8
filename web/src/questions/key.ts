/** A question's key, read from its markup. */

import type { NumericKey } from "./judge.ts";
import { scalesIn } from "./reading.ts";

export interface ChoiceKey {
  right: number;
}

/** Null while the lesson holds its solutions back. */
export function keyOf(live: Element): NumericKey | ChoiceKey | null {
  const data = live.querySelector<HTMLElement>(".question-data");
  if (!data) return null;
  const key = JSON.parse(data.textContent) as NumericKey | ChoiceKey;
  if ("right" in key) return key;
  const margin = JSON.parse(data.dataset.margin ?? "null") as NumericKey["margin"];
  // A lesson says once that its prices are in millions, but a question asks for a percentage itself.
  const ofPage = scalesIn(live.closest("main")?.textContent ?? "").filter((scale) => scale > 0);
  return { ...key, margin, scales: [...ofPage, ...scalesIn(wording(live))] };
}

/** The question's prompt, and the story of a practice question. */
function wording(live: Element): string {
  const question = live.closest(".question");
  const story = live.closest(".practice") ? [...(question?.parentElement?.children ?? [])] : [];
  return [...story, ...(question?.children ?? [])]
    .filter((part) => !part.querySelector(".question-live"))
    .map((part) => part.textContent)
    .join(" ");
}
