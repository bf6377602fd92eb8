"""A long document as one PDF, without more memory than a laptop has."""

import io
from collections.abc import Iterable

from pypdf import PdfWriter

from lib.course.downloads.course import Course
from lib.course.downloads.typst import to_pdf

# Typst holds a whole document in memory, and needs about 1 GB for this many characters.
_MOST_AT_ONCE = 1_000_000


def bound(bodies: Iterable[str], course: Course, title: str) -> bytes:
    """The PDF of bodies from `to_typst`, each of which starts a new page."""
    runs = [""]
    for body in bodies:
        if runs[-1] and len(runs[-1]) + len(body) > _MOST_AT_ONCE:
            runs.append("")
        runs[-1] += body
    if len(runs) == 1:
        return to_pdf(runs[0], course, {}, title=title)
    # Joining keeps the bookmarks, but not the tags for screen readers.
    book, file = PdfWriter(), io.BytesIO()
    for run in runs:
        book.append(io.BytesIO(to_pdf(run, course, {}, title=title)))
    book.add_metadata({"/Title": title})
    book.write(file)
    return file.getvalue()
