"""The marking page, given what Moodle and Canvas download, and an instructor's typed marks."""

import csv
import io
import json
import struct
import zipfile

import lxml.html
import pytest
from playwright.sync_api import expect

PATIENCE = 600_000
WORDS = '=It is <b>the</b> "mean".\nNo more. ' + "Truly. " * 40 + "End."
ADA = "Ada Lovelace_4711_assignsubmission_file"


def zipped(files):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def understated(size):
    """A zip whose one file is far longer than both of its headers say."""
    return zipped({"work.json": b" " * size}).replace(struct.pack("<I", size), b"d\0\0\0")


@pytest.fixture(scope="module")
def saved(sites):
    """`saved(text, **fields)`: a file with this answer to each lesson's written question."""
    pages = (lxml.html.parse(page).getroot() for page in (sites.held / "lessons").glob("*.html"))
    boxes = [box for page in pages for box in page.find_class("question-written")]

    def make(text, **fields):
        names = ({name: box.get(f"data-{name}") for name in ("id", "fingerprint")} for box in boxes)
        answers = (each | {"place": 2, "written": True, "text": text} for each in names)
        work = {
            **{"format": "regression-worked", "version": 1, "saved": "", "student": ""},
            **{"course": {"title": "Regression, Worked", "address": ""}, "practice": {}},
            **{"exercises": {}, "answers": {each["fingerprint"]: each for each in answers}},
        }
        return json.dumps(work | fields).encode()

    return make


def add(page, label, files):
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name=label).press("Enter")
    chooser.value.set_files(files)


def drop(page, folder):
    dragged = {"items": [], "files": [str(folder)], "dragOperationsMask": 1}
    browser = page.context.new_cdp_session(page)
    for kind in ("dragEnter", "dragOver", "drop"):
        browser.send("Input.dispatchDragEvent", {"type": kind, "x": 99, "y": 300, "data": dragged})


def mark(page):
    page.get_by_role("button", name="Tick all").press("Enter")
    page.get_by_role("button", name="Mark", exact=True).dblclick()
    expect(page.locator(".marking-status")).to_contain_text("Done", timeout=PATIENCE)


def spreadsheet(page):
    with page.expect_download() as download:
        page.get_by_role("button", name="Download CSV").press("Enter")
    text = download.value.path().read_bytes().decode("utf-8-sig")
    return list(csv.DictReader(io.StringIO(text, newline="")))


def test_each_platforms_zip_gives_a_row_and_an_id_for_each_student(
    sites, serve, open_page, saved, tmp_path
):
    work = saved("So.")
    moodle = {
        f"{ADA}/work.json": saved("So.", student="Ada", studentId="007123"),
        "Ada Lovelace_4711_assignsubmission_onlinetext/onlinetext.html": "<p>Here it is.</p>",
        "Zoë O'Neil_12_assignsubmission_file_/more/x_1_234_y.json": work,
        "Flat Name_13_assignsubmission_file_work.json": work,
        "Zipper_14_assignsubmission_file/mine.zip": zipped({"x_99_assignsubmission_.json": work}),
        "Printer_15_assignsubmission_file/work.pdf": "%PDF",
        "Huge_16_assignsubmission_file/work.json": b" " * 20_000_001,
        "Liar_17_assignsubmission_file/work.zip": understated(30_000_000),
        f"__MACOSX/{ADA}/._work.json": "",
    }
    canvas = {
        "hoppergrace_21_90210_work.json": work,
        "hoppergrace_21_90211_work-1.json": work,
        "de_morgan_LATE_22_90212_my_2027_100_work.json": work,
        "LATE_anon_a1B2c_90213_work.json": work,
        "typist_23_text.html": "<p>No file.</p>",
    }
    files = {
        "moodle.zip": zipped(moodle),
        "submissions.zip": zipped(canvas),
        "cut.zip": zipped(canvas)[:-30],
        "ada_2027_11_15.json": work,
    }
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    (tmp_path / "many.zip").write_bytes(zipped(dict.fromkeys(map(str, range(10_001)), "")))
    page = open_page(f"{serve(sites.held)}marking.html")
    add(page, "Add files", tmp_path / "many.zip")
    expect(page.locator(".marking")).to_contain_text(
        "add only the class's work.No files", ignore_case=True
    )
    add(page, "Add files", [tmp_path / name for name in files])
    mark(page)
    expect(page.locator(".marking-status")).to_contain_text(
        "9 files marked, and 5 not. Left out: 1"
    )
    rows = spreadsheet(page)
    assert sorted((r["Platform ID"], r["Student"], r["Note"].split(".")[0]) for r in rows) == [
        ("", "", "That zip is damaged"),
        ("", "", "The file has no name in it"),
        ("21", "hoppergrace", "2 files are from this student"),
        ("21", "hoppergrace", "2 files are from this student"),
        ("22", "de_morgan", ""),
        ("23", "typist", "That isn't a file of saved work"),
        ("Participant 12", "Zoë O'Neil", ""),
        ("Participant 13", "Flat Name", ""),
        ("Participant 14", "Zipper", ""),
        ("Participant 15", "Printer", "That isn't a file of saved work"),
        ("Participant 16", "Huge", "That file is over 20 MB, too large to be saved work"),
        ("Participant 17", "Liar", "That zip is damaged"),
        ("Participant 4711", "Ada", ""),
        ("anon_a1B2c", "", ""),
    ]
    assert {row["Student ID"] for row in rows} == {"", "007123"}
    twins = page.locator(".marking-written section").first.get_by_label("Mark for hoppergrace")
    twins.first.fill("3")
    expect(twins.last).to_have_value("3")


