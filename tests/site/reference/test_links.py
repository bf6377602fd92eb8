"""Only the names that a lesson really imports from lib link to the reference."""

import re
from html import escape, unescape

import pytest

from lib.extension.finishing.links import link_code


def highlighted(code):
    marked = re.sub(r'"[^"]*"|#.*|\bdef\b|=', r"<span>\g<0></span>", escape(code, quote=False))
    return f'<pre><code class="sourceCode python">{marked}</code></pre>'


@pytest.fixture
def links(tmp_path):
    (tmp_path / "reference.qmd").touch()
    (tmp_path / "lessons").mkdir()

    def find(code, hidden="", in_cell=True):
        source = tmp_path / "lessons" / "page.qmd"
        (tmp_path / "lessons" / "_setup.qmd").write_text(f"```{{python}}\n{hidden}\n```\n", "utf-8")
        cell = f"```{{python}}\n#| code-fold: false\n{code}\n```\n" * in_cell
        source.write_text("{{< include _setup.qmd >}}\n\n" + cell, "utf-8")
        html = link_code(highlighted(code), "../", source)
        assert unescape(re.sub("<[^>]*>", "", html)) == code
        return re.findall(r'href="\.\./reference\.html#([\w-]+)">([^<]*)<', html)

    return find


def test_a_name_imported_in_a_hidden_cell_is_linked(links):
    code = 'é = ["é" < a, split(t), sq_err(a, b)]'
    assert links(code, "from lib import split, sq_err") == [("split",) * 2, ("sq_err",) * 2]


def test_imports_aliases_and_prefixes_are_linked(links):
    code = "import lib\nfrom lib import figures, load as read\nread(a)\nlib.figures.tree(b)"
    assert links(code) == [
        ("figures", "figures"),
        ("load", "load"),
        ("load", "read"),
        ("figures-tree", "lib.figures.tree"),
    ]


@pytest.mark.parametrize(
    "code",
    [
        "def sq_err(a, b):\n    return a\nsq_err(1, 2)",
        'text.split("split")  # split',
        "f(split=1)",
        "def f(split):\n    return split",
        "[split for split in splits]",
        "split = 1\nprint(split)",
        "from sklearn.model_selection import split\nsplit(a)",
        "load(a)",
        "split(",
    ],
)
def test_a_name_that_is_not_libs_is_left_alone(links, code):
    assert links(code, "from lib import split, sq_err") == []


def test_a_labs_solution_does_not_borrow_the_lessons_imports(links):
    assert links("sq_err(a, b)", "from lib import sq_err", in_cell=False) == []


def test_nothing_is_linked_in_a_course_without_a_reference(links, tmp_path):
    (tmp_path / "reference.qmd").unlink()
    assert links("split(a)", "from lib import split") == []
