// Show on the list of lessons what is done. It all lies over the cards, so nothing moves.
import { html } from "../dom.ts";
import { type Course, site } from "../work/site.ts";
import { type Standing, standings, whereToGoOn } from "./standing.ts";

const start = document.querySelector<HTMLAnchorElement>("main a.start");
const firstVisit = { href: start?.href ?? "", words: [...(start?.childNodes ?? [])] };

export function showProgress({ lessons }: Course): void {
  const all = standings(lessons);
  const next = whereToGoOn(all);
  for (const badge of document.querySelectorAll(".progress-badge")) badge.remove();
  if (start) start.href = firstVisit.href;
  start?.replaceChildren(...firstVisit.words);
  const links = document.querySelectorAll<HTMLAnchorElement>(".path li > a:first-child, .path li > p > a:first-child");
  for (const [index, link] of [...links].entries()) {
    const path = decodeURIComponent(link.pathname);
    const top = decodeURIComponent(site.pathname);
    const standing = all.find(({ lesson }) => top + lesson.address === path);
    if (!standing || (standing.time === undefined && standing !== next)) continue;
    link.after(badge(standing, standing === next));
    if (start && standing === next) {
      start.href = link.href;
      start.textContent = `Go on with lesson ${index + 1}`;
    }
  }
}

function badge({ done, all, time }: Standing, isNext: boolean): HTMLElement {
  const count = time === undefined ? [] : [`${done} of ${all} done`];
  const state = isNext ? "next" : done === all ? "done" : "begun";
  const words = { next: ["Go on here", ...count], done: ["Done"], begun: count }[state];
  return html("span", { class: "progress-badge", "data-state": state }, words.join(" · "));
}
