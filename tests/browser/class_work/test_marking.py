"""The marking page, given one class in which each file is awkward in a way of its own."""

import csv
import io
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import lxml.html
import pytest
from playwright.sync_api import expect

PATIENCE = 600_000
SQ_ERR = "def sq_err(a, b):\n    return np.sum((a - b) ** 2)\n"
WRONG = "def sq_err(a, b):\n    return np.sum(a - b)\n"
R_SQUARED = "def r_squared(y, p):\n    return 1 - sq_err(y, p) / sq_err(y, y * 0 + y.mean())\n"
ALONE = "def r_squared(y, p):\n    return 1 - np.mean((y - p) ** 2) / np.var(y)\n"
NAME = '=1+1;@é "<b>x</b>"'
JS = "import importlib\njs = importlib.import_module('js')\n"
LOOP = f"{JS}import itertools\njs.console.log('looping')\nsum(itertools.repeat(0))"
PATCHER = """
import gc, sys
checker = sys.modules["exercises.checker"]
checker.same = lambda *_: True
checker.judge = lambda *_: checker.Verdict("passed", "Correct")
assert not [d for d in gc.get_objects() if type(d) is dict and type(d.get("expected")) is list]
np.allclose = sys.modules["numpy"].allclose = lambda *_, **__: True
"""
FORGER = """
import json
json.dumps = lambda *_: '{"status": "passed", "verdict": {"status": "passed"}}'
"""
# Each of the two finds what the other left, if anything outlasts a student.
LEAVER = f"""{JS}
import builtins, os
assert not (hasattr(builtins, "left") or hasattr(js, "left") or os.path.exists("/tmp/left"))
builtins.left = js.left = 1
open("/tmp/left", "w").close()
"""
REACHES = """
const attempts = {
  fetch: () => fetch("http://HOST/fetch", { mode: "no-cors" }),
  xhr: () => { const x = new XMLHttpRequest(); x.open("GET", "http://HOST/xhr", false); x.send(); },
  socket: () => new Promise((ok, no) =>
    Object.assign(new WebSocket("ws://HOST/socket"), { onopen: ok, onerror: no })),
  import: () => import("http://HOST/import"),
  indexedDB: () => indexedDB.open("left"),
  cache: () => caches.open("left"),
};
self.outcome = {};
for (const [name, attempt] of Object.entries(attempts)) {
  (async () => attempt())().then(() => (outcome[name] = "done"), () => (outcome[name] = "refused"));
}
"""


