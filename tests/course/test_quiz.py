"""Each file is read back by the platform's own rules, and marked as the platform would."""

import html
import re
from decimal import Decimal
from zipfile import ZipFile

import lxml.html
import pytest
from lxml import etree

from lib.course.class_set import ClassSet
from lib.course.quiz.write import write_quiz
from lib.errors import LessonError
from lib.extension.source.practice import Catalogue
from lib.extension.tools import bundle
from lib.site.cli import main

ODD = r"a~b #1} {1:NM:=2} {#1} <i>&amp; $$ \(x\) 5%"
HEAD = f'''"""Cones / <day>."""
from fractions import Fraction
from lib import *
from lib.text import Name

def question(seed):
    odd = Name({ODD!r})
    days = Table.of({{odd: Dice(seed).distinct(3, 1, 99)}})
    cones = total(days[odd])
    return pose(("Sales of", odd), show(days), '''
# An answer and its places; replies that the page takes; replies that it doesn't.
NUMBERS = [
    ("Fraction(7, 3), 1", "2.3 2.25 2.3333 2.3499", "2.35 2.2499 2.4 2"),
    ("Fraction(-7, 3), 2", "-2.33 -2.325 -2.3349", "-2.335 -2.3249 2.33"),
    ("Fraction(23496, 10000), 1", "2.3 2.35 2.3496", "2.3501 2.4"),
    ("0, 1", "0 0.0499 -0.0499", "0.05 -0.05"),
    ("12", "12 12.0", "12.0001 11.9999"),
    ("123456, -2", "123500 123450 123549.9", "123550 123449"),
    ("Fraction(1, 3), 4", "0.3333", "0.3334 0.3332"),
    ("24.65 - named('m', Number.of(94) / 15), 2", "18.38 18.3833", "18.37 18.39"),
    ("named('m', Number.of(94) / 15) * 2.9, 2", "18.17 18.18 18.183", "18.16 18.19"),
    ("named('m', Number.of(94) / 15) * -2.9, 4", "-18.1733 -18.183", "-18.1831 -18.1732"),
    ("named('m', Number.of(94) / 15) * 2.9, 2, {'No.': 18.18}", "18.17", "18.18 18.175"),
    ("10, tolerance=0.5", "9.5 10 10.5", "9.4999 10.5001"),
    ("Fraction(4, 15), 3, tolerance=0.01", "0.257 0.277", "0.256 0.2771"),
    ("Fraction(1, 7), 4, tolerance=0.0001", "0.1428 0.143", "0.1427 0.1431"),
]
CODE = HEAD + (
    '"Total?", ask(cones, wrong={("Not", odd, r"or $\\bar{x}_i$."): -1}, working=working(cones)),'
    '"Which?", choose(option(("=", odd), why=odd), option(r"$\\frac{1}{2}$", right=True)),'
    + "".join(f'"Number?", ask({given}),' for given, _, _ in NUMBERS)
    + ")"
)


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course")
    (folder / "lessons/practice").mkdir(parents=True)
    files = {
        "_quarto.yml": "website: {title: R&D, sidebar: {contents: lessons}}",
        "styles.css": (bundle.root() / "styles.css").read_text(encoding="utf-8"),
        "lessons/practice/cones.py": CODE,
        "lessons/cones.qmd": '```{python}\npractice("lessons/practice/cones.py")\n```\n',
        "lessons/plain.qmd": "Words.",
    }
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")
    return folder


def write(project, platform, out=None, parts=None, progress=lambda line: None):
    if parts:
        (project / "own.py").write_text(f"{HEAD}{parts})", encoding="utf-8")
    wanted = ClassSet(Catalogue(project), ["own.py"] if parts else [], 3, 1)
    return write_quiz(wanted, platform, out, progress)[0]


@pytest.fixture
def command(project, monkeypatch):
    monkeypatch.chdir(project / "lessons")
    monkeypatch.setattr("signal.signal", lambda *_: None)
    return lambda *arguments: main(list(arguments))


def words(markup):
    return lxml.html.fromstring(f"<div>{markup}</div>").text_content().strip()


@pytest.fixture(scope="module")
def moodle(project):
    return etree.parse(write(project, "moodle"))


