"""The `worked` command."""

import argparse
import io
import signal
import sys
from pathlib import Path
from typing import Any

from lib.course.new import find_course, new_course
from lib.course.release import installed_version
from lib.course.update import require_resolved, update
from lib.errors import LessonError
from lib.extension.mistakes import describe_os_error


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="worked", description="Build and teach from Regression, Worked."
    )
    parser.add_argument("--version", action="version", version=f"worked {installed_version()}")
    where = "the course's folder; default: the one that you are in"
    parser.add_argument("--course", type=Path, default=Path(), metavar="DIR", help=where)
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, purpose: str) -> argparse.ArgumentParser:
        return commands.add_parser(name, help=purpose, description=purpose)

    build = command("build", "render and check what has changed; a failure leaves the last site")
    build.add_argument("--clean", action="store_true", help="render every page, and run every cell")

    preview = command("preview", "show the site in a browser, following every saved change")
    preview.add_argument("--port", type=int, default=4200, help="default: %(default)s")
    preview.add_argument("--no-browser", action="store_true", help="don't open a browser")

    new = command("new", "copy the course into a new folder, to make it your own")
    new.add_argument("folder", type=Path, metavar="DIR")

    command("add", "put the extension into a Quarto website of your own")

    lesson = command("lesson", "write a first lesson on a table of your own")
    lesson.add_argument("name", metavar="NAME", help="such as crop-yields")
    lesson.add_argument("--data", type=Path, required=True, metavar="FILE", help="CSV or xlsx")
    lesson.add_argument("--y", required=True, metavar="COLUMN", help="what to predict")
    several: dict[str, Any] = {"nargs": "+", "action": "extend", "default": []}
    lesson.add_argument("--x", required=True, metavar="COLUMN", help="the features", **several)
    groups = "features whose values name groups, such as 1, 2 and 3"
    lesson.add_argument("--categorical", metavar="COLUMN", help=groups, **several)
    lesson.add_argument("--load", metavar="OPTION=VALUE", help="such as header=3", **several)

    command("update", "bring this course up to the installed release, keeping your edits")

    command("held-back", "fail if the sources show a page or a solution that the site leaves out")

    sheets = command("worksheets", "write question sheets, their key and a CSV of answers")
    _class_options(sheets, "_worksheets", "a split's SSE, the best split, the line and R-squared")

    quiz = command("quiz", "write pools of questions to import into Moodle or Canvas")
    quiz.add_argument("--to", choices=("moodle", "canvas"), required=True)
    _class_options(quiz, "_quizzes", "every published lesson")
    return parser


def _class_options(command: argparse.ArgumentParser, folder: str, lessons: str) -> None:
    command.add_argument("--count", type=int, default=30, help="variants; default: %(default)s")
    again = "the seed on an earlier key, to make that set again; default: a new, secret one"
    command.add_argument("--seed", type=int, help=again)
    command.add_argument("--out", type=Path, metavar="DIR", help=f"default: {folder}")
    what = f"a lesson, such as pruning, or a practice file; default: {lessons}"
    command.add_argument("lessons", nargs="*", metavar="LESSON", help=what)


def _write_for_class(project: Path, options: argparse.Namespace) -> list[Path]:
    from lib.course.class_set import ClassSet, secret_seed
    from lib.extension.source.practice import Catalogue

    catalogue = Catalogue(project)
    chosen = catalogue.choose(options.lessons, Path.cwd())
    seed = secret_seed() if options.seed is None else options.seed
    wanted = ClassSet(catalogue, chosen, options.count, seed)
    if options.command == "quiz":
        from lib.course.quiz.write import write_quiz

        return write_quiz(wanted, options.to, options.out, print)
    from lib.course.worksheets import write_worksheets

    return write_worksheets(wanted, options.out, print)


def _run(options: argparse.Namespace) -> None:
    # Each command imports only its own code, which keeps the others quick.
    if options.command == "new":
        new_course(options.folder)
        print(f"Your course is in {options.folder}. Go there and run: worked preview")
        return
    project = find_course(options.course.resolve())
    require_resolved(project)
    if options.command == "update":
        for line in update(project):
            print(line)
    elif options.command == "held-back":
        from lib.course.held_back import require_nothing_held_back

        print(require_nothing_held_back(project))
    elif options.command == "add":
        from lib.site.add import add

        print(add(project))
    elif options.command == "lesson":
        from lib.course.starter import write_lesson

        asked = options.name, options.data, options.y, options.x, options.load, options.categorical
        print(*write_lesson(project, *asked), sep="\n")
    elif options.command == "build":
        from lib.site.build import build

        build(project, print, options.clean)
    elif options.command == "preview":
        from lib.site.preview import preview

        preview(project, options.port, not options.no_browser)
    else:
        for file in _write_for_class(project, options):
            print(f"Wrote {file}")


def main(arguments: list[str] | None = None) -> None:
    """Run a command. A mistake ends in its message, not in a traceback."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Progress must show through a pipe, and a pipe on Windows has no R² or ≈.
        sys.stdout.reconfigure(line_buffering=True, errors="backslashreplace")
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        _run(_parser().parse_args(arguments))
    except LessonError as error:
        sys.exit(str(error))
    except OSError as error:
        sys.exit(describe_os_error(error, Path.cwd()))
    except KeyboardInterrupt:
        print("Stopped.", file=sys.stderr)
        sys.exit(130)
