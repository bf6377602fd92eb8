"""What a course's own files say about its printed and shared copies."""

from dataclasses import dataclass
from pathlib import Path

import yaml

from lib.publishing.downloads.pictures import Palette, read_palette

_TYPST_PAPERS = {"letter": "us-letter", "legal": "us-legal"}


@dataclass(frozen=True)
class Course:
    """The settings of `_quarto.yml` and the colours of `styles.css`."""

    title: str
    site_url: str | None
    paper: str
    palette: Palette

    @classmethod
    def of(cls, project: Path) -> "Course":
        """The course in this folder."""
        settings = yaml.safe_load((project / "_quarto.yml").read_text(encoding="utf-8"))
        website = settings.get("website", {})
        paper = str(settings.get("papersize", "a4")).lower()
        return cls(
            title=str(website.get("title", "")),
            site_url=website.get("site-url"),
            paper=_TYPST_PAPERS.get(paper, paper),
            palette=read_palette((project / "styles.css").read_text(encoding="utf-8")),
        )
