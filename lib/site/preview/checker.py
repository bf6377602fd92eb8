"""The hooks' work for one previewed page, in a process that runs beside Quarto."""

import gc
import sys
from pathlib import Path

from lib.errors import LessonError
from lib.publishing.finish import Kit
from lib.publishing.weight.themes import read_ahead
from lib.site.engine.copy import OUTPUTS, SITE, WARM_UP
from lib.site.hooks import after_render, before_render
from lib.site.mistakes import describe_os_error


def main(page: str) -> None:
    """Check the source at once, and the page when a line of input says that it is there."""
    project = Path.cwd()
    try:
        # With no gate: the preview publishes nothing, and shows what is held back.
        withholding = before_render(project, [project / page], None)
        kit = Kit.fetch()
        read_ahead(project / SITE)
        if sys.stdin.readline():
            names = set((project / OUTPUTS).read_text(encoding="utf-8").splitlines())
            outputs = [project / SITE / name for name in sorted(names)]
            outputs = [output for output in outputs if output.stem != Path(WARM_UP).stem]
            print(after_render(project, project / SITE, outputs, None, withholding, kit))
    except LessonError as error:
        sys.exit(str(error))
    except OSError as error:
        sys.exit(describe_os_error(error, project))


if __name__ == "__main__":
    # The browser waits for this process, which is too brief to need its garbage collected.
    gc.disable()
    main(sys.argv[1])
    gc.freeze()
