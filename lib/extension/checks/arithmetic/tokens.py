"""Read TeX or plain text as a student sees it: numbers, signs, symbols and gaps."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple


class Kind(Enum):
    """The part that a token plays in a chain."""

    NUMBER = auto()
    SYMBOL = auto()
    RELATION = auto()
    OPERATOR = auto()
    SIGN = auto()  # a minus that can only begin something
    FUNCTION = auto()
    CONSTANT = auto()  # a letter with a known value: e, or the header over a cell
    OPEN = auto()
    CLOSE = auto()
    COMMA = auto()
    UNKNOWN = auto()  # notation that the evaluator does not know
    GAP = auto()  # ends a chain, unless a relation or an operator reaches across it
    STOP = auto()


class Token(NamedTuple):
    """`text` is the plain spelling, and `at` the offset in the text that was read."""

    kind: Kind
    text: str
    at: int
    in_prose: bool = False


def _spellings(kind: Kind, table: dict[str, str]) -> dict[str, tuple[Kind, str]]:
    return {word: (kind, plain) for plain, words in table.items() for word in words.split()}


_SIGNS = {
    **_spellings(
        Kind.RELATION,
        {
            "=": "= ==",
            "≈": r"≈ ≃ \approx \simeq \doteq \thickapprox",
            "≠": r"≠ != \ne \neq",
            "<": r"< \lt \ll",
            ">": r"> \gt \gg",
            "≤": r"≤ <= \le \leq \leqslant",
            "≥": r"≥ >= \ge \geq \geqslant",
        },
    ),
    **_spellings(
        Kind.OPERATOR,
        {
            "+": "+",
            "−": "- −",
            "×": r"× * · ⋅ \times \cdot \ast",
            "/": r"/ ÷ \div",
            "^": "^ **",
            "%": r"% \%",
            "±": r"± \pm",
            "∓": r"∓ \mp",
            "mod": r"\bmod \mod",
            "!": "!",
        },
    ),
    **_spellings(Kind.OPEN, {"(": r"( [ \{ \lbrack \lbrace"}),
    **_spellings(Kind.CLOSE, {")": r") ] \} \rbrack \rbrace \rfloor"}),
    **_spellings(Kind.FUNCTION, {"√": "√", "ln": r"\ln", "exp": r"\exp", "log": r"\log"}),
    **_spellings(Kind.FUNCTION, {"max": r"\max", "min": r"\min"}),
    **_spellings(Kind.COMMA, {",": ","}),
    **_spellings(Kind.UNKNOWN, {"…": r"… ... ⋯ \dots \cdots \ldots", "|": r"| \vert \rvert"}),
}

# A number keeps its points and commas: readings.py says which of them is the decimal mark.
_DIGITS = r"(?:[0-9]+|(?=\.[0-9]))(?:(?:[.,]|\{{[.,]\}})[0-9]+|(?:{space})[0-9]{{3}}(?![0-9]))*"
_NUMBER = _DIGITS.format(space=r"[\u00a0\u2009\u202f'’]")
_TEX_NUMBER = _DIGITS.format(space=r"[\u00a0\u2009\u202f~\ ]|\\[,;\ ]")
_SCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹₀₁₂₃₄₅₆₇₈₉", "0123456789" * 2, "⁻\\_{} ")
# In this subject e² is a squared residual. Any other power of e, e^{2} included, is Euler's.
_SHARED = r"""(?P<power>⁻?[⁰¹²³⁴⁵⁶⁷⁸⁹]+)
    | (?P<euler>e(?=\}?\^(?!2(?![.\d])|\(2\))|[⁻⁰¹³⁴-⁹]))
    | (?P<logarithm>\\log\s*_(?:\{[0-9]+\}|[0-9])|log_?[0-9₀-₉]+(?=\(|\ [0-9]))"""


def _shared(kind: str, text: str, at: int) -> list[Token]:
    """The tokens of what TeX and plain text write alike."""
    if kind == "number":
        return [Token(Kind.NUMBER, re.sub(r"\\,|[^0-9.,e+-]", "", text), at)]
    if kind == "power":
        signs = [Token(Kind.OPERATOR, sign, at) for sign in ("^−" if "⁻" in text else "^")]
        return [*signs, Token(Kind.NUMBER, text.translate(_SCRIPTS), at)]
    return [
        Token(Kind.CONSTANT if kind == "euler" else Kind.FUNCTION, text.translate(_SCRIPTS), at)
    ]


_PLAIN = re.compile(
    rf"""(?P<gap>\s+)
    | (?P<number>(?:{_NUMBER})(?:e[-+]?[0-9]{{1,3}}(?![0-9]))?)
    | {_SHARED}
    | (?P<operator>(?<=[0-9)])(?:!(?=\ ?[-−+×*/)]|\ [=≈])|:(?=[0-9]))
        | (?<=[0-9)]\ )[:x](?=\ [0-9(]))
    | (?P<stop>[-=]>|[;:!?"“”—→⇒•](?!=)|\.(?!\.\.)|(?<=\s)[·|/](?=\s[^\W\d]{{2}}.*?[=≈]))
    | (?P<sign>(?<![^\s(\[|])[-−–](?=\S))
    | (?P<dash>(?<=\s)–(?=\s))
    | (?P<currency>[$€£¥])
    | (?P<function>(?:sqrt|ln|log|exp|abs)(?=\()|ln(?=\ [0-9]))
    | (?P<other>[^\W\d]\w*|[<>=!]=|\*\*|\.\.\.|.)""",
    re.VERBOSE | re.DOTALL,
)


def plain_tokens(text: str, start: int = 0) -> Iterator[Token]:
    """The tokens of prose, in which every word is a symbol and every space a gap."""
    for match in _PLAIN.finditer(text):
        word, at = match[0], start + match.start()
        match match.lastgroup:
            case "gap":
                yield Token(Kind.GAP, " ", at)
            case "other":
                yield Token(*_SIGNS.get(word, (Kind.SYMBOL, word)), at)
            case "number" | "power" | "euler" | "logarithm":
                yield from _shared(match.lastgroup, word, at)
            case "operator":
                yield Token(Kind.OPERATOR, word.replace("x", "×"), at)
            case "stop":
                yield Token(Kind.STOP, word, at)
            case "sign":
                yield Token(Kind.SIGN, "−", at)
            case "dash":
                yield Token(Kind.OPERATOR, "−", at)
            case "function":
                yield Token(Kind.FUNCTION, word.replace("sqrt", "√"), at)


def _commands(names: str) -> frozenset[str]:
    return frozenset("\\" + name for name in names.split())


OPENING_BAR = r"\lvert"
_FRACTIONS = _commands("frac tfrac dfrac cfrac")
TEXTS = _commands("text textrm textsf texttt textit textbf textnormal mbox")
_BINOMIALS = _commands("binom tbinom dbinom")
_GAPS = _commands("quad qquad newline \\") | {"&"}
_STOPS = _commands(
    "Rightarrow Longrightarrow Leftrightarrow implies iff to rightarrow therefore equiv"
)
_NAMES = _commands(
    "alpha beta gamma delta epsilon varepsilon zeta eta theta iota kappa lambda mu nu xi rho "
    "sigma tau phi varphi chi psi omega Gamma Delta Theta Lambda Sigma Phi Psi Omega "
    "ell infty partial sum prod in"
)
_UNSEEN = _commands(
    "displaystyle textstyle left right big Big bigg Bigg bigl bigr Bigl Bigr biggl biggr "
    "mathbf mathrm mathit mathsf mathtt boldsymbol bm boxed underline mathrel mathbin "
    "allowbreak nobreak nonumber notag limits small large enspace thinspace , ; : !"
) | {"\\ ", "\\$", "~"}
LAYOUT = (
    r"\\(?:tag|label|hspace|vspace|[hv]?phantom|color|textcolor|htmlClass)\*?\s*\{[^{}]*\}"
    r"|\\m?kern\s*-?[0-9.]+[a-z]{2}|(?<=\\\\)\s*\[-?[0-9.]+[a-z]{2}\]|\\(?:left|right)\.|%[^\n]*"
    r"|\\qquad\s*\([0-9A-Z.]+\)\s*$"  # Quarto's equation number, where there is no \tag
)
"""TeX that sets space, colour or a label. Its digits are not part of the formula."""
ENVIRONMENT = r"\\begin\{(?:array|aligna?t\*?|alignedat)\}\{[^{}]*\}|\\(?:begin|end)\{[^{}]*\}"

_RECURRING = r"[0-9]+(?:[.,]|\{,\})[0-9]*\\(?:overline|bar|dot)\s*(?:\{[0-9]+\}|[0-9])"
_TEX = re.compile(
    rf"""\s+ | {LAYOUT} | (?P<stop>{ENVIRONMENT}) | (?P<recurring>{_RECURRING})
    | (?P<number>{_TEX_NUMBER}) | {_SHARED}
    | (?P<bar>\\left\s*(?:\||\\l?vert)|\\lvert) | (?P<other>\\[a-zA-Z]+|\\.|\.\.\.|.)""",
    re.VERBOSE | re.DOTALL,
)
_ARGUMENT = re.compile(r"\s*(\\[a-zA-Z]+|\\.|.|$)", re.DOTALL)
_OPERAND = re.compile(r"\s*(?:[0-9(]|\\[td]?frac)")
_BRACE = re.compile(r"\\.|[{}]", re.DOTALL)
_NEW_ROW = re.compile(r"(?:^|\\\\|\\qquad|\\displaystyle)[\s{]*$")


def argument(tex: str, at: int) -> tuple[int, int, int]:
    """Where the TeX argument at `at` starts and ends, and where reading goes on after it."""
    first = _ARGUMENT.match(tex, at)
    assert first  # the pattern also matches the end
    if first[1] != "{":
        return first.start(1), first.end(), first.end()
    depth = 1
    for brace in _BRACE.finditer(tex, first.end()):
        depth += (brace[0] == "{") - (brace[0] == "}")
        if not depth:
            return first.end(), brace.start(), brace.end()
    return first.end(), len(tex), len(tex)


def tex_tokens(tex: str, start: int = 0) -> list[Token]:
    """The tokens of a formula. Bare braces are dropped, since a reader can't see them."""
    return _TexReader(tex, start).read(0, len(tex))


class _TexReader:
    def __init__(self, tex: str, start: int) -> None:
        self.tex, self.start = tex, start

    def read(self, at: int, end: int) -> list[Token]:
        tokens: list[Token] = []
        while match := _TEX.match(self.tex, at, end):
            word, place, at = match[0], self.start + at, match.end()
            if match.lastgroup in ("number", "power", "euler", "logarithm"):
                tokens += _shared(match.lastgroup, word, place)
            elif match.lastgroup == "recurring":
                tokens += _recurring(word, place)
            elif word == ":" and _ends_operand(tokens) and _OPERAND.match(self.tex, at):
                tokens.append(Token(Kind.OPERATOR, word, place))
            elif match.lastgroup == "bar":
                tokens.append(Token(Kind.UNKNOWN, OPENING_BAR, place))
            elif match.lastgroup == "stop":
                tokens.append(Token(Kind.STOP, word, place))
            elif match.lastgroup and word not in _UNSEEN and word not in "{}":
                more, at = self.command(word, place, at)
                tokens += more
        return tokens

    def group(self, at: int) -> tuple[list[Token], int]:
        first, last, after = argument(self.tex, at)
        return self.bracketed(self.read(first, last), self.start + first), after

    @staticmethod
    def bracketed(tokens: list[Token], place: int) -> list[Token]:
        if len(tokens) == 1:
            return tokens
        return [Token(Kind.OPEN, "(", place), *tokens, Token(Kind.CLOSE, ")", place)]

    def command(self, word: str, place: int, at: int) -> tuple[list[Token], int]:
        """The tokens for `word` with any arguments, which begin at `at`, and where they end."""
        if word in _FRACTIONS:
            top, at = self.group(at)
            bottom, at = self.group(at)
            return self.bracketed([*top, Token(Kind.OPERATOR, "/", place), *bottom], place), at
        if word == "^":
            power, at = self.group(at)
            # A bracket here would join 10⁻⁴ at the end of one line to a fraction on the next.
            if len(power) == 4 and power[1].text == "−" and power[2].kind is Kind.NUMBER:
                power = power[1:3]
            return [Token(Kind.OPERATOR, "^", place), *power], at
        if word == "_":
            first, last, at = argument(self.tex, at)
            return [Token(Kind.UNKNOWN, "_" + "".join(self.tex[first:last].split()), place)], at
        if word in _BINOMIALS:
            top, at = self.group(at)
            bottom, at = self.group(at)
            both = self.bracketed([*top, Token(Kind.COMMA, ",", place), *bottom], place)
            return [Token(Kind.FUNCTION, "C", place), *both], at
        if word == r"\sqrt" and (last := self.tex.find("]", at)) > 0 and self.tex[at] == "[":
            degree = self.bracketed(self.read(at + 1, last), place)
            inside, at = self.group(last + 1)
            both = self.bracketed([*degree, Token(Kind.COMMA, ",", place), *inside], place)
            return [Token(Kind.FUNCTION, "root", place), *both], at
        if word == r"\lfloor":
            return [Token(Kind.FUNCTION, "floor", place), Token(Kind.OPEN, "(", place)], at
        if word == r"\sqrt":
            inside, at = self.group(at)
            return [Token(Kind.FUNCTION, "√", place), *inside], at
        if word in (r"\underbrace", r"\overbrace"):
            first, last, at = argument(self.tex, at)
            if self.tex.startswith(("_", "^"), at):
                at = argument(self.tex, at + 1)[2]
            return self.read(first, last), at
        if word == r"\mathord":
            first, last, at = argument(self.tex, at)
            inside = self.read(first, last)
            if any(token.kind in (Kind.SYMBOL, Kind.CONSTANT) for token in inside):
                inside = [Token(Kind.SYMBOL, "".join(token.text for token in inside), place)]
            return inside, at
        if word in TEXTS:
            first, last, at = argument(self.tex, at)
            return self.words(word, first, last, at), at
        if word == "-" and _NEW_ROW.search(self.tex, max(0, at - 20), at - 1):
            return [Token(Kind.SIGN, "−", place)], at
        return [_sign(word, place)], at

    def words(self, command: str, first: int, last: int, after: int) -> list[Token]:
        """A name is one symbol. A unit or a linking word, such as " and ", stands apart."""
        text, place = self.tex[first:last], self.start + first
        if command == r"\textbf" and re.fullmatch(f"[-−]?(?:{_TEX_NUMBER})", text):
            return self.read(first, last)
        gap = [Token(Kind.GAP, " ", place)]
        leads = not text[:1].isupper()
        trails = text.endswith((" ", ":")) or self.tex.startswith((r"\;", "\\ ", "~"), after)
        return [*gap * leads, Token(Kind.SYMBOL, text, place), *gap * trails]


def _ends_operand(tokens: list[Token]) -> bool:
    return bool(tokens) and tokens[-1].kind in (Kind.NUMBER, Kind.CLOSE)


def _recurring(tex: str, at: int) -> list[Token]:
    r"""0.1\overline{6} as the fraction (16 − 1) / 90."""
    whole, *fixed, period = re.findall("[0-9]+", tex)
    start = whole + "".join(fixed)
    bottom = "9" * len(period) + "0" * len("".join(fixed))
    fraction = f"({int(start + period) - int(start)}/{bottom})"
    return [token._replace(at=at) for token in plain_tokens(fraction)]


def _sign(word: str, at: int) -> Token:
    if word in _SIGNS:
        return Token(*_SIGNS[word], at)
    if word in _GAPS:
        return Token(Kind.GAP, " ", at)
    if word in _STOPS or word in ".;:":
        return Token(Kind.STOP, word, at)
    return Token(Kind.SYMBOL if word.isalpha() or word in _NAMES else Kind.UNKNOWN, word, at)
