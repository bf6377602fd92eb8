"""QTI 1.2 in the form that Canvas itself exports.

Canvas has no question with several numbers to fill in, so each part is a question, in a group of
its own. It marks every number that a question lists as right, so slips go in the comment on a
wrong answer.
"""

import hashlib
from collections.abc import Iterable, Iterator
from decimal import ROUND_CEILING, ROUND_FLOOR, Decimal
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from lxml import etree
from lxml.builder import E

from lib.course.quiz.comments import LONGEST_COMMENT, working_comment
from lib.course.quiz.questions import Part, Pool, Span
from lib.errors import LessonError

MOST_PLACES = 4
"""Canvas rounds a student's number to this many places before it marks it."""
# Canvas saves no edit of a question over 16,384 characters, and its editor adds some.
_LONGEST_TEXT = 15_000
_QTI = "http://www.imsglobal.org/xsd/ims_qtiasiv1p2"
_PACKAGE = "http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1"
_CANVAS = "http://canvas.instructure.com/xsd/cccv1p0"
_REPLY = "response1"
Element = etree._Element


def write_canvas(file: Path, title: str, pools: Iterable[Pool]) -> None:
    """Write one quiz with this title, which draws a question from each group."""
    quiz = _identifier(title, file.name)
    settings = E.quiz(E.title(title), E.quiz_type("assignment"), identifier=quiz, xmlns=_CANVAS)
    with ZipFile(file, "w") as package:
        package.writestr(_entry("imsmanifest.xml"), _document(_manifest(quiz)))
        package.writestr(_entry(f"{quiz}/assessment_meta.xml"), _document(settings))
        with (
            package.open(_entry(f"{quiz}/{quiz}.xml"), "w") as stream,
            etree.xmlfile(stream, encoding="utf-8") as xml,
        ):
            xml.write_declaration()
            with (
                xml.element("questestinterop", xmlns=_QTI),
                xml.element("assessment", ident=quiz, title=title),
                xml.element("section", ident="root_section"),
            ):
                for group in (group for pool in pools for group in _groups(quiz, pool)):
                    xml.write(group, pretty_print=True)


def _identifier(*words: object) -> str:
    """An import replaces whatever has the same one."""
    return "g" + hashlib.sha256(repr(words).encode()).hexdigest()[:32]


def _entry(name: str) -> ZipInfo:
    """With no date, so that a seed always gives the same file."""
    entry = ZipInfo(name)
    entry.compress_type = ZIP_DEFLATED
    return entry


def _document(root: Element) -> bytes:
    return etree.tostring(root, encoding="utf-8", xml_declaration=True, pretty_print=True)


def _manifest(quiz: str) -> Element:
    settings = f"{quiz}/assessment_meta.xml"
    resources = E.resources(
        E.resource(
            E.file(href=f"{quiz}/{quiz}.xml"),
            E.dependency(identifierref=f"{quiz}_meta"),
            identifier=quiz,
            type="imsqti_xmlv1p2",
        ),
        E.resource(
            E.file(href=settings),
            identifier=f"{quiz}_meta",
            type="associatedcontent/imscc_xmlv1p1/learning-application-resource",
            href=settings,
        ),
    )
    about = E.metadata(E.schema("IMS Content"), E.schemaversion("1.1.3"))
    return E.manifest(about, E.organizations(), resources, identifier=f"{quiz}_all", xmlns=_PACKAGE)


def _groups(quiz: str, pool: Pool) -> Iterator[Element]:
    most = max(len(question.parts) for question in pool.questions)
    for place in range(most):
        title = pool.title + f", part {chr(ord('a') + place)}" * (most > 1)
        one = E.selection(E.selection_number("1"), E.selection_extension(E.points_per_item("1")))
        name = _identifier(quiz, pool.file, place)
        group = E.section(E.selection_ordering(one), ident=name, title=title)
        for number, (story, parts) in enumerate(pool.questions, start=1):
            for part in parts[place : place + 1]:
                if len(text := f"<div>{story}{part.prompt}</div>") > _LONGEST_TEXT:
                    raise LessonError(f"{pool.file} is too long for Canvas. Shorten its tables.")
                if len(part.remarks) > LONGEST_COMMENT:
                    raise LessonError(
                        f"{pool.file} is too long for Canvas. Shorten its reasons for wrong "
                        "answers, or give fewer."
                    )
                group.append(_item(f"{name}_{number}", f"{title} ({number})", text, part))
        yield group


def _item(name: str, title: str, text: str, part: Part) -> Element:
    comments = {"general_fb": working_comment(part.working)}
    rules = [_rule(E.other(), "general_fb")]
    if part.right:
        kind, right = "numerical_question", _within(part.right, part.margin)
        box = E.render_fib(E.response_label(ident="answer1"), fibtype="Decimal")
        reply = E.response_str(box, ident=_REPLY, rcardinality="Single")
    else:
        choices = {str(number): choice for number, choice in enumerate(part.choices, start=1001)}
        kind = "multiple_choice_question"
        right = [_is("varequal", number) for number, choice in choices.items() if choice.right]
        labels = (E.response_label(_html(c.text), ident=number) for number, c in choices.items())
        reply = E.response_lid(E.render_choice(*labels), ident=_REPLY, rcardinality="Single")
        explained = {number: choice.why for number, choice in choices.items() if choice.why}
        comments |= {f"{number}_fb": why for number, why in explained.items()}
        rules += [_rule(_is("varequal", number), f"{number}_fb") for number in explained]
    score = E.setvar("100", action="Set", varname="SCORE")
    rules.append(E.respcondition({"continue": "No"}, E.conditionvar(*right), score))
    if part.slips:
        comments["general_incorrect_fb"] = part.remarks
        rules.append(_rule(E.other(), "general_incorrect_fb"))
    fields = (
        E.qtimetadatafield(E.fieldlabel(label), E.fieldentry(entry))
        for label, entry in {"question_type": kind, "points_possible": "1"}.items()
    )
    marks = E.decvar(maxvalue="100", minvalue="0", varname="SCORE", vartype="Decimal")
    return E.item(
        E.itemmetadata(E.qtimetadata(*fields)),
        E.presentation(_html(text), reply),
        E.resprocessing(E.outcomes(marks), *rules),
        *(E.itemfeedback(E.flow_mat(_html(said)), ident=key) for key, said in comments.items()),
        ident=name,
        title=title,
    )


def _within(span: Span, margin: tuple[Decimal, Decimal] | None) -> list[Element]:
    """The least and the greatest right reply that a student can give."""
    step = Decimal(1).scaleb(-MOST_PLACES)
    if span.reach < step:
        low = high = span.centre
    else:
        low, high = span.centre - span.reach, span.centre + span.reach
        low, high = low + step * (low not in span.edges), high - step * (high not in span.edges)
    if margin:
        low = min(low, (margin[0] / step).to_integral_value(ROUND_CEILING) * step)
        high = max(high, (margin[1] / step).to_integral_value(ROUND_FLOOR) * step)
    between = [_is("vargte", f"{low:f}"), _is("varlte", f"{high:f}")]
    return between if low < high else [E("or", _is("varequal", f"{low:f}"), E("and", *between))]


def _is(relation: str, value: str) -> Element:
    return E(relation, value, respident=_REPLY)


def _rule(condition: Element, comment: str) -> Element:
    show = E.displayfeedback(feedbacktype="Response", linkrefid=comment)
    return E.respcondition({"continue": "Yes"}, E.conditionvar(condition), show)


def _html(markup: str) -> Element:
    return E.material(E.mattext(markup, texttype="text/html"))
