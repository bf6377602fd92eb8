// What the review page needs from a lesson, which it reads from that lesson's published page.
import { type Source, sourceOf } from "../practice/dealer.ts";
import { pageOf } from "../work/pages.ts";
import type { Lesson } from "../work/site.ts";

/** The file of a practice question, and the id of the section that sets it. */
export async function findPractice(
  lesson: Lesson,
  name: string,
): Promise<{ source: Source; section: string } | undefined> {
  const boxes = (await pageOf(lesson)).querySelectorAll<HTMLElement>("div.practice");
  const box = [...boxes].find((each) => each.dataset.practice === name);
  const source = box && sourceOf(box);
  return source && { source, section: box.closest("section[id]")?.id ?? "" };
}
