import pytest

LESSON = """---
title: Questions
literal: true
---

::: {.question}
What is the mean?

```{python}
from fractions import Fraction
from lib import Number, ask, choose, named, option
from lib.text import Markup, Name

slips = {"That is $n$ times the mean.": 0.8, "That is its square.": Fraction(16, 225)}
ask(Fraction(4, 15), places=3, wrong=slips, working=Markup("Add, then divide."))
```
:::

::: {.question}
Which feature wins?

```{python}
choose(
    option(("Split on", Name("<b>{{" + "< meta title >}}</b> $x$")), why="It has $R^2 < 0$."),
    option("Neither, as $a = b$ and the two leave the same sum of squares.", True, "A tie."),
    option(Number.of(-2.5)),
)
```
:::
"""
ANSWERS = {
    "tie": "Fraction(-1, 8), places=2",
    "twice rounded": "Fraction(12449, 10**5), places=3",
    "count": "len(range(1500)), wrong={'Half.': 1500.5}",
    "huge": "Number(Fraction(206960000000, 3), 0)",
    "long": "Fraction(10**20 + 1, 10), places=1",
    "slope": "Fraction(9, 5), places=2",
    "negative": "-len('abc')",
    "price": "len(range(18))",
    "leaf": "Fraction(336, 1000), places=3, wrong={'The other leaf.': Fraction(338, 1000)}",
    "minutes": "len(range(14))",
    "half": "Fraction(-25, 2), places=1",
    "percent": "len(range(65))",
    "carried": "37.18 - 3 * named('m', Number.of(94) / 15), places=2",
    "beside a slip": "10, wrong={'One more.': 11}, tolerance=2",
}
ORDER = ["mean", "choice", *ANSWERS]
PROMPTS = {"percent": "What percentage is it?", "minutes": "Where does the 95% interval end?"}
LESSON += "".join(
    f"\n::: {{.question}}\n{PROMPTS.get(name, 'Find it.')}\n\n"
    f"```{{python}}\nask({answer})\n```\n:::\n"
    for name, answer in ANSWERS.items()
)
REPLIES = {
    "mean": {
        "Right.": [
            *("0.267", "0,267", ".267", " 0. 267 ", "0.266667", "2.67e-1", "０.２６７", "0.267."),
            *("about 0.267", "Answer: about 0.267", "0.267 kg", "0.267 km/h", "0.267m²", "26.7 %"),
            *("0.2666...", "0.266…", "2.67×10⁻¹", "2.67*10**-1", "2.67 x 10^(-1)", "0.266 667"),
            *("np.float64(0.267)", "array([0.267])", "\u202a0.267\u202c", "\u200e0.2\u200b67"),
        ],
        "Right so far": ["0.27", "27%"],
        "Too few digits to tell": [".3"],
        "Very close": ["0.266"],
        "Not quite. That is its square.": ["0.071", "0.07111"],
        "Not yet": ["0", "-0.267", "267", "0.25"],
        "Type one number": ["", ".", "0.2.67", "1e99999999", "<b>"],
    },
    "tie": {"Right.": ["−0.13", "-,125", "– 0.13"], "Very close": ["-0.12"]},
    "twice rounded": {"Right.": ["0.124", "0.1245"], "Very close": ["0.125"]},
    "count": {
        "Right.": ["1500", "1,500", "1.500", "1 500", "1,500.0"],
        "Not quite. Half.": ["1500,5"],
        "Not yet": ["1.5", "1500.2", "1499"],
    },
    "huge": {"Right.": ["68,987,000,000", "68986666667", "6.8987e10"], "Right so far": ["6.9e10"]},
    "long": {"Right.": ["10000000000000000000.1"], "Not yet": ["10000000000000000000.2"]},
    "slope": {
        "Right.": ["b=1.8", "b1 ≈ 1,8", "Km > 1.8", "1.8 <= Km", "9/5", "(-9)/(-5)", "9/5 = 1.8"],
        "Not yet": ["5/9", "9/-5", "1.8 = 3", "-9/5"],
        "Type one number": ["9/0", "9/5/1", "1 < x < 1.8", "1.8 = x + 1", "1(.8)"],
    },
    "negative": {"Right.": ["(-3)", "(−6/2)", "-$3", "$-3"], "Not yet": ["(3)", "-10/3"]},
    "price": {"Right.": ["$18", "18 €", "£18.00"], "Not yet": ["18%"], "Type one number": ["1$8"]},
    "leaf": {"Right.": ["33.6%"], "Too few digits to tell": ["0.3", "0.34"], "Not yet": ["0.336%"]},
    "minutes": {
        "Right.": ["14 minutes", "14 min.", "the mean is 14", "14 (minutes)"],
        "Not yet": ["14%", "14 per cent", "14k", "14 million"],
        "Type one number": ["1 4", "14 or 15", "14 or more", "not 14", "14²", "14x", "14 + 0"],
    },
    "half": {
        "Right.": ["-12 1/2", "−12½", "-(25/2)", "minus 12.5", "\u202d−\u202c12.5"],
        "Not yet": ["12 1/2", "-(-25/2)", "-121/2"],
    },
    "percent": {"Right.": ["65", "65%", "65 percent"], "Not yet": ["0.65%", "0.65"]},
    "carried": {
        "Right. Rounding on the way can move the answer this far. With no rounding: 18.38.": [
            "18.37"
        ],
        "Not yet": ["18.36", "18.39"],
    },
    "beside a slip": {
        "Right. That is close enough": ["8", "10.4"],
        "Not quite. One more.": ["11"],
        "Not yet": ["7.99", "12"],
    },
}
ANSWER_EACH = """(question, texts) => texts.map((text) => {
    question.querySelector("input").value = text;
    question.querySelector("form").requestSubmit();
    return question.querySelector("[role=status]").textContent;
})"""


