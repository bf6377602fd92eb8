"""The page on which students work their own tables. One Python serves most of these tests."""

import base64
import json
import re
import zlib

import pytest

from lib import Table, fit_line, working
from lib.showing.workbench.request import METHODS

PAGE = "work-your-data.html"
RIDES = "Km\tFare\n1\t4,5\n2\t6,25\n6\t12\n9\t18,75\n"
FORMULAS = ".workbench-working .line annotation"


@pytest.fixture(scope="module")
def shared_page(browser, site_url):
    options = {"viewport": {"width": 360, "height": 800}, "reduced_motion": "reduce"}
    with browser.new_context(permissions=["clipboard-read", "clipboard-write"], **options) as phone:
        page = phone.new_page()
        page.set_default_timeout(120_000)
        page.faults, page.asked = [], []
        page.on("pageerror", lambda error: page.faults.append(str(error)))
        phone.on("request", lambda request: page.asked.append((request.method, request.url)))
        page.goto(site_url + PAGE)
        yield page


@pytest.fixture
def page(shared_page, site_url):
    press(shared_page, "Example")
    shared_page.get_by_label("Hide the answer").uncheck()
    settled(shared_page)
    yield shared_page
    assert not shared_page.faults
    # The data goes nowhere: the page only fetches the site's own files.
    own = re.compile(re.escape(site_url) + r"[\w./-]+(#.*)?")
    assert all(method == "GET" and own.fullmatch(url) for method, url in shared_page.asked)


def settled(page):
    page.wait_for_selector(".workbench:not([data-state=waiting])")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()
    settled(page)


def paste(page, text):
    page.evaluate("text => navigator.clipboard.writeText(text)", text)
    page.get_by_label("Your table").press("ControlOrMeta+v")
    settled(page)


def copied(page, name):
    press(page, name)
    page.get_by_text("is copied").wait_for()
    return page.evaluate("navigator.clipboard.readText()")


def follow(page, data):
    hash_ = "#data=" + base64.urlsafe_b64encode(data).decode().rstrip("=")
    page.evaluate(
        "to => new Promise(done => { onhashchange = () => setTimeout(done); location.hash = to })",
        hash_,
    )
    settled(page)


def unpacked(link):
    return json.loads(zlib.decompress(base64.urlsafe_b64decode(link.partition("=")[2] + "==")))


def title(page):
    return page.locator(".workbench-title").inner_text()


def answer(page):
    return page.locator(".workbench-answer").inner_text()


def cell(page, name):
    return page.get_by_label(name, exact=True)


def notice(page):
    assert not page.locator(".workbench-sheet").is_visible()
    return page.locator(".workbench-notice").inner_text()


def test_it_opens_with_the_houses_worked_and_no_python(site_url, open_page):
    page = open_page(site_url + PAGE)
    assert page.get_by_label("Your table").input_value().startswith("Year,Rooms,Area,Price\n2010")
    assert page.locator(FORMULAS).count() > 20 and page.locator(".workbench-plot").is_visible()
    assert page.workers == []


def test_pasted_decimal_commas_give_the_working_of_lib(page):
    paste(page, RIDES)
    rides = Table.of(Km=[1, 2, 6, 9], Fare=[4.5, 6.25, 12, 18.75])
    line = fit_line(rides, x="Km", y="Fare")
    # The slope carries the digits that the later steps need.
    later = line.predict(rides), line.sse, line.residual_variance, line.intercept_standard_error
    expected = str(working(line, *later, table=True)).partition(r"\hat y")[0]
    lines = re.findall(r"\[\$(.*?)\$\]\{\.line", expected)
    assert lines and page.locator(FORMULAS).all_text_contents()[: len(lines)] == lines
    assert r"\subsection*{The best-{}fit line for Fare on Km}" in copied(page, "Copy as LaTeX")


