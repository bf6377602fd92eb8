"""`solutions: false`, seen in the built files and as a student meets it."""

import base64
import html
import io
import json
import re
import zipfile
from functools import cache

import pypdf
import pytest
from playwright.sync_api import expect

# A solution, an answer, its key, a slip, its reason and footnote, a choice's reason and key, and
# the practice question's source, a hint, and a model answer and its point.
SECRETS = (
    *("right_squares", "2757.25", '"answer":["11029"', "Zebras", "Yaks", "Walruses"),
    *('"Taxi",right=True', "Dice(seed)", "Dothesamefortherightnode", "Ocelots", "narwhals"),
)


def texts(content):
    if content.startswith(b"%PDF"):
        yield "".join(page.extract_text() for page in pypdf.PdfReader(io.BytesIO(content)).pages)
    elif content.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            for name in archive.namelist():
                yield from texts(archive.read(name))
    else:
        yield (text := content.decode(errors="replace"))
        yield html.unescape(re.sub("<[^<>]*>", "", text))
        for packed in re.findall(r"base64,([\w+/]+)", text):
            yield _words(base64.b64decode(packed + "=="))


@cache
def _words(content):
    """Every page embeds the same fonts."""
    return "".join("".join(texts(content)).split())


@cache
def secrets_in(content):
    words = re.sub(r",(?<=\d,)(?=\d)", "", _words(content))
    return {each for each in SECRETS if each in words}


def found(site):
    """For each file that has any of the secrets, which. Python and its library are no course's."""
    files = (file for file in site.rglob("*") if file.is_file() and "pyodide" not in file.parts)
    hits = {file: secrets_in(file.read_bytes()) for file in files}
    return {file.relative_to(site).as_posix(): each for file, each in hits.items() if each}


def test_the_search_finds_each_secret_while_solutions_are_on(sites):
    hits = found(sites.released)
    # A question's code is left out of every site.
    assert set().union(*hits.values()) == set(SECRETS) - {'"Taxi",right=True'}
    for name in ("night.pdf", "night.html", "night.slides.html"):
        assert {"right_squares", "2757.25", "Zebras"} <= hits[f"downloads/{name}"]


@pytest.mark.parametrize("build", ["held", "switched"])
def test_no_file_has_a_solution_or_an_answer(sites, build):
    site = getattr(sites, build)
    assert found(site) == {}
    page = (site / "lessons/night.html").read_text(encoding="utf-8")
    assert not re.search('class="(question-data|practice-data|answer|solution|hint)"', page)
    assert 'class="solution"' in (site / "lessons/day.html").read_text(encoding="utf-8")
    night = json.loads((site / "course.json").read_bytes())["lessons"][1]
    assert (night["title"], night["practice"]) == ("Night", [])
    assert "mean fare by night" in (site / "lessons/night.llms.md").read_text(encoding="utf-8")


def test_the_downloads_set_the_tasks_and_promise_no_answers(sites):
    [paper] = texts((sites.held / "downloads/night.pdf").read_bytes())
    assert "mean fare by night" in paper
    assert not re.search("Answer|Solution", paper)
    notebook = (sites.held / "downloads/night.ipynb").read_text(encoding="utf-8")
    assert "%%exercise split_sse" in notebook
    assert "Hint" not in notebook
    assert "answers are on the course website" not in notebook


def test_check_marks_code_and_saved_answers_get_their_marks_on_release(
    sites, serve, open_page, axe, tmp_path
):
    live = tmp_path / "site"
    live.symlink_to(sites.held)
    page = open_page(f"{serve(live)}lessons/night.html", width=360)
    number, choice = (page.locator(".question").nth(place) for place in (0, 1))
    expect(number).to_contain_text("Not marked yet")
    number.get_by_label("Your answer").fill("2757.25")
    number.get_by_role("button", name="Save").click()
    choice.get_by_label("Bus").check()
    choice.get_by_role("button", name="Save").click()
    expect(choice.get_by_role("status")).to_contain_text("Saved.")
    expect(page.get_by_role("button", name=re.compile("Hint|Solution|new num"))).to_have_count(0)
    page.locator(".lab-check").click()
    expect(page.locator(".lab-verdict")).to_contain_text("Not finished yet", timeout=120_000)
    assert axe(page) == []

    def publish(site):
        live.unlink()
        live.symlink_to(site)
        # The files of an earlier build are older, so the server would call them unchanged.
        page.context.new_cdp_session(page).send("Network.clearBrowserCache")
        page.reload()

    publish(sites.released)
    expect(number.get_by_role("status")).to_have_text("Right.")
    expect(choice.get_by_role("status")).to_contain_text("Walruses")
    stored = page.evaluate("Object.values(localStorage).map((each) => JSON.parse(each).tone)")
    assert {"right", "wrong"} <= set(stored)
    publish(sites.held)
    expect(number.get_by_label("Your answer")).to_have_value("2757.25")
    expect(number).not_to_contain_text("has changed")
