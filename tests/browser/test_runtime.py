"""`lib` in Pyodide, and its Markdown in the page. One Python serves all of these tests."""

import os
import re
import shutil
import subprocess

import pytest
from lxml.html import fragment_fromstring

from lib import Table, choose, exercise, fit_line, grow_tree, option, practice, show, split, working
from lib.extension.finishing.typeset import typeset
from lib.extension.tools import bundle, toolchain
from lib.extension.tools.assets import site_assets
from lib.showing.practice.fresh import draw

FILES = sorted((bundle.root() / "lessons" / "practice").glob("*.py"))
HARNESS = """
import { Python } from "./lab/python.ts";
import { ASSETS } from "./python/assets.ts";
import * as python from "./python/lib.ts";
import { loadRender } from "./working/load.ts";
const lib = new python.Lib(ASSETS);
const outcome = (call) => call.then(
  (value) => ["value", value],
  (error) => [Object.keys(python).find((name) => error instanceof python[name]) ?? error.name,
              error.message]);
const labs = new Python(new URL("lab.worker.js", ASSETS));
Object.assign(window, { lib, labs, outcome, load: () => loadRender(ASSETS) });
"""
HOSTILE = [
    "<img src=x onerror=alert(1)>",
    "[a](https://example.org) www.example.org",
    r"$\href{https://example.org}{x}$ \ ] *b* `c` | } ",
    'it\'s "5" -- &amp; ... :::',
]


@pytest.fixture(scope="module")
def page(tmp_path_factory, browser, serve):
    folder = tmp_path_factory.mktemp("runtime")
    shutil.copytree(site_assets(), folder, dirs_exist_ok=True)
    script = "require('esbuild').buildSync({stdin: {contents: process.argv[1], resolveDir: '.'}, "
    script += "bundle: true, outfile: process.argv[2]})"
    subprocess.run(
        [toolchain.node(), "-e", script, HARNESS, folder / "harness.js"],
        cwd=bundle.root() / "web" / "src",
        env=os.environ | {"NODE_PATH": str(toolchain.packages())},
        check=True,
    )
    (folder / "index.html").write_text('<!DOCTYPE html><script src="harness.js"></script><main>')
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(serve(folder))
        yield page


def call(page, name, *values):
    return page.evaluate("([name, values]) => outcome(lib.call(name, values))", [name, values])


def rendered(page, markdown, authored=False):
    html = page.evaluate(
        """async ([markdown, authored]) => {
          const main = document.querySelector("main");
          main.replaceChildren((await load())(markdown, { authored }));
          return main.outerHTML;
        }""",
        [str(markdown), authored],
    )
    return fragment_fromstring(html)


def by_pandoc(markdown):
    command = [*toolchain.quarto(), "pandoc", "--from=markdown", "--katex", "--columns=9999"]
    done = subprocess.run(
        command, input=markdown, capture_output=True, encoding="utf-8", check=True
    )
    main = fragment_fromstring(done.stdout, create_parent="main")
    assert typeset(main.cssselect("span.math"))
    return main


def outline(main):
    """Each tag with its attributes, and each text, less what Quarto and the page's script add."""
    for tied in main.find_class("tied"):
        tied.drop_tag()
    for element in main.iter("table", "tr"):
        element.attrib.pop("class", None)
    lines = []
    for element in main.iter():
        texts = (re.sub(r"\s+", " ", text or "") for text in (element.text, element.tail))
        lines.append((element.tag, len(element), dict(element.attrib), *map(str.strip, texts)))
    return [*lines, [" ".join(p.text_content().split()) for p in main.iter("p", "li", "td", "th")]]


def hostile_working():
    x, y, kind, other = HOSTILE
    columns = {x: [1, 2, 3, 5, 8], y: [2, 3, 5, 4, 9], kind: [*HOSTILE, x], other: [1, 0, 2, 7, 3]}
    table = Table.of(columns)
    line = fit_line(table, x=[x, other], y=y)
    return (
        f"{show(table)}\n\n{working(line, table=True)}\n\n{working(grow_tree(table, x=kind, y=y))}"
    )


def test_a_failed_load_is_tried_again_and_reports_progress(page):
    page.context.route("**/lib.zip", lambda route: route.fulfill(status=503))
    assert call(page, "lib.text.counted", 2, "row")[0] == "LoadFailure"
    page.context.unroute("**/lib.zip")
    page.evaluate("window.shares = []; lib.watchers.add((share) => shares.push(share)); 0")
    assert call(page, "lib.text.counted", 2, "row") == ["value", "2 rows"]
    assert page.evaluate("Math.max(...shares)") == pytest.approx(1)


