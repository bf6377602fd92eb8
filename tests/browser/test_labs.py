"""The labs of the built site, as a student meets them. The tests share their loads of Python."""

import json
import re
from pathlib import Path
from unittest.mock import ANY

import pytest
from playwright.sync_api import expect

from lib.showing.exercises.source import read

EXERCISES = Path(__file__).parents[2] / "lessons" / "exercises"
FIRST, EXPERIMENT = "lessons/r-squared-lab.html", "lessons/regression-experiment.html"
KEY = "regression-worked:/my-course/:sq_err"
PATIENCE = 120_000


class Lab:
    def __init__(self, page, name="sq_err"):
        self.root = page.locator(f"#lab-{name}")
        self.editor = self.root.get_by_role("textbox")
        self.verdict = self.root.locator(".lab-verdict")
        self.data = json.loads(self.root.locator(".lab-data").text_content())
        self.source = read(EXERCISES / f"{name}.py", dict.fromkeys(self.data["spec"]["after"]))

    def button(self, name):
        return self.root.get_by_role("button", name=name, exact=True)

    def submit(self, code, button="Check"):
        """The title of the verdict on this code."""
        self.editor.fill(code)
        # A real click first waits for smooth scrolling to end, and there are many mistakes to make.
        self.button(button).dispatch_event("click")
        return self.verdict.locator(".lab-verdict-title").inner_text(timeout=PATIENCE)

    def wake(self):
        """Bring CodeMirror in."""
        self.root.evaluate("lab => lab.scrollIntoView({ behavior: 'instant' })")
        self.root.locator(".cm-editor").wait_for()

    def holds(self, code):
        self.wake()
        expect(self.editor.locator(".cm-line")).to_have_text(code.split("\n"))


def labs_of(page):
    return [Lab(page, lab.get_attribute("id")[4:]) for lab in page.locator("div.lab").all()]


def shared_page(browser, url, **options):
    with browser.new_context(**options) as context:
        page, faults = context.new_page(), []
        page.on("pageerror", faults.append)
        page.on("console", lambda message: message.type == "error" and faults.append(message))
        page.on("request", lambda r: r.url.startswith(url.split("lessons/")[0]) or faults.append(r))
        page.goto(url)
        yield page
    assert not faults


@pytest.fixture(scope="module")
def first(browser, site_url):
    yield from shared_page(browser, site_url + FIRST)


@pytest.fixture(scope="module")
def experiment(browser, site_url):
    phone = {"viewport": {"width": 360, "height": 800}, "has_touch": True, "color_scheme": "dark"}
    yield from shared_page(browser, site_url + EXPERIMENT, **phone)


@pytest.fixture
def idle(open_page, short):
    """A fresh page on which Python never arrives, for tests that don't run any."""
    page = open_page(short.url)
    page.context.route(
        "**/lab.worker.js", lambda route: route.fulfill(content_type="text/javascript")
    )
    return page


@pytest.mark.parametrize("lesson", ["first", "experiment"])
def test_each_lab_can_be_solved_and_names_each_known_mistake(lesson, request):
    labs = labs_of(request.getfixturevalue(lesson))
    assert len(labs) > 1
    for lab in labs:
        assert lab.submit(lab.data["starter"]) == "Not finished yet"
        for mistake in lab.source.mistakes:
            assert lab.submit(re.sub('(?s)""".*"""', "", mistake.code)) == mistake.title
        assert lab.submit(lab.source.solution_code.replace("return ", "")) == "No return"
        assert lab.submit(lab.source.solution_code) == "Correct"


def test_a_typed_answer_fails_and_both_values_are_shown(first):
    lab = Lab(first, "r_squared")
    assert lab.submit("def r_squared(a, b):\n    return 0.35") == "Always the same answer"
    case = lab.data["spec"]["cases"][1]
    expect(lab.verdict.locator("dd")).to_have_text([case["call"], "0.35", case["shown"]])


def test_a_later_exercise_waits_for_the_earlier_one(first):
    earlier, later = Lab(first), Lab(first, "r_squared")
    earlier.editor.fill(earlier.data["starter"])
    assert later.submit(later.source.solution_code) == "Go back to sq_err first"
    earlier.editor.fill(earlier.source.solution_code)
    assert later.submit(later.source.solution_code) == "Correct"


