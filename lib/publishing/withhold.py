"""Take the solutions and the answers out of a page, before anything else is made from it."""

import re
from pathlib import Path
from urllib.parse import unquote

from lxml.html import HtmlElement, tostring
from lxml.html.builder import META

from lib.source.rendered import having, read_page

_MARK = b'<meta name="solutions" content="held back">'
_SECRET = ".answer, .solution, .hint, .question-data, .practice-data"
_CODE = ".code-fold, .code-copy-outer-scaffold, .cell-code"
_MAKES_A_KEY = re.compile(r"\b(?:ask|choose|option)\(")
_PLAIN_TEXT = ".//text()[not(ancestor::script or ancestor::*[contains(@class, 'math')])]"


def withhold(site_dir: Path, page: Path) -> list[list[str]]:
    """Rewrite a page that Quarto made. Returns the words of each question, with its answer."""
    document = read_page(page)
    answered = [_words(fold) for fold in document.cssselect(".answer:has(.question-answer)")]
    before = _targets(document)
    code = [each for each in document.cssselect(_CODE) if _MAKES_A_KEY.search(each.text_content())]
    for secret in [*document.cssselect(_SECRET), *code]:
        secret.drop_tree()
    # Without its source, a practice question is an ordinary one, and isn't offered for review.
    for practice in having(document, "practice"):
        practice.attrib.pop("data-practice", None)
    for target in before - _targets(document):
        _drop_unused(document, page, unquote(target))
    document.findall("head")[0].append(META(name="solutions", content="held back"))
    page.write_text(tostring(document, encoding="unicode", doctype="<!DOCTYPE html>"), "utf-8")
    _drop_plain_copy(site_dir, page)
    return answered


def is_withheld(page: Path) -> bool:
    """Whether this page has been through `withhold`."""
    return _MARK in page.read_bytes()


def _words(fold: HtmlElement) -> list[str]:
    boxes = [box for box in fold.iterancestors() if "question" in box.classes] or [fold]
    texts = (text for part in (*boxes[0].findall("p"), fold) for text in part.xpath(_PLAIN_TEXT))
    return [*texts, "".join(having(fold, "question-answer")[0].xpath(_PLAIN_TEXT)[:2])]


def _targets(document: HtmlElement) -> set[str]:
    return set(document.xpath("//img/@src | //a[@role='doc-noteref']/@href"))


def _drop_unused(document: HtmlElement, page: Path, target: str) -> None:
    """Quarto keeps a footnote and a drawn figure apart from the answer that they belong to."""
    if target.startswith("#"):
        for note in document.xpath("//*[@id=$id]", id=target.lstrip("#/")):
            note.drop_tree()
        for notes in document.xpath("//*[@id='footnotes'][not(.//li)]"):
            notes.drop_tree()
    elif Path(target).parts[0].endswith("_files"):
        (page.parent / target).unlink(missing_ok=True)


def _drop_plain_copy(site_dir: Path, page: Path) -> None:
    """With `llms-txt`, Quarto has already written the whole page out as Markdown."""
    copy = page.with_suffix(".llms.md")
    copy.unlink(missing_ok=True)
    if (index := site_dir / "llms.txt").exists():
        entry = re.compile(rf"[/(]{re.escape(copy.relative_to(site_dir).as_posix())}\)")
        lines = index.read_text("utf-8").splitlines(keepends=True)
        index.write_text("".join(n for n in lines if not entry.search(unquote(n))), "utf-8")
