"""On a page each answer's working stands alone. Where all are in view, each step is given once."""

from collections.abc import Iterator

from lxml.html import HtmlElement, tostring
from lxml.html import builder as html

from lib.extension.source.rendered import having

_Step = tuple[HtmlElement | None, str, bytes]


def drop_repeated_working(main: HtmlElement) -> None:
    """Leave out each step that an earlier part of a question gave, and say which part did."""
    first: dict[_Step, int] = {}
    for number, question in enumerate(having(main, "question"), start=1):
        for answer in having(question, "answer"):
            given_under = {
                step: first.setdefault(
                    (question.getparent(), title, tostring(step, with_tail=False)), number
                )
                for title, step in _steps(answer)
            }
            if repeated := [step for step, under in given_under.items() if under != number]:
                next(_boxes(answer)).addprevious(_pointer(set(given_under.values()), number))
                _drop(repeated, answer)


def _drop(steps: list[HtmlElement], answer: HtmlElement) -> None:
    for step in steps:
        step.drop_tree()
    for working in having(answer, "working"):
        if all(having(each, "working-title") for each in working):
            working.drop_tree()


def _boxes(answer: HtmlElement) -> Iterator[HtmlElement]:
    """The working, as against the answer itself and the remarks on it."""
    for box in answer.iterchildren("div", "svg", "table"):
        if not any(name.startswith("question-") for name in box.classes):
            yield box


def _steps(answer: HtmlElement) -> Iterator[tuple[str, HtmlElement]]:
    """Each step, table and figure of the working, with the title of its box."""
    for box in _boxes(answer):
        if "working" in box.classes:
            title = "".join(each.text_content() for each in having(box, "working-title"))
            yield from ((title, each) for each in box if not having(each, "working-title"))
        else:
            yield "", box


def _pointer(numbers: set[int], own: int) -> HtmlElement:
    *others, last = map(str, sorted(numbers - {own}))
    named = f"questions {', '.join(others)} and {last}" if others else f"question {last}"
    opening = "This builds on" if own in numbers else "See"
    return html.P(html.CLASS("working-earlier note"), f"{opening} the working for {named}.")
