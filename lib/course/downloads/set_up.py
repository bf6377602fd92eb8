# @title Run this cell first: it sets up the lesson's tables and exercises.
def _set_up(tables: dict[str, bytes], specs: dict[str, dict], checker: dict[str, str]) -> None:  # type: ignore[type-arg]
    import importlib
    import sys
    import tempfile
    from pathlib import Path

    import matplotlib.pyplot as plt
    from IPython.core.magic import register_cell_magic

    for name, content in tables.items():
        if not Path(name).exists():
            Path(name).write_bytes(content)
        elif Path(name).read_bytes() != content:
            print(f"Your {name} is kept. It differs from the lesson's, so your numbers may too.")
    package = Path(tempfile.mkdtemp(), "lesson_checker")
    package.mkdir()
    for name, source in checker.items():
        (package / name).write_text(source, encoding="utf-8")
    sys.path.append(str(package.parent))
    codes: dict[str, str] = {}

    def exercise(line: str, code: str) -> None:
        """Run an exercise's code with names of its own, check it, and draw its line."""
        codes[name := line.strip()] = code
        runner = importlib.import_module("lesson_checker.runner")
        outcome = runner.attempt("check", name, codes, specs)
        print(f"{outcome.output}{outcome.verdict}")
        if outcome.note:
            print(outcome.note)
        if outcome.alt and not outcome.curve:
            print(outcome.alt)
        if outcome.curve:
            x, y = (specs[name]["plot"][axis] for axis in "xy")
            _, axes = plt.subplots()
            axes.scatter(*(specs[name]["data"][axis["variable"]] for axis in (x, y)), alpha=0.4)
            axes.plot(*zip(*outcome.curve, strict=True), color="black", label="your line")
            axes.set_xlabel(x["label"], parse_math=False)
            axes.set_ylabel(y["label"], parse_math=False)
            axes.legend()
            plt.show()

    register_cell_magic(exercise)
