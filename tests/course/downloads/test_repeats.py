"""A question's working is given once where all its parts' answers are in view."""

from lxml.html import fragment_fromstring

from lib import Table, ask, split, working
from lib.course.downloads.repeats import drop_repeated_working
from lib.extension.tools.programs import pandoc

NODE = split(Table.of(Km=[1, 3, 5, 7], Fare=[6, 8, 14, 16]), x="Km", y="Fare", at=4).left
MEAN, BOTH = working(NODE.mean), working(NODE.mean, NODE.sse)


def answers(*groups):
    """The words of each answer, where each group has a question for each of its workings."""
    asked = (
        "".join(f"::::::: question\n{ask(1, working=each).markdown}\n:::::::\n\n" for each in group)
        for group in groups
    )
    markdown = "".join(f":::::::: practice\n{group}::::::::\n\n" for group in asked)
    [body] = pandoc(markdown, "--from=markdown", "--to=html", "--katex", "--wrap=none")
    main = fragment_fromstring(body, create_parent="main")
    drop_repeated_working(main)
    return [answer.text_content() for answer in main.find_class("answer")]


def test_a_later_part_has_only_its_new_steps_and_says_where_the_rest_are():
    first, second, third = answers([MEAN, BOTH, BOTH])
    assert [each.count("Add the values") for each in (first, second, third)] == [1, 0, 0]
    assert ["SSE" in each for each in (first, second, third)] == [False, True, False]
    assert "working for" not in first
    assert "This builds on the working for question 1." in second
    assert third.split("Answer: 1")[1].strip() == "See the working for questions 1 and 2."


def test_another_question_keeps_a_step_that_happens_to_be_the_same():
    first, second = answers([MEAN], [MEAN])
    assert first == second
    assert "Add the values" in second
