import re
import shutil
from collections import Counter

from lxml.html import document_fromstring, tostring

from lib.course.downloads import write_downloads
from lib.course.downloads.repeats import drop_repeated_working
from lib.extension.finishing.download_files import discard_downloads

NUMBER = re.compile(r"\d+\.\d+|\d{3,}")
MOST_MEGABYTES = 4


def parse(file):
    return document_fromstring(file.read_text(encoding="utf-8"))


def links(page):
    return {
        link.text: (page.parent / link.get("href")).resolve()
        for link in parse(page).xpath("//header/div[@class='downloads']/a")
    }


def lessons_in(downloads):
    return {file.name.partition(".")[0] for file in downloads.iterdir()}


def numbers(file, left_out=(), working_once=False):
    """The numbers in a page's prose, tables and formulas."""
    main = parse(file).find(".//main")
    if working_once:
        drop_repeated_working(main)
    for name in ("katex-html", "quarto-title-meta", *left_out):
        for element in main.find_class(name):
            element.drop_tree()
    for element in main.xpath(".//script | .//semantics/*[not(self::annotation)]"):
        element.drop_tree()
    return Counter(NUMBER.findall(" ".join(main.itertext())))


def test_lessons_link_their_downloads_and_the_tables_that_they_offer(odd_site):
    odd, other = (links(odd_site / "lessons" / f"{name}.html") for name in ("odd", "other"))
    assert list(odd) == ["PDF handout", "One-file HTML", "Notebook", "Slides", "houses.csv"]
    assert list(other) == ["PDF handout", "One-file HTML", "Notebook", "Slides"]
    assert {*odd.values(), *other.values()} == set(
        (odd_site / "downloads").resolve().rglob("*.*")
    ) - {(odd_site / "downloads" / "odd.tables").resolve()}
    table = odd_site.parent / "lessons" / "data" / "houses.csv"
    assert odd["houses.csv"].read_bytes() == table.read_bytes()
    assert not list(odd_site.rglob("odd.csv"))
    assert links(odd_site / "index.html") == {}


def test_rendering_one_page_leaves_no_stale_download_or_dead_link(odd_site, tmp_path, quarto):
    course = shutil.copytree(odd_site.parent, tmp_path / "course")
    done = quarto(course, "render", "lessons/other.qmd")
    assert done.returncode == 0, done.stdout
    assert links(course / "_site" / "lessons" / "other.html") == {}
    assert lessons_in(course / "_site" / "downloads") == {"odd"}


def test_downloads_follow_the_page_and_its_links_are_not_doubled(odd_site, tmp_path, read_pdf):
    site = shutil.copytree(odd_site, tmp_path / "_site")
    page = site / "lessons" / "other.html"
    page.write_bytes(page.read_bytes().replace(b"Nothing to run.", b"Now 0.4321."))
    write_downloads(odd_site.parent, site, [page])
    assert "Now 0.4321." in read_pdf((site / "downloads" / "other.pdf").read_bytes()).text
    assert "0.4321" in numbers(site / "downloads" / "other.html")
    assert tostring(parse(page)).count(b'class="downloads"') == 1


def test_discarding_takes_the_slides_and_tables_too(odd_site, tmp_path):
    downloads = shutil.copytree(odd_site / "downloads", tmp_path / "downloads")
    discard_downloads(tmp_path, [tmp_path / "lessons" / "odd.html"])
    assert lessons_in(downloads) == {"other"}


def test_worksheets_in_their_default_folder_are_not_published(odd_site):
    assert list(odd_site.parent.glob("_worksheets/*key.pdf"))
    assert not list(odd_site.rglob("set-*"))


def test_every_handout_of_the_course_carries_its_pages_numbers(site, read_pdf):
    pages = list((site / "lessons").glob("*.html"))
    assert pages
    for page in pages:
        pdf = read_pdf(links(page)["PDF handout"].read_bytes())
        left_out = "code-fold", "widget-live", "hidden", "screen-only"
        on_page = numbers(page, left_out, working_once=True)
        assert on_page.keys() >= numbers(page, left_out).keys(), page.name
        on_paper = pdf.skimmed
        assert {n for n in on_page if on_paper.count(n) < on_page[n]} == set(), page.name
        # The hook of a title's capital J reaches a point and a half to its left.
        assert pdf.overhang < 2, page.name
        assert all(pdf.alts), page.name


def test_every_single_file_of_the_course_carries_its_pages_numbers(site):
    pages = list((site / "lessons").glob("*.html"))
    assert pages
    for page in pages:
        file = links(page)["One-file HTML"]
        assert numbers(file, left_out=["standalone-contents"]) == numbers(page), page.name
        assert file.stat().st_size < MOST_MEGABYTES * 1e6, page.name