def test_a_mark_and_a_plot_go_when_the_code_that_ran_changes(experiment):
    slope, intercept, line, last = labs = labs_of(experiment)
    for lab in labs:
        assert lab.submit(lab.source.solution_code) == "Correct"
    own = "def best_fit_line(x, y, at):\n    return y.mean() + slope(x, y) * (at - x.mean())"
    assert line.submit(own) == "Correct"
    expect(last.verdict).to_have_count(0)
    intercept.button("Reset").click()
    expect(intercept.verdict).to_have_count(0)
    expect(slope.verdict).to_contain_text("Correct")
    expect(line.root.locator(".lab-verdict, .lab-plot")).to_have_count(2)
    slope.editor.press("#")
    expect(experiment.locator(".lab-verdict, .lab-plot")).to_have_count(0)


def test_a_mark_survives_a_reload_until_the_code_or_the_data_changes(first, site):
    earlier, later = Lab(first), Lab(first, "r_squared")
    for lab in (earlier, later):
        assert lab.submit(lab.source.solution_code) == "Correct"
    # A second tab, so that the first keeps its Python.
    page = first.context.new_page()
    page.goto(first.url)
    marks = page.locator(".lab-verdict-title")
    expect(marks).to_have_text(["Correct"] * 2)
    assert not page.workers
    earlier.editor.fill(earlier.source.solution_code + " # later")
    expect(marks).to_have_count(0)
    earlier.editor.fill(earlier.source.solution_code)
    expect(marks).to_have_count(2)
    fingerprint = later.root.get_attribute("data-fingerprint")
    rebuilt = (site / FIRST).read_text("utf-8").replace(fingerprint, "other")
    page.route(page.url, lambda route: route.fulfill(body=rebuilt, content_type="text/html"))
    page.reload()
    expect(marks).to_have_count(1)
    Lab(page, "r_squared").holds(later.source.solution_code)
    page.close()


NEXT_STEP = (
    "real = np.array([1, 3, 5, 7])\nben = np.array([2, 2, 6, 6])\nprint(r_squared(real, ben))"
)
PASTE = """(box, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    box.dispatchEvent(new ClipboardEvent("paste", { clipboardData, cancelable: true }));
}"""


def add_below(lab, text, how):
    lab.editor.press("ControlOrMeta+End")
    if how == "typed":
        lab.editor.press_sequentially(f"\n{text}")
    else:
        lab.editor.evaluate(PASTE, text)


@pytest.mark.parametrize("how", ["typed", "pasted"])
def test_lines_that_try_a_function_out_run_and_keep_every_mark(first, how):
    earlier, later = Lab(first), Lab(first, "r_squared")
    for lab in (earlier, later):
        lab.wake()
        assert lab.submit(lab.source.solution_code) == "Correct"
    add_below(earlier, "print(sq_err([1], [2]))", how)
    add_below(later, NEXT_STEP, how)
    titles = first.locator(".lab-verdict-title")
    expect(titles).to_have_text(["Correct"] * 2)
    later.button("Run").click()
    expect(later.root.locator(".lab-output")).to_have_text("0.8", timeout=PATIENCE)
    earlier.button("Run").click()
    expect(titles).to_have_text(["Correct", "Below your function: TypeError", "Correct"])
    add_below(earlier, "def sq_err(a, b): return 0", "typed")
    expect(titles).to_have_count(0)


@pytest.mark.parametrize("how", ["typed", "pasted"])
def test_the_plain_editor_also_leaves_the_function_after_its_return(idle, how):
    idle.route("**/editor.lazy.js*", lambda route: None)
    lab = Lab(idle)
    add_below(lab, "print(1)", how)
    expect(lab.editor).to_have_value(re.compile(r"    return \.\.\.\n+print\(1\)$"))


def test_code_that_changes_while_it_is_checked_gets_no_mark(first):
    lab = Lab(first)
    assert lab.submit(lab.source.solution_code) == "Correct"
    lab.root.evaluate(
        """async (lab) => {
        lab.querySelector(".lab-check").click();
        while (!lab.textContent.includes("Running")) await null;
        [...lab.querySelectorAll("button")].find((each) => each.textContent === "Reset").click();
    }"""
    )
    expect(lab.root.locator(".lab-status")).to_be_empty(timeout=PATIENCE)


@pytest.mark.parametrize(
    ("code", "title"),
    [
        ("input()", "No input here"),
        ("import pandas", "Can't import pandas"),
        ("exit()", "No need to exit"),
        ("def sq_err(a, b):\n    a -= b", "An argument was changed"),
        ("def sq_err(a, b):\n    print(np.random.rand(), np.ma.masked, np.median(a))", "No return"),
    ],
)
def test_a_beginners_slips_are_named_by_the_pages_python(first, code, title):
    assert Lab(first).submit(code, "Run") == title


