// The marking page: the class's saved work, run again and judged afresh.
import "./marking/marking.css";
import { html } from "./dom.ts";
import { MarkingPage } from "./marking/page.ts";
import { ASSETS } from "./python/assets.ts";
import { loadCourse } from "./work/site.ts";

const FAILED = "The list of lessons didn't load. Check your connection, then reload the page.";
const box = document.querySelector<HTMLElement>("div.marking");
const assets = ASSETS;

if (box && assets) {
  loadCourse().then(
    (course) => new MarkingPage(box, course, assets),
    () => box.replaceChildren(html("p", { role: "alert" }, FAILED)),
  );
}
