/** Mark the answers that were given while a key was held back, without waiting for a visit. */

import { awaitsMarks } from "../work/marks.ts";
import { pageOf } from "../work/pages.ts";
import type { Lesson } from "../work/site.ts";
import { answers } from "../work/store.ts";
import { enliven } from "./enliven.ts";

/** Each lesson's page marks them, out of sight. One that doesn't load is left for the next time. */
export async function markReleased(lessons: Lesson[]): Promise<void> {
  const waiting = lessons.filter((lesson) => awaitsMarks(lesson, answers.all().values()));
  await Promise.allSettled(waiting.map(async (lesson) => enliven((await pageOf(lesson)).body)));
}
