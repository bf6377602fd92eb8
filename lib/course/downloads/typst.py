"""Set a document on paper: Pandoc and paper.lua write Typst, in the look of template.typ."""

import json
import re
from pathlib import Path

from lib.course.downloads.course import Course
from lib.errors import LessonError
from lib.extension.tools.programs import pandoc, run

_TEMPLATE = Path(__file__).parent / "template.typ"
# Typst's own fonts are the same on every machine. They lack these scripts, from Armenian on.
_OTHER_SCRIPTS = re.compile("[\u0530-\u1dff\u2e80-\U0010ffff]")


def to_typst(text: str, reader: str, with_html: bool = False) -> list[str]:
    """The body of a document from text in one of Pandoc's formats, and if asked its HTML."""
    filters = [f"--lua-filter={name}.lua" for name in ["html_copy"] * with_html + ["paper"]]
    writing = ("--to=typst-smart-citations", "--syntax-highlighting=idiomatic")
    return pandoc(text, f"--from={reader}", *filters, *writing, filters=Path(__file__).parent)


def to_pdf(body: str, course: Course, pictures: dict[str, bytes], **about: str) -> bytes:
    """The PDF of a body from `to_typst`. `about` gives its `title`, `author` and `lang`."""
    tones = {name: colour for name, colour in course.palette.items() if colour.startswith("#")}
    settings = {"tones": tones, "paper": course.paper, "author": "", "lang": "en", **about}
    files = {**pictures, "settings.json": json.dumps(settings).encode()}
    source = _TEMPLATE.read_text(encoding="utf-8") + body
    pdf = _compile(source, files, "out.pdf")["out.pdf"]
    if not (pdf.startswith(b"%PDF") and pdf.rstrip().endswith(b"%%EOF")):
        raise LessonError("typst wrote a broken PDF. Check that the disk has room.")
    return pdf


def to_png(pictures: dict[str, bytes]) -> dict[str, bytes]:
    """Each picture as a PNG on white, since a notebook's theme may be dark and its ink is not."""
    pages = "#pagebreak()".join(f'#image("{name}")' for name in pictures)
    source = f"#set page(width: auto, height: auto, margin: 4pt, fill: white)\n{pages}"
    drawn = _compile(source, pictures, "--ppi=144", "{p}.png") if pictures else {}
    return {name: drawn[f"{page}.png"] for page, name in enumerate(pictures, start=1)}


def _compile(source: str, files: dict[str, bytes], *output: str) -> dict[str, bytes]:
    words = source + "".join(files[name].decode() for name in files if name.endswith(".svg"))
    fonts = [] if _OTHER_SCRIPTS.search(words) else ["--ignore-system-fonts"]
    arguments = ["compile", *fonts, "--diagnostic-format=short", "in.typ", *output]
    return run("typst", arguments, {**files, "in.typ": source.encode()})