def test_a_feature_is_declared_as_groups_by_a_button_or_a_tick(page):
    paste(page, "Dose\tGain\n5 mg\t1\n5 mg\t3\n9 mg\t8\n9 mg\t10\n")
    assert "is not a plain number" in notice(page)
    press(page, "Treat Dose as groups")
    assert "Dose: 9 mg" in page.locator(".workbench-answer").inner_text()
    page.get_by_role("checkbox", name="Treat Dose as groups").uncheck()
    settled(page)
    assert "is not a plain number" in notice(page)


def test_a_link_from_an_earlier_release_still_opens(page):
    request = unpacked(copied(page, "Share")) | {"text": RIDES}
    for added in ("groups", "missing", "positive", "row", "separator", "swap", "rivals"):
        del request[added]
    follow(page, zlib.compress(json.dumps(request).encode()))
    assert title(page) == "The best-fit line for Fare on Km"


def test_a_column_with_no_header_replaces_the_example_and_is_worked_in_one_press(page):
    press(page, "Example")
    paste(page, "12\n15\n9\n")
    press(page, "Mean and SSE")
    assert title(page) == "The mean and SSE of y"


def test_a_shared_link_opens_in_a_new_profile_and_a_reload_keeps_an_edit(page, open_page):
    paste(page, RIDES)
    page.get_by_label("A given split").check()
    page.get_by_label("Go left if above").fill("1,5")
    settled(page)
    other = open_page(copied(page, "Share"), dark=True)
    other.set_default_timeout(120_000)
    other.get_by_role("progressbar").wait_for()
    settled(other)
    assert title(other) == "Fare, split at Km > 1.5"
    assert other.locator(FORMULAS).all_text_contents() == page.locator(FORMULAS).all_text_contents()
    other.get_by_label("Hide the answer").check()
    other.get_by_label("The SSE of the split").fill("78.1")
    other.get_by_label("Your table").fill(RIDES + "10\t20")
    other.reload()
    assert other.get_by_label("Your table").input_value() == RIDES + "10\t20"
    assert not other.locator(".workbench-sheet").is_visible()
    assert other.get_by_label("The SSE of the split").input_value() == "78.1"


def test_a_bad_link_gets_a_message_and_costs_no_work(page):
    paste(page, RIDES)
    request = unpacked(copied(page, "Share"))
    good = zlib.compress(json.dumps(request).encode())
    links = [
        (good[:-5], "damaged"),
        (good[:-1] + bytes([good[-1] ^ 1]), "damaged"),
        (zlib.compress(b"null"), "damaged"),
        (zlib.compress(json.dumps(request | {"text": {}}).encode()), "damaged"),
        (zlib.compress(b" " * 20_000_000), "more than this page can work"),
        (bytes(80_000), "more than this page can work"),
    ]
    for data, words in links:
        follow(page, data)
        assert words in notice(page)
        press(page, "Go on without the link")
        assert title(page) == "The best-fit line for Fare on Km"
    follow(page, zlib.compress(json.dumps(request | {"method": "os.system"}).encode()))
    assert "damaged" in notice(page)


def test_headers_and_cells_from_a_link_stay_text(page):
    x, y, cell = "<img src=x onerror=alert(1)>", r"$\href{//a.b}{c}$ [d](e) </text>", "<b>f</b>"
    text = f"{x}\t{y}\n{cell}\t1\n{cell}\t2\n*g*\t7\n"
    request = unpacked(copied(page, "Share")) | {"text": text, "method": "split"}
    follow(page, zlib.compress(json.dumps(request).encode()))
    assert title(page) == f"{y}, split at {x} is *g*"
    assert page.locator(".workbench :is(img, a, b, em)").count() == 0
    assert y in page.locator(".workbench-plot text").all_text_contents()