def test_an_error_marks_its_line_and_output_stays_text(first, axe):
    lab, markup = Lab(first), "<img src=x onerror=alert(1)>"
    assert lab.submit(f"print('{markup}')\nraise ValueError('{markup}')", "Run") == "ValueError"
    expect(lab.root.locator(".lab-faulty-line")).to_contain_text("raise ValueError")
    expect(lab.root.locator(".lab-output")).to_have_text(markup)
    expect(lab.verdict).to_contain_text(markup)
    assert lab.root.locator("img").count() == 0
    lab.button("Hint").click()
    lab.button("Solution").click()
    assert axe(first, "#lab-sq_err") == []


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("while True: pass", "Line 1"),
        ("while True: print('flood' * 20)", "printed too much"),
    ],
)
def test_runaway_code_is_stopped_and_the_lab_goes_on(first, code, words):
    lab = Lab(first)
    assert lab.submit(code, "Run") == "Stopped"
    expect(lab.verdict).to_contain_text(words)
    assert len(lab.root.inner_text()) < 10_000
    assert lab.submit(lab.source.solution_code) == "Correct"


def test_code_that_cannot_be_interrupted_is_stopped_and_the_lab_goes_on(first):
    lab = Lab(first)
    assert lab.submit(lab.source.solution_code) == "Correct"
    first.clock.install()
    lab.editor.fill("import itertools\nsum(itertools.repeat(0))")
    lab.button("Run").dispatch_event("click")
    expect(lab.root).to_contain_text("Running")
    first.clock.fast_forward(10_000)
    expect(lab.verdict).to_contain_text(re.compile("Stopped.*start afresh"))
    assert lab.submit(lab.source.solution_code) == "Correct"


def test_the_students_own_line_is_drawn_over_the_data_on_a_phone(experiment, axe):
    lab = Lab(experiment, "best_fit_line")
    spec = lab.data["spec"]
    lab.submit("def best_fit_line(x, y, x_new):\n    return 0 * x_new + y.mean()", "Run")
    plot = lab.root.get_by_role("img", name=re.compile("against .* Your line runs from"))
    expect(plot.locator("circle")).to_have_count(len(spec["data"]["x"]))
    for axis in "xy":
        expect(plot).to_contain_text(spec["plot"][axis]["label"])
    points = plot.locator("polyline").get_attribute("points").split()
    assert len({point.split(",")[1] for point in points}) == 1
    lab.button("Hint").click()
    lab.button("Solution").click()
    assert lab.root.evaluate("lab => lab.scrollWidth <= lab.clientWidth")
    assert axe(experiment, "#lab-best_fit_line") == []


def test_a_failed_load_can_be_retried_even_with_storage_blocked(open_page, short):
    page = open_page(short.url)
    page.add_init_script("Storage.prototype.setItem = () => { throw new DOMException('full') }")
    page.reload()
    lab = Lab(page)
    for file in ("lab.worker.js", "*.wasm", "*.whl"):
        page.context.route(f"**/{file}", lambda route: route.fulfill(status=503))
        assert lab.submit(lab.source.solution_code) == "Python didn't load"
        page.context.unroute(f"**/{file}")
    page.faults.clear()
    lab.button("Retry").click()
    expect(lab.root.get_by_role("progressbar")).to_have_attribute(
        "value", re.compile(r"0\.\d"), timeout=PATIENCE
    )
    expect(lab.verdict).to_contain_text("Correct", timeout=PATIENCE)
    expect(lab.root).to_contain_text("isn't saving your work")


def test_reset_and_undo_work_when_storage_cannot_even_be_read(idle):
    idle.add_init_script(
        "Object.defineProperty(window, 'localStorage', { get() { throw new DOMException('no') } })"
    )
    idle.reload()
    lab = Lab(idle)
    lab.editor.fill("mine")
    lab.button("Reset").click()
    lab.button("Undo").click()
    lab.holds("mine")
    # Quarto's own scripts don't catch this error.
    idle.faults[:] = [fault for fault in idle.faults if fault != "script: no"]


def test_python_loads_only_when_the_student_starts_to_write(idle):
    lab = Lab(idle)
    lab.button("Hint").click()
    lab.button("Solution").click()
    lab.editor.focus()
    expect(lab.root.locator(".lab-hint")).to_contain_text([lab.source.hints[0]])
    expect(lab.root.locator(".solution .sourceCode").first).to_be_visible()
    assert not idle.workers
    with idle.expect_worker():
        idle.keyboard.type("#")
    expect(lab.root.get_by_role("progressbar")).to_be_visible()