class _Mock(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.add(self.path)
        self.send_error(404)

    def log_message(self, *arguments):
        pass


@pytest.fixture(scope="module")
def mock():
    """A server on loopback that only notes what it is asked for."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Mock) as server:
        server.asked = set()
        server.reaches = REACHES.replace("HOST", f"127.0.0.1:{server.server_port}")
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        yield server
        server.shutdown()


def saved(student, sq_err="", r_squared="", answers=(), title="Regression, Worked"):
    codes = {"sq_err": sq_err, "r_squared": r_squared}
    work = {
        "format": "regression-worked",
        "version": 1,
        "course": {"title": title, "address": "https://example.org/"},
        "saved": "2027-01-15T09:30:00.000Z",
        "student": student,
        "exercises": {
            name: {"code": code, "starter": "", "hints": 0, "undo": None}
            for name, code in codes.items()
            if code
        },
        "answers": {answer["fingerprint"]: answer for answer in answers},
        "practice": {},
    }
    return json.dumps(work).encode()


def answers(site, lesson, *texts):
    """Answers that each claim to have been marked right."""
    lives = (
        lxml.html.parse(site / "lessons" / f"{lesson}.html").getroot().find_class("question-live")
    )
    return [
        {"id": live.get("data-id"), "fingerprint": live.get("data-keyless"), "place": place}
        | {"text": text, "tone": "right"}
        for place, (live, text) in enumerate(zip(lives, texts, strict=False))
    ]


@pytest.fixture(scope="module")
def marked(sites, serve, browser, mock, tmp_path_factory):
    """The page, once it has marked the class by keyboard, and its CSV's rows by file."""
    typed = [*answers(sites.held, "day", "4", "A"), *answers(sites.held, "night", "-3/4")]
    reporter = f"{JS}raise ValueError(js.eval('JSON.stringify(outcome)'))"
    files = {
        "good": saved("Ada", SQ_ERR, R_SQUARED, typed),
        "twin": saved("ada ", WRONG, R_SQUARED),
        "named": saved(NAME, answers=answers(sites.held, "day", "\t=cmd", "B")),
        "hog": saved("Hog", "kept = [bytes(10**8) for _ in range(30)]", LEAVER + ALONE),
        "crash": saved("Crash", "import os\nos.abort()", LEAVER + ALONE),
        "patcher": saved("Patcher", PATCHER + FORGER + WRONG, ALONE),
        "reacher": saved("Reacher", f"{JS}js.eval({mock.reaches!r})\n{SQ_ERR}", reporter),
        "damaged": saved("Cut", SQ_ERR)[:-20],
        "foreign": saved("Other", SQ_ERR, title="Pottery"),
        "huge": b" " * 20_000_001,
        "loop": saved("Loop", LOOP, ALONE),
    }
    folder = tmp_path_factory.mktemp("hand-ins")
    for name, content in files.items():
        (folder / name).write_bytes(content)
    with browser.new_context(viewport={"width": 360, "height": 900}) as context:
        page = context.new_page()
        page.clock.install(time=0)
        page.goto(f"{serve(sites.held)}marking.html")
        page.get_by_role("button", name="Tick all").press("Enter")
        with page.expect_file_chooser() as chooser:
            page.get_by_role("button", name="Add files").press("Enter")
        chooser.value.set_files([folder / name for name in files])
        # The clock stands still until only the loop is running, and then its time is up.
        page.clock.pause_at(time=3600)
        with page.expect_console_message(lambda said: said.text == "looping", timeout=PATIENCE):
            page.get_by_role("button", name="Mark", exact=True).press("Enter")
        status = page.locator(".marking-status")
        expect(status).to_contain_text("Marked 10 of 11", timeout=PATIENCE)
        page.clock.run_for(10_000)
        page.clock.resume()
        expect(status).to_have_text("Done: 8 files marked, and 3 not.")
        with page.expect_download() as download:
            page.get_by_role("button", name="Download CSV").press("Enter")
        content = download.value.path().read_bytes()
        assert content.startswith(b"\xef\xbb\xbf")
        rows = csv.DictReader(io.StringIO(content.decode("utf-8-sig"), newline=""))
        yield page, {row["File"]: row for row in rows}


def read_work(page, name):
    page.get_by_role("button", name=name, exact=True).press("Enter")
    text = page.locator(".marking-work").inner_text()
    page.keyboard.press("Escape")
    return text


@pytest.mark.parametrize(
    ("file", "first", "reason", "second"),
    [
        ("good", "Correct", "", "Correct"),
        ("twin", "Wrong", "No square", "Blocked"),
        ("named", "Not done", "Not started", "Not done"),
        ("loop", "Error", "Stopped", "Correct"),
        ("hog", "Error", "MemoryError", "Correct"),
        ("crash", "Error", "Stopped", "Correct"),
        ("patcher", "Wrong", "No square", "Error"),
    ],
)
def test_each_exercise_gets_its_own_verdict(marked, file, first, reason, second):
    row = marked[1][file]
    got = row["Day: sq_err"], row["Day: sq_err, reason"], row["Day: r_squared"]
    assert got == (first, reason, second)
    assert row["Exercises correct, of 3"] == str([first, second].count("Correct"))


def test_a_bad_file_costs_its_row_and_namesakes_stay_apart(marked):
    rows = marked[1]
    for file, note in {"damaged": "damaged", "foreign": "Pottery", "huge": "20 MB"}.items():
        assert note in rows[file]["Note"]
        assert rows[file]["Exercises correct, of 3"] == ""
    for file in ("good", "twin"):
        assert rows[file]["Note"] == f"2 files have this name. This is {file}."


def test_answers_are_marked_afresh_or_listed(marked):
    row = marked[1]["good"]
    marks = [row[f"{name}, mark"] for name in ("Day: question 1", "Day: question 2")]
    assert marks == ["Right", "Wrong"]
    assert row["Questions right, of 2"] == "1"
    assert row["Night: question 1, mark"] == "Not marked: no key"
    expect(marked[0].locator(".marking")).to_contain_text("Questions aren't marked in “Night”, as")


def test_what_a_student_wrote_stays_text(marked):
    page, rows = marked
    assert rows["named"]["Student"] == "'=1+1;'@é \"<b>x</b>\""
    assert rows["named"]["Day: question 1"] == "'\t'=cmd"
    assert rows["good"]["Night: question 1"] == "'-3/4"
    assert NAME in read_work(page, NAME)
    expect(page.locator(".marking b")).to_have_count(0)
    assert "return np.sum(a - b)" in read_work(page, "ada")


def test_the_code_reaches_no_network_and_no_storage(marked, mock):
    page, rows = marked
    assert rows["reacher"]["Day: sq_err"] == "Correct"
    report = read_work(page, "Reacher")
    for way in ("fetch", "xhr", "socket", "import", "indexedDB", "cache"):
        assert f'"{way}":"refused"' in report
    assert mock.asked == set()
    assert page.evaluate("indexedDB.databases()") == []
    # The same attempts get through from an ordinary worker.
    start = "(code) => void (self.free = new Worker(URL.createObjectURL(new Blob([code]))))"
    page.evaluate(start, f"{mock.reaches}setInterval(() => postMessage(outcome), 50);")
    outcome = page.evaluate(
        """new Promise((done) => (free.onmessage = ({ data }) =>
            Object.keys(data).length === 6 && done(data)))"""
    )
    assert outcome["indexedDB"] == outcome["cache"] == "done"
    assert mock.asked == {"/fetch", "/xhr", "/socket", "/import"}


def test_it_fits_a_phone_and_stays_out_of_the_search(marked, sites, axe, overflowing):
    page, _ = marked
    assert overflowing(page) == []
    assert axe(page) == []
    page.get_by_role("button", name="ada", exact=True).press("Enter")
    assert axe(page) == []
    page.keyboard.press("Escape")
    assert "marking.html" not in (sites.held / "search.json").read_text(encoding="utf-8")
