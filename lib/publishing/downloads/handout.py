"""A lesson's page as a PDF to print: nothing folded or moving, and the answers at the end."""

import copy
from collections import Counter

from lxml.html import HtmlElement
from lxml.html import builder as html

from lib.publishing.downloads.addresses import Place, mend_links
from lib.publishing.downloads.course import Course
from lib.publishing.downloads.elements import drop, having, words
from lib.publishing.downloads.programs import compile_pdf
from lib.publishing.downloads.typst import Cover, document

_SCREEN_ONLY = (
    *("code-fold", "code-copy-button", "hidden", "visually-hidden", "screen-only"),
    *("widget-live", "question-live", "lab-live", "lab-how", "lab-label"),
)
# The class of a task, its name on paper, and the name of what is folded under it.
_TASKS = {"question": ("Question", "Answer"), "lab": ("Exercise", "Solution")}


def handout(page: HtmlElement, course: Course, place: Place) -> bytes:
    """The PDF of a finished page."""
    main = copy.deepcopy(page.findall(".//main")[0])
    header = main.get_element_by_id("title-block-header")
    header.drop_tree()
    authors = ", ".join(meta.attrib["content"] for meta in page.iterfind(".//meta[@name='author']"))
    title = having(header, "title")[0]
    byline = " · ".join(filter(None, [*map(words, having(header, "subtitle")), authors]))
    block = {"class": "title-block", "data-footer": words(title)}
    main.insert(0, html.DIV(block, title, html.P(html.CLASS("note"), byline)))
    drop(main, *_SCREEN_ONLY)
    for unseen in main.xpath(".//script | .//button | .//noscript | .//style[not(ancestor::svg)]"):
        unseen.drop_tree()
    _anchor_headings(main)
    _move_answers(main)
    for footer in having(page, "site-footer"):
        main.append(copy.deepcopy(footer))
    mend_links(main, place)
    cover = Cover(words(title), authors, course.paper, page.get("lang", "en").split("-")[0])
    return compile_pdf(document(main, cover, course.palette, place), place.site_dir)


def _anchor_headings(main: HtmlElement) -> None:
    """A link to a section should land on its heading, not at the foot of the page before."""
    for section in main.iterfind(".//section[@id]"):
        if len(section) and str(section[0].tag)[1:].isdigit():
            section[0].set("id", section.attrib.pop("id"))


def _move_answers(main: HtmlElement) -> None:
    """Number the questions and exercises, and gather their answers on a new page."""
    counts: Counter[str] = Counter()
    answers = []
    for task in having(main, *_TASKS):
        kind, reply = next(_TASKS[name] for name in task.classes if name in _TASKS)
        counts[kind] += 1
        name, mark = f"{kind} {counts[kind]}", f"handout-{kind}-{counts[kind]}"
        task.classes.add("task")
        task.insert(0, _title(name, mark))
        folds = [fold for fold in having(task, "answer", "solution") if fold.tag == "details"]
        if not folds:
            continue
        task.append(html.P(html.CLASS("note"), _turn_to(reply, f"{mark}-answer")))
        title = _title(f"{reply} to {name.lower()}", f"{mark}-answer")
        title.append(html.SPAN(html.CLASS("aside"), _turn_to(name, mark)))
        for fold in folds:
            fold.drop_tree()
            fold.tail = None
            for summary in fold.findall("summary"):
                summary.drop_tree()
        answers.append(html.DIV(html.CLASS("reply"), title, *folds))
    if answers:
        main.append(html.DIV(html.DIV(html.CLASS("page-break")), html.H2("Answers"), *answers))


def _title(name: str, mark: str) -> HtmlElement:
    return html.DIV(html.CLASS("task-title"), name, id=mark)


def _turn_to(name: str, mark: str) -> HtmlElement:
    return html.A(html.CLASS("turn-to"), name, href=f"#{mark}")