def test_the_editor_arrives_late_and_takes_over_without_a_jump(open_page, site_url, axe):
    page, held = open_page(site_url + FIRST, width=360), []
    page.context.route("**/lab.worker.js", lambda r: r.fulfill(content_type="text/javascript"))
    assert page.evaluate("performance.getEntries().filter((e) => /editor/.test(e.name))") == []
    page.route("**/editor.lazy.js", lambda route: held.append(route))
    lab, long_line = Lab(page), "# and so on" * 12
    lab.editor.fill("")
    page.keyboard.type("if s:\n")
    page.keyboard.insert_text(long_line)
    for key in (*["Enter"] * 4, "Tab", "1", "3", "ArrowLeft"):
        page.keyboard.press(key)
    assert axe(page, "#lab-sq_err") == []
    height = lab.root.locator(".lab-plain").bounding_box()["height"]
    held[0].continue_()
    expect(lab.root.locator(".cm-content")).to_be_focused()
    assert lab.root.locator(".cm-editor").bounding_box()["height"] == pytest.approx(height, abs=1)
    page.keyboard.type("2")
    code = json.loads(page.evaluate("key => localStorage[key]", KEY))["code"]
    assert code.split("\n") == ["if s:", f"    {long_line}", *["    "] * 3, "        123"]


# For each line that wraps, how far to the right of its first word the rest of it starts.
HANGS = """lines => lines.flatMap((line) => {
  const texts = document.createTreeWalker(line, NodeFilter.SHOW_TEXT), letters = [];
  while (texts.nextNode()) for (const { index } of texts.currentNode.data.matchAll(/\\S/g)) {
    const range = new Range();
    range.setStart(texts.currentNode, index), range.setEnd(texts.currentNode, index + 1);
    letters.push(range.getBoundingClientRect());
  }
  const wrapped = letters.find((letter) => letter.top > letters[0].bottom - 2);
  return wrapped ? [wrapped.left - letters[0].left] : [];
})"""


def test_on_a_phone_a_wrapped_line_stays_inside_its_own_block(open_page, site_url):
    page = open_page(site_url + EXPERIMENT, width=360)
    page.context.route("**/lab.worker.js", lambda r: r.fulfill(content_type="text/javascript"))
    lab = labs_of(page)[0]
    lab.wake()
    lab.editor.fill(
        "\n".join(" " * n + "total = total + value * weight + rest" for n in (0, 4, 8, 12))
    )
    hangs = lab.root.locator(".cm-line").evaluate_all(HANGS)
    assert len(hangs) == 4 and min(hangs) > 10
    page.locator(".lab details").evaluate_all("folds => folds.forEach((fold) => fold.open = true)")
    assert min(page.locator(".lab code.sourceCode > span:visible").evaluate_all(HANGS)) > 10


def test_if_the_editor_fails_to_load_a_plain_one_serves_and_it_is_tried_again(idle):
    idle.route("**/editor.lazy.js*", lambda route: route.fulfill(status=503))
    lab = Lab(idle)
    with idle.expect_response("**/editor.lazy.js"):
        lab.editor.fill("mine")
    lab.button("Reset").click()
    lab.button("Undo").click()
    expect(lab.editor).to_have_value("mine")
    idle.unroute("**/editor.lazy.js*")
    lab.editor.focus()
    lab.holds("mine")
    idle.faults[:] = [fault for fault in idle.faults if "503" not in fault]


def test_the_keyboard_passes_through_the_editor_and_writes_in_it(idle):
    lab = Lab(idle)
    lab.editor.focus()
    idle.keyboard.press("Tab")
    expect(lab.button("Run")).to_be_focused()
    lab.editor.fill("")
    idle.keyboard.type("if s / f:\n")
    idle.keyboard.press("Tab")
    assert json.loads(idle.evaluate("key => localStorage[key]", KEY))["code"] == (
        "if s / f:\n" + " " * 8
    )
    idle.keyboard.press("Escape")
    idle.keyboard.press("Tab")
    expect(lab.button("Run")).to_be_focused()


def test_work_and_an_undoable_reset_survive_a_reload(idle):
    lab = Lab(idle)
    lab.editor.fill("mine")
    idle.reload()
    lab.holds("mine")
    lab.button("Reset").click()
    lab.button("Reset").click()
    idle.reload()
    lab.holds(lab.data["starter"])
    lab.button("Undo").click()
    lab.holds("mine")


def test_undo_reaches_all_that_reset_ever_cleared(idle):
    lab = Lab(idle)
    for code in ("solution", "x"):
        lab.editor.fill(code)
        lab.button("Reset").click()
    idle.reload()
    lab.editor.fill("latest")
    for code in ("x", "solution", "latest", "x"):
        lab.button("Undo").click()
        lab.holds(code)
    expect(lab.root).to_contain_text("Press Undo again")


