// Offer "My work" on every page, and show progress wherever the lessons are listed.
import "./progress.css";
import { html } from "../dom.ts";
import { ASSETS } from "../python/assets.ts";
import type * as Released from "../released.lazy.ts";
import { awaitsMarks } from "../work/marks.ts";
import { type Course, loadCourse } from "../work/site.ts";
import { answers, exercises, watch } from "../work/store.ts";
import { button, MyWork } from "./dialog.ts";
import { warnIfFramed } from "./framed.ts";
import { showProgress } from "./home.ts";
import { persistAfterFirstMark } from "./persist.ts";

const KEPT = "Your work is kept in this browser only. Save a file before a week away.";

async function markAndShow(course: Course): Promise<void> {
  showProgress(course);
  if (!ASSETS || !course.lessons.some((each) => awaitsMarks(each, answers.all().values()))) return;
  const module = import(new URL("released.lazy.js", ASSETS).href) as Promise<typeof Released>;
  await (await module).markReleased(course.lessons);
  showProgress(course);
}

function start(main: HTMLElement): void {
  let made: MyWork | undefined;
  const myWork = () => (made ??= new MyWork(main.dataset.course ?? ""));

  const link = html("button", { type: "button", class: "nav-link" }, "My work");
  link.addEventListener("click", () => myWork().show());
  const menu = document.querySelector(".navbar .navbar-nav");
  menu?.append(html("li", { class: "nav-item" }, link));

  const offer = html(
    "div",
    { class: "my-work-offer" },
    html("p", {}, KEPT),
    button("Save my work", () => myWork().show()),
    button("Open", () => myWork().choose()),
  );
  const isHome = main.querySelector(".path") !== null;
  if (!menu || main.querySelector(".question-live, .lab, .practice")) main.append(offer);

  let course: Promise<Course> | undefined;
  const update = () => {
    if (!answers.all().size && !exercises.all().size) return;
    if (!offer.isConnected) main.append(offer);
    // Without the manifest, the list is as on a first visit.
    (course ??= loadCourse()).then(markAndShow).catch(() => (course = undefined));
  };
  if (isHome) {
    update();
    watch(update);
  }
  warnIfFramed(main, () => myWork().show());
  persistAfterFirstMark();
}

const main = document.querySelector<HTMLElement>("main[data-course]");
if (main) start(main);