def gaps(question):
    """Each gap's alternatives, as (mark, answer, feedback). A backslash protects ~, # and }."""

    def decoded(text):
        return html.unescape(text).replace(r"\}", "}").replace(r"\#", "#")

    found = re.findall(r"(?s)\{\d*:[A-Z_]+:(.*?)(?<!\\)\}", question.findtext("questiontext/text"))
    form = re.compile(r"(?s)(=|%\d+%)(.+?)(?:(?<!\\)#(.*))?")
    split = [[form.fullmatch(a).groups("") for a in re.split(r"(?<!\\)~", gap)] for gap in found]
    return [[(m in ("=", "%100%"), decoded(a), decoded(f)) for m, a, f in gap] for gap in split]


def moodle_marks(gap, reply):
    for right, answer, feedback in gap:
        centre, tolerance = map(float, answer.split(":"))
        if abs(float(reply) - centre) <= tolerance + 1e-14 * max(1, abs(centre)):
            return right, feedback
    return False, ""


def canvas_items(file):
    """The items of each group, found by way of the manifest."""
    with ZipFile(file) as package:
        named = etree.fromstring(package.read("imsmanifest.xml")).iterfind(".//{*}file")
        quiz, _ = (etree.fromstring(package.read(each.get("href"))) for each in named)
    for element in quiz.iter():
        element.tag = etree.QName(element).localname
    return [group.findall("item") for group in quiz.xpath("//section[*//selection_number=1][item]")]


@pytest.fixture(scope="module")
def canvas(project):
    return canvas_items(write(project, "canvas"))


def canvas_marks(item, reply):
    [rule] = item.xpath(".//respcondition[setvar=100]")
    low, high = (Decimal(rule.findtext(f".//{end}")) for end in ("vargte", "varlte"))
    return low <= round(Decimal(reply), 4) <= high


def comment(item, name):
    return item.findtext(f"itemfeedback[@ident='{name}']//mattext")


@pytest.mark.parametrize("place", range(len(NUMBERS)))
def test_both_platforms_take_what_the_page_takes(moodle, canvas, place):
    _, right, wrong = NUMBERS[place]
    gap = gaps(moodle.find("question[@type='cloze']"))[place + 2]
    for reply in f"{right} {wrong}".split():
        assert moodle_marks(gap, reply)[0] == (reply in right.split()), reply
        assert canvas_marks(canvas[place + 2][0], reply) == (reply in right.split()), reply


def test_moodle_gets_a_category_of_variants_whose_keys_follow_their_tables(moodle):
    category, *questions = moodle.getroot()
    assert (
        category.findtext(".//text") == "$course$/top/R&amp;D, set 6b86b273/01 Cones // &lt;day&gt;"
    )
    tables = set()
    for question in questions:
        text = lxml.html.fromstring(question.findtext("questiontext/text"))
        tables.add(cells := tuple(map(int, text.xpath("//td/text()"))))
        assert moodle_marks(gaps(question)[0], sum(cells))[0]
        assert f"= {sum(cells)}" in question.findtext("generalfeedback/text")
        assert "Answer" not in text.text_content()
    assert len(tables) == 3


def test_an_authors_words_stay_words_in_moodle(moodle):
    question = moodle.find("question[@type='cloze']")
    text = question.findtext("questiontext/text")
    assert words(text).startswith(f"Sales of {ODD}")
    assert not re.search(r"\{#\d|\$\$|\\\(x", text.partition("NUMERICAL")[0])
    total, which, *rest = gaps(question)
    assert len(rest) == len(NUMBERS)
    right, why = moodle_marks(total, -1)
    assert not right and words(why) == f"Not {ODD} or x̄i."
    assert [(right, words(text), words(why)) for right, text, why in which] == [
        (False, f"A. = {ODD}", ODD),
        (True, r"B. \(\frac{1}{2}\)", ""),
    ]


def test_canvas_gets_a_group_for_each_part_and_never_lists_a_slip_as_an_answer(canvas):
    assert [len(group) for group in canvas] == [3] * (2 + len(NUMBERS))
    names = [item.get("ident") for group in canvas for item in group]
    assert len(set(names)) == len(names)
    for item in canvas[0]:
        text = item.findtext("presentation/material/mattext")
        total = sum(map(int, lxml.html.fromstring(text).xpath("//td/text()")))
        assert words(text).startswith(f"Sales of {ODD}")
        assert canvas_marks(item, total) and len(item.xpath(".//vargte")) == 1
        assert f"= {total}" in comment(item, "general_fb")
        assert f"−1: Not {ODD}" in words(comment(item, "general_incorrect_fb"))


def test_a_choice_in_canvas_has_its_key_and_its_reasons(canvas):
    item = canvas[1][0]
    wrong, right = (label.get("ident") for label in item.iter("response_label"))
    assert item.xpath(".//respcondition[setvar=100]//varequal/text()") == [right]
    assert words(comment(item, f"{wrong}_fb")) == ODD


