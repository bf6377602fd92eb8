"""Moodle XML: a category for each practice question, with a cloze question for each variant."""

import html
import re
from collections.abc import Iterable, Mapping
from decimal import Decimal
from pathlib import Path

from lxml import etree
from lxml.builder import E

from lib.course.quiz.questions import Part, Pool, Question
from lib.extension.tools.programs import pandoc

# A tolerance includes both its ends, so it stops this share short of them.
_JUST_INSIDE = Decimal("0.999999")


def write_moodle(file: Path, title: str, pools: Iterable[Pool]) -> None:
    """Write the pools as categories under one with this title."""
    with etree.xmlfile(str(file), encoding="utf-8") as xml:
        xml.write_declaration()
        with xml.element("quiz"):
            for place, pool in enumerate(pools, start=1):
                xml.write(_category(title, f"{place:02} {pool.title}"), pretty_print=True)
                untypeset = _without_tex(pool)
                for number, question in enumerate(pool.questions, start=1):
                    cloze = _cloze(f"{pool.title} {number:03}", question, untypeset)
                    xml.write(cloze, pretty_print=True)


def _category(*names: str) -> etree._Element:
    path = "/".join(html.escape(name, quote=False).replace("/", "//") for name in names)
    return E.question(E.category(E.text(f"$course$/top/{path}")), type="category")


def _cloze(name: str, question: Question, untypeset: Mapping[str, str]) -> etree._Element:
    text = [_no_gap(question.story)]
    feedback: list[str] = []
    for place, part in enumerate(question.parts):
        heading = f"<p><strong>Part {chr(ord('a') + place)}</strong></p>" * bool(question.parts[1:])
        gap = f'<div style="margin-bottom:1em">{_gap(part, untypeset)}</div>'
        text += heading, _no_gap(part.prompt), gap
        feedback += heading, part.working, part.remarks
    return E.question(
        E.name(E.text(html.escape(name, quote=False))),
        E.questiontext(E.text("\n".join(text)), format="html"),
        E.generalfeedback(E.text("\n".join(feedback)), format="html"),
        type="cloze",
    )


def _gap(part: Part, untypeset: Mapping[str, str]) -> str:
    if part.right is None:
        options = (f"%{100 * c.right}%{_quoted(c.text)}#{_quoted(c.why)}" for c in part.choices)
        return f"{{1:MULTICHOICE_V:{'~'.join(options)}}}"
    # Moodle takes the first answer that matches.
    centre, reach, edges = part.right
    answers = [f"={centre:f}:{(reach * _JUST_INSIDE).normalize():f}"]
    answers += [f"={edge:f}:0" for edge in edges]
    if part.margin:
        low, high = part.margin
        answers.append(f"={(low + high) / 2:f}:{(high - low) / 2:f}")
    for span, why in sorted(part.slips, key=lambda slip: slip[0].reach):
        answers.append(f"%0%{span.centre:f}:{span.reach:f}#{_quoted(untypeset.get(why, why))}")
    return f"{{1:NUMERICAL:{'~'.join(answers)}}}"


def _without_tex(pool: Pool) -> dict[str, str]:
    """Each slip's reason with its formulas as text, for a pop-up that appears after MathJax ran."""
    slips = (slip for _, parts in pool.questions for part in parts for slip in part.slips)
    if not (reasons := sorted({why for _, why in slips if "\\(" in why})):
        return {}
    page = "<hr>".join(reasons)
    [plain] = pandoc(page, "--from=html+tex_math_single_backslash", "--to=html")
    texts = re.sub(' class="[^"]*"', "", plain).split("<hr />")
    return dict(zip(reasons, map(str.strip, texts), strict=True))


def _quoted(markup: str) -> str:
    """HTML inside a gap. Moodle decodes it once, and then takes `\\}` and `\\#` for the signs."""
    escaped = re.sub("[}#]", r"\\\g<0>", markup.replace("&", "&amp;").replace("~", "&#126;"))
    return f"<span>{escaped}</span>" if markup else ""


def _no_gap(markup: str) -> str:
    """HTML outside a gap, in which nothing looks like one, or like the `{#1}` that replaces it."""
    return re.sub(r"\{(?=\d*:[A-Z]|#\d)", "&#123;", markup)