def test_an_old_working_never_stands_beside_a_change_or_a_fault(page):
    is_seen = page.get_by_label("Your table").evaluate(
        """box => {
            box.value = "x,y\\na,1\\nb,2\\nc,6\\nTotal,9";
            box.dispatchEvent(new Event("input"));
            return getComputedStyle(document.querySelector(".workbench-sheet")).visibility;
        }"""
    )
    assert is_seen == "hidden"
    page.get_by_label("Mean and SSE").check()
    settled(page)
    assert "row 5" in notice(page)
    press(page, "Skip row 5")
    assert "Skipped as no part of the data: row 5" in answer(page)
    press(page, "Clear")
    press(page, "Undo")
    assert page.get_by_role("button", name="Undo: Skip row 5").is_visible()


def test_a_file_is_read_or_refused_by_name(page):
    def pick(name, data):
        file = {"name": name, "mimeType": "text/csv", "buffer": data}
        page.locator(".workbench [type=file]").set_input_files(file)
        settled(page)

    pick("rides.csv", RIDES.replace("Km", "Länge").replace("\n", "\r\n").encode("utf-16"))
    assert title(page) == "The best-fit line for Fare on Länge"
    pick("big.csv", b"1\n" * 600_000)
    assert "big.csv is past the limit" in notice(page)


@pytest.mark.parametrize(
    "mean, sse, replies, verdict",
    [
        ("7/3", "4,667", ["Right.", "Right."], "All that you typed is right"),
        ("2,3", "4.6700", ["Right, as far", "Right, allowing"], "All that you typed is right"),
        ("3.5", "8.75", ["This differs", "This follows"], "differs: The mean"),
        ("2.333", "5.1", ["Right.", "This differs"], "differs: The SSE"),
        ("two", "4.667", ["Type one number", "Right."], "can't be judged"),
    ],
)
def test_the_first_step_that_differs_is_named(page, mean, sse, replies, verdict):
    paste(page, "y\n1\n2\n4\n")
    page.get_by_label("Mean and SSE").check()
    page.get_by_label("Hide the answer").check()
    settled(page)
    assert not page.locator(".workbench-answer").is_visible()
    page.locator("#workbench-step-1").fill(mean)
    page.locator("#workbench-step-2").fill(sse)
    page.keyboard.press("Enter")
    assert verdict in page.wait_for_selector(".workbench-verdict:not(:empty)").inner_text()
    said = page.locator(".workbench-reply").all_text_contents()[1:]
    assert all(map(str.startswith, said, replies)), said


def try_first(page, table, method):
    paste(page, table)
    page.get_by_label(method).check()
    page.get_by_label("Hide the answer").check()
    settled(page)


def test_typed_steps_outlast_a_mended_cell_but_not_a_new_table_or_method(page):
    try_first(page, "x,y\n1,1\n2,2\n3,4\n4,9\n", "Mean and SSE")
    sse = page.get_by_label(re.compile("^The SSE"))
    sse.fill("38")
    for table, kept in [("1,1\n2,2\n3,4\n4,8", "38"), ("1,5\n2,6\n3,7\n4,9", "")]:
        page.get_by_label("Your table").fill(f"x,y\n{table}")
        settled(page)
        assert sse.input_value() == kept
    sse.fill("8.75")
    page.get_by_label("A line").check()
    settled(page)
    assert sse.input_value() == ""
    page.get_by_label("Mean and SSE").check()
    settled(page)
    assert sse.input_value() == "8.75"


def test_steps_that_release_1_2_kept_come_back(page):
    try_first(page, "y\n3\n5\n10\n", "Mean and SSE")
    page.locator("#workbench-step-2").fill("26")
    page.evaluate(
        """(label) => {
            const key = Object.keys(sessionStorage).find((each) => each.includes(":workbench:"));
            sessionStorage.setItem(key, JSON.stringify({ [label]: "27" }));
        }""",
        r"The SSE, $\text{SSE}_\text{root}$",
    )
    page.get_by_label("Hide the answer").uncheck()
    page.get_by_label("Hide the answer").check()
    settled(page)
    assert page.locator("#workbench-step-2").input_value() == "27"


