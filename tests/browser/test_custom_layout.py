"""A lesson in Quarto's custom layout, which has no gutters."""

LESSON = """---
title: Custom
page-layout: custom
---

A sentence that is long enough to run from one edge of a phone's screen to the other.
"""


def test_its_text_stays_on_a_phones_screen(lesson_url, open_page):
    text = open_page(lesson_url, width=360).locator("main > p").bounding_box()
    assert (text["x"], text["width"]) == (0, 360)
