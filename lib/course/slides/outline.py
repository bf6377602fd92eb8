"""Sort a finished lesson into what the class sees and what the speaker says."""

from collections.abc import Iterable, Iterator

from lxml.html import HtmlElement

from lib.course.slides.marks import HEADINGS, MARK, is_prose, mark_by_default, marked
from lib.course.slides.parts import Part, Place, block, notes
from lib.course.slides.questions import Questions
from lib.extension.source.rendered import having

# Boxes that are shown whole. Any other div only wraps what it holds.
_WHOLE = {"working", "widget", "data-table", "panels", "quarto-float", "quarto-figure", "mistake"}
_WHOLE |= {"lead", "objectives", "summary", "callout", "lab", MARK, "slide-code", "linked"}
_OWN_SLIDES = {"question", "practice", "tab-pane"}


def outline(main: HtmlElement, opening: Part) -> list[Part]:
    """The parts of a lesson from its opening slide on, for which it takes `main` apart."""
    for listing in main.xpath(".//div[@class='code-copy-outer-scaffold']"):
        _with_output(listing)
    mark_by_default(main)
    parts = [opening]
    for part in _parts(_items(main), opening.place, Questions(main)):
        if part.kind == "notes":
            before = (each for each in reversed(parts) if part.place.folded >= each.place.folded)
            next(before).content += part.content
        else:
            parts.append(part)
    return parts


def _with_output(listing: HtmlElement) -> None:
    """What a listing prints stays with it."""
    listing.set("class", "slide-code")
    while (after := listing.getnext()) is not None and "cell-output-stdout" in after.classes:
        listing.append(after)


def _items(box: HtmlElement) -> Iterator[HtmlElement]:
    """Paragraphs, things to show and things with slides of their own, out of their wrappers."""
    for child in list(box.iterchildren("*")):
        has_words = any(text.strip() for text in child.xpath("text()"))
        if child.tag == "div" and not (has_words or (_WHOLE | _OWN_SLIDES) & {*child.classes}):
            yield from _items(child)
        elif "lab" in child.classes:
            folds = child.findall("details")
            for fold in folds:
                child.remove(fold)
            yield from (child, *folds)
        elif "nav-tabs" in child.classes:
            continue
        elif child.text_content().strip() or child.xpath("descendant-or-self::*[@src or @viewbox]"):
            yield child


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
    heading = next(section.iterchildren(*HEADINGS), None)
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
    while start and _is_words(run[start - 1]):
        start -= 1
    after_data = start
    while start and {"data-table", "plot", "quarto-float"} & {*run[start - 1].classes}:
        start -= 1
    if start < after_data and start and _is_words(run[start - 1]):
        return start - 1
    return start if start < after_data else max(start, len(run) - 1)


def _is_words(item: HtmlElement) -> bool:
    return is_prose(item) or MARK in item.classes


def _asked(item: HtmlElement, place: Place, questions: Questions) -> Iterator[Part]:
    if "question" in item.classes:
        yield from questions.parts(item, place)
        return
    asked = having(item, "question")
    questions.tell([each for each in _items(item) if each not in asked], to_all=True)
    for question in asked:
        yield from questions.parts(question, place)
    questions.tell([])


def _shown(run: list[HtmlElement], place: Place) -> Iterator[Part]:
    """Each thing and each marked statement is a block. The prose around it is its notes."""
    content: list[HtmlElement] = []
    prose: list[HtmlElement] = []
    for at, item in enumerate(run):
        if is_prose(item):
            prose.append(item)
            continue
        task = _task(prose, run[at:])
        introduction = task or ([] if MARK in item.classes else prose[-1:])
        content += _remarks(prose[: len(prose) - len(introduction)])
        lead = task or [each for paragraph in introduction for each in marked(paragraph)]
        for last in lead[-1:]:
            last.classes.add("slide-lead")
        content.append(block(notes(introduction), *lead, item))
        prose = []
    if content := content + _remarks(prose):
        has_blocks = any(each.tag != "aside" for each in content)
        yield Part(place, content, "topic" if has_blocks else "notes")


def _remarks(prose: list[HtmlElement]) -> list[HtmlElement]:
    """A paragraph is said over its own marked sentences, or else over what was shown last."""
    return [
        block(notes([each]), *statements) if (statements := marked(each)) else notes([each])
        for each in prose
    ]


def _task(prose: list[HtmlElement], ahead: list[HtmlElement]) -> list[HtmlElement]:
    """An exercise's task runs from where its function is named, or is the paragraph before it."""
    signatures = [item.findtext("p/code", "") for item in ahead if "lab" in item.classes]
    names = tuple(signature.partition("(")[0] + "(" for signature in signatures[:1])
    for at, paragraph in enumerate(prose):
        if any(f"{code.text}(".startswith(names) for code in paragraph.iter("code")):
            return prose[at:]
    return prose[-1:] if "lab" in ahead[0].classes else []
