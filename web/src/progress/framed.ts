// Inside another site's frame, Safari discards storage without an error, so nothing else can tell.
import { html } from "../dom.ts";
import { answers, exercises, WRITTEN } from "../work/store.ts";
import { button } from "./dialog.ts";

const FRAMED = "This page is shown inside another site, where your browser may not keep your work.";
// Browsers give a frame storage of its own.
const CARRY = " If the new tab lacks what you did here, save your work here and open the file there.";

function isInAnotherSite(): boolean {
  try {
    return top?.origin !== origin;
  } catch {
    return true;
  }
}

export function warnIfFramed(main: HTMLElement, showMyWork: () => void): void {
  // An editor shows an author's preview in a frame.
  if (!isInAnotherSite() || location.hostname === "localhost") return;
  const words = html("p", {}, FRAMED);
  const link = { href: location.href, target: "_blank", class: "rw-button my-work-button is-main" };
  const ownTab = html("a", link, "Open in its own tab");
  main.prepend(html("div", { class: "my-work-framed", role: "note" }, words, ownTab));

  const offerToCarry = () => {
    if (!answers.all().size && !exercises.all().size) return;
    removeEventListener(WRITTEN, offerToCarry);
    words.append(CARRY);
    ownTab.after(button("Save my work", showMyWork));
  };
  addEventListener(WRITTEN, offerToCarry);
  offerToCarry();
}
