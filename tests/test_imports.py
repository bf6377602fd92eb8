"""Imports run one way, and the checks stand apart from what they check."""

import ast
from importlib.util import resolve_name
from pathlib import Path

import lib

LIB = Path(lib.__file__).parent
FLOORS = [
    {"errors", "text"},
    {"exact"},
    {"data"},
    {"stats"},
    {"showing", "figures", "widgets"},
    {"source", "tools"},
    {"checks", "publishing"},
    {"site"},
]
FLOOR = {name: floor for floor, names in enumerate(FLOORS) for name in names}
MARKUP_LIBRARIES = {"matplotlib", "html", "lxml"}


def imports(root):
    """Each (file, dotted name) that a module under `root` imports, at any depth of its code."""
    for file in root.rglob("*.py"):
        path = file.relative_to(root.parent)
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Import):
                yield from ((path, alias.name) for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                module = resolve_name(
                    "." * node.level + (node.module or ""), ".".join(path.parts[:-1])
                )
                yield from ((path, f"{module}.{alias.name}") for alias in node.names)


def upward(root):
    """The imports of a higher floor. A name taken from `lib` itself counts as one."""
    return [
        f"{path.as_posix()} imports {name}"
        for path, name in imports(root)
        if name.startswith("lib.")
        and FLOOR.get(name.split(".")[1], len(FLOORS)) > FLOOR[path.parts[1].removesuffix(".py")]
    ]


def borrowed_by_checks(root):
    return [
        f"{path.as_posix()} imports {name}"
        for path, name in imports(root)
        if path.parts[1] == "checks"
        and name.split(".")[0] in ("lib", "numpy", "pandas", "matplotlib")
        and not name.startswith(("lib.checks.", "lib.source.", "lib.errors."))
    ]


def test_no_floor_imports_from_one_above():
    assert upward(LIB) == []


def test_the_checks_share_no_code_with_what_they_check():
    assert borrowed_by_checks(LIB) == []


def test_statistics_know_nothing_of_markup_and_the_site_nothing_of_statistics():
    found = [(path.parts[1], name) for path, name in imports(LIB)]
    assert not [n for top, n in found if top == "stats" and n.split(".")[0] in MARKUP_LIBRARIES]
    assert not [n for top, n in found if top == "site" and n.startswith("lib.stats")]


def test_a_planted_import_breaks_each_rule(tmp_path):
    root = tmp_path / "lib"
    (root / "checks").mkdir(parents=True)
    (root / "exact.py").write_text("def f():\n    from lib.stats import split")
    (root / "checks" / "a.py").write_text("from ..exact.number import round_to")
    assert upward(root) == ["lib/exact.py imports lib.stats.split"]
    assert borrowed_by_checks(root) == ["lib/checks/a.py imports lib.exact.number.round_to"]
