// The marks as a table, and one student's work in full.
import { html } from "../dom.ts";
import type { Marked } from "./answers.ts";
import type { Row, Tried } from "./marker.ts";
import type { Asked, Paper } from "./paper.ts";
import { MARKS, nameOf, noteOn, type Total, totalsOf } from "./totals.ts";
import { finalMark } from "./typed.ts";

const scrolling = (label: string) => ({ tabindex: 0, role: "group", "aria-label": label });

/** The table, and the way to bring its totals up to date after a mark is typed. */
export function tableOf(papers: Paper[], rows: Row[], open: (row: Row) => void) {
  const totals = totalsOf(papers);
  const counters: (() => void)[] = [];
  const totalCell = (total: Total, row: Row) => {
    const cell = html("td", { class: "marking-total" });
    counters.push(() => (cell.textContent = String(total.count(row))));
    return cell;
  };
  const names = papers.flatMap(({ exercises }) => exercises.map(({ spec }) => html("code", {}, spec.name)));
  const heads = ["Student", ...totals.map(({ label }) => label), ...names];
  const lines = rows.map((row) => {
    const name = html("button", { type: "button", class: "marking-name" }, html("bdi", {}, nameOf(row)));
    name.addEventListener("click", () => open(row));
    if (row.problem) {
      const problem = html("td", { colspan: heads.length - 1, class: "marking-note" }, row.problem);
      if (nameOf(row) !== row.file) problem.append(html("bdi", { class: "marking-aside" }, row.file));
      return html("tr", {}, html("th", { scope: "row" }, html("bdi", {}, nameOf(row)), idsOf(row)), problem);
    }
    const note = html("span", { class: "marking-note" }, noteOn(row, rows));
    const verdicts = row.lessons.flatMap(({ exercises }) => exercises.map(({ verdict }) => verdict));
    return html(
      "tr",
      {},
      html("th", { scope: "row" }, name, idsOf(row), note),
      ...totals.map((total) => totalCell(total, row)),
      ...verdicts.map(({ status }) => html("td", { "data-status": status }, MARKS[status])),
    );
  });
  const head = html("tr", {}, ...heads.map((words) => html("th", { scope: "col" }, words)));
  const table = html("table", {}, html("thead", {}, head), html("tbody", {}, ...lines));
  const element = html("div", { class: "marking-table", ...scrolling("Marks") }, table);
  return { element, recount: () => counters.forEach((count) => count()) };
}

function idsOf({ studentId, sender }: Row): HTMLElement {
  const ids = [studentId, sender?.id].filter(Boolean).join(" · ");
  return html("bdi", { class: "marking-aside marking-ids" }, ids);
}

export function workOf(papers: Paper[], row: Row): HTMLElement[] {
  const lessons = row.lessons.flatMap(({ exercises, answers }, place) => {
    const paper = papers[place];
    return [
      html("h3", {}, paper.title),
      ...exercises.flatMap((tried, i) => exerciseOf(paper.exercises[i].spec.name, tried)),
      html("ol", {}, ...answers.map((marked, i) => answerOf(paper.questions[i], marked, row))),
    ];
  });
  const origin = [html("bdi", {}, row.file), ", saved ", html("bdi", {}, row.saved)];
  return [html("p", { class: "marking-aside" }, ...origin, " by the student's clock"), ...lessons];
}

function exerciseOf(name: string, { code, verdict }: Tried): HTMLElement[] {
  const { status, title, advice, facts } = verdict;
  const reason = [title, advice, ...facts.map((fact) => fact.join(": "))].filter(Boolean).join("\n");
  return [
    html("p", {}, html("code", {}, name), " ", html("strong", { "data-status": status }, MARKS[status])),
    ...(code ? [html("pre", scrolling(`The code for ${name}`), code)] : []),
    ...(status === "passed" ? [] : [html("p", { class: "marking-reason" }, reason)]),
  ];
}

function answerOf({ prompt }: Asked, marked: Marked, row: Row): HTMLElement {
  const { text, option, written } = marked;
  const mark = finalMark(row, marked);
  const answer = html("bdi", written ? { class: "marking-words" } : {}, option ? `${text}. ${option}` : text);
  const asked = html("span", { class: "marking-aside" }, prompt);
  return html("li", {}, asked, answer, " ", html("strong", {}, typeof mark === "number" ? `Mark: ${mark}` : mark));
}
