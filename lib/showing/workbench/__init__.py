"""Work a student's own table. web/src/workbench calls `respond`, `check` and `file_text`."""

from lib.showing.workbench.page import workbench
from lib.showing.workbench.reading import file_text
from lib.showing.workbench.replies import check, respond

__all__ = ["check", "file_text", "respond", "workbench"]