def question(page, name):
    return page.locator(".question").nth(ORDER.index(name))


def test_a_typed_answer_is_judged_exactly_to_the_precision_asked(open_page, lesson_url):
    page = open_page(lesson_url)
    for name, replies in REPLIES.items():
        for reply, texts in replies.items():
            said = question(page, name).evaluate(ANSWER_EACH, texts)
            starts = {text: line[: len(reply)] for text, line in zip(texts, said, strict=True)}
            assert starts == dict.fromkeys(texts, reply), name


def test_both_kinds_can_be_answered_by_keyboard(open_page, lesson_url):
    page = open_page(lesson_url)
    mean, choice = question(page, "mean"), question(page, "choice")
    mean.get_by_label("Your answer").focus()
    page.keyboard.type("0,8\n")
    assert mean.get_by_role("status").locator(".katex").count() == 1
    page.keyboard.type("1")
    assert mean.get_by_role("status").text_content() == ""
    for key in ("Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    assert mean.get_by_text("Add, then divide.").is_visible()
    for key in ("Tab", "Space", "Enter"):
        page.keyboard.press(key)
    assert choice.get_by_role("status").text_content().startswith("Not quite. It has")
    for key in ("ArrowDown", "Enter"):
        page.keyboard.press(key)
    assert choice.get_by_role("status").text_content() == "Right. A tie."


@pytest.mark.parametrize("dark", [False, True])
def test_on_a_phone_every_state_fits_and_is_accessible(open_page, lesson_url, axe, dark):
    page = open_page(lesson_url, width=360, dark=dark, has_touch=True)
    tie, choice = question(page, "tie"), question(page, "choice")
    tie.get_by_label("Your answer").fill("0.13")
    tie.get_by_role("button", name="Change sign").tap()
    choice.get_by_role("radio", name="<b>{{< meta title >}}</b> $x$").tap()
    for each in (tie, choice, question(page, "mean")):
        each.get_by_role("button", name="Check").tap()
        each.locator("summary").tap()
    assert tie.get_by_role("status").text_content().strip() == "Right."
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert axe(page, ".question") == []


def test_without_scripts_the_options_and_answers_can_be_read(open_page, lesson_url):
    page = open_page(lesson_url, java_script_enabled=False)
    choice = question(page, "choice")
    assert page.locator(".question :is(input, button, code)").count() == 0
    assert choice.locator("ol[type=A] > li").count() == 3
    assert not choice.get_by_text("A tie.").is_visible()
    choice.locator("summary").click()
    assert choice.get_by_text("A tie.").is_visible()
