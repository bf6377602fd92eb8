// A lesson's published page, for the pages that read questions or exercises from it.
import { LoadFailure } from "../python/interpreter.ts";
import { type Lesson, site } from "./site.ts";

const pages = new Map<Lesson, Promise<Document>>();

export function addressOf(lesson: Lesson, place = ""): string {
  const address = new URL(lesson.address.split("/").map(encodeURIComponent).join("/"), site);
  address.hash = place;
  return address.href;
}

async function download(lesson: Lesson): Promise<Document> {
  const response = await fetch(addressOf(lesson), { cache: "no-cache" });
  // A lesson that has been withdrawn has nothing more to ask.
  if (!response.ok && response.status !== 404) throw new LoadFailure();
  return new DOMParser().parseFromString(await response.text(), "text/html");
}

/** Fetched once. After a LoadFailure, the next call tries again. */
export function pageOf(lesson: Lesson): Promise<Document> {
  const page =
    pages.get(lesson) ??
    download(lesson).catch(() => {
      pages.delete(lesson);
      throw new LoadFailure();
    });
  pages.set(lesson, page);
  return page;
}

/** A copy of part of a lesson's page, less its links and pictures, which lead from that page. */
export function excerpt(part: Element): HTMLElement {
  const copy = part.cloneNode(true) as HTMLElement;
  for (const link of copy.querySelectorAll("a, img")) link.replaceWith(...link.childNodes);
  for (const each of [copy, ...copy.querySelectorAll(":not(svg *)")]) each.removeAttribute("id");
  return copy;
}
