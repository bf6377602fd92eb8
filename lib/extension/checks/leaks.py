"""Search a site for what its lessons hold back, however it got there and however it is wrapped."""

import ast
import base64
import gzip
import html
import io
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Self
from urllib.parse import unquote

from lib.extension.source.contents import named_files
from lib.extension.source.markdown import without_code_blocks
from lib.extension.source.names import parse_code
from lib.extension.source.options import cell_code
from lib.extension.source.settings import Settings
from lib.extension.source.solutions import page_source

_ASKS = re.compile(r"\b(?:ask|choose|written)\(")
_TAG = re.compile(r"</?[a-zA-Z][^<>]*>")
_ESCAPE = re.compile(r"\\+(?:u([0-9a-fA-F]{4})|[nrt])")
_LAYOUT = re.compile(r"[^\w:+*/-]+")
_BASE64 = re.compile(r"base64,([A-Za-z0-9+/]+=*)")
_MOST_WRAPPINGS = 4
# Any lesson might happen to say something shorter, such as "Add them up."
_SHORTEST_HINT = 25


@dataclass(frozen=True)
class Secret:
    """Something that a lesson holds back. A text that has all of its parts gives it away."""

    lesson: str
    what: str
    parts: tuple[str, ...]

    @classmethod
    def of(cls, lesson: str, what: str, parts: Iterable[str]) -> Self:
        """The longest part comes first, as it is the likeliest to end a search."""
        return cls(lesson, what, tuple(sorted(map(_bare, parts), key=len, reverse=True)))


def source_secrets(settings: Settings, lesson: str) -> Iterator[Secret]:
    """A lesson's solutions and hints, its practice files, and the code of its questions."""
    text = page_source(settings.project, lesson).text
    for name in sorted(named_files(settings, lesson, text)):
        if name.endswith(".py") and (file := settings.project / name).is_file():
            code = file.read_text(encoding="utf-8-sig", errors="replace")
            functions = _functions(code)
            if {"starter", file.stem} <= set(functions):
                yield Secret.of(lesson, f"the solution of {file.stem}", [functions[file.stem]])
                for hint in _hints(code):
                    yield Secret.of(lesson, f"a hint for {file.stem}", [hint])
            elif "question" in functions:
                yield Secret.of(lesson, f"the code of {name}", [code])
    for cell in without_code_blocks(text)[1]:
        if _ASKS.search(code := cell_code(cell).text):
            before = text[: cell.at].rstrip().rpartition("\n")[0].strip()
            prompt = before.rpartition("\n\n")[2]
            yield Secret.of(lesson, "the code of a question", [prompt, code])


def find_secret(content: bytes, secrets: list[Secret]) -> Secret | None:
    """The first of the secrets that a file gives away."""
    for text in map(_bare, _readings(content, _MOST_WRAPPINGS)):
        for secret in secrets:
            if all(part in text for part in secret.parts):
                return secret
    return None


def _functions(code: str) -> dict[str, str]:
    lines = code.split("\n")
    found = (node for node in parse_code(code).body if isinstance(node, ast.FunctionDef))
    return {node.name: "\n".join(lines[node.lineno - 1 : node.end_lineno]) for node in found}


def _hints(code: str) -> Iterator[str]:
    for statement in parse_code(code).body:
        match statement:
            case ast.Assign([ast.Name("HINTS")], hints):
                for node in ast.walk(hints):
                    match node:
                        case ast.Constant(str(text)) if len(_bare(text)) >= _SHORTEST_HINT:
                            yield text


def _readings(content: bytes, depth: int) -> Iterator[str]:
    """The file as it is, as a browser would show it, and whatever is packed inside it."""
    if depth:
        for packed in _unpacked(content):
            yield from _readings(packed, depth - 1)
    if b"\0" in content and b"ustar" not in content[:300]:
        return
    text = content.decode(errors="replace")
    yield text
    if "<" in text:
        yield unquote(html.unescape(_TAG.sub("", text)))
    for address in re.findall(r"""data:[\w/;=+-]*,([^"\s]*%[^"\s]*)""", text):
        yield unquote(html.unescape(address))


def _unpacked(content: bytes) -> Iterator[bytes]:
    # What is locked or damaged can't be read by a student either.
    with suppress(OSError, EOFError, RuntimeError, ValueError, zipfile.BadZipFile, zlib.error):
        if content.startswith(b"PK"):
            with zipfile.ZipFile(io.BytesIO(content)) as archive:
                yield from map(archive.read, archive.namelist())
        elif content.startswith(b"\x1f\x8b"):
            yield gzip.decompress(content)
    for encoded in _BASE64.findall(content.decode("latin-1")):
        with suppress(ValueError):
            yield base64.b64decode(encoded)


def _bare(text: str) -> str:
    """The text without what JSON, a listing or another layout would change."""
    text = _ESCAPE.sub(lambda escape: chr(int(escape[1], 16)) if escape[1] else "", text)
    return _LAYOUT.sub("", text)
