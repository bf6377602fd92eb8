"""The names and fingerprints of questions and exercises, and the manifest that lists them."""

import json

import pytest
from lxml.html import document_fromstring

from lib.extension.finishing.progress import list_lessons, name_work
from lib.extension.finishing.withdraw import withdraw
from lib.extension.source.settings import Settings


def question(prompt="What is 2 + 3?", answer=5, working="Add.", anchor=""):
    key = f'<script class="question-data">{{"answer": {answer}}}</script>' if answer else ""
    return (
        f'<div class="question" id="{anchor}"><p>{prompt}</p><div class="cell">'
        f'<div class="question-live">{key}</div><details>{working}</details></div></div>'
    )


def lab(name, data=(1.5,), after=(), hint="Think."):
    spec = {"name": name, "after": after, "data": {"x": data}, "cases": []}
    text = json.dumps({"spec": spec, "starter": "...", "hints": [hint]})
    return f'<div class="lab" id="lab-{name}"><script class="lab-data">{text}</script></div>'


def page(body, address="lessons/a.html", menu=("a", "b é", "c")):
    links = "".join(f'<a class="sidebar-link" href="../lessons/{n}.html">{n}</a>' for n in menu)
    document = document_fromstring(
        f'<span class="navbar-title">Course</span><nav id="quarto-sidebar">{links}</nav>'
        f'<main><h1 class="title">On {address}</h1>{body}</main>'
    )
    name_work(document, address)
    return document


def names(body, kind="fingerprint", **options):
    return page(body, **options).xpath(f"//*[@data-fingerprint]/@data-{kind}")


def listed(site):
    return json.loads((site / "course.json").read_bytes())["lessons"]


def test_a_question_keeps_its_names_when_it_moves_or_its_working_is_reworded():
    table = 'See <a class="quarto-xref">Table {}</a>.'.format
    for kind in ("id", "fingerprint"):
        [before] = names(question(table(1)), kind)
        assert names(question("New.") + question(table(2), working="Sum."), kind)[1] == before
    assert names(question(), address="lessons/renamed.html") == names(question())


@pytest.mark.parametrize("change", [{"answer": 6}, {"prompt": "What is 1 + 4?"}])
def test_new_numbers_change_the_fingerprint_and_not_the_id(change):
    assert names(question(**change)) != names(question())
    assert names(question(**change), "id") == names(question(), "id")


def test_a_question_that_its_author_named_keeps_its_id_in_other_words():
    assert names(question(anchor="sum"), "id") == names(question("Add.", anchor="sum"), "id")


def test_the_story_of_a_practice_question_is_part_of_it():
    story = f'<div class="practice"><table><td>{{}}</td></table>{question(answer=None)}</div>'
    assert names(story.format(1)) != names(story.format(2))


def test_no_two_questions_share_a_name():
    keyless = question(answer=None)
    assert len({*names(keyless * 2), *names(keyless, address="lessons/c.html")}) == 3
    assert len(set(names(question() * 2, "id"))) == 2


def test_a_question_with_no_key_is_named_by_nothing_secret():
    for kind in ("id", "fingerprint"):
        one, other = (names(question(answer=None, working=n), kind) for n in (5, 6))
        assert one == other


def test_an_exercise_changes_with_its_data_or_an_earlier_ones_and_not_with_its_hints():
    second = lab("g", after=["f"])
    before = names(lab("f") + second)
    assert names(lab("f", (1.5 + 2e-16,), hint="Other.") + second) == before
    assert not set(names(lab("f", (1.5001,)) + second)) & set(before)


def test_the_manifest_follows_one_page_renders_in_any_order_and_withdrawals(tmp_path):
    a, b, c = addresses = [f"lessons/{name}.html" for name in ("a", "b é", "c")]
    practice = f'<div class="practice" data-practice="sum" data-title="A sum">{question()}</div>'
    for address, body in [
        (c, ""),
        (a, lab("old")),
        ("index.html", ""),
        ("reference.html", question()),
        (b, practice),
        (a, lab("f")),
    ]:
        list_lessons(tmp_path, {address: page(body, address)})
    first, second, _ = listed(tmp_path)
    assert [lesson["address"] for lesson in listed(tmp_path)] == addresses
    assert first["exercises"] == [{"name": "f", "fingerprint": names(lab("f"))[0]}]
    assert second["title"] == f"On {b}"
    assert second["practice"] == [{"name": "sum", "title": "A sum"}]
    assert [each["fingerprint"] for each in second["questions"]] == names(practice)
    list_lessons(tmp_path, {c: page("", c, menu=["c"])})
    withdraw(Settings(tmp_path), tmp_path, [tmp_path / b])
    assert [lesson["address"] for lesson in listed(tmp_path)] == [a, c]