def test_an_entry_with_only_the_required_fields_opens_whole(idle):
    lab = Lab(idle)
    entry = {"version": 1, "code": "new", "starter": lab.data["starter"], "hints": 2, "undo": "old"}
    idle.evaluate("([key, text]) => localStorage.setItem(key, text)", [KEY, json.dumps(entry)])
    idle.reload()
    lab.holds("new")
    expect(lab.root.locator(".lab-hint")).to_have_count(2)
    lab.button("Undo").click()
    lab.holds("old")
    written = idle.evaluate("key => JSON.parse(localStorage[key])", KEY)
    assert written == entry | {"code": "old", "undo": "new", "older": [], "time": ANY}


def test_a_changed_starter_replaces_only_untouched_code(idle, short):
    begun, untouched = Lab(idle), Lab(idle, "r_squared")
    begun.editor.fill("mine")
    untouched.button("Hint").click()
    rebuilt = short.file.read_text("utf-8").replace('"starter":"', '"starter":"# new\\n')
    idle.route(idle.url, lambda route: route.fulfill(body=rebuilt, content_type="text/html"))
    idle.reload()
    untouched.holds("# new\n" + untouched.data["starter"])
    begun.holds("mine")
    expect(begun.root).to_contain_text("has changed since you began")
    begun.button("Reset").click()
    begun.holds("# new\n" + begun.data["starter"])


def test_two_tabs_keep_each_others_work(idle):
    other = idle.context.new_page()
    other.goto(idle.url)
    Lab(idle).editor.fill("from one")
    Lab(other, "r_squared").editor.fill("from two")
    Lab(other).button("Hint").click()
    Lab(other).holds("from one")
    idle.reload()
    Lab(idle).holds("from one")
    Lab(idle, "r_squared").holds("from two")


def test_ctrl_z_undoes_only_what_was_typed_in_that_tab(idle):
    other = idle.context.new_page()
    other.goto(idle.url)
    one, two = Lab(idle), Lab(other)
    two.editor.fill("first draft")
    one.holds("first draft")
    one.editor.fill("from one")
    two.holds("from one")
    two.editor.press("#")
    for _ in range(3):
        two.editor.press("ControlOrMeta+z")
    two.holds("from one")
    one.holds("from one")


def test_a_tab_that_missed_a_change_puts_it_aside(idle):
    lab = Lab(idle)
    lab.editor.fill("mine")
    # A page gets no event for its own writes, like a tab that is asleep.
    idle.evaluate("key => localStorage[key] = localStorage[key].replace('mine', 'theirs')", KEY)
    lab.editor.fill("more of mine")
    expect(lab.root).to_contain_text("Another tab had changed this code")
    lab.button("Undo").click()
    lab.holds("theirs")


def test_another_course_on_the_same_host_has_its_own_work(idle):
    def mirror(route):
        route.fulfill(response=route.fetch(url=route.request.url.replace("/other/", "/my-course/")))

    lab = Lab(idle)
    lab.editor.fill("mine")
    idle.route("**/other/**", mirror)
    idle.goto(idle.url.replace("/my-course/", "/other/"))
    lab.holds(lab.data["starter"])
    idle.unroute_all(behavior="ignoreErrors")


@pytest.mark.parametrize("stored", ['{"version":2,"cells":["later"]}', "{broken"])
def test_stored_work_that_cannot_be_read_is_left_alone(idle, stored):
    idle.evaluate("([key, text]) => localStorage.setItem(key, text)", [KEY, stored])
    idle.reload()
    lab = Lab(idle)
    lab.editor.fill("mine")
    idle.reload()
    lab.holds("mine")
    assert idle.evaluate("key => localStorage[key]", KEY) == stored


@pytest.mark.parametrize("how", ["without scripts", "from a file"])
def test_an_exercise_that_cannot_run_can_be_read(open_page, site, site_url, how):
    if how == "from a file":
        page = open_page((site / FIRST).as_uri())
        # Quarto's own module scripts don't load from file://.
        page.faults[:] = [fault for fault in page.faults if "site_libs" not in fault]
    else:
        page = open_page(site_url + FIRST, java_script_enabled=False)
    lab = Lab(page)
    expect(lab.root.locator(".lab-static pre")).to_have_text(lab.data["starter"])
    expect(lab.root.get_by_text("To run this exercise")).to_be_visible()
    lab.root.locator("summary").click()
    expect(lab.root.locator(".solution pre").first).to_be_visible()
    expect(lab.root.locator(".solution pre").first).to_have_text(lab.source.solution_code)
