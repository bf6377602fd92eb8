"""A mistake ends in a few lines about the instructor's own file."""

import os
from unittest.mock import patch

import nbformat
import pytest
from nbclient import NotebookClient

from lib.extension.record import Record, of_page

SET_UP = """\
from lib import claim, load, split
houses = load("houses.csv")
s = split(houses, x="Year", y="Price", at=2010)
def halve(value):
    return value / 0
class Unprintable:
    def _repr_markdown_(self):
        return undefined"""
# Each of these is tried as a cell and as an inline expression.
MISTAKES = {
    "hosues": ["NameError: name 'hosues' is not defined. Did you mean 'houses'?"],
    "s.lfet": ["AttributeError", "Did you mean 'left'?"],
    'split(houses, x="Year", y="Price", att=2010)': ["TypeError", "Did you mean 'at'?"],
    'houses["Prise"]': ["Prise", "Price"],
    'houses["Area"]': ["houses.csv", "row 3", "Area", "big"],
    'claim(s.sse < 0, "the split is perfect")': ["no longer true: the split is perfect"],
    "s.sse +": ["SyntaxError"],
}
UNINDENTED = "if s:\npass"
UNEVEN = "if s:\n    s\n  s.left"
CELLS = [
    *MISTAKES,
    UNINDENTED,
    UNEVEN,
    "from lib import splitt",
    "halve(s.sse)",
    "import broken",
    "s.sse",
    "s.sse",
]
INLINE = [*MISTAKES, "Unprintable()"]


def cell(code):
    return f"```{{python}}\n#| echo: true\n\n{code}\n```\n\n"


PAGE = (
    "---\ntitle: Mistakes\n---\n\n{{< include _set-up.qmd >}}\n\n"
    + "".join(map(cell, CELLS))
    + "".join(f"It is `{{python}} {code}`.\n\n" for code in INLINE)
)


def line_of(text):
    return PAGE.split("\n").index(text) + 1


@pytest.fixture(scope="module")
def said(tmp_path_factory):
    """What the kernel says of each cell and inline expression, when asked as Quarto asks."""
    course = tmp_path_factory.mktemp("mistakes")
    for name, text in {
        "page.qmd": PAGE,
        "_set-up.qmd": cell(SET_UP),
        "broken.py": "x = 1\ny = (\n",
        "houses.csv": "Year,Price,Area\n2010,1,10\n2011,2,big\n2012,4,30\n",
    }.items():
        (course / name).write_text(text, encoding="utf-8")
    variables = {
        "QUARTO_PROJECT_ROOT": str(course),
        "QUARTO_DOCUMENT_PATH": str(course),
        "QUARTO_DOCUMENT_FILE": "page.qmd",
    }
    Record("page.qmd").save(of_page(course, "page.qmd"))
    # The second of two identical cells is the one that fails.
    codes = [SET_UP, *CELLS[:-1], "kept, s = s, None", CELLS[-1], "s = kept"]
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code) for code in codes])
    client = NotebookClient(notebook, allow_errors=True)
    messages = {}
    client.km = client.create_kernel_manager()
    client.km.kernel_spec.metadata["kernel_provisioner"] = {"provisioner_name": "worked"}
    with patch.dict(os.environ, variables), client.setup_kernel(cwd=course):
        begin = {"comm_id": "0", "target_name": "quarto_kernel_setup", "data": {"options": {}}}
        client.kc.shell_channel.send(client.kc.session.msg("comm_open", begin))
        for index, each in enumerate(notebook.cells):
            for output in client.execute_cell(each, index).outputs:
                messages[each.source] = "\n".join(output.get("traceback", []))
        for code in INLINE:
            reply = client.wait_for_reply(client.kc.execute("", user_expressions={"0": code}))
            result = reply["content"]["user_expressions"]["0"]
            messages["inline", code] = f"{result.get('ename')}: {result.get('evalue')}"
    return messages


@pytest.mark.parametrize("inline", [False, True], ids=["cell", "inline"])
@pytest.mark.parametrize("code", MISTAKES)
def test_a_mistake_gets_its_file_line_and_cause_in_two_lines(said, code, inline):
    written = f"It is `{{python}} {code}`." if inline else code
    cause, quoted = said[("inline", code) if inline else code].split("\n")
    assert cause.startswith(f"page.qmd:{line_of(written)}: ")
    assert all(words in cause for words in MISTAKES[code]), cause
    assert quoted.strip() == written


def test_bad_indentation_is_counted_in_the_pages_lines(said):
    line = line_of("if s:")
    assert said[UNINDENTED].startswith(f"page.qmd:{line + 1}: IndentationError")
    assert f"statement on line {line}" in said[UNINDENTED]
    assert said[UNEVEN].startswith(f"page.qmd:{line_of('  s.left')}: IndentationError")


def test_a_misspelt_import_suggests_the_near_name(said):
    assert "from 'lib'. Did you mean 'split'?" in said["from lib import splitt"]


def test_a_mistake_in_an_included_function_names_that_file_and_the_call(said):
    lines = said["halve(s.sse)"].split("\n")
    assert lines[0].startswith("_set-up.qmd:8: ")
    assert lines[2] == f"  called from page.qmd:{line_of('halve(s.sse)')}"


def test_a_mistake_in_the_courses_own_python_names_that_file_too(said):
    assert "raised in broken.py:2\n    y = (" in said["import broken"]


def test_identical_cells_are_told_apart(said):
    assert said["s.sse"].startswith(f"page.qmd:{line_of('s.sse') + 6}: AttributeError")


def test_an_inline_value_that_fails_to_print_is_a_mistake(said):
    assert said["inline", "Unprintable()"].startswith("_set-up.qmd:11: NameError")


def test_plain_quarto_render_ends_in_the_short_message(make_course, quarto):
    page = "---\ntitle: Page\n---\n\n" + cell('from lib import load\nload("missing.csv")')
    course = make_course({"lessons/page.qmd": page}, theme="none")
    done = quarto(course, "render", "lessons/page.qmd")
    assert done.returncode
    _, found, message = done.stdout.partition("lessons/page.qmd:9: ")
    assert found, done.stdout
    assert "missing.csv" in message.split("\n")[0]
    assert "Traceback" not in done.stdout
    assert "site-packages" not in done.stdout
