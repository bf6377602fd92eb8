"""A page is in the site only if it is meant to be, and its cells ran on the present inputs."""

from pathlib import Path

from lib.errors import LessonError
from lib.publishing.withdraw import drop_unused, site_pages, withdraw
from lib.site.kernel.run import Run
from lib.site.record import Record, digest, once_published, output_name, while_rendering
from lib.source import contents
from lib.source.document import name_in
from lib.source.outputs import outputs_of, source_of
from lib.source.settings import Settings
from lib.tools import bundle
from lib.tools.assets import site_assets

LIB = Path(__file__).parents[1]
_READ_UNNAMED = ("_metadata.yml", "_variables.yml", "_brand.yml", "_environment")


class Gate:
    """`begin` comes before a render; `admit` and `publish` before and after its checks."""

    def __init__(self, project: Path) -> None:
        self._project, self._settings = project, Settings(project)
        self._admitted: dict[Path, Record] = {}

    def begin(self, sources: list[Path]) -> list[Path]:
        """Note what each page is about to be made from, and return those to be published."""
        project, shared, wanted = self._project, self._shared_inputs(), []
        contents.require_listed_pages(self._settings)
        for source in sources:
            name, run = name_in(project, source), Run(project, source)
            files = {file for file, _ in run.document.origins}
            files |= contents.named_files(self._settings, name, run.document.text)
            files |= {(up / f).as_posix() for up in Path(name).parents for f in _READ_UNNAMED}
            inputs = {file: digest(project / file) for file in sorted(files)} | shared
            held_back = contents.why_held_back(self._settings, name)
            file = while_rendering(project, output_name(project, name))
            earlier = sorted(last.ever_used) if (last := Record.load(file)) else []
            Record(name, inputs, run.faults(), held_back, earlier).save(file)
            wanted += [] if held_back else [source]
        return wanted

    def admit(self, site_dir: Path, outputs: list[Path]) -> list[Path]:
        """The outputs to publish. The rest go, and so does every older page that is stale."""
        project, shared = self._project, self._shared_inputs()
        gone = self._stale(site_dir, outputs, shared)
        for output in outputs:
            name = output.relative_to(site_dir)
            source = source_of(project, name.as_posix())
            is_its = source and name in outputs_of(project, source).values()
            first = output_name(project, source) if source and is_its else name
            if not (record := Record.load(while_rendering(project, first))):
                raise LessonError(f"Nothing shows what {name} was made from. Render without -o.")
            if record.held_back:
                print(f"Left out {record.page}, as {record.held_back}. worked preview shows it.")
            (gone if record.held_back else self._admitted)[output] = record
        withdraw(site_dir, list(gone))
        # `quarto publish`, like a one-page render, leaves the copies that earlier renders made.
        used = {file for record in (gone | self._admitted).values() for file in record.ever_used}
        # It copies a source too, for a link to one that it doesn't render.
        used |= {name_in(site_dir, source) for source in site_dir.rglob("*.qmd")}
        wanted = (contents.named_files(self._settings, n) for n in self._pages(held_back=False))
        drop_unused(site_dir, used.difference(*wanted))
        self._require_sound(shared)
        return list(self._admitted)

    def held_back(self) -> set[str]:
        """The addresses that no page may link to."""
        outputs = (outputs_of(self._project, name) for name in self._pages(held_back=True))
        # The course's own pages link to all its lessons, and an instructor may have deleted one.
        stock = bundle.files(bundle.root(), ["lessons/[!_]*.qmd"])
        deleted = {file.as_posix() for file in stock if not (self._project / file).exists()}
        return deleted | {page.as_posix() for each in outputs for page in each.values()}

    def publish(self) -> None:
        """Keep each finished page's record, unless a file was saved during the checks."""
        self._settings = Settings(self._project)
        self._require_sound(self._shared_inputs())
        for page, record in self._admitted.items():
            record.save(once_published(self._project, page))

    def _stale(self, site: Path, new: list[Path], shared: dict[str, str]) -> dict[Path, Record]:
        stale = {}
        for page in sorted(set(site_pages(self._project, site)) - set(new)):
            record = Record.load(once_published(self._project, page))
            if changed := record.changed(self._project, shared) if record else "the course":
                stale[page] = record or Record("", {}, [])
                name = page.relative_to(site).as_posix()
                print(f"Withdrew {name}, as {changed} has changed. worked build makes it again.")
        return stale

    def _require_sound(self, shared: dict[str, str]) -> None:
        for record in self._admitted.values():
            if changed := record.changed(self._project, shared):
                raise LessonError(
                    f"{record.page} is out of date, as {changed} changed during the render. "
                    "Render again."
                )
        if faults := [fault for record in self._admitted.values() for fault in record.faults]:
            raise LessonError("\n".join(dict.fromkeys(faults)))

    def _pages(self, held_back: bool) -> list[str]:
        names = contents.page_names(self._settings)
        return [n for n in names if bool(contents.why_held_back(self._settings, n)) == held_back]

    def _shared_inputs(self) -> dict[str, str]:
        """What every page is made from. Its menus show the other pages' titles."""
        code = sorted(file for kind in ("py", "typ", "lua") for file in LIB.rglob(f"*.{kind}"))
        settings = [(each.keys, each.value) for each in self._settings.under()]
        pages = self._pages(held_back=False)
        fronts = (contents.front_matter(self._project, name) for name in pages)
        titles = [(front.get("title"), front.get("description")) for front in fronts]
        return {
            "lib": digest([*map(digest, code), site_assets().name]),
            "a setting": digest([settings, self._settings.profiles]),
            "the list of pages": digest([pages, titles]),
        }
