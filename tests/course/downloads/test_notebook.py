import base64
import json
import re

import nbformat
import pytest
from lxml.html import document_fromstring
from nbclient import NotebookClient

from lib.course.downloads.live import live_cells
from lib.course.downloads.notebook import notebook
from lib.course.downloads.still import still_copy
from lib.errors import LessonError

WITHOUT_LIB = "import sys\nsys.modules['lib'] = None\n__import__('gc').disable()"
HEADER = '<header id="title-block-header"><h1>Title</h1></header>'


def read(site, name):
    page = document_fromstring((site / "lessons" / f"{name}.html").read_text(encoding="utf-8"))
    book = nbformat.read(site / "downloads" / f"{name}.ipynb", as_version=4)
    nbformat.validate(book)
    return page, book


def solutions(page):
    """Each exercise's cell, solved."""
    return [
        f"%%exercise {lab.get('id').removeprefix('lab-')}\n"
        + lab.find_class("solution")[0].find(".//pre").text_content()
        for lab in page.find_class("lab")
    ]


def code_of(book):
    return [cell.source for cell in book.cells if cell.cell_type == "code"]


def run(codes, folder):
    """The cells, after running in a fresh kernel in this folder."""
    cells = list(map(nbformat.v4.new_code_cell, [WITHOUT_LIB, *codes]))
    client = NotebookClient(nbformat.v4.new_notebook(cells=cells), shutdown_kernel="immediate")
    return client.execute(cwd=folder).cells[1:]


def printed(cell):
    return "".join(output.get("text", "") for output in cell.outputs)


def test_runs_in_an_empty_folder_with_exercises_and_take_away_code_kept_apart(odd_site, tmp_path):
    page, book = read(odd_site, "odd")
    set_up, *_ = codes = code_of(book)
    edit = "open('houses.csv', 'w').write('mine')"
    after = "print(sq_err, type(x).__name__, 'np' in globals())"
    cells = run([*codes, *solutions(page), after, edit, set_up], tmp_path)
    assert [printed(cell).split("\n")[0] for cell in cells[:-2]] == [
        *("", "", "8 houses", "Not finished yet", "Correct"),
        "a take-away variable DataFrame False",
    ]
    assert "houses.csv is kept" in printed(cells[-1])
    assert (tmp_path / "houses.csv").read_text() == "mine"


def test_folded_code_is_left_out_and_code_that_needs_it_is_a_listing(odd_site):
    text = "\n".join(c.source for c in read(odd_site, "odd")[1].cells if c.cell_type == "markdown")
    assert re.search(r"``` python\nprint\(s.sse\)\n```\s+``` text\n0.06899", text)
    assert "0.01732" in text
    assert not re.search("folded_secret|8 houses|Answer:|np.sum\\(diff", text)
    pictures = re.findall(r"!\[.+\]\(data:image/png;base64,(.*)\)", text)
    assert [base64.b64decode(picture)[1:4] for picture in pictures] == [b"PNG"] * 2


def test_a_lesson_without_code_has_a_notebook_too(odd_site):
    book = read(odd_site, "other")[1]
    text = " ".join(" ".join(cell.source for cell in book.cells).split())
    assert code_of(book) == []
    for words in (
        "**Second tab** Second pane.",
        "**× Wrong:** it rains",
        "Words at the foot.",
        "data:image/png",
    ):
        assert words in text


def test_every_notebook_of_the_course_runs_and_passes_once_solved(site, tmp_path):
    for file in (site / "lessons").glob("*.html"):
        page, book = read(site, file.stem)
        text, solved = "\n".join(cell.source for cell in book.cells), solutions(page)
        assert not [code for code in solved if code[code.index("def ") :] in text]
        assert not re.search(r"\*(Run|Check)\*|attachment:", text)
        if codes := code_of(book):
            (folder := tmp_path / file.stem).mkdir()
            for cell in run([*codes, *solved], folder)[len(codes) :]:
                assert "Correct" in printed(cell), file.name
                drawn = any("image/png" in output.get("data", {}) for output in cell.outputs)
                assert drawn or not cell.source.startswith("%%exercise best_fit_line")


