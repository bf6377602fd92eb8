"""Whatever the site ships of other people's work, it ships with the text of its licence."""

import re
import shutil
from pathlib import PurePosixPath

import pdfplumber
import pytest

from lib.extension.tools.assets import site_assets


def shipped(site):
    """The site's scripts, styles and fonts, and the fonts in its PDFs."""
    for folder in ("assets", "site_libs"):
        for file in (site / folder).rglob("*"):
            if file.is_file() and file.parent.name != "licenses":
                yield file.relative_to(site).as_posix()
    for file in site.rglob("*.pdf"):
        with pdfplumber.open(file) as pdf:
            for page in pdf.pages:
                for font in page.page_obj.resources.get("Font", {}).values():
                    if name := font.resolve().get("BaseFont"):
                        yield "font/" + name.name.split("+")[-1]


def unlicensed(site):
    """What no row of the index covers, and the licences that it names and that have no text."""
    folder = site / "assets" / "licenses"
    index = (folder / "README.txt").read_text(encoding="utf-8")
    rows = dict(re.findall(r"^(\S+/\S+)  +(.+)$", index, re.MULTILINE))
    named = {*" ".join(rows.values()).split(), *re.findall(r"^(\S+) \d\S*: ", index, re.MULTILINE)}
    texts = {file.stem for file in folder.glob("*.txt") if file.stat().st_size > 500}
    uncovered = {name for name in shipped(site) if not any(map(PurePosixPath(name).match, rows))}
    return sorted(uncovered | (named - texts - {"npm"}))


@pytest.fixture
def assets_only(tmp_path):
    shutil.copytree(site_assets(), tmp_path / "assets")
    return tmp_path


def test_everything_in_the_site_has_its_licence(site):
    assert any(name.startswith("font/") for name in shipped(site))
    assert unlicensed(site) == []


def test_a_new_file_or_a_lost_text_is_found(assets_only):
    assert unlicensed(assets_only) == []
    (assets_only / "assets" / "fonts" / "comic.woff2").touch()
    for name in ("numpy", "codemirror-view"):
        (assets_only / "assets" / "licenses" / f"{name}.txt").unlink()
    assert unlicensed(assets_only) == ["assets/fonts/comic.woff2", "codemirror-view", "numpy"]
