"""Steps as Markdown: a reason, and beside it the lines of the calculation."""

from collections.abc import Iterable

from lib.showing.derivations.chain import Chain

# Sides share a line while they fit in about the width of a phone.
_LINE_CHARACTERS = 26
_SIGNS = {"=": "=", "≈": r"\approx"}


def lines(formula: str, chain: Chain) -> list[str]:
    """A chain after its formula in symbols, broken so that each later line starts with a sign."""
    lone_symbol = "=" not in formula and "(" not in formula
    rows, width = [formula], 0 if lone_symbol else _LINE_CHARACTERS
    for i, (sign, side) in enumerate(chain.links()):
        tex, size = f"{_SIGNS[sign]} {side.tex}", _width(side.tex, side.plain) + 2
        if width + size <= _LINE_CHARACTERS or (lone_symbol and i == 0):
            rows[-1] += f" {tex}"
            width += size
        else:
            rows.append(tex)
            width = size
    return [line(row, continued=i > 0) for i, row in enumerate(rows)]


def one_line(formula: str, chain: Chain) -> str:
    """A short chain on a single line, for a list of like steps."""
    sign, _ = next(chain.links())
    return line(f"{formula} {_SIGNS[sign]} {without_formula(chain)}")


def without_formula(chain: Chain) -> str:
    """The TeX of a chain's numbers alone."""
    _, *rest = chain.links()
    return chain.sides[0].tex + "".join(f" {_SIGNS[sign]} {side.tex}" for sign, side in rest)


def line(tex: str, continued: bool = False) -> str:
    """One line of a step."""
    return rf"[$\displaystyle {tex}$]{{.line{' .continued' if continued else ''}}}"


def step(why: str, rows: Iterable[str], notes: Iterable[str] = ()) -> str:
    """A reason, its lines and any remarks."""
    remarks = "".join(f"\n\n{note(text)}" for text in notes)
    return f"::: {{.step}}\n[{why}]{{.why}}\n\n{' '.join(rows)}{remarks}\n:::"


def worked(why: str, formula: str, chain: Chain) -> str:
    """The usual step: one formula, and its chain."""
    return step(why, lines(formula, chain), chain.notes)


def note(text: str) -> str:
    """A remark under a step or a table."""
    return f"[{text}]{{.note}}"


def block(title: str, steps: Iterable[str], tone: str = "model") -> str:
    """A titled derivation in one colour."""
    body = "\n\n".join(steps)
    return f":::: {{.working .tone-{tone}}}\n[{title}]{{.working-title}}\n\n{body}\n::::"


def _width(tex: str, plain: str) -> int:
    return len(plain) * 2 // 3 if "frac" in tex else len(plain) * 9 // 10
