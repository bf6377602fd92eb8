// What the marking page's controls share.
import { html } from "../lab/dom.ts";

export function button(label: string, press: () => void): HTMLButtonElement {
  const element = html("button", { type: "button", class: "marking-button" }, label);
  element.addEventListener("click", press);
  return element;
}

export const counted = (count: number, noun = "file") => `${count} ${noun}${count === 1 ? "" : "s"}`;
