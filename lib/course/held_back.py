"""`worked held-back`: what a course's sources show and its site doesn't."""

from collections.abc import Iterator
from pathlib import Path

from lib.course import release
from lib.errors import LessonError
from lib.extension.source.contents import page_names, why_unpublished
from lib.extension.source.settings import Settings
from lib.extension.source.solutions import withheld_pages

_REMEDY = """\
Anyone who can read the course's sources can read these, so keep the sources private.
If they are in a public repository, make it private now. Then publish _site alone,
or use GitHub Pages from the private repository, if your plan allows that."""


def require_nothing_held_back(project: Path) -> str:
    """Stop if the sources would give away a page or a solution that the site leaves out."""
    if found := list(_held_back(project)):
        raise LessonError("\n".join([*found, _REMEDY]))
    return "Nothing is held back."


def _held_back(project: Path) -> Iterator[str]:
    settings, stock = Settings(project), release.installed().files
    withheld = withheld_pages(settings)
    for page in page_names(settings):
        if reason := why_unpublished(settings, page):
            # A lesson of the release that isn't taught is no secret.
            if not release.is_same(stock.get(page), (project / page).read_bytes()):
                yield f"{page} isn't published, as {reason}."
        elif page in withheld:
            yield f"{page} has its solutions held back."
