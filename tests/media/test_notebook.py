"""A notebook gets what JupyterLab, VS Code, Colab and GitHub all show."""

import io
import re
from base64 import b64decode

import pytest
from IPython.core.formatters import DisplayFormatter
from PIL import Image, ImageColor

from lib import listing, total, working
from lib.media import tex
from lib.media.pictures import PALETTE

PANDOCS = re.compile(r":::|\]\{|\{=html\}|<svg|<script|<style|shortcodes=")


@pytest.fixture
def output(off_page):
    """`output(result)`: what IPython sends a notebook, by MIME type."""
    return lambda result: off_page(DisplayFormatter().format, result)[0]


def test_every_result_is_markdown_or_a_png(results, output):
    pictures = "figure", "movable", "bands", "qq", "path"
    for name, result in results.items():
        [kind] = output(result).keys() - {"text/plain"}
        assert kind == ("image/png" if name in pictures else "text/markdown"), name
        assert not PANDOCS.search(output(result)[kind]), name


def test_each_line_of_working_is_a_line(results, output):
    first, gap, second = output(results["working"])["text/markdown"].splitlines()[4:7]
    assert gap == "> "
    assert first.endswith(r"$\displaystyle b = \frac{S_{xy}}{S_{xx}}$ ")
    assert second.endswith(r"$\displaystyle = \frac{22.5}{14.75} \approx 1.525$")


def test_a_figure_has_its_colours_and_its_words(results, output):
    picture = Image.open(io.BytesIO(b64decode(output(results["figure"])["image/png"])))
    colours = {colour for _, colour in picture.convert("RGB").getcolors(1 << 24)}
    assert {ImageColor.getrgb(PALETTE[tone]) for tone in ("paper", "model", "ink")} <= colours
    # The title of the x axis is alone at the foot.
    foot = picture.convert("L").crop((0, picture.height - 50, picture.width, picture.height))
    assert foot.getextrema()[0] < 128


def test_a_slider_shows_its_first_and_last_stops(results, output):
    shown = output(results["slider"])["text/markdown"]
    assert re.findall(r"\*\*Guess&#58; (\d)", shown) == ["7", "9"]
    assert shown.count('<img alt="Fare') == shown.count(r"\text{SSE}") == 2


@pytest.mark.parametrize("name", ["ask", "choose", "practice", "exercise"])
def test_answers_are_folded(results, output, name):
    shown = output(results[name])["text/markdown"]
    answer = re.compile(r"\*\*Answer:|np\.sum")
    assert answer.search(shown)
    assert not answer.search(re.sub("(?s)<details.*?</details>", "", shown))


def test_two_dollar_signs_in_names_start_no_formula(odd, output):
    shown = output(listing(odd.names))["text/markdown"]
    assert shown.count("<span>&#36;</span>") == shown.count("&#36;") == 2
    assert output(odd.names[0])["text/markdown"].startswith("Cost &#40;<span>")


def test_signs_in_a_name_leave_text_mode(odd):
    assert tex.portable(str(odd.names[0].tex)) == r"{\text{Cost (}{\$}\text{) a}{\_}\text{b}}"


def test_a_long_sum_is_broken_between_its_terms(odd, output):
    column = odd[odd.names[0]]
    shown = output(working(total((column - 1000.125) ** 2 * column)))["text/markdown"]
    assert shown.count("$  \n> &emsp;&emsp;&emsp; $\\displaystyle {} + ") == 2
