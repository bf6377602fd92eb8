// Open a cell's working under its row, and an operand's in its place, with a trail to go back by.
import { watchScrolling } from "../components/scrolling.ts";
import { html } from "../dom.ts";
import { prepare, typeset } from "./formulas.ts";

// Quarto makes each address absolute once the page has loaded.
const LINKS = 'a[href*="#working-"]';

/** A working that is open, and the link that led to it. */
interface Stop {
  address: string;
  name: Node[];
}

function button(className: string, act: () => void, ...content: (Node | string)[]): HTMLElement {
  const element = html("button", { type: "button", class: className }, ...content);
  element.addEventListener("click", act);
  return element;
}

const addressOf = (link: Element) => (link as HTMLAnchorElement).hash;
const copies = (nodes: Iterable<Node>) => Array.from(nodes, (node) => node.cloneNode(true));

/** Its text, with each formula once. */
function spoken(element: Element): string {
  const copy = element.cloneNode(true) as Element;
  for (const repeat of copy.querySelectorAll("annotation, .katex-html")) repeat.remove();
  return copy.textContent;
}

class Viewer {
  private cell: HTMLElement | null = null;
  private trail: Stop[] = [];
  private readonly panel = html("div", { class: "linked-panel" });
  private readonly holder = html("td", {}, this.panel);
  private readonly row = html("tr", { class: "linked-open" }, this.holder);

  constructor(private readonly table: HTMLElement) {
    this.panel.tabIndex = -1;
    this.panel.setAttribute("role", "group");
    table.addEventListener("keydown", (event) => {
      if (event.key !== "Escape" || !this.cell) return;
      event.stopPropagation();
      this.backTo(this.trail.length - 1);
    });
  }

  follow(link: HTMLElement): void {
    if (!this.panel.contains(link)) {
      const wasOpen = link === this.cell;
      // Closing a working higher up would pull the chosen cell from under the finger.
      const top = link.getBoundingClientRect().top;
      this.close();
      if (wasOpen) return;
      scrollBy({ top: link.getBoundingClientRect().top - top, behavior: "instant" });
      this.open(link);
    }
    const address = addressOf(link);
    const earlier = this.trail.findIndex((stop) => stop.address === address);
    if (earlier >= 0) this.trail.length = earlier;
    this.trail.push({ address, name: copies(link.childNodes) });
    this.show();
  }

  private open(cell: HTMLElement): void {
    const row = cell.closest("tr");
    this.cell = cell;
    cell.setAttribute("aria-expanded", "true");
    this.holder.colSpan = row?.cells.length ?? 1;
    row?.after(this.row);
  }

  private close(): void {
    this.cell?.setAttribute("aria-expanded", "false");
    this.row.remove();
    this.cell = null;
    this.trail = [];
  }

  /** Keep this many stops, and return the focus to the link that led on from the last. */
  private backTo(stops: number): void {
    const { cell } = this;
    const [left] = this.trail.splice(stops);
    if (stops) this.show();
    else this.close();
    (stops ? this.panel.querySelector<HTMLElement>(`a[href$="${left.address}"]`) : cell)?.focus();
  }

  private show(): void {
    const { address } = this.trail[this.trail.length - 1];
    const entry = this.table.querySelector(address);
    this.panel.replaceChildren(this.bar(), ...copies(entry?.childNodes ?? []));
    this.panel.querySelector(".way-back")?.parentElement?.remove();
    const tone = /tone-\S+/.exec(this.panel.querySelector(".working")?.className ?? "");
    this.panel.className = `linked-panel ${tone?.[0] ?? ""}`;
    this.panel.ariaLabel = this.titleAt(address);
    // Not every screen reader takes a link's name from its MathML.
    for (const link of this.panel.querySelectorAll(LINKS)) {
      link.ariaLabel = `${spoken(link)}: ${this.titleAt(addressOf(link))}`;
    }
    this.panel.focus({ preventScroll: true });
    void typeset(this.panel).then(() => {
      watchScrolling(this.panel);
      // The top of a tall working matters more than its end.
      const isTall = this.panel.offsetHeight > innerHeight * 0.7;
      (isTall ? this.panel.children[0] : this.panel).scrollIntoView({
        block: isTall ? "start" : "nearest",
      });
    });
  }

  private titleAt(address: string): string {
    const title = this.table.querySelector(`${address} .working-title`);
    return title ? spoken(title) : "Working";
  }

  private bar(): HTMLElement {
    const last = this.trail.length - 1;
    const goTo = (stops: number) => () => {
      this.backTo(stops);
    };
    const stops = this.trail.map(({ name, address }, at) => {
      if (at === last) return html("span", {}, ...copies(name));
      const stop = button("", goTo(at + 1), ...copies(name));
      return Object.assign(stop, { ariaLabel: `${spoken(stop)}: ${this.titleAt(address)}` });
    });
    const back = last ? [button("rw-button", goTo(last), "← Back")] : [];
    const trail = html("div", { class: "linked-trail" }, ...stops);
    return html("div", { class: "linked-bar" }, ...back, trail, button("rw-button", goTo(0), "Close"));
  }
}

/** On a phone each number stands under its own heading, which the styles take from here. */
function label(table: HTMLTableElement): void {
  const headings = Array.from(table.rows[0].cells, (heading) => heading.textContent);
  for (const row of table.tBodies[0].rows) {
    for (const cell of row.cells) {
      const link = cell.querySelector(LINKS);
      const heading = headings.length > 2 ? headings[cell.cellIndex] : "";
      (link ?? cell).setAttribute("data-heading", heading);
      link?.setAttribute("role", "button");
      link?.setAttribute("aria-expanded", "false");
      link?.setAttribute("aria-label", `${row.cells[0].textContent} ${heading} ${link.textContent}`);
    }
  }
}

export function enliven(table: HTMLElement): void {
  const viewer = new Viewer(table);
  table.classList.add("linked-live");
  table.querySelectorAll<HTMLTableElement>(":is(.linked-rows, .linked-list) table").forEach(label);
  const follow = (event: Event) => {
    const link = (event.target as Element).closest<HTMLElement>(LINKS);
    if (!link) return;
    event.preventDefault();
    event.stopPropagation();
    viewer.follow(link);
  };
  table.addEventListener("click", follow, { capture: true });
  table.addEventListener("keydown", (event) => {
    if (event.key === " ") follow(event);
  });
  prepare(table);
}
