import pytest

# A formula is cut off when a box that clips or scrolls is narrower than what it holds.
OVERFLOWING = """() => {
  const page = document.documentElement;
  const found = page.scrollWidth > page.clientWidth ? ["the page"] : [];
  for (const box of document.querySelectorAll(".working, main .math.display")) {
    if (!box.checkVisibility()) continue;
    const edge = box.getBoundingClientRect();
    const terms = [...box.querySelectorAll(".katex-html > *")];
    const outside = terms.map((term) => term.getBoundingClientRect()).some(
      (term) => term.width && (term.right > edge.right + 1 || term.left < edge.left - 1));
    if (outside || box.scrollWidth > box.clientWidth + 1)
      found.push(box.querySelector(".working-title, annotation")?.textContent ?? box.className);
  }
  return found;
}"""


@pytest.fixture
def overflowing():
    """`overflowing(page)`: whatever is wider than its place, of the page and its mathematics."""

    def find(page):
        page.evaluate("document.fonts.ready")
        return page.evaluate(OVERFLOWING)

    return find
