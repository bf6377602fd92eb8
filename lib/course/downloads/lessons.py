"""Write each lesson's downloads from its finished page, and link them under its title."""

import os
import re
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from html import escape
from itertools import zip_longest
from pathlib import Path
from urllib.parse import quote, unquote_to_bytes

from lxml.html import HtmlElement

from lib.course.downloads.course import Course
from lib.course.downloads.deck import deck
from lib.course.downloads.handout import handout
from lib.course.downloads.notebook import notebook
from lib.course.downloads.pictures import detach_pictures
from lib.course.downloads.standalone import standalone
from lib.course.downloads.still import still_copy
from lib.errors import LessonError
from lib.extension.finishing.addresses import SitePage, mend_links
from lib.extension.finishing.download_files import (
    LABELS,
    discard_downloads,
    download_file,
    lessons_among,
)
from lib.extension.finishing.own_slides import is_slides
from lib.extension.source.rendered import having, read_page
from lib.extension.tools.assets import site_assets

_TITLE_END = re.compile(
    r'(<header id="title-block-header".*?)(<div class="downloads".*?)?(?=</header>)', re.DOTALL
)


def write_downloads(project: Path, site_dir: Path, pages: list[Path]) -> None:
    """Give each lesson among the pages its PDF, single file, notebook, slides and tables."""
    course, assets = Course.of(project), site_assets()
    discard_downloads(site_dir, pages)

    def write(page: Path) -> None:
        lesson = page.relative_to(site_dir).with_suffix(".qmd")
        home = SitePage(site_dir, page, course.site_url)
        try:
            _write_lesson(course, project / lesson, home, assets)
        except LessonError as error:
            raise LessonError(f"{lesson.as_posix()}: {error}") from error

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(write, lessons_among(site_dir, pages)))


def _detach_tables(still: HtmlElement) -> dict[str, bytes]:
    """The tables inside the links that `download` made. Only their names stay in the text."""
    tables = {}
    for link in having(still, "table-download"):
        name, address = Path(link.attrib["download"]).name, link.attrib["href"]
        tables[name] = unquote_to_bytes(address.partition(",")[2])
        link.drop_tag()
    return tables


def _write_lesson(course: Course, lesson: Path, home: SitePage, assets: Path) -> None:
    source = home.path.read_text(encoding="utf-8")
    page = read_page(home.path)
    if is_slides(page):
        return
    if not _TITLE_END.search(source):
        raise LessonError("This lesson has no title. Give it a `title:` line at the top.")
    still = still_copy(page)
    tables = _detach_tables(still)
    mend_links(still, home)
    pictures = detach_pictures(still, home, course.palette)
    book = notebook(still, pictures, course.folder, lesson, tables)
    paper, slides = handout(page, still, pictures, course), deck(page, home, course, assets)
    made = paper, standalone(page, home, assets).encode(), book, slides.encode()
    named = partial(download_file, home.site_dir, home.path)
    files = dict(zip(map(named, LABELS), made, strict=True))
    files |= {named(".tables") / name: table for name, table in tables.items()}
    links = []
    for label, (file, content) in zip_longest(LABELS.values(), files.items()):
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content)
        address = quote(Path(os.path.relpath(file, home.path.parent)).as_posix())
        name = escape(file.name)
        links.append(f'<a href="{address}" download="{name}">{label or name}</a>')
    row = f'<div class="downloads" role="group" aria-label="Downloads">{" ".join(links)}</div>\n'
    linked = _TITLE_END.sub(lambda title: title[1] + row, source, count=1)
    home.path.write_text(linked, encoding="utf-8")
