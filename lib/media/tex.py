"""TeX as plain text, and as TeX that every notebook sets."""

import re
import unicodedata
from collections import deque
from collections.abc import Iterator

_TOKEN = re.compile(r"\\[a-zA-Z]+|\\.|\s+|.", re.DOTALL)
_WORDS = re.compile(r"\\text\{((?:\\[a-z]+\{\}|\\[^a-zA-Z]|\{\}|[^{}\\$])*)\}")
_WHOLE_NAME_OR_BRACKET = (
    r"\\text\{(?:\\.|\{\}|[^{}])*\}|\\(?:left|right|[bB]igg?[lr]?)(?:\\[a-z]+|\W)|"
)
_SIGN_IN_WORDS = re.compile(r"\\[a-z]+\{\}|\\.|\{\}|~")
_SIGNS = {
    r"\textbackslash{}": "\\",
    r"\textasciicircum{}": "^",
    r"\textasciitilde{}": "~",
    r"\textless{}": "<",
    r"\textgreater{}": ">",
    r"\textbar{}": "|",
    r"\,": " ",
    "~": " ",
    "{}": "",
}
_INERT = str.maketrans("\\^~|", "\N{SET MINUS}\u02c6\N{TILDE OPERATOR}\N{DIVIDES}")
_IN_MATH = {"\\": r"\backslash", "^": r"\wedge", "~": r"\sim", "|": r"\vert", "<": r"\lt"}
_IN_MATH |= {">": r"\gt", "*": r"\ast", **{sign: f"\\{sign}" for sign in "{}$&#%_"}}
# Pandoc takes what \mathord holds for one sign, and Typst then for an unknown variable.
_FOR_PANDOC = {r"\mathord": "", r"\bar": r"\overline"}
_PAIRS = {("(", ")"): (r"\left(", r"\right)"), (r"\lvert", r"\rvert"): (r"\left|", r"\right|")}
_PLAIN = {"-": "−", "~": " ", "&": "", r"\sum": "Σ", r"\lvert": "|", r"\rvert": "|", "\\\\": "; "}
_PLAIN |= dict.fromkeys((r"\,", r"\;", r"\:", "\\ ", r"\quad", r"\qquad"), " ")
_PLAIN |= {r"\times": "×", r"\approx": "≈", r"\le": "≤", r"\ge": "≥", r"\lt": "<", r"\gt": ">"}
_PLAIN |= {r"\lfloor": "⌊", r"\rfloor": "⌋"}
_UNSEEN = re.compile(
    r"\\(displaystyle|textstyle|left|right|[bB]igg?[lr]?|!|limits|math\w+|text\w*|operatorname"
    r"|boldsymbol|boxed)"
)
_ACCENTS = {r"\hat": "\u0302", r"\bar": "\u0304", r"\tilde": "\u0303"}
_ACCENTS |= {r"\widehat": "\u0302", r"\overline": "\u0304"}
_SCRIPTS = {
    "^": dict(zip("0123456789+−()in", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ⁱⁿ", strict=True)),
    "_": dict(zip("0123456789+−()ij", "₀₁₂₃₄₅₆₇₈₉₊₋₍₎ᵢⱼ", strict=True)),
}
# These are matched against text in which each bracket has become one \0.
_SUM = ".[+−/]"
_SUM_OR_PRODUCT = r"[ +−/×]|\d[a-zA-Z√\0]|\0.*\0"


def plain(tex: str) -> str:
    r"""A formula on one line, with the brackets that its fractions then need.

    >>> plain(r"\frac{\sum (y_i - \bar y)^2}{n - 1}")
    'Σ(yᵢ − ȳ)² / (n − 1)'
    """
    tokens: deque[str] = deque()
    for place, part in enumerate(_WORDS.split(tex)):
        # A name is one token, marked by a character that no formula has.
        tokens.extend([f"\0{_words(part)}"] if place % 2 else _TOKEN.findall(part))
    return unicodedata.normalize("NFC", " ".join(_group(tokens).split()))


def portable(tex: str) -> str:
    """The formula with the signs in its names set as math, where all readers agree on them."""

    def name(found: re.Match[str]) -> str:
        parts = re.findall(r"[\\^~|<>*{}$&#%_]|[^\\^~|<>*{}$&#%_]+", _words(found[1]))
        written = (f"{{{_IN_MATH[p]}}}" if p in _IN_MATH else rf"\text{{{p}}}" for p in parts)
        return "".join(written) if len(parts) == 1 else f"{{{''.join(written)}}}"

    return _WORDS.sub(name, tex)


def for_pandoc(tex: str) -> str:
    """The formula in the TeX that Pandoc translates well for Word, LibreOffice and Typst."""
    tokens = re.findall(_WHOLE_NAME_OR_BRACKET + _TOKEN.pattern, tex)
    written = without_text_commands("".join(_FOR_PANDOC.get(t, t) for t in _paired(tokens)))
    # LibreOffice marks a sign with nothing before it as an error.
    return re.sub(r"^(?:\{\})? *(?=[=+]|\\approx)", "\\\\text{\N{ZERO WIDTH SPACE}}", written)


def _paired(tokens: list[str]) -> list[str]:
    r"""With \left and \right on each pair of brackets. A line of a sum may hold half a pair."""
    written, groups = list(tokens), [list[int]()]
    for place, token in enumerate(tokens):
        opened = groups[-1]
        if token == "{" or token.startswith(r"\left"):
            groups.append([])
        elif (token == "}" or token.startswith(r"\right")) and groups[1:]:
            groups.pop()
        elif token in ("(", r"\lvert"):
            opened.append(place)
        elif opened and (pair := _PAIRS.get((tokens[opened[-1]], token))):
            written[opened.pop()], written[place] = pair
    return written


def without_text_commands(markdown: str) -> str:
    """With a character for each sign in a name that only KaTeX has a command for."""
    # After a second backslash, the command is in a script's JSON.
    return re.sub(
        r"(?<!\\)\\text[a-z]+\{\}",
        lambda found: _SIGNS[found[0]].translate(_INERT) if found[0] in _SIGNS else found[0],
        markdown,
    )


def lines(tex: str, most: int) -> list[str]:
    """A sum in lines of about this many characters. Few readers break a formula themselves."""
    first, *others = _terms(tex)
    written = [first]
    for term in others:
        if len(plain(written[-1] + term).replace(" ", "")) > most:
            written.append("{}")
        written[-1] += term
    return written


def _terms(tex: str) -> Iterator[str]:
    """The formula cut before each plus sign that is outside all groups."""
    depth, term = 0, ""
    for token in _TOKEN.findall(tex):
        if token == "+" and not depth and term.endswith(" ") and not term.endswith("\\ "):
            yield term.rstrip()
            term = " "
        depth += (token in ("{", r"\left", r"\begin")) - (token in ("}", r"\right", r"\end"))
        term += token
    yield term


def _words(tex: str) -> str:
    return _SIGN_IN_WORDS.sub(lambda sign: _SIGNS.get(sign[0], sign[0][1:]), tex)


def _group(tokens: deque[str]) -> str:
    written = ""
    while tokens and tokens[0] != "}":
        written += _next(tokens)
    if tokens:
        tokens.popleft()
    return written


def _argument(tokens: deque[str]) -> str:
    written = ""
    while tokens and not written and tokens[0] != "}":
        is_group = tokens[0] == "{"
        written = _next(tokens).strip()
        if is_group:
            break
    return written


def _next(tokens: deque[str]) -> str:
    token = tokens.popleft()
    if token == "{":
        return _group(tokens)
    if token in _SCRIPTS:
        script = _argument(tokens)
        if all(sign in _SCRIPTS[token] for sign in script):
            return "".join(_SCRIPTS[token][sign] for sign in script)
        return token + _bracketed(script, _SUM_OR_PRODUCT)
    if token in (r"\frac", r"\dfrac", r"\tfrac"):
        above, below = _argument(tokens), _argument(tokens)
        fraction = f"{_bracketed(above, _SUM)} / {_bracketed(below, _SUM_OR_PRODUCT)}"
        following = next((each for each in tokens if not each.isspace()), "=")
        stands_alone = re.match(
            r"[-+=)}/,.<>]|\\(approx|times|right|rvert|[lg]eq?|q?quad)\b", following
        )
        return fraction if stands_alone else f"({fraction})"
    if token == r"\sqrt":
        return f"√({_argument(tokens)})"
    if token in _ACCENTS:
        under = _argument(tokens)
        return "".join(letter + _ACCENTS[token] for letter in under)
    if token in (r"\sum", r"\lvert") and tokens and tokens[0].isspace():
        tokens.popleft()
    if token.isspace():
        return "" if tokens and tokens[0] == r"\rvert" else " "
    return _sign(token)


def _sign(token: str) -> str:
    if token in _PLAIN or not token.startswith("\\"):
        return _PLAIN.get(token, token.removeprefix("\0"))
    if _UNSEEN.fullmatch(token):
        return ""
    # matplotlib knows TeX's names for signs. A function such as \ln isn't among them.
    from matplotlib.mathtext import get_unicode_index

    try:
        return chr(get_unicode_index(token))
    except ValueError:
        return token[1:]


def _bracketed(text: str, loose: str) -> str:
    """In brackets, if the pattern is found outside those that it has."""
    outside, found = text, 1
    while found:
        outside, found = re.subn(r"\([^()]*\)", "\0", outside)
    return f"({text})" if re.search(loose, outside) else text
