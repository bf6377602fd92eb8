// The theme switch of a lesson saved as one file. It runs first in <body>, so nothing flashes.
import "./standalone/layout.css";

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