def test_a_hidden_tree_says_which_side_is_left_and_prints_no_answer(page):
    try_first(page, "x,y\n1,10\n2,12\n3,30\n4,37\n5,38\n", "A tree")
    assert "above a threshold go left" in page.locator(".workbench-attempt").inner_text()
    assert not page.get_by_role("button", name="Copy as LaTeX").is_visible()
    page.emulate_media(media="print")
    printed = page.locator("main").inner_text()
    page.emulate_media(media="screen")
    assert "37" in printed and "The SSE of the tree" in printed
    assert not re.search(r"2\.5|37\.5|Predicts|The working|Check", printed)


def test_every_method_is_reached_by_keyboard_and_fits_a_phone(page, axe, overflowing):
    paste(page, "Km,Fitted,Fare\n1,5,4.5\n2,5,12\n6,13,4.5\n9,18,12\n")
    page.get_by_label("R² of predictions").focus()
    page.keyboard.press("Space")
    titles = set()
    for _ in METHODS:
        page.keyboard.press("ArrowDown")
        settled(page)
        titles.add(title(page))
        assert page.locator(".workbench-plot").is_visible() and overflowing(page) == []
    assert len(titles) == len(METHODS)
    page.wait_for_selector(".workbench:not(.workbench-changing)")
    assert axe(page, ".workbench") == []
    for key in ["Tab"] * 4 + ["Space"]:
        page.keyboard.press(key)
    page.locator(".workbench-attempt input:visible").fill("0.5")
    page.keyboard.press("Enter")
    page.wait_for_selector(".workbench-verdict strong")
    assert overflowing(page) == axe(page, ".workbench") == []


def test_only_the_sheet_prints_and_in_black(site_url, open_page):
    page = open_page(site_url + PAGE, dark=True)
    page.emulate_media(media="print")
    text = page.locator("body").inner_text()
    assert text.strip().startswith("The best-fit line") and "The working" in text
    assert "Share" not in text and "10,000" not in text
    colours = page.evaluate(
        "[...document.querySelectorAll('.workbench-sheet *')].map(e => getComputedStyle(e).color)"
    )
    assert set(colours) == {"rgb(0, 0, 0)"}


def test_a_logistic_regression_is_worked_and_can_be_tried_first(page, overflowing):
    paste(page, "Hours,Passed,Mark\n1,no,3\n2,no,4\n3,yes,7\n4,no,5\n5,yes,8\n6,yes,9\n")
    page.get_by_label("Logistic regression").check()
    settled(page)
    assert title(page) == "Logistic regression for Passed = yes on Hours"
    assert "1.214" in page.locator(".workbench-answer").inner_text()
    assert overflowing(page) == []
    page.get_by_label("Counts as 1").select_option("no")
    settled(page)
    assert "−1.214" in page.locator(".workbench-answer").inner_text()
    page.get_by_label("Hide the answer").check()
    settled(page)
    assert "1.214" not in page.locator(".workbench").inner_text()
    field = page.get_by_label(re.compile("^The slope of Hours"))
    field.fill("-1.21")
    field.press("Enter")
    page.get_by_text("Right").first.wait_for()


def test_a_number_of_the_regression_table_opens_its_working(page, overflowing):
    paste(page, "Km,Fare\n1,6\n3,8\n5,14\n7,16\n")
    page.get_by_label("Regression table").check()
    settled(page)
    page.get_by_role("button", name="Km Std. error 0.2828").click()
    page.locator(".linked-panel .operands a").first.click()
    assert "1.6" in page.locator(".linked-panel").inner_text()
    assert overflowing(page) == [] and "#" not in page.url


def test_a_prediction_interval_follows_the_row_as_it_is_typed(page):
    paste(page, "Km,Fare\n1,6\n3,8\n5,14\n7,16\n")
    page.get_by_label("Prediction interval").check()
    settled(page)
    field = page.get_by_role("group", name="The new row").get_by_label("Km")
    field.press_sequentially("6.0")
    page.locator(".workbench-answer").get_by_text("21.15").wait_for()
    assert field.input_value() == "6.0"