def test_the_html_needs_no_style_sheet_or_script_and_no_command_inside_text(moodle):
    markup = "".join(moodle.xpath("//*[@format='html']/text/text()"))
    assert set(re.findall(r'class="(.*?)"', markup)) == {"nolink"}
    assert not re.search(r"<script|<details|\\text\{[^}]*\\", markup)
    assert "border-bottom" in markup


def test_canvas_is_asked_for_no_more_than_its_four_places(project, tmp_path):
    [[item, *_]] = canvas_items(write(project, "canvas", tmp_path, '"?", ask(Fraction(1, 7), 6)'))
    assert "Round to 4 decimal places" in item.findtext("presentation/material/mattext")
    assert canvas_marks(item, "0.142857") and not canvas_marks(item, "0.1428")
    with pytest.raises(LessonError, match=r"own\.py: Canvas keeps 4 decimal places"):
        write(project, "canvas", tmp_path / "out", '"?", ask(0.00012, 5)')


@pytest.mark.parametrize(("means", "is_whole"), [(4, True), (30, False)])
def test_a_long_working_fits_a_comment_that_canvas_can_save(project, tmp_path, means, is_whole):
    steps = f"*(mean(days[odd] + n) for n in range(1, {means})), cones"
    file = write(project, "canvas", tmp_path, f'"?", ask(cones, working=working({steps}))')
    item = canvas_items(file)[0][0]
    total = sum(map(int, lxml.html.fromstring(item.findtext(".//mattext")).xpath("//td/text()")))
    said = comment(item, "general_fb")
    assert len(said) <= 5120 and words(said).startswith(f"Answer: {total}")
    assert ("first steps are left out" not in said) == is_whole
    assert f"= {total}" in said[-100:]


def test_reasons_that_canvas_could_not_save_are_refused(project, tmp_path):
    with pytest.raises(LessonError, match=r"own\.py is too long for Canvas\. Shorten its reasons"):
        write(project, "canvas", tmp_path, '"?", ask(5, wrong={"Not so. " * 700: 6})')


@pytest.mark.parametrize("platform", ["moodle", "canvas"])
def test_the_seed_is_new_and_is_kept_out_of_what_is_imported(project, tmp_path, platform, command):
    for _ in range(2):
        command("quiz", f"--to={platform}", "--count=1", f"--out={tmp_path}")
    note, _ = tmp_path.glob("*-seed.txt")
    seed = re.search(r"--seed (\d{20})$", note.read_text())[1]
    [quiz] = tmp_path.glob(note.name.replace("seed.txt", f"{platform}.*"))
    texts = [quiz.name.encode(), quiz.read_bytes()]
    if platform == "canvas":
        with ZipFile(quiz) as package:
            texts += map(package.read, package.namelist())
    assert not re.search(f"seed|{seed}".encode(), b"".join(texts))
    command("quiz", f"--to={platform}", "--count=1", f"--out={tmp_path / 'again'}", "--seed", seed)
    assert (tmp_path / "again" / quiz.name).read_bytes() == quiz.read_bytes()


@pytest.mark.parametrize("platform", ["moodle", "canvas"])
@pytest.mark.parametrize(
    ("parts", "said"),
    [
        ('"?", ask(5, working=either(True, "$2 + 3 = 6$", ""))', r"own\.py: .*2 \+ 3.*Nothing was"),
        ('"![A plot](plot.png)", ask(5)', r"own\.py: A quiz can't hold a picture"),
    ],
)
def test_a_false_step_or_a_picture_stops_everything(project, tmp_path, platform, parts, said):
    with pytest.raises(LessonError, match=said):
        write(project, platform, tmp_path / "out", parts)
    assert not (tmp_path / "out").exists()


def test_the_command_says_what_it_left_out_and_repeats_itself(project, canvas, command, capsys):
    command("quiz", "--to", "canvas", "--count", "3", "--seed", "1")
    first, warning, progress, checked, wrote, _ = capsys.readouterr().out.splitlines()
    assert warning.startswith("Anyone who guesses seed 1")
    assert first == "lessons/plain.qmd has no practice question"
    assert progress == "Question 1 of 1, Cones / <day>: 3 of 3"
    assert re.fullmatch(r"Checked [1-9]\d* steps of the working", checked)
    assert wrote == f"Wrote {project / '_quizzes' / 'set-6b86b273-count-3-canvas.zip'}"
