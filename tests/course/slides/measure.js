// A fragment keeps its place while it is hidden, so one look at a slide covers all its steps.
([leastType, leastLettering]) => {
  const faults = new Set();
  const { width, height } = Reveal.getConfig();
  const scale = Reveal.getScale();
  const unseen = ".katex-mathml, .visually-hidden, .vlist-s, .slide-below, script, style";
  const slides = Reveal.getSlides();
  const frame = Reveal.getSlidesElement().getBoundingClientRect();
  const range = new Range();

  slides.forEach((slide, number) => {
    const shown = [slide, slide.parentElement];
    const displays = shown.map((each) => each.style.display);
    for (const each of shown) each.style.display = "block";
    const report = (what, node) => faults.add(`${number + 1}: ${what}: ${node.textContent.slice(0, 40)}`);
    const place = (box, node) => {
      const [right, bottom] = [(box.right - frame.left) / scale, (box.bottom - frame.top) / scale];
      const isOut = box.left < frame.left - 1 || box.top < -1;
      if (isOut || right > width + 1 || bottom > height + 1) report("overflows", node);
    };
    for (const box of slide.querySelectorAll("table, .working, svg.plot, img, pre, button")) {
      if (box.checkVisibility()) place(box.getBoundingClientRect(), box);
    }
    const walker = document.createTreeWalker(slide, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
      const text = walker.currentNode;
      const holder = text.parentElement;
      if (!text.data.trim() || holder.closest(unseen) || !holder.checkVisibility()) continue;
      range.selectNode(text);
      place(range.getBoundingClientRect(), text);
      // An index or a power is measured by its formula.
      const sized = holder.closest(".katex, text") ?? holder.closest("sub, sup")?.parentElement ?? holder;
      const isDrawn = sized instanceof SVGElement;
      const zoom = isDrawn ? Math.hypot(sized.getScreenCTM().a, sized.getScreenCTM().b) / scale : holder.currentCSSZoom;
      const size = parseFloat(getComputedStyle(sized).fontSize) * zoom;
      if (size < (isDrawn ? leastLettering : leastType) - 0.1) {
        report(`${Math.round(size)} px`, isDrawn ? { textContent: "lettering" } : sized);
      }
    }
    shown.forEach((each, i) => (each.style.display = displays[i]));
  });
  return [...faults];
};
