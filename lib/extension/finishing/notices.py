"""A short notice in the place of a page. `quarto preview` needs a file there to render it again."""

from html import escape
from pathlib import Path

NOT_RENDERED = "This page hasn't been rendered since it last changed. worked build makes it."
_HEAD = """<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8"><meta name="worked" content="notice">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="robots" content="noindex"><meta name="color-scheme" content="light dark">
<link rel="icon" href="data:,"><title>Not shown</title><style>
main { max-width: 44rem; margin: 12vh auto; padding: 0 1rem; font: 1rem/1.5 system-ui }
pre { white-space: pre-wrap; overflow-wrap: anywhere; font: inherit }
</style></head>"""


def write_notice(page: Path, text: str) -> None:
    """The text keeps its lines, and stays text."""
    page.parent.mkdir(parents=True, exist_ok=True)
    body = f"<body><main><h1>Not shown</h1><pre>{escape(text)}</pre></main></body></html>\n"
    page.write_text(_HEAD + body, encoding="utf-8")


def is_notice(file: Path) -> bool:
    """Whether `write_notice` wrote this file."""
    if file.suffix != ".html":
        return False
    with file.open("rb") as opened:
        return b'<meta name="worked" content="notice">' in opened.read(len(_HEAD))