def test_a_table_across_the_page_is_shown_as_read_and_can_be_mended(page, axe, overflowing):
    text = "Age (x) 43 21 25 42 57 59\nGlucose (y) 99 65 79 75 87 18"
    paste(page, text)
    assert cell(page, "Glucose (y), row 7").input_value() == "18"
    press(page, "Swap rows and columns")
    assert cell(page, "Name of column 2").input_value() == "43"
    page.locator(".workbench-notice").get_by_role("button", name="Swap").click()
    settled(page)
    cell(page, "Glucose (y), row 7").fill("81")
    settled(page)
    assert "all 6 rows" in answer(page) and "65.14" in answer(page)
    assert overflowing(page) == axe(page, ".workbench-form") == []
    press(page, "Undo")
    assert page.get_by_label("Your table").input_value() == text
    assert cell(page, "Glucose (y), row 7").input_value() == "18"


def test_a_table_is_typed_into_the_cells_by_keyboard_and_outlasts_a_reload(page, open_page):
    press(page, "Clear")
    cell(page, "Name of column 1").select_text()
    for text in ["Km, by road", "Fare", "1", "6", "3", "8", "5", "14", "7", "16", "8,5", "20"]:
        page.keyboard.type(text)
        page.keyboard.press("Tab")
    settled(page)
    assert title(page) == "The best-fit line for Fare on Km, by road" and "all 5 rows" in answer(
        page
    )
    page.keyboard.press("ArrowUp")
    assert page.evaluate("document.activeElement.value") == "8,5"
    page.keyboard.press("Escape")
    assert page.evaluate("document.activeElement.textContent") == "Swap rows and columns"
    press(page, "Add a column")
    page.keyboard.type("Stops")
    page.keyboard.press("Enter")
    page.evaluate("navigator.clipboard.writeText('2\\n1\\n4\\n3\\n9\\n')")
    page.keyboard.press("ControlOrMeta+v")
    settled(page)
    assert title(page) == "The best-fit line for Fare on Km, by road"
    other = open_page(copied(page, "Share"))
    other.set_default_timeout(120_000)
    assert cell(other, "Stops, row 6").input_value() == "9"
    cell(other, "Stops, row 6").fill("10")
    other.reload()
    assert cell(other, "Stops, row 6").input_value() == "10"


def test_a_new_table_does_not_take_the_examples_y(page):
    paste(page, "Price\tDemand\n1\t9\n2\t7\n4\t2\n")
    assert title(page) == "The best-fit line for Demand on Price"


def test_an_edit_keeps_the_chosen_columns_and_leaves_out_what_was_skipped(page):
    paste(page, "Rides\n\nKm,Fare,Tip\n1,6,1\n3,8,2\n5,14,2\nTotal,28,5")
    press(page, "Skip row 7")
    page.get_by_label("Column to predict").select_option("Fare")
    settled(page)
    cell(page, "Name of column 2").fill("")
    page.keyboard.type("Cost")
    settled(page)
    assert title(page) == "The best-fit line for Cost on Km" and "all 3 rows" in answer(page)


def test_the_columns_of_a_wide_table_are_found_by_name(page, axe, overflowing):
    rows = ([row, *((row * i) ** 2 % 97 for i in range(1, 81))] for row in range(1, 61))
    names = ["ID", *(f"gene {i}" for i in range(1, 81))]
    paste(page, "\n".join(",".join(map(str, row)) for row in [names, *rows]))
    assert title(page) == "The best-fit line for gene 80 on gene 1"
    assert page.get_by_role("checkbox", name="ID", exact=True).count() == 0
    page.get_by_label("Find a column").fill("e 57")
    page.get_by_role("checkbox", name="gene 57").check()
    settled(page)
    page.get_by_label("Rows shown").select_option("From row 52")
    assert cell(page, "gene 57, row 61").input_value() == str((60 * 57) ** 2 % 97)
    assert overflowing(page) == axe(page, ".workbench-form") == []
