// The search button, in the place that Quarto keeps for it, and the dialog that it opens.
import "../components/dialog.css";
import "./search.css";
import { all, buttonsOf, html } from "../dom.ts";
import { type Hit, search } from "./hits.ts";
import { land } from "./landing.ts";

const input = html("input", { type: "search", "aria-label": "Search the course", autocomplete: "off" });
const status = html("p", { role: "status" });
const list = html("ol");
const dialog = html("dialog", { class: "rw-dialog search", "aria-label": "Search" });

function entry({ link, title, page, excerpt }: Hit): HTMLElement {
  const words = [html("b", {}, title), html("small", {}, page), html("span", {}, ...excerpt)];
  const anchor = html("a", { href: link.href }, ...words);
  anchor.addEventListener("click", (event) => {
    dialog.close();
    // A hit on this page needs no new page.
    if (link.pathname !== location.pathname || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    location.hash = link.hash;
    land(link.searchParams.getAll("q"));
  });
  return html("li", {}, anchor);
}

async function update(): Promise<void> {
  const typed = input.value;
  const hits = typed.trim() ? await search(typed).catch(() => null) : [];
  if (typed !== input.value) return;
  list.replaceChildren(...(hits ?? []).map(entry));
  list.dataset.query = typed;
  const found = hits?.length ? `Best matches: ${hits.length}` : typed.trim() && "Nothing matches.";
  status.textContent = hits ? found : "The search couldn't be loaded. Check your connection.";
}

function open(): void {
  if (!dialog.isConnected) document.body.append(dialog);
  dialog.showModal();
  input.select();
}

function start(place: Element): void {
  const button = html("button", { type: "button", class: "nav-link", "aria-label": "Search" });
  button.append(html("i", { class: "bi bi-search" }));
  button.addEventListener("click", open);
  place.append(button);
  // The button of a site with no top bar calls this.
  Object.assign(window, { quartoOpenSearch: open });

  const form = html("form", { role: "search" }, input, buttonsOf("search-close")("Close", () => dialog.close()));
  dialog.append(form, status, list);
  input.addEventListener("input", () => void update());
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    void update().then(() => list.querySelector("a")?.click());
  });
  dialog.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step) return;
    event.preventDefault();
    const stops = [input, ...all(list, "a")];
    stops[stops.findIndex((each) => each === document.activeElement) + step]?.focus();
  });
  addEventListener("keydown", (event) => {
    const isTyping = (event.target as Element).closest("input, textarea, select, [contenteditable], dialog");
    if (event.key !== "/" || isTyping || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    open();
  });

  const asked = new URLSearchParams(location.search);
  if (asked.has("show-results")) {
    input.value = asked.get("q") ?? "";
    open();
    void update();
  }
}

const place = document.querySelector("#quarto-search");
if (place) start(place);
