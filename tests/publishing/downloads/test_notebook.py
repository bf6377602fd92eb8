import json
import re
import subprocess
import sys

import nbformat
import pytest
from lxml.html import document_fromstring

from lib.errors import LessonError
from lib.publishing.downloads.notebook import notebook

LABS = ["r-squared-lab", "regression-experiment"]
# Runs in the notebook's kernel before its first cell.
BARE = """
import sys
sys.modules.update(dict.fromkeys(["lib", "sklearn", "scipy"]))
"""


def read(site, name):
    page = document_fromstring((site / "lessons" / f"{name}.html").read_text(encoding="utf-8"))
    return page, nbformat.read(site / "downloads" / f"{name}.ipynb", as_version=4)


def solutions(page):
    return {
        lab.get("id").removeprefix("lab-"): lab.find(".//details//pre").text_content()
        for lab in page.find_class("lab")
    }


@pytest.mark.parametrize("name", LABS)
def test_a_notebook_runs_as_it_comes_and_passes_once_solved(site, name, tmp_path):
    page, book = read(site, name)
    nbformat.validate(book)
    solved, answers = read(site, name)[1], solutions(page)
    for cell in solved.cells:
        cell.source = answers.get(cell.metadata.get("exercise"), cell.source)
        cell.id += "-solved"
    book.cells = [nbformat.v4.new_code_cell(BARE), *book.cells, *solved.cells]
    file = tmp_path / "lab.ipynb"
    nbformat.write(book, file)
    execute = [sys.executable, "-m", "jupyter", "execute", "--inplace", file.name]
    subprocess.run(execute, cwd=tmp_path, check=True)

    cells = nbformat.read(file, as_version=4).cells
    checks = [cell for cell in cells if "check" in cell.metadata.get("tags", [])]
    titles = [cell.outputs[0].text.splitlines()[0] for cell in checks]
    assert titles == ["Not finished yet"] * len(answers) + ["Correct"] * len(answers)
    plots = [out for cell in checks for out in cell.outputs if "image/png" in out.get("data", {})]
    assert len(plots) == ("best_fit_line" in answers)


@pytest.mark.parametrize("name", LABS)
def test_a_notebook_has_the_pages_formulas_and_figures_but_no_solutions(site, name):
    page, book = read(site, name)
    text = "\n".join(cell.source for cell in book.cells)
    for code in solutions(page).values():
        assert code[code.index("def ") :] not in text
    assert not re.search(r"(from|import) lib\b", text)
    shown = "[not(ancestor::details or ancestor::template or ancestor::*[@class='widget-live'])]"
    for tex in page.xpath(f"//main//annotation{shown}"):
        assert " ".join(tex.text.split()) in text
    figures = page.xpath(f"//main//svg[@role='img']{shown}")
    assert sum(len(cell.get("attachments", {})) for cell in book.cells) == len(figures)


def test_a_page_without_a_lab_has_no_notebook():
    assert notebook("<main><p>Prose.</p></main>", {}) is None


@pytest.mark.parametrize(
    ("labs", "words"), [([("b", ["a"]), ("a", [])], "Show a higher"), ([("a", [])] * 2, "twice")]
)
def test_exercises_out_of_order_stop_the_build(labs, words):
    data = [json.dumps({"spec": {"name": name, "after": after}}) for name, after in labs]
    scripts = "".join(f'<script class="lab-data">{each}</script>' for each in data)
    with pytest.raises(LessonError, match=words):
        notebook(f"<main>{scripts}</main>", {})


def test_answers_are_left_out_and_other_code_becomes_a_listing():
    lab = {
        "spec": {"name": "f", "after": [], "data": {}},
        "starter": "def f(): ...",
        "hints": ["<b>"],
        "python": {"checker.py": ""},
    }
    book = notebook(
        f"""<main><h1>Title</h1><p>Costs $5 or $6, <a href="other.html">see</a> &lt;b&gt;</p>
        <details class="answer"><p>SECRET</p></details>
        <details class="code-fold"><pre>SECRET</pre></details>
        <pre class="sourceCode python"><code>import sklearn\n## a comment</code></pre>
        <div class="lab"><script class="lab-data">{json.dumps(lab).replace("<", "&lt;")}</script>
        <details class="solution"><pre>SECRET</pre></details></div></main>""",
        {},
    )
    assert "SECRET" not in book
    opening = json.loads(book)["cells"][0]
    assert opening["cell_type"] == "markdown"
    assert r"Costs \$5 or \$6, see \<b\>" in opening["source"]
    assert "``` python\nimport sklearn\n## a comment\n```" in opening["source"]
