/** Paper is white, so a page prints in the light theme. The dark style sheets are for screens. */

addEventListener("beforeprint", () => {
  const { classList } = document.body;
  if (!classList.replace("quarto-dark", "quarto-light")) return;
  const restore = () => classList.replace("quarto-light", "quarto-dark");
  addEventListener("afterprint", restore, { once: true });
});
