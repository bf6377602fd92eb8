"""Turn a page's TeX into Typst math. Pandoc translates; this decides where lines may break."""

import re
from collections.abc import Iterable
from typing import NamedTuple
from unicodedata import normalize

from lib.errors import LessonError
from lib.publishing.downloads.programs import pandoc

_OPERATORS = {"+": "+", "-": "−", "−": "−", "=": "=", "≈": "≈", r"\approx": "≈", r"\times": "×"}
_RELATIONS = ("=", "≈")
_DEPTH = {"{": 1, "}": -1, r"\left": 1, r"\right": -1, r"\begin": 1, r"\end": -1}
_TOKEN = re.compile(r"[_^]\s*[-+−]|\\not\W|\\[A-Za-z]+|\\.|[-+−=≈{}]", re.DOTALL)
_STYLE = re.compile(r"\\displaystyle\b|\\(?:textcolor|htmlClass)\{[^{}]*\}")
_TAG = re.compile(r"\\tag\{([^{}]*)\}")
_RAISED = re.compile("[⁰¹²³⁴⁵⁶⁷⁸⁹]+")
_TEXT = re.compile(r"\\text\{((?:\\[A-Za-z]+\{\}|\\[^A-Za-z]|\{\}|[^{}\\$])*)\}")
_TEXT_SIGN = re.compile(r"\\[A-Za-z]+\{\}|\\.|\{\}|~")
_SIGNS = {
    r"\textbackslash{}": "\\",
    r"\textasciicircum{}": "^",
    r"\textasciitilde{}": "~",
    r"\textless{}": "<",
    r"\textgreater{}": ">",
    r"\textbar{}": "|",
    r"\,": "\N{THIN SPACE}",
    "~": "\N{NO-BREAK SPACE}",
    "{}": "",
}
_SEALED = re.compile(r"sealed([0-9a-f]*)x")
_BREAKS = re.compile(r" (?:[-+]|times|div|dot\.op) ")
_FIGURES = re.compile(r"(?:[-+−\d.(){} /]|\^2(?![\d.])|\\times )*")
_TIE = "\N{NO-BREAK SPACE}"
_AS_TEXT = str.maketrans({"{": "", "}": "", "-": "−", " ": _TIE})
# Only a term with more characters than this can be wider than the page, and measuring is slow.
_SURELY_FITS = 48


class _Term(NamedTuple):
    """A term and the operator before it. Either may be empty, as in `= -3`."""

    operator: str
    tex: str


class _Formula(NamedTuple):
    """A formula's terms, parted at the relation after which it is all plain arithmetic.

    That part is most of a derivation. Set as text, it looks the same and takes far less time.
    """

    symbols: list[_Term]
    figures: list[_Term]


class Formulas:
    """The Typst for each of a document's formulas, from one run of Pandoc."""

    def __init__(self, formulas: Iterable[str]) -> None:
        self._formulas = {tex: _parted(_terms(_plain(tex))) for tex in dict.fromkeys(formulas)}
        terms = (term.tex for formula in self._formulas.values() for term in formula.symbols)
        self._typst = _translate(list(dict.fromkeys(filter(None, terms))))

    def markup(self, tex: str, full_size: bool) -> str:
        """A formula that breaks between terms and nowhere else."""
        symbols, figures = self._formulas[tex]
        parts = []
        if math := " ".join(f"{term.operator} {self._math(term.tex)}" for term in symbols).strip():
            parts.append(f"$display({math})$" if full_size else f"${math}$")
        if figures:
            parts.append(f'#figures("{_as_text(figures)}");')
        return " ".join(parts)

    def _math(self, tex: str) -> str:
        typst = self._typst[tex] if tex else ""
        if r"\\" in tex:
            return f"#fit($ {typst} $)"
        if len(typst) > _SURELY_FITS:
            return f"#fit($display({typst})$)"
        return f"term({typst})" if "{" in tex and _BREAKS.search(typst) else typst


def _plain(tex: str) -> str:
    """The formula without what only KaTeX knows."""
    tex = _RAISED.sub(lambda power: f"^{{{normalize('NFKC', power[0])}}}", _TEXT.sub(_seal, tex))
    return _TAG.sub(r"\\qquad(\1)", _STYLE.sub("", tex))


def _seal(match: re.Match[str]) -> str:
    """Hide words from Pandoc, which would refuse a header's signs or read them as markup."""
    words = _TEXT_SIGN.sub(lambda sign: _SIGNS.get(sign[0], sign[0][1:]), match[1])
    return rf"\text{{sealed{words.encode().hex()}x}}"


def _unseal(match: re.Match[str]) -> str:
    words = bytes.fromhex(match[1]).decode()
    return words.replace("\\", "\\\\").replace('"', '\\"')


def _terms(tex: str) -> list[_Term]:
    """Cut at each operator that is outside all braces. A formula of several rows stays whole."""
    terms, operator, start, depth = [], "", 0, 0
    for token in () if r"\\" in tex else _TOKEN.finditer(tex):
        depth += _DEPTH.get(token[0], 0)
        if depth == 0 and token[0] in _OPERATORS:
            terms.append(_Term(operator, tex[start : token.start()].strip()))
            operator, start = _OPERATORS[token[0]], token.end()
    return [*terms, _Term(operator, tex[start:].strip())]


def _parted(terms: list[_Term]) -> _Formula:
    cut = len(terms)
    for place, term in reversed(list(enumerate(terms))):
        if len(term.tex) > _SURELY_FITS or not _FIGURES.fullmatch(term.tex):
            break
        if term.operator in _RELATIONS:
            cut = place
    return _Formula(terms[:cut], terms[cut:])


def _as_text(terms: list[_Term]) -> str:
    """Arithmetic whose only plain spaces come before a relation or after an operator."""
    written, after_operand = "", False
    for operator, tex in terms:
        if operator in _RELATIONS:
            written += f" {operator}{_TIE}"
        else:
            written += f"{_TIE}{operator} " if after_operand else operator
        written += tex.replace("^2", "²").replace(r"\times", "×").translate(_AS_TEXT)
        after_operand = tex[-1:] not in ("", "(")
    return written.strip()


def _translate(terms: list[str]) -> dict[str, str]:
    if not terms:
        return {}
    source = "".join(f'<p><script type="math/tex">{term} </script></p>' for term in terms)
    output = pandoc(source, "--from=html", "--to=typst", "--wrap=none", "--quiet")
    translated = {}
    for term, typst in zip(terms, output.strip().split("\n\n"), strict=True):
        if not typst.startswith("$"):
            raise LessonError(
                f"The formula ${_SEALED.sub(_unseal, term)}$ can't be set in a PDF. "
                "Write it with more common TeX commands."
            )
        translated[term] = _SEALED.sub(_unseal, typst[1:-1].strip())
    return translated
