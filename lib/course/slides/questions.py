"""A question as slides: it is asked beside what it needs, then answered, then worked."""

import copy
import re
from collections.abc import Iterator

from lxml.html import HtmlElement
from lxml.html import builder as html

from lib.course.slides.parts import Part, Place, block, notes
from lib.extension.source.rendered import having

_WITH_THE_ANSWER = ("question-answer", "question-points", "working-earlier")


class Questions:
    """Follows a lesson's questions in order, and remembers the story that they are about."""

    def __init__(self, main: HtmlElement) -> None:
        self._floats = {f"#{each.get('id')}": each for each in having(main, "quarto-float")}
        self._count = 0
        self.tell([])

    def tell(self, story: list[HtmlElement], to_all: bool = False) -> None:
        """Begin a story. The next question is about it, and with `to_all` the later ones are."""
        self._story, self._to_all, self._is_new = story, to_all, True
        self._is_borrowed = False

    def parts(self, question: HtmlElement, place: Place) -> Iterator[Part]:
        """The slides of one question. A page that holds back its solutions gives no answer."""
        self._count += 1
        answer = [each for fold in having(question, "answer") for each in fold[1:]]
        for fold in having(question, "answer"):
            fold.drop_tree()
        _name_options(question, answer)
        cited = [self._floats.get(address) for address in question.xpath(".//a/@href")]
        needed = [*self._story_of(question), *(each for each in cited if each is not None)]
        content = [block(copy.deepcopy(each), kind="slide-story") for each in needed]
        content += [block(each, kind="slide-story") for each in _take_figure(question)]
        content.append(block(question))
        working = []
        for each in answer:
            if having(each, *_WITH_THE_ANSWER) or each.xpath(".//*[@data-option]"):
                content.append(block(each))
            elif "question-reasons" in each.classes:
                content.append(notes([each]))
            else:
                working.append(block(each))
        yield Part(place.within(f"Question {self._count}"), content)
        if working:
            for asked in map(copy.deepcopy, question.findall("p")[-1:]):
                asked.classes.add("slide-lead")
                working[0].insert(0, asked)
            yield Part(place.within(f"Question {self._count}, worked"), working)

    def _story_of(self, question: HtmlElement) -> list[HtmlElement]:
        """A sum that brings no table of its own is taken to go on from what came before."""
        is_new, self._is_new = self._is_new, False
        if self._story and (is_new or self._to_all):
            return self._story
        if having(question, "question-options", "question-in-words"):
            return self._story if _names_a_column(question, self._story) else []
        told = [copy.deepcopy(each) for each in question.findall("p")]
        tables = having(question, "data-table")
        has_numbers = any(re.search(r"\d.*\D\d", each.text_content()) for each in told)
        if tables or (has_numbers and (self._is_borrowed or not self._story)):
            recalled = html.DIV(html.CLASS("slide-told"), html.P(f"Question {self._count}:"), *told)
            self._story, self._is_borrowed = [recalled, *tables], True
            return []
        return self._story


def _take_figure(question: HtmlElement) -> list[HtmlElement]:
    """A question's only figure comes out of it, to stand beside its words and options."""
    drawn = question.xpath("div[.//svg[@class='plot']]")
    if len(question.xpath(".//svg[@class='plot']")) != 1 or not drawn:
        return []
    if having(drawn[0], "question-options", "question-request", "widget"):
        return []
    drawn[0].drop_tree()
    return [drawn[0]]


def _name_options(question: HtmlElement, answer: list[HtmlElement]) -> None:
    """Each reason carries its option's words, in case it is cut off from the list of them."""
    options = having(question, "question-option")
    for why in (why for each in answer for why in each.xpath(".//*[@data-option]")):
        words = copy.deepcopy(options[int(why.attrib["data-option"])])
        words.set("class", "slide-option")
        words.tail = None
        why.xpath("ancestor::li[1]")[0].insert(0, words)


def _names_a_column(question: HtmlElement, story: list[HtmlElement]) -> bool:
    prompt = " ".join(each.text_content() for each in question.findall("p"))
    names = (name.text_content().strip() for each in story for name in each.iter("th"))
    return any(re.search(rf"(?i)\b{re.escape(name)}s?\b", prompt) for name in names if name)
