"""Imports run one way between the parts, and the checks stand apart from what they check."""

import ast
from graphlib import CycleError, TopologicalSorter
from importlib.util import resolve_name
from pathlib import Path

import lib

LIB = Path(lib.__file__).parent
GROUND = {"errors", "media", "paths", "text"}
SHOWING = {"showing", "figures", "widgets"}
EXTENSION = {"extension", *(f"extension.{n}" for n in ("source", "tools", "checks", "finishing"))}
# Each folder of lib, and the others that it may import from.
MAY_IMPORT = {
    **dict.fromkeys(GROUND, frozenset()),
    "text": {"media"},
    "exact": GROUND,
    "data": {*GROUND, "exact"},
    "stats": {*GROUND, "exact", "data"},
    **dict.fromkeys(SHOWING, frozenset({*GROUND, "exact", "data", "stats", *SHOWING})),
    # The extension serves any website, and so knows nothing of the course or of statistics.
    "extension.source": {"errors"},
    "extension.tools": {"errors"},
    "extension.checks": {"errors", "extension.source"},
    "extension.finishing": {*GROUND, "extension.source", "extension.tools"},
    "extension": {*GROUND, *EXTENSION},
    "course": {*GROUND, *SHOWING, *EXTENSION},
    "site": {*GROUND, *SHOWING, *EXTENSION, "course"},
}
DRAWING_AND_MARKUP = {"matplotlib", "html", "lxml"}
MAY_NOT_USE = {
    **dict.fromkeys(("exact", "data", "stats"), DRAWING_AND_MARKUP),
    "extension.checks": {"numpy", "pandas", "matplotlib"},
}


def imports(root):
    """Each (file, dotted name) that a module under `root` imports, at any depth of its code."""
    for file in sorted(root.rglob("*.py")):
        path = file.relative_to(root.parent)
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Import):
                yield from ((path, alias.name) for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                module = resolve_name(
                    "." * node.level + (node.module or ""), ".".join(path.parts[:-1])
                )
                yield from ((path, f"{module}.{alias.name}") for alias in node.names)


def folder_of(names):
    """The entry of MAY_IMPORT that a path within lib falls under."""
    inner = ".".join(names[:2])
    return inner if inner in MAY_IMPORT else names[0]


def forbidden(root):
    """A name taken from `lib` itself counts as one from above."""
    found = []
    for path, name in imports(root):
        own, (package, *inner) = folder_of(path.with_suffix("").parts[1:]), name.split(".")
        is_above = package == "lib" and inner and folder_of(inner) not in {own, *MAY_IMPORT[own]}
        if is_above or package in MAY_NOT_USE.get(own, ()):
            found.append(f"{path.as_posix()} imports {name}")
    return found


def circle(root):
    """The modules of one circle of imports, if there is any. An import for types alone counts."""

    def module(path):
        return ".".join(path.with_suffix("").parts).removesuffix(".__init__")

    needs = {module(file.relative_to(root.parent)): set() for file in root.rglob("*.py")}
    for path, name in imports(root):
        imported = name if name in needs else name.rpartition(".")[0]
        needs[module(path)] |= {imported} & needs.keys()
    try:
        TopologicalSorter(needs).prepare()
    except CycleError as error:
        return set(error.args[1])
    return set()


def test_no_modules_import_each_other_in_a_circle():
    assert circle(LIB) == set()


def test_a_planted_circle_is_found(tmp_path):
    (root := tmp_path / "lib").mkdir()
    (root / "a.py").write_text("from lib import b")
    (root / "b.py").write_text("import lib.c")
    (root / "c.py").write_text("if TYPE_CHECKING:\n    from .a import A")
    assert circle(root) == {"lib.a", "lib.b", "lib.c"}


def test_every_folder_imports_only_what_it_may():
    assert forbidden(LIB) == []


def test_a_planted_import_breaks_each_rule(tmp_path):
    planted = {
        "course/z.py": "import lib.site.hooks",
        "exact/b.py": "def f():\n    from lib.stats import split",
        "extension/checks/a.py": "from ...exact.rounding import round_to",
        "extension/finishing/c.py": "import lib.extension.checks",
        "extension/gate.py": "from lib.course import downloads",
        "site/d.py": "from lib import fit_line",
        "stats/e.py": "import matplotlib",
    }
    for name, code in planted.items():
        (tmp_path / "lib" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "lib" / name).write_text(code)
    assert [fault.split()[0] for fault in forbidden(tmp_path / "lib")] == [
        f"lib/{name}" for name in planted
    ]
