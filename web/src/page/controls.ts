/** Give Quarto's controls the roles and the keys that they lack. None works without scripts. */

/** What to set on each element; null removes the attribute. */
const ATTRIBUTES: Record<string, Record<string, string | null>> = {
  ".navbar-toggler, .quarto-btn-toggle": { role: null },
  ".navbar .dropdown-toggle": { role: "button" },
  ".quarto-color-scheme-toggle": { role: "button", "aria-label": "Toggle dark mode" },
  // The label would hide a callout's title.
  ".callout-header[data-bs-toggle], a.sidebar-item-text[data-bs-toggle]:not([href])": {
    role: "button",
    tabindex: "0",
    "aria-label": null,
  },
  // Larger targets for a pointer, which repeat the button beside them.
  ".quarto-secondary-nav a[data-bs-toggle], a.sidebar-item-toggle": {
    role: null,
    "aria-label": null,
    "aria-hidden": "true",
  },
};

for (const [selector, attributes] of Object.entries(ATTRIBUTES)) {
  for (const element of document.querySelectorAll(selector)) {
    for (const [name, value] of Object.entries(attributes)) {
      if (value === null) element.removeAttribute(name);
      else element.setAttribute(name, value);
    }
  }
}

for (const button of document.querySelectorAll<HTMLElement>(':is(a, div)[role="button"]')) {
  button.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    button.click();
  });
}

// On a phone the contents are in a drawer, which would go on covering the section chosen.
for (const link of document.querySelectorAll("#TOC a")) {
  link.addEventListener("click", () => {
    document.querySelector<HTMLElement>('.quarto-btn-toggle[aria-expanded="true"]')?.click();
  });
}
