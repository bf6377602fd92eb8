// What only a lesson saved as one file needs. It runs first in <body>, so the theme doesn't flash.
import "./standalone/layout.css";
import { bringEarlierWork } from "./standalone/earlier.ts";

const button = document.createElement("button");
button.type = "button";
button.className = "theme-switch";

function setTheme(dark: boolean): void {
  for (const style of document.querySelectorAll<HTMLStyleElement>("style.dark-theme")) {
    style.media = dark ? "screen" : "not all";
  }
  document.body.classList.toggle("quarto-dark", dark);
  document.body.classList.toggle("quarto-light", !dark);
  button.textContent = dark ? "Light theme" : "Dark theme";
}

button.addEventListener("click", () => {
  setTheme(!document.body.classList.contains("quarto-dark"));
});
setTheme(matchMedia("(prefers-color-scheme: dark)").matches);
document.body.prepend(button);
addEventListener("DOMContentLoaded", bringEarlierWork);
