/** A figure or a question keeps its own keys and drags. A clicker's keys always turn the slide. */

import { all } from "../dom.ts";

export function shareKeys(root: HTMLElement): void {
  for (const box of all(root, ".widget, .question-live, .question-options, .lab, summary")) {
    box.setAttribute("data-prevent-swipe", "");
    box.addEventListener("keydown", (event) => {
      const control = event.target as HTMLElement;
      const isPress = event.key === " " && control.matches("button, summary");
      if (isPress || event.key === "Escape") event.stopPropagation();
      // reveal.js leaves every key to a field that has the focus.
      const isSpare = event.key === " " && control.matches("[type=range]");
      if (isSpare || ["PageDown", "PageUp", "Escape"].includes(event.key)) control.blur();
    });
  }
}
