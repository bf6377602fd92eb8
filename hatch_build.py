"""Put the course and the browser code into the wheel, so the repository needs only one copy."""

import runpy
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class Bundle(BuildHookInterface[Any]):
    """Adds `lib/bundled/` to a wheel. An editable install reads the checkout itself."""

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            return
        root = Path(self.root)
        # Importing lib would need its dependencies, which a build environment lacks.
        bundle = runpy.run_path(str(root / "lib" / "extension" / "tools" / "bundle.py"))
        for file in bundle["files"](root, bundle["CARRIED"]):
            build_data["force_include"][str(root / file)] = f"lib/bundled/{file.as_posix()}"
