"""Sort a finished lesson into what the class sees and what the speaker says."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from lxml.html import HtmlElement
from lxml.html import builder as html

from lib.course.slides.parts import Part, Place, block, notes
from lib.course.slides.questions import Questions
from lib.course.slides.sentences import lead_in, sentences
from lib.extension.source.rendered import having

_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
# Boxes that are shown whole. Any other div only wraps what it holds.
_WHOLE = {"working", "widget", "data-table", "panels", "quarto-float", "quarto-figure", "mistake"}
_WHOLE |= {"lead", "objectives", "summary", "callout", "lab", "on-slide", "slide-code", "linked"}
_OWN_SLIDES = {"question", "practice", "tab-pane"}
_SPEAKS_FOR_ITSELF = {"lead", "objectives", "summary", "callout", "on-slide"}


def outline(main: HtmlElement, title: HtmlElement) -> list[Part]:
    """The parts of a lesson, for which it takes `main` apart."""
    for listing in main.xpath(".//div[@class='code-copy-outer-scaffold']"):
        _with_output(listing)
    parts = list(_parts(_items(main), Place().within(title), Questions(main)))
    for remark in [part for part in parts if part.kind == "remark"]:
        if host := _host(remark, parts):
            host.content.append(remark.content[0])
            parts.remove(remark)
    return parts


def _with_output(listing: HtmlElement) -> None:
    """What a listing prints stays with it."""
    listing.set("class", "slide-code")
    while (after := listing.getnext()) is not None and "cell-output-stdout" in after.classes:
        listing.append(after)


def _host(remark: Part, parts: list[Part]) -> Part | None:
    """Prose has a slide of its own only if its heading has nothing else to show."""
    headings, folded = remark.place.headings, remark.place.folded
    kin = [part for part in parts if part.place.headings[: len(headings)] == headings]
    if all(part is remark or part.kind == "divider" for part in kin):
        return None
    earlier = reversed(kin[: kin.index(remark)])
    return next((part for part in earlier if part.place.folded == folded), None)


def _items(box: HtmlElement) -> Iterator[HtmlElement]:
    """Paragraphs, things to show and things with slides of their own, out of their wrappers."""
    for child in list(box.iterchildren("*")):
        has_words = any(text.strip() for text in child.xpath("text()"))
        if child.tag == "div" and not (has_words or (_WHOLE | _OWN_SLIDES) & {*child.classes}):
            yield from _items(child)
        elif child.tag == "p" and child.xpath("span[@class='math display']"):
            yield from _around_formulas(child)
        elif "lab" in child.classes:
            folds = child.findall("details")
            for fold in folds:
                child.remove(fold)
            yield from (child, *folds)
        elif "nav-tabs" in child.classes:
            continue
        elif child.text_content().strip() or child.xpath("descendant-or-self::*[@src or @viewbox]"):
            yield child


def _around_formulas(paragraph: HtmlElement) -> Iterator[HtmlElement]:
    def is_formula(node: str | HtmlElement) -> bool:
        return not isinstance(node, str) and node.get("class") == "math display"

    nodes = paragraph.xpath("node()")
    for child in paragraph:
        child.tail = None
    for are_formulas, run in groupby(nodes, is_formula):
        if (piece := (html.DIV if are_formulas else html.P)(*run)).text_content().strip():
            yield piece


def _parts(items: Iterable[HtmlElement], place: Place, questions: Questions) -> Iterator[Part]:
    run: list[HtmlElement] = []
    for item in items:
        if {"question", "practice"} & {*item.classes}:
            start = _story_start(run) if "question" in item.classes else len(run)
            yield from _shown(run[:start], place)
            if run[start:]:
                questions.tell(run[start:])
            yield from _asked(item, place, questions)
        elif item.tag == "section":
            yield from _shown(run, place)
            yield from _section(item, place, questions)
        elif box := _box(item, place):
            yield from _shown(run, place)
            yield from _parts(*box, questions)
        else:
            run.append(item)
            continue
        run = []
    yield from _shown(run, place)


def _section(section: HtmlElement, place: Place, questions: Questions) -> Iterator[Part]:
    heading = next(section.iterchildren(*_HEADINGS), None)
    items = [item for item in _items(section) if item is not heading]
    here = place if heading is None else place.within(heading)
    questions.tell([])
    if len(place.headings) == 1 and not having(section, "summary"):
        yield Part(here, kind="divider")
    yield from _parts(items, here, questions)


def _box(item: HtmlElement, place: Place) -> tuple[list[HtmlElement], Place] | None:
    """What a tab or a folded box holds, and its place."""
    if "tab-pane" in item.classes:
        tabs = item.xpath("../../ul//*[@id=$id]", id=item.get("aria-labelledby", ""))
        titles, body, folded = tabs, item, False
    elif item.tag == "details":
        titles, body, folded = item.findall("summary"), item, True
    elif folds := item.xpath("*[contains(@class, 'callout-collapse')]"):
        titles, body, folded = having(item, "callout-title-container"), folds[0], True
    else:
        return None
    items = [each for each in _items(body) if each not in titles]
    return items, place.within(titles[0] if titles else "More", folded)


def _story_start(run: list[HtmlElement]) -> int:
    """A story is the last paragraph before a question, with the tables and figures about it."""
    start = len(run)
    while start and _is_prose(run[start - 1]):
        start -= 1
    after_data = start
    while start and {"data-table", "plot", "quarto-float"} & {*run[start - 1].classes}:
        start -= 1
    if start < after_data and start and _is_prose(run[start - 1]):
        return start - 1
    return start if start < after_data else max(start, len(run) - 1)


def _asked(item: HtmlElement, place: Place, questions: Questions) -> Iterator[Part]:
    if "question" in item.classes:
        yield from questions.parts(item, place)
        return
    asked = having(item, "question")
    questions.tell([each for each in _items(item) if each not in asked], to_all=True)
    for question in asked:
        yield from questions.parts(question, place)
    questions.tell([])


def _is_prose(item: HtmlElement) -> bool:
    return item.tag == "p" and not item.xpath(".//img | .//svg[@class='plot']")


def _shown(run: list[HtmlElement], place: Place) -> Iterator[Part]:
    """The paragraph just before a thing introduces it. Earlier ones remark on the thing before."""
    blocks: list[HtmlElement] = []
    prose: list[HtmlElement] = []
    for at, item in enumerate(run):
        if _is_prose(item):
            prose.append(item)
            continue
        if blocks and not (set(prose[:-1]) & set(_task(prose, run[at:]))):
            blocks[-1].append(notes(prose[:-1]))
            prose = prose[-1:]
        blocks.append(block(notes(prose), *_introduction(prose, run[at:]), item))
        prose = []
    if blocks:
        blocks[-1].append(notes(prose))
        yield Part(place, blocks)
    elif prose:
        said = sentences(prose[0]) if len(prose) == 1 else [sentences(each)[0] for each in prose]
        points = html.UL(*map(html.LI, said))
        yield Part(place, [notes(prose), block(points)], "remark")


def _introduction(prose: list[HtmlElement], ahead: list[HtmlElement]) -> list[HtmlElement]:
    """A thing with no caption has the sentences that lead up to it."""
    if task := _task(prose, ahead):
        return task
    if not prose or _SPEAKS_FOR_ITSELF & {*ahead[0].classes} or ahead[0].xpath(".//figcaption"):
        return []
    return lead_in(prose[-1])


def _task(prose: list[HtmlElement], ahead: list[HtmlElement]) -> list[HtmlElement]:
    """An exercise's task runs from where its function is named, or is the paragraph before it."""
    signatures = [item.findtext("p/code", "") for item in ahead if "lab" in item.classes]
    names = tuple(signature.partition("(")[0] + "(" for signature in signatures[:1])
    for at, paragraph in enumerate(prose):
        if any(f"{code.text}(".startswith(names) for code in paragraph.iter("code")):
            return prose[at:]
    return prose[-1:] if "lab" in ahead[0].classes else []
