"""The checks that stop a build."""

from pathlib import Path

from lib.site.checks.problem import Problem, Report

__all__ = ["Problem", "Report", "check_pages", "check_sources"]


def check_sources(project: Path, files: list[Path]) -> list[Problem]:
    """The problems in the sources of pages."""
    return []


def check_pages(project: Path, site_dir: Path, pages: list[Path], whole_site: bool) -> Report:
    """The problems in finished pages."""
    return Report([], 0, len(pages))
