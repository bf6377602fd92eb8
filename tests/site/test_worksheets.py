import csv
import re
from pathlib import Path

import pdfplumber
import pytest

from lib.errors import LessonError
from lib.showing.worksheets import MAX_VARIANTS, Variant, variants
from lib.site.worksheets import write_worksheets
from lib.tools import bundle


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course")
    (folder / "_quarto.yml").write_text("website: {title: 'Stats *101*'}", encoding="utf-8")
    (folder / "styles.css").write_bytes((bundle.root() / "styles.css").read_bytes())
    return folder


def write(project, out, count=1, seed=1, progress=lambda line: None):
    return write_worksheets(project, count, seed, out, progress)


def pages(path):
    with pdfplumber.open(path) as pdf:
        texts = (page.extract_text(use_text_flow=True, x_tolerance=1.5) for page in pdf.pages)
        return [" ".join(text.split()) for text in texts]


@pytest.fixture(scope="module")
def three(project):
    lines = []
    return *write(project, None, count=3, seed=7, progress=lines.append), lines


def test_files_are_named_by_seed_and_count_outside_the_site(project, three):
    assert [file.relative_to(project).as_posix() for file in three[:3]] == [
        f"_worksheets/seed-7-count-3-{name}" for name in ("questions.pdf", "key.pdf", "answers.csv")
    ]


def test_each_worksheet_fills_both_sides_of_its_own_sheet(three):
    printed = pages(three[0])
    assert len(printed) == 6
    for number in 1, 2, 3:
        front, back = printed[2 * number - 2 : 2 * number]
        assert front.startswith(f"Worksheet {number} Stats *101* · seed 7 Name Date")
        assert f"Worksheet {number}, seed 7" in back


def test_the_key_has_one_page_for_each_question(project, tmp_path):
    assert len(pages(write(project, tmp_path)[1])) == 4


def test_key_and_csv_hold_each_variants_answers(three):
    keys = re.split(r"Key to worksheet \d+ Stats", " ".join(pages(three[1])))[1:]
    with three[2].open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    for variant, key, row in zip(variants(3, 7), keys, rows, strict=True):
        assert row == variant.answers
        left, right, total = variant.split.left.sse, variant.split.right.sse, variant.split.sse
        assert f"{left} + {right} = {total}" in key
        for number in re.findall(r"\d+\.\d+", variant.key):
            assert number in key


def test_no_markup_is_left_on_the_paper(three):
    for text in pages(three[0]) + pages(three[1]):
        assert not re.search(r":::|[$\\{}|]|\*\*", text)


def test_progress_is_shown_and_the_key_is_checked(three):
    assert three[3][0] == "Worked out 3 of 3"
    assert int(re.fullmatch(r"Checked (\d+) steps in the key", three[3][-1])[1]) > 60


def test_a_seed_gives_the_same_files_and_a_higher_count_keeps_them(project, three, tmp_path):
    again = write(project, tmp_path, count=3, seed=7)
    assert [file.read_bytes() for file in again] == [file.read_bytes() for file in three[:3]]
    assert pages(write(project, tmp_path, count=4, seed=7)[0])[:6] == pages(three[0])
    assert pages(write(project, tmp_path, count=3, seed=8)[0]) != pages(three[0])


def test_a_false_step_in_the_key_stops_everything(project, tmp_path, monkeypatch):
    monkeypatch.setattr(Variant, "key", "$2 + 3 = 6$")
    with pytest.raises(LessonError, match=r"(?s)2 \+ 3.*No worksheet was written"):
        write(project, tmp_path / "out")
    assert not (tmp_path / "out").exists()


def test_a_different_file_is_never_overwritten(project, tmp_path):
    questions, key, answers = write(project, tmp_path)
    assert write(project, tmp_path) == [questions, key, answers]
    answers.write_bytes(b"marks")
    key.unlink()
    with pytest.raises(LessonError, match=r"answers\.csv is already there"):
        write(project, tmp_path)
    assert answers.read_bytes() == b"marks"
    assert not key.exists()


def test_a_failed_write_leaves_no_part_of_a_set(project, tmp_path, monkeypatch):
    write_bytes = Path.write_bytes

    def until_full(path, content):
        write_bytes(path, content[:10] if path.parent == tmp_path else content)
        if path.suffix == ".csv":
            raise OSError(28, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", until_full)
    with pytest.raises(LessonError, match="No space left"):
        write(project, tmp_path)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("folder", ["_site", "_site/keys", "lessons/../_site/keys"])
def test_a_folder_in_the_site_is_refused(project, folder):
    with pytest.raises(LessonError, match="the key would be published"):
        write(project, project / folder)


@pytest.mark.parametrize("count", [0, MAX_VARIANTS + 1])
def test_a_count_out_of_range_is_refused(project, tmp_path, count):
    with pytest.raises(LessonError, match=rf"count|at most {MAX_VARIANTS}"):
        write(project, tmp_path, count=count)
