import csv
import re

import pytest
from pypdf import PdfReader

from lib.course import worksheets
from lib.course.class_set import ClassSet
from lib.course.downloads import binding
from lib.errors import LessonError
from lib.extension.source.practice import Catalogue
from lib.extension.tools import bundle
from lib.showing.worksheets import MAX_VARIANTS
from lib.site.cli import main

OWN = '''"""=Sum of *two* #days."""
from lib import Dice, Table, ask, pose, show, total, working

def question(seed):
    days = Table.of({"$ <b>": Dice(seed).around([-500, -300], 99)})
    cones = total(days["$ <b>"])
    return pose("Days:", show(days), "Total?", ask(cones, working=working(cones)))
'''


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    """A course from before there were practice files."""
    folder = tmp_path_factory.mktemp("course")
    (folder / "_quarto.yml").write_text("website: {title: 'Stats *101*'}", encoding="utf-8")
    (folder / "styles.css").write_bytes((bundle.root() / "styles.css").read_bytes())
    return folder


def write(project, out, code=None, count=1, seed=1, progress=lambda line: None):
    if code:
        (project / "own.py").write_text(code, encoding="utf-8")
    wanted = ClassSet(Catalogue(project), ["own.py"] if code else [], count, seed)
    return worksheets.write_worksheets(wanted, out, progress)


def pages(path):
    return [" ".join(page.extract_text().split()) for page in PdfReader(path).pages]


def bookmarks(path):
    pdf = PdfReader(path)
    outermost = (mark for mark in pdf.outline if not isinstance(mark, list))
    return {mark.title: pdf.get_destination_page_number(mark) for mark in outermost}


def rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


@pytest.fixture(scope="module")
def two(project):
    lines = []
    return *write(project, None, count=2, seed=7, progress=lines.append), lines


def test_files_are_named_by_set_and_count_outside_the_site(project, two):
    assert [file.relative_to(project).as_posix() for file in two[:3]] == [
        f"_worksheets/set-7902699b-count-2-{name}"
        for name in ("questions.pdf", "key.pdf", "answers.csv")
    ]


def test_each_default_worksheet_fills_both_sides_of_its_own_leaf(two):
    printed = pages(two[0])
    assert len(printed) == 4
    for number in 1, 2:
        front, back = printed[2 * number - 2 : 2 * number]
        assert front.startswith(f"Worksheet {number} Stats *101* · set 7902699b Name Date 1.")
        assert (
            back.startswith("3. The best-fit line") and f"Worksheet {number}, set 7902699b" in back
        )
        assert re.search(r"A\. .* B\. .* C\. ", back)


def test_key_and_csv_hold_each_variants_answers(two):
    keys = re.split(r"Key to worksheet \d+ Stats", " ".join(pages(two[1])))[1:]
    for key, row in zip(keys, rows(two[2]), strict=True):
        answers = [cell for heading, cell in row.items() if heading.startswith("Q1")]
        printed = re.findall(r"\? ?([\d.]+)", key)[: len(answers)]
        assert list(map(float, printed)) == list(map(float, answers)) != []


def test_both_pdfs_have_tags_and_bookmarks_across_batches(project, tmp_path, monkeypatch):
    monkeypatch.setattr(worksheets, "_BATCH", 1)
    files = write(project, tmp_path, OWN, count=2)
    for file, name in zip(files, ("Worksheet", "Key to worksheet"), strict=False):
        assert bookmarks(file) == {f"{name} 1": 0, f"{name} 2": 2}
        [document] = PdfReader(file).root_object["/StructTreeRoot"]["/K"]
        assert str([part.get_object()["/S"] for part in document["/K"]]).count("/H2") == 2


def test_no_markup_is_left_on_the_paper(two):
    for text in pages(two[0]) + pages(two[1]):
        assert not re.search(r":::|[$\\{}|]|\*\*", text)


def test_progress_is_shown_and_the_key_is_checked(two):
    assert two[3][0].startswith("Anyone who guesses seed 7")
    assert two[3][1] == "Typeset 2 of 2"
    assert int(re.fullmatch(r"Checked (\d+) steps in the key", two[3][-1])[1]) > 100


def test_each_run_has_a_new_seed_that_only_its_key_shows(project, tmp_path, monkeypatch, capsys):
    (project / "own.py").write_text(OWN, encoding="utf-8")
    monkeypatch.chdir(project)
    monkeypatch.setattr("signal.signal", lambda *_: None)

    def run(folder, *options):
        main(["worksheets", "own.py", "--count=1", f"--out={tmp_path / folder}", *options])
        return {file.name: file.read_bytes() for file in (tmp_path / folder).iterdir()}

    first = run("sets")
    [key], [sheets] = (list(tmp_path.glob(f"sets/*{end}.pdf")) for end in ("key", "questions"))
    seed = re.search(r"seed (\d{20})\b", pages(key)[0])[1]
    seen = [*first, *pages(sheets), str(PdfReader(sheets).metadata), capsys.readouterr().out]
    assert not re.search(f"seed|{seed}", " ".join(seen).replace(str(tmp_path), ""))
    assert seed.encode() not in sheets.read_bytes()
    assert re.search(r"set \w+", pages(sheets)[0])[0] in pages(key)[0]
    both = run("sets")
    assert len(both) == 6 and first.items() <= both.items()
    assert run("again", f"--seed={seed}") == first


def test_short_sheets_start_on_new_leaves_across_batches_and_repeat(project, tmp_path, monkeypatch):
    monkeypatch.setattr(worksheets, "_BATCH", 2)
    monkeypatch.setattr(binding, "_MOST_AT_ONCE", 1)
    three = write(project, tmp_path, OWN, count=3)
    assert write(project, tmp_path, OWN, count=3) == three
    printed = pages(three[0])
    assert [page[:12] for page in printed[::2]] == [f"Worksheet {n} " for n in (1, 2, 3)]
    assert bookmarks(three[0]) == {f"Worksheet {n}": 2 * n - 2 for n in (1, 2, 3)}
    assert pages(write(project, tmp_path, OWN, count=1)[0]) == printed[:2]
    assert "1. =Sum of *two* #days Days: Row 1 2 $ <b>" in printed[0]
    first = rows(three[2])[0]
    assert list(first) == ["Variant", "Q1a =Sum of *two* #days"]
    assert int(first["Q1a =Sum of *two* #days"]) < 0


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("working(cones)", 'either(True, "$2 + 3 = 6$", "")', r"own\.py: .*2 \+ 3.*Nothing was"),
        ("ask(cones", "ask(cone", r"own\.py:7: NameError"),
        ("def question(seed):", "def question(seed)", r"own\.py:4: SyntaxError"),
        ("working(cones)", "working(1)", r"own\.py: There is no working for 1"),
    ],
)
def test_a_fault_in_a_practice_file_stops_everything(project, tmp_path, old, new, said):
    with pytest.raises(LessonError, match=said):
        write(project, tmp_path / "out", OWN.replace(old, new).replace("ask, ", "ask, either, "))
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("count", [0, MAX_VARIANTS + 1])
def test_a_count_out_of_range_is_refused(project, tmp_path, count):
    with pytest.raises(LessonError, match=f"from 1 to {MAX_VARIANTS}"):
        write(project, tmp_path, count=count)
