"""Which pages of the site a source makes. One with two formats makes two."""

from pathlib import Path, PurePosixPath

from lib.extension.source.contents import PAGE_SUFFIXES, page_options

_PAGE_FORMATS = ("html", "revealjs")


def outputs_of(project: Path, source: str) -> dict[str, Path]:
    """Where in the site each of its formats goes, in the order that it lists them."""
    options = page_options(project, source)
    listed = ((*each.keys, each.value)[1] for each in options if each.keys[0] == "format")
    formats = [name for name in listed if name.endswith(_PAGE_FORMATS)] or ["html"]
    given = {each.keys: each.value for each in options}
    shared = given.get(("output-file",), source)
    files = {name: Path(given.get(("format", name, "output-file"), shared)) for name in formats}
    return {kind: Path(source).with_name(f.name).with_suffix(".html") for kind, f in files.items()}


def source_of(project: Path, address: str) -> str | None:
    """The source that makes a page of the site."""
    page = PurePosixPath(address)
    for suffix in PAGE_SUFFIXES:
        if (project / page.with_suffix(suffix)).is_file():
            return str(page.with_suffix(suffix))
    beside = (str(page.with_name(file.name)) for file in (project / page.parent).glob("[!_]*.qmd"))
    return next((n for n in sorted(beside) if Path(page) in outputs_of(project, n).values()), None)
