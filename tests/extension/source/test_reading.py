"""Settings, profiles and pages are read as Quarto reads them, with each value's file and line."""

import pytest

from lib.errors import LessonError
from lib.extension.source.document import read_document
from lib.extension.source.markdown import Span
from lib.extension.source.options import cell_code, cell_options
from lib.extension.source.settings import Settings, output_folder

PROFILES = {
    "_quarto.yml": "website:\n  title: Base\nproject:\n  output-dir: _site\n",
    "_quarto-a.yml": "project:\n  output-dir: _a\n",
    "_quarto-b.yaml": "\n\nproject:\n  output-dir: _b\n",
}


@pytest.fixture
def course(tmp_path, monkeypatch):
    monkeypatch.delenv("QUARTO_PROFILE", raising=False)

    def write(files):
        for name, text in files.items():
            (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return tmp_path

    return write


@pytest.mark.parametrize(
    ("variable", "added", "others", "folder"),
    [
        ("", "", {}, "_site"),
        ("a", "", {}, "_a"),
        ("b,a", "", {}, "_b"),
        ("", "profile:\n  default: b\n", {}, "_b"),
        ("a", "profile:\n  default: b\n", {}, "_a"),
        ("", "profile:\n  group: [b, a]\n", {}, "_b"),
        ("a", "profile:\n  group: [[b, a], [c, d]]\n", {}, "_a"),
        ("", "", {"_environment": 'QUARTO_PROFILE="a"\n'}, "_a"),
        ("", "profile:\n  default: b\n", {"_quarto.yml.local": "profile:\n  default: a\n"}, "_a"),
        ("a", "", {"_quarto.yml.local": "project:\n  output-dir: mine\n"}, "mine"),
        ("", "metadata-files: [_quarto-a.yml]\n", {}, "_a"),
    ],
)
def test_the_active_profile_decides(course, monkeypatch, variable, added, others, folder):
    monkeypatch.setenv("QUARTO_PROFILE", variable)
    project = course(PROFILES | {"_quarto.yml": PROFILES["_quarto.yml"] + added} | others)
    assert output_folder(project).name == folder
    assert Settings(project).text("website", "title") == "Base"


def test_a_setting_knows_its_file_and_line(course, monkeypatch):
    monkeypatch.setenv("QUARTO_PROFILE", "b")
    setting = Settings(course(PROFILES)).find("project", "output-dir")
    assert str(setting.error("Wrong", "Mend it.")) == "_quarto-b.yaml:4: Wrong. Mend it."


def test_an_empty_setting_is_no_setting(course):
    assert Settings(course({"_quarto.yml": "a:\nb: null\nc: ''\n"})).under() == [
        (("c",), "", "_quarto.yml", 3)
    ]


@pytest.mark.parametrize(
    "text", [b"a: 1\nb: c: d\n", b'a: 1\nb: "c\nd: 2\n', b"a: 1\na: 2\n", b"a: 1\nb: caf\xe9\n"]
)
def test_unreadable_settings_name_their_line(course, text):
    with pytest.raises(LessonError, match=r"^_quarto\.yml:2: "):
        Settings(course({"_quarto.yml": text}))


@pytest.mark.parametrize(
    ("text", "place", "words"),
    [
        ("---\nauthor: Me\ntitle: Lab: rooms\n---\n", "page.qmd:3", "quote"),
        ("---\r\nauthor: Me\r\ntitle: Lab: rooms\r\n---\r\n", "page.qmd:3", "quote"),
        ("Text\n\n{{< include _huoses.qmd >}}\n", "page.qmd:3", "_huoses.qmd does not exist"),
        ("---\ntitle: A\n---\nR² is\n".encode("cp1252"), "page.qmd:4", "UTF-8"),
        ("Text".encode("utf-16"), "page.qmd:1", "UTF-8"),
        ("{{< include _old.qmd >}}\n", "_old.qmd:2", "UTF-8"),
    ],
)
def test_an_unreadable_page_names_its_line(course, text, place, words):
    project = course({"page.qmd": text, "_old.qmd": "One\nCafé\n".encode("cp1252")})
    [problem] = map(str, read_document(project, project / "page.qmd").problems)
    assert problem.startswith(f"{place}: ") and words in problem


def test_a_cell_is_split_into_options_and_code():
    cell = Span(10, "#| eval: false\n# | echo: true\nx = 1\n#| late: true\n")
    assert [(o.keys, o.is_on) for o in cell_options(cell)] == [
        (("eval",), False),
        (("echo",), True),
    ]
    assert cell_code(cell) == (40, "x = 1\n#| late: true\n")
