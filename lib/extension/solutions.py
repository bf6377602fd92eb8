"""The last check on `solutions: false`: the filter can't see copies, sources or older pages."""

from collections.abc import Collection, Iterator
from functools import cached_property
from glob import escape
from pathlib import Path

from lib.errors import LessonError
from lib.extension.checks.leaks import Secret, find_secret, source_secrets
from lib.extension.finishing.notices import is_notice
from lib.extension.finishing.withdraw import withdraw
from lib.extension.record import Record, digest, of_output
from lib.extension.source.contents import PAGE_SUFFIXES, named_files, page_options
from lib.extension.source.document import name_in
from lib.extension.source.markdown import without_code_blocks
from lib.extension.source.options import Option
from lib.extension.source.outputs import outputs_of, source_of
from lib.extension.source.settings import Setting, Settings
from lib.extension.source.solutions import page_source, withheld_pages

_FILTERED = b'<meta name="solutions" content="held back">'
# These come from the tools, or are made from the finished pages, which are searched.
_DERIVED = ("assets", "site_libs", "downloads")
_FROM_PAGE = (
    "Hold that page's solutions back too, or give it an exercise or a question of its own. "
    "In given=[...], name a helper that is no held exercise."
)
_FROM_ITSELF = 'Take it out of the page. With "code-tools", set "source: false".'
_FROM_COPY = "Remove the link, the `resources:` entry or the setting that puts it in the site."
_FROM_FORMAT = "Render that format again, or take the link to the source out of that lesson."


class HeldSolutions:
    """The pages of a course that hold their solutions back. Where none does, it does nothing."""

    def __init__(self, project: Path) -> None:
        self._project, self._settings = project, Settings(project)
        self._lessons = withheld_pages(self._settings)

    def sweep(self, site_dir: Path) -> None:
        """Withdraw the older pages that show what is now held back, in every form."""
        for lesson, page in self._pages(site_dir):
            if page.exists() and not _is_safe(page):
                withdraw(self._settings, site_dir, [page])
            for form in self._other_forms(site_dir, page, lesson):
                form.unlink()

    def require_none_linked(self, sources: list[Path]) -> None:
        """Stop before Quarto copies a secret into the site, where a failure would leave it."""
        project, problems = self._project, []
        for page in [name_in(project, source) for source in sources] if self._lessons else ():
            if page in self._lessons and self._embeds_source(page):
                problems.append(f"{page} would show its source, with the solutions. {_FROM_ITSELF}")
            prose = without_code_blocks(page_source(project, page).text)[0]
            for name in sorted(named_files(self._settings, page, prose)):
                if secret := find_secret((project / name).read_bytes(), self._secrets):
                    problems.append(f"{name} {_shows(secret)} {_FROM_COPY}")
        if problems:
            raise LessonError("\n".join(dict.fromkeys(problems)))

    def require_no_leak(self, site_dir: Path, just_rendered: Collection[Path] = ()) -> None:
        """Delete each file of the site that still gives something away, and stop."""
        problems = []
        for file, why in self._leaks(site_dir, just_rendered) if self._lessons else ():
            withdraw(self._settings, site_dir, [file])
            problems.append(f"{file.relative_to(site_dir).as_posix()} {why}")
        if problems:
            raise LessonError("\n".join(problems))

    @cached_property
    def _secrets(self) -> list[Secret]:
        return [each for name in self._lessons for each in source_secrets(self._settings, name)]

    def _embeds_source(self, page: str) -> bool:
        options: list[Setting | Option] = [
            *self._settings.under(),
            *page_options(self._project, page),
        ]
        said = [
            option.value.lower()
            for option in options
            if option.keys[-1] == "code-tools" or option.keys[-2:] == ("code-tools", "source")
        ]
        return said[-1:] == ["true"]

    def _leaks(self, site_dir: Path, new: Collection[Path]) -> Iterator[tuple[Path, str]]:
        project = self._project
        # Pages come first: each takes its words out of the search index as it goes.
        files = sorted(site_dir.rglob("*"), key=lambda file: (file.suffix != ".html", file))
        for file in filter(Path.is_file, files):
            name = file.relative_to(site_dir)
            if (name.parts[0] in _DERIVED and not (project / name).exists()) or is_notice(file):
                continue
            secret = find_secret(file.read_bytes(), self._secrets)
            source = source_of(project, name.as_posix()) if file.suffix == ".html" else None
            if source and source not in self._lessons:
                text = page_source(project, source).text
                secret = secret or find_secret(text.encode(), self._secrets)
            if secret:
                from_page = _FROM_ITSELF if source in self._lessons else _FROM_PAGE
                yield file, f"{_shows(secret)} {from_page if source else _FROM_COPY}"
        for lesson, page in self._pages(site_dir):
            if page.exists() and not _is_safe(page):
                yield page, "still has its solutions, as the filter `worked` didn't run on it."
            for form in set(self._other_forms(site_dir, page, lesson)) - set(new):
                yield form, f"is {lesson} with the solutions that it holds back. {_FROM_FORMAT}"

    def _pages(self, site_dir: Path) -> Iterator[tuple[str, Path]]:
        for lesson in self._lessons:
            for page in outputs_of(self._project, lesson).values():
                yield lesson, site_dir / page

    def _other_forms(self, site_dir: Path, page: Path, lesson: str) -> list[Path]:
        """Copies of the lesson's source, and what was made of it while its solutions were open."""

        def shows_them(file: Path) -> bool:
            original = self._project / file.relative_to(site_dir)
            if original.exists():
                is_copy = not original.samefile(file) and digest(original) == digest(file)
                return is_copy and file.suffix in PAGE_SUFFIXES
            record = Record.load(of_output(self._project, file))
            return not record.holds_solutions if record else file.name.endswith(".html.md")

        stems = {page.stem, Path(lesson).stem}
        alike = {file for stem in stems for file in page.parent.glob(f"{escape(stem)}.*")}
        return [f for f in sorted(alike) if f.is_file() and f.suffix != ".html" and shows_them(f)]


def _is_safe(page: Path) -> bool:
    return is_notice(page) or _FILTERED in page.read_bytes()


def _shows(secret: Secret) -> str:
    return f"shows {secret.what}, which {secret.lesson} holds back."
