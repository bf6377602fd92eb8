"""Add to the subscript of a symbol in TeX."""

import re

_GROUP = r"\{(?:\\.|[^{}\\]|\{(?:\\.|[^{}\\]|\{\})*\})*\}"
ARGUMENT = rf"{_GROUP}|\\[a-zA-Z]+{_GROUP}|\\[a-zA-Z]+|[^{{}}]"
"""The pattern of what follows a _ or a ^."""
_SUBSCRIPT = re.compile(rf"(?<!\\)_(?P<below>{ARGUMENT})(?P<above>\^(?:{ARGUMENT}))?$")
_ROW_INDEX = re.compile(r"(?:.*[\d,])?(?:[ij]|\(i\))")


def subscripted(tex: str, mark: str) -> str:
    r"""The symbol with one more subscript. The index of a row stays last.

    >>> print(*(subscripted(tex, "A") for tex in ("R^2", "S_{xy}", r"\hat y_i")))
    R^2_{A} S_{xy,A} \hat y_{A,i}
    """
    if not (found := _SUBSCRIPT.search(tex)):
        return f"{{{tex}}}_{{{mark}}}" if re.search(r"(?<!\\)_", tex) else f"{tex}_{{{mark}}}"
    below = found["below"][1:-1] if found["below"].startswith("{") else found["below"]
    below = f"{mark},{below}" if _ROW_INDEX.fullmatch(below) else f"{below},{mark}"
    return f"{tex[: found.start()]}_{{{below}}}{found['above'] or ''}"


def in_row(tex: str, row: int) -> str:
    r"""A column's symbol with the number of a row in place of i.

    >>> print(in_row(r"\hat y_i", 3), in_row("x_{A,i}", 3), in_row("e_{(i)}", 3))
    \hat y_{3} x_{A,3} e_{(3)}
    """
    index = r"_(?:i\b|\{([^{}]*[,(])?i(\))?\})"
    numbered, found = re.subn(index, rf"_{{\g<1>{row}\g<2>}}", tex)
    return numbered if found else f"{{{tex}}}_{{{row}}}"