def test_typed_marks_reach_the_csv_and_outlast_a_reload_but_not_a_changed_answer(
    sites, serve, open_page, saved, axe, overflowing, tmp_path
):
    bo, cy = "Bo_2_assignsubmission_file", "Cy_3_assignsubmission_file"
    files = {ADA: saved(WORDS), bo: saved("First."), cy: saved(" ")}
    (tmp_path / "class.zip").write_bytes(zipped({f"{f}/work.json": c for f, c in files.items()}))
    page = open_page(f"{serve(sites.held)}marking.html", width=360)
    add(page, "Add files", tmp_path / "class.zip")
    mark(page)
    day, night = page.locator(".marking-written section").all()
    expect(day.locator(".marking-words")).to_have_text([WORDS, "First."])
    expect(day).to_contain_text("It promises no single fare.")
    expect(day).to_contain_text("No answer from Cy.")
    expect(night).to_contain_text("holds the model answer back")
    day.get_by_label("Mark for Ada").focus()
    page.keyboard.type("0,1\n2\n0.2\nB+\n")
    expect(night).to_contain_text("Type a number")
    expect(page.locator(".marking-foot")).to_contain_text("1 written answer left to mark")
    expect(page.locator("tbody tr").first).to_contain_text("0.3")
    assert axe(page) == [] and overflowing(page) == []
    columns = "Day: question 3, mark", "Marks for written answers", "Written answers left to mark"
    rows = spreadsheet(page)
    assert [[row[name] for name in columns] for row in rows] == [
        ["0.1", "0.3", "0"],
        ["2", "2", "1"],
        ["Not answered", "0", "0"],
    ]
    assert rows[0]["Day: question 3"] == f"'{WORDS}"
    assert "Ada" not in page.evaluate("JSON.stringify(localStorage)")

    page.reload()
    expect(page.locator(".marking")).to_contain_text("holds 4 marks that you typed")
    for name, content in (files | {bo: saved("Second.")}).items():
        (tmp_path / "class" / name).mkdir(parents=True)
        (tmp_path / "class" / name / "work.json").write_bytes(content)
    add(page, "Add a folder", tmp_path / "class")
    expect(page.locator(".marking")).to_contain_text("3 files to mark")
    page.get_by_role("button", name="Remove all").press("Enter")
    drop(page, tmp_path / "class")
    expect(page.locator(".marking")).to_contain_text("3 files to mark")
    mark(page)
    assert [row[columns[0]] for row in spreadsheet(page)][:2] == ["0.1", "Not marked yet"]
    page.reload()
    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Delete typed marks").press("Enter")
    assert "typed-mark" not in page.evaluate("JSON.stringify(localStorage)")
