"""How long the marking page takes over a class: `python -m benchmarks.marking [_site]`.

Each student hands in the published solution of every exercise in the course.
Exits with status 1 if a mark is wrong, or the class takes longer than its goal.
"""

import json
import sys
import time
from pathlib import Path

import lxml.html
from playwright.sync_api import FilePayload, expect

from benchmarks._browser import browsing

STUDENTS = 30
MOST_SECONDS = 120
PATIENCE_MS = 1_800_000


def hand_ins(site: Path) -> tuple[list[FilePayload], int]:
    """The class's files, and how many exercises each one solves."""
    course = json.loads((site / "course.json").read_bytes())
    exercises = {}
    for lesson in course["lessons"]:
        page = lxml.html.fromstring((site / lesson["address"]).read_text(encoding="utf-8"))
        for lab in page.cssselect(".lab:has(.solution)"):
            code = lab.cssselect(".solution code")[0].text_content()
            entry = {"code": code, "starter": "", "hints": 0, "undo": None}
            exercises[lab.attrib["id"].removeprefix("lab-")] = entry
    work = {
        **{"format": "regression-worked", "version": 1, "saved": "", "answers": {}, "practice": {}},
        **{"course": {"title": course["title"], "address": ""}, "exercises": exercises},
    }
    names = [f"Student {number:02}" for number in range(1, STUDENTS + 1)]
    contents = {name: json.dumps(work | {"student": name}).encode() for name in names}
    files = [FilePayload(name=name, mimeType="", buffer=each) for name, each in contents.items()]
    return files, len(exercises)


def main(folder: str = "_site") -> int:
    """Mark the class, and print the time from pressing Mark to the table."""
    if not Path(folder, "marking.html").is_file():
        sys.exit(f"{folder} has no marking.html. Run: python run.py build")
    files, exercises = hand_ins(site := Path(folder))
    with browsing(site) as (browser, address):
        page = browser.new_page()
        page.goto(f"{address}marking.html")
        page.get_by_role("button", name="Tick all").click()
        page.locator(".marking input[multiple]").set_input_files(files)
        start = time.perf_counter()
        page.get_by_role("button", name="Mark", exact=True).click()
        expect(page.locator(".marking-table")).to_be_visible(timeout=PATIENCE_MS)
        seconds = time.perf_counter() - start
        correct = page.locator("td[data-status=passed]").count()
    print(f"{STUDENTS} students, {exercises} exercises each: {seconds:.0f} s, {correct} correct")
    return int(seconds > MOST_SECONDS or correct != STUDENTS * exercises)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
