"""Name each question and exercise, and list them in `course.json`. web/src/work reads both."""

import hashlib
import json
import re
from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote, urljoin

from lxml.html import HtmlElement

from lib.extension.finishing.names import PAGE
from lib.extension.finishing.order import lesson_menu
from lib.extension.source.rendered import having

MANIFEST = "course.json"
# What isn't asked, or changes when something else on the page does.
_UNASKED_TAGS = {"script", "style", "svg", "details"}
_UNASKED = {"katex-html", "quarto-xref", "footnote-ref", "question"}
_CONTROLS = {"question-request", "question-options"}
_NUMBER = re.compile(r"[-−]?\d[\d.,]*")
_EXERCISE = ("name", "signature", "given", "data", "cases")


def name_work(document: HtmlElement, address: str) -> None:
    """Give each question an id and a fingerprint, and each exercise a fingerprint.

    They are made only of what the page holds. So take out anything secret first: a fingerprint
    of an answer would give it away to whoever tried enough values.
    """
    for main in document.iter("main"):
        main.set("data-course", _course_title(document))
    seen: Counter[str] = Counter()

    def distinct(*parts: object) -> str:
        seen[name := _digest(parts)] += 1
        return name if seen[name] == 1 else f"{name}-{seen[name]}"

    for live in having(document, "question-live"):
        question = (_around(live, "question") or live.xpath(".."))[-1]
        story = [_words(box, _UNASKED) for box in _around(live, "practice")]
        wording = _NUMBER.sub("", _words(question, _UNASKED | _CONTROLS))
        keys = [json.loads(key.text or "") for key in having(live, "question-data")]
        anchor = question.get("id") if "question" in question.classes else None
        name = distinct(anchor or wording)
        live.set("data-id", f"{address}#{name}")
        question.set("id", question.get("id") or f"question-{name}")
        # With no key, the words alone can't tell two lessons' questions apart.
        asked = _words(question, _UNASKED)
        live.set("data-keyless", keyless := distinct(story, asked, address))
        live.set("data-fingerprint", distinct(story, asked, keys) if keys else keyless)
    fingerprints: dict[str, str] = {}
    for lab in _labs(document):
        data = json.loads(having(lab, "lab-data")[0].text or "", parse_float=_steady)
        spec = data["spec"]
        earlier = [fingerprints.get(name) for name in spec["after"]]
        task = [spec.get(part) for part in _EXERCISE]
        fingerprints[spec["name"]] = _digest([task, data["starter"], earlier])
        lab.set("data-fingerprint", fingerprints[spec["name"]])


def list_lessons(site_dir: Path, pages: Mapping[str, HtmlElement]) -> None:
    """Bring the manifest up to date with these finished pages, given by their addresses."""
    course = _read(site_dir)
    lessons = {each["address"]: each for each in course["lessons"]}
    order: list[str] = []
    for address, document in pages.items():
        menu = [unquote(urljoin(quote(address), a.attrib["href"])) for a in lesson_menu(document)]
        order += menu
        course["title"] = _course_title(document) or course["title"]
        lessons.pop(address, None)
        lesson = _lesson(document, address)
        # The reference's questions are examples for authors, and no part of a student's work.
        sets_work = address != f"{PAGE}.html" and (lesson["questions"] or lesson["exercises"])
        if address in menu or sets_work:
            lessons[address] = lesson
    # A page with a menu of its own, or none, says nothing of the order of the other lessons.
    known = [each["address"] for each in course["lessons"]]
    listed = [address for address in dict.fromkeys(order) if address in lessons]
    first = known if set(listed) < set(known) else listed
    ordered = dict.fromkeys([*first, *known, *lessons])
    _write(site_dir, course | {"lessons": [lessons[a] for a in ordered if a in lessons]})


def forget_lessons(site_dir: Path, pages: list[Path]) -> None:
    """Take these pages out of the manifest."""
    if (site_dir / MANIFEST).exists():
        course, gone = _read(site_dir), {page.relative_to(site_dir).as_posix() for page in pages}
        kept = [lesson for lesson in course["lessons"] if lesson["address"] not in gone]
        _write(site_dir, course | {"lessons": kept})


def _course_title(document: HtmlElement) -> str:
    """The name in the top bar, or else in the side bar."""
    titles = document.cssselect(".navbar-title, .sidebar-title > a")
    return _words(titles[0], _UNASKED) if titles else ""


def _lesson(document: HtmlElement, address: str) -> dict[str, Any]:
    titles = document.cssselect("h1.title") or document.cssselect("main h1")
    practice = document.xpath("//div[@data-practice]")
    return {
        "title": " ".join(_plain(titles[0]).split()) if titles else address,
        "address": address,
        "questions": [_question(live) for live in having(document, "question-live")],
        "exercises": [
            {
                "name": lab.attrib["id"].removeprefix("lab-"),
                "fingerprint": lab.get("data-fingerprint"),
            }
            for lab in _labs(document)
        ],
        "practice": [
            {"name": name, "title": title or name}
            for name, title in {
                p.get("data-practice"): p.get("data-title") for p in practice
            }.items()
        ],
    }


def _question(live: HtmlElement) -> dict[str, Any]:
    names = {name: live.get(f"data-{name}") for name in ("id", "fingerprint", "keyless")}
    return {**names, "written": True} if "question-written" in live.classes else names


def _labs(document: HtmlElement) -> list[HtmlElement]:
    return [lab for lab in having(document, "lab") if having(lab, "lab-data")]


def _around(element: HtmlElement, name: str) -> list[HtmlElement]:
    return [box for box in element.iterancestors() if name in box.classes]


def _plain(title: HtmlElement) -> str:
    """A title as it reads, with each formula once."""
    return "".join(title.xpath(".//text()[not(ancestor::*[@class='katex-mathml'])]"))


def _words(box: HtmlElement, unasked: set[str]) -> str:
    """The text in a box, with formulas as their TeX."""

    def inside(element: HtmlElement) -> str:
        if element.tag == "math":
            return element.findtext(".//annotation") or ""
        parts = (
            (inside(child) if is_asked(child) else "") + (child.tail or "") for child in element
        )
        return (element.text or "") + "".join(parts)

    def is_asked(element: HtmlElement) -> bool:
        is_text = isinstance(element.tag, str) and element.tag not in _UNASKED_TAGS
        return is_text and unasked.isdisjoint(element.classes)

    return " ".join(inside(box).split())


def _steady(number: str) -> str:
    """A float without the last digits, in which two computers may differ."""
    return f"{round(float(number), 11) + 0.0:.9g}"


def _digest(parts: object) -> str:
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:12]


def _read(site_dir: Path) -> dict[str, Any]:
    file = site_dir / MANIFEST
    return json.loads(file.read_bytes()) if file.exists() else {"title": "", "lessons": []}


def _write(site_dir: Path, course: dict[str, Any]) -> None:
    text = json.dumps(course, ensure_ascii=False, separators=(",", ":"))
    (site_dir / MANIFEST).write_text(text, encoding="utf-8")
