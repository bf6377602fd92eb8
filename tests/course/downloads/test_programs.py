"""The paper's size, and finding Pandoc and Typst however Quarto is laid out."""

import codecs
import os
import sys

import pytest

from lib.course.downloads.course import Course
from lib.course.downloads.typst import to_pdf, to_typst
from lib.errors import LessonError
from lib.extension.tools import bundle, programs, toolchain

COURSE = Course.of(bundle.root())


def course_on(paper, folder):
    (folder / "_quarto.yml").write_text(f"lang: en\npapersize: {paper}\n", encoding="utf-8")
    (folder / "styles.css").write_bytes((bundle.root() / "styles.css").read_bytes())
    return Course.of(folder)


@pytest.mark.parametrize(
    "written", ["US Letter", "letter", "us-letter", "letterpaper", "U.S. letter", "8.5 x 11 in"]
)
def test_letter_paper_however_it_is_written(written, tmp_path):
    assert b"/MediaBox [0 0 612 792]" in to_pdf("x", course_on(written, tmp_path), {}, title="T")


@pytest.mark.parametrize(("written", "name"), [("DIN A4", "a4"), ("B5", "iso-b5"), ("a5", "a5")])
def test_other_papers(written, name, tmp_path):
    assert course_on(written, tmp_path).paper == name


def test_an_unknown_paper_names_its_line(tmp_path):
    with pytest.raises(LessonError, match=r"_quarto.yml:2: papersize is Foolscap.*Letter"):
        course_on("Foolscap", tmp_path)


@pytest.fixture
def fake_quarto(tmp_path, monkeypatch):
    """`fake_quarto(code)`: a Quarto whose folder is `tmp_path`, and which otherwise runs `code`."""

    def install(code=""):
        script = f"import sys\nif '--paths' in sys.argv: print({str(tmp_path)!r}); exit()\n{code}"
        monkeypatch.setattr(toolchain, "quarto", lambda: [sys.executable, "-c", script])
        programs._command.cache_clear()

    yield install
    programs._command.cache_clear()


@pytest.mark.skipif(os.name == "nt", reason="It makes a symbolic link.")
def test_the_program_is_found_whatever_the_processor_is_called(fake_quarto, tmp_path):
    [typst] = programs._command("typst")
    for name in "aarch64", "x86_64":
        (tmp_path / "tools" / name).mkdir(parents=True)
    (tmp_path / "tools" / "aarch64" / "typst").touch(mode=0o755)
    (tmp_path / "tools" / "x86_64" / "typst").symlink_to(typst)
    fake_quarto()
    assert programs._command("typst") == [str(tmp_path / "tools" / "x86_64" / "typst")]


@pytest.mark.skipif(os.name == "nt", reason="Its stand-in for a batch file is a shell script.")
def test_a_batch_files_answer_is_read_in_the_consoles_code_page(tmp_path, monkeypatch, request):
    def oem(name):
        return codecs.lookup("cp850") if name == "oem" else None

    codecs.register(oem)
    request.addfinalizer(lambda: codecs.unregister(oem))
    (home := tmp_path / "José").mkdir()
    (tmp_path / "said").write_bytes(f"{home}\r\n".encode("cp850"))
    for program in (batch := tmp_path / "quarto.cmd", home / "typst"):
        program.write_text(f"#!/bin/sh\ncat '{tmp_path}/said'\n")
        program.chmod(0o755)
    monkeypatch.setattr(toolchain, "quarto", lambda: [str(batch)])
    assert programs._command.__wrapped__("typst") == [str(home / "typst")]


def test_quartos_own_commands_make_the_same_pdf(monkeypatch):
    def make():
        return to_pdf(to_typst("Some *words*: $x^2$.", "markdown")[0], COURSE, {}, title="T")

    direct = make()
    monkeypatch.setattr(programs, "_command", lambda name: [*toolchain.quarto(), name])
    assert make() == direct


@pytest.mark.parametrize(
    "code", ["", "open('out.pdf', 'w')", "open('out.pdf', 'w').write('%PDF-1.7 and no more')"]
)
def test_a_missing_empty_or_cut_pdf_is_noticed(fake_quarto, code):
    fake_quarto(code)
    with pytest.raises(LessonError, match=r"wrote nothing|broken PDF"):
        to_pdf("x", COURSE, {}, title="T")
