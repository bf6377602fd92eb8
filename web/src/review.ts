// The review page: practice questions from the chosen lessons, mixed.
import "./questions.css";
import "./practice/practice.css";
import "./review/review.css";
import { html } from "./dom.ts";
import { ASSETS } from "./python/assets.ts";
import { review } from "./review/page.ts";
import { loadCourse } from "./work/site.ts";

const FAILED = "The list of lessons didn't load. Check your connection, then reload the page.";
const box = document.querySelector("div.review");
const assets = ASSETS;

// Where Python can't run, the page's own words stay.
if (box && assets) {
  box.replaceChildren();
  loadCourse().then(
    (course) => review(box, course, assets),
    () => box.append(html("p", { role: "alert" }, FAILED)),
  );
}