def test_a_refusal_keeps_its_words_and_a_fault_its_traceback(page):
    kind, message = call(page, "lib.load", "none.csv")
    assert (kind, message[:26]) == ("Refusal", "There is no file none.csv.")
    kind, message = call(page, "lib.text.counted")
    assert kind == "Fault" and "TypeError" in message


def test_an_overtaken_call_gives_no_result_and_spares_python(page):
    call(page, "os.environ.setdefault", "SAME", "yes")
    outcomes = page.evaluate("""() => {
      const stop = new AbortController();
      const { signal } = stop;
      setTimeout(() => stop.abort(), 50);
      return Promise.all([
        lib.call("time.sleep", [0.3], { signal }),
        lib.call("os.environ.pop", ["SAME"], { signal }),
        lib.call("os.getenv", ["SAME"]),
      ].map(outcome));
    }""")
    assert [kind for kind, _ in outcomes] == ["AbortError", "AbortError", "value"]
    assert outcomes[2][1] == "yes"


def test_every_practice_file_gives_the_variant_that_the_build_would(page):
    assert FILES
    for file in FILES:
        values = (file.name, file.read_text(encoding="utf-8"), 1_000_000_007, None)
        assert call(page, "lib.showing.practice.fresh.draw", *values) == ["value", draw(*values)]


def test_markdown_comes_out_as_pandoc_sets_it(page, houses):
    results = [
        split(houses, x="Year", y="Price", at=2010),
        fit_line(houses, x=["Year", "Area"], y="Price"),
        grow_tree(houses, x=["Year", "Area"], y="Price", max_depth=2),
    ]
    blocks = [
        *(working(result, table=True) for result in results),
        show(houses, by=results[0]),
        choose(option("It's $a_1 * b$, *or* $c_2 * d$.", True), option("[1, 2]", why='A "b".')),
        "From $5 to $6 -- or *so $a*b$ much*... See [this](a.html), `x[0]` and H<sub>2</sub>.",
        "$$\nx^2\n$$\n\n1. \"**One**\" and 'two'\n2. \"$x$\" isn't $y$'s",
        "| $|e|$ | b |\n|--:|:--|\n| $a | b$ | 2 |",
        "H~2~O is ~~not~~ R^2^, nor ~5 ^ 2.",
        hostile_working(),
        *(practice(file).variant(1) for file in FILES),
    ]
    markdown = "\n\n".join(map(str, blocks))
    assert outline(rendered(page, markdown, authored=True)) == outline(by_pandoc(markdown))


def test_headers_and_cells_stay_text(page):
    main = rendered(page, hostile_working())
    assert [th.text_content() for th in main.cssselect("th")[:4]] == [h.strip() for h in HOSTILE]
    assert not main.cssselect("a, img, em, code, .katex-error, [href]")
    unescaped = rendered(page, "\n\n".join(HOSTILE) + '\n\n[a]{onclick="b"} ![c](d.png)')
    assert not unescaped.cssselect("a, img, [href], [onclick]")


def test_a_call_that_hangs_is_ended(page):
    hang = "outcome(lib.call('builtins.exec', ['while True: pass'], { limit: 200 }))"
    assert page.evaluate(hang)[0] == "Stopped"


def test_a_practice_file_looks_up_the_values_that_the_build_would(page):
    code = '''"""Look-ups."""
from lib import Dice, ask, f_distribution, pose, student_t, working

def question(seed):
    df = Dice(seed).roll(2, 30)
    t, p = student_t(df).quantile(0.975), f_distribution(2, df).above(3)
    return pose("Look it up.", ask(t, working=working(t, p)))
'''
    values = "look_ups.py", code, 7, None
    assert call(page, "lib.showing.practice.fresh.draw", *values) == ["value", draw(*values)]


def test_an_exercise_looks_up_a_value_in_the_labs_python(page):
    lab = exercise("lessons/exercises/sq_err.py")
    code = "from lib import student_t\nprint(round(student_t(2).quantile(0.975), 5))\n"
    code += lab.source.solution_code
    attempt = {"action": "run", "name": "sq_err", "codes": {"sq_err": code}}
    attempt["specs"] = {"sq_err": lab.spec}
    assert page.evaluate("attempt => labs.attempt(attempt)", attempt)["output"] == "4.30265\n"
