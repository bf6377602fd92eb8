"""What of a lesson's prose the class sees, and what only the speaker does."""

from lxml.html import fragment_fromstring

from lib import choose, option
from lib.course.slides.outline import outline
from lib.course.slides.parts import Part, Place
from lib.extension.tools.programs import pandoc

TABLE = "| x |\n|---|\n| 7 |\n"


def slides(markdown):
    """Each part but the dividers: its heading, the words of each block, and its notes."""
    [body] = pandoc(markdown, "--from=markdown", "--to=html", "--section-divs", "--katex")
    main = fragment_fromstring(body, create_parent="main")
    found = []
    for part in outline(main, Part(Place().within("Title"), kind="title")):
        section = part.section()
        said = " ".join(words(aside) for aside in section.iter("aside")).strip()
        for aside in section.findall(".//aside"):
            aside.drop_tree()
        blocks = [words(each) for each in section.find_class("slide-block")]
        found += [(words(section.find("header/h2")), blocks, said)] * bool(blocks or said)
    return found


def words(element):
    return " ".join(" ".join(element.itertext()).split())


def test_only_marked_prose_is_shown_and_all_of_it_is_said():
    lesson = f"""## Rule

Aside. [Go left.]{{.on-slide}} More. [Or *right* now.]{{.on-slide}} Like so:

{TABLE}
Unmarked, with a **term** here. $$y$$

- An item.
- [A marked item.]{{.on-slide}}

::: on-slide
1. One
2. Two
:::
"""
    [(heading, blocks, said)] = slides(lesson)
    assert heading == "Rule"
    assert blocks == ["Go left. Or right now. x 7", "A marked item.", "One Two"]
    assert said.startswith("Aside. Go left. More. Or right now. Like so: Unmarked")
    assert "An item." in said


def test_a_heading_with_nothing_to_show_is_said_over_the_slide_before():
    lesson = "## A\n\n[Shown.]{.on-slide}\n\n### B\n\nOnly said.\n"
    assert slides(lesson) == [("A", ["Shown."], "Shown. Only said.")]


def test_what_a_cell_writes_is_shown_without_a_mark():
    lesson = "## A\n\n[Shown.]{.on-slide}\n\n::: cell-output\nTwo rows were left out.\n:::\n"
    assert slides(lesson)[0][1] == ["Shown. Two rows were left out."]


def test_an_unmarked_lesson_shows_definitions_lists_formulas_and_bare_sections_whole():
    lesson = f"""## A

Chat. More chat.

{TABLE}
Subtract. That is a **residual** of the row.

It is $$e$$

- An item.

## B

First. Second.

Third.
"""
    first, second = slides(lesson)
    assert first[1] == ["x 7", "Subtract. That is a residual of the row.", "It is e", "An item."]
    assert first[2] == "Chat. More chat."
    assert second[:2] == ("B", ["First. Second.", "Third."])


def test_a_question_that_goes_on_from_another_recalls_it_whole():
    lesson = "::: question\nFares are 6 and 8. Mean?\n:::\n\n::: question\nAnd the SSE?\n:::\n"
    assert slides(lesson)[1][1] == ["Question 1: Fares are 6 and 8. Mean?", "And the SSE?"]


def test_each_reason_carries_its_option_for_a_slide_that_lacks_the_list():
    asked = choose(option("Up.", right=True, why="It rises."), option("Down.", why="No."))
    [(_, blocks, _)] = slides(f"::::: question\nWhich way?\n\n{asked.markdown}\n:::::\n")
    assert blocks[-1] == "Why Up. A is right. It rises. Down. B is wrong. No."
