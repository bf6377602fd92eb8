"""Compiling its modules is most of the time that Python takes to start. Do that once, here.

This runs in Pyodide while the assets are built. Bytecode is larger than source, so it replaces
only the modules that a page is sure to import.
"""

import importlib
import py_compile
import re
import sys
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

# With all that they import in turn. This decides the time to start, and nothing else.
NEEDED = """
    csv dataclasses decimal difflib fractions hashlib html.parser json logging numpy numpy.typing
    pkgutil random statistics string threading traceback zipfile
"""
_FOR_DEVELOPERS = re.compile(r"/tests/|\.(pyi|h|a|pxd)$")
_IN_ARCHIVE = re.compile(r".*(?:\.zip|site-packages)/(.*\.py)")

for module in NEEDED.split():
    importlib.import_module(module)
_FILES = [str(getattr(each, "__file__", "")) for each in list(sys.modules.values())]
# By its name in its archive, the path that a traceback should give for each.
_IMPORTED = {found[1]: found[0] for found in map(_IN_ARCHIVE.fullmatch, _FILES) if found}


def repack(source: str, target: str) -> None:
    """Copy an archive of modules, with bytecode for those in use and without numpy's own tests."""
    with ZipFile(source) as old, ZipFile(target, "w") as new:
        for name in old.namelist():
            if name in _IMPORTED:
                new.writestr(ZipInfo(f"{name}c"), _compiled(old.read(name), name), ZIP_DEFLATED)
            elif not _FOR_DEVELOPERS.search(name):
                new.writestr(ZipInfo(name), old.read(name), ZIP_DEFLATED)


def _compiled(code: bytes, name: str) -> bytes:
    source, compiled = Path("/tmp/module.py"), Path("/tmp/module.pyc")
    source.write_bytes(code)
    py_compile.compile(
        str(source),
        str(compiled),
        _IMPORTED[name],
        doraise=True,
        invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH,
    )
    return compiled.read_bytes()
