"""A lesson as a PDF to print. paper.lua numbers its tasks and moves their answers to the end."""

import copy

from lxml.html import HtmlElement, tostring
from lxml.html import builder as html

from lib.course.downloads.course import Course
from lib.course.downloads.still import drop
from lib.course.downloads.typst import to_pdf, to_typst
from lib.extension.source.rendered import having


def handout(
    page: HtmlElement, still: HtmlElement, pictures: dict[str, bytes], course: Course
) -> bytes:
    """The PDF of a finished page, from its still copy and the pictures of that."""
    body = copy.deepcopy(still)
    drop(body, "code-fold", "lab-data", "hint-data")
    header = body.get_element_by_id("title-block-header")
    header.drop_tree()
    heading = having(header, "title")[0]
    heading.attrib.clear()
    title = " ".join(heading.text_content().split())
    authors = ", ".join(page.xpath("head/meta[@name='author']/@content"))
    subtitles = [line.text_content() for line in having(header, "subtitle")]
    byline = html.DIV(html.CLASS("note"), " · ".join(filter(None, [*subtitles, authors])))
    body.insert(0, html.DIV({"class": "title-block", "data-footer": title}, heading, byline))
    source = tostring(html.DIV(html.CLASS("handout"), *body), encoding="unicode")
    lang = page.get("lang", "en").split("-")[0]
    [typst] = to_typst(source, "html-auto_identifiers")
    return to_pdf(typst, course, pictures, title=title, author=authors, lang=lang)
