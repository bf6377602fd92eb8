"""A lesson to take away: a PDF handout, a single HTML file, a notebook and slides.

All are made from the finished page, so they carry its numbers and no cell runs twice.
"""

from lib.course.downloads.lessons import write_downloads

__all__ = ["write_downloads"]