def follow(project, *cells):
    """`live_cells` for a lesson of these cells. Those that end in `# hidden` aren't shown."""
    (project / "a.qmd").write_text("".join(f"```{{python}}\n{cell}\n```\n\n" for cell in cells))
    shown = [cell for cell in cells if not cell.endswith("# hidden")]
    return live_cells(project, project / "a.qmd", shown, ["a.csv"])


@pytest.mark.parametrize(
    ("cells", "live"),
    [
        (["import numpy as np", "def f(v): return np.sum(v)", "display(f([1]))"], [True] * 3),
        (["from lib import split", "split"], [False, False]),
        (["import lib.figures as f"], [False]),
        (["x = 1 # hidden", "x = x + 1", "y = x"], [False, False]),
        (["x = 1", "x = 2 # hidden", "print(x)", "x = 3", "print(x)"], [True, False, True, True]),
        (["import math", "import math # hidden", "math.pi"], [True, True]),
        (["x = 1", "[x for x in 'ab'] # hidden", "x"], [True, True]),
        (["for each row:"], [False]),
    ],
)
def test_a_cell_is_live_only_if_a_fresh_notebook_would_give_the_same(tmp_path, cells, live):
    assert follow(tmp_path, *cells) == live


@pytest.mark.parametrize(
    ("code", "live"),
    [
        ("pd.read_csv('a.csv')", True),
        ("path = 'a.csv'\npd.read_csv(path, sep=',')", True),
        ("pd.read_csv(filepath_or_buffer='a.csv')", True),
        ("import io\npd.read_csv(io.StringIO('x'))", True),
        ("print('b.csv')  # pd.read_csv('b.csv')", True),
        ("pd.read_csv('a' + '.csv')", False),
        ("pd.read_csv('lessons/data/marks.csv')", False),
    ],
)
def test_a_cell_is_live_only_if_it_reads_what_the_page_offers(tmp_path, code, live):
    assert follow(tmp_path, "import pandas as pd", code) == [True, live]


def book_of(body, folder):
    still = still_copy(document_fromstring(f"<main>{HEADER}{body}</main>"))
    return json.loads(notebook(still, {}, folder, folder / "a.qmd", {}))


@pytest.mark.parametrize(
    ("labs", "words"), [([("b", ["a"]), ("a", [])], "Show a higher"), ([("a", [])] * 2, "twice")]
)
def test_exercises_out_of_order_stop_the_build(labs, words, tmp_path):
    data = [json.dumps({"spec": {"name": name, "after": after}}) for name, after in labs]
    with pytest.raises(LessonError, match=words):
        book_of("".join(f'<script class="lab-data">{each}</script>' for each in data), tmp_path)


def test_prose_stays_text_and_loses_what_is_for_the_screen(tmp_path):
    body = '<p>Costs $5 or $6, &lt;b&gt;<span class="screen-only"> Press Run.</span></p>'
    assert book_of(body, tmp_path)["cells"][-1]["source"] == (
        r"Costs <span>&#36;</span>5 or <span>&#36;</span>6, \<b\>"
    )


def test_working_is_set_as_it_is_when_a_cell_shows_it(tmp_path):
    line = '<span class="line{}"><span class="math inline">{}</span></span>'
    lines = line.format("", "x = 1 + 1") + line.format(" continued", "= 2")
    box = f'<div class="working tone-model"><div class="step"><p>{lines}</p></div></div>'
    source = book_of(f"{box}<ul><li>{box}</li></ul>", tmp_path)["cells"][-1]["source"]
    assert source.startswith("> &emsp; $x = 1 + 1$\n> \n> &emsp;&emsp; $= 2$\n")
    assert re.search(r"- \$x = 1 \+ 1\$  \n +\$= 2\$", source)
