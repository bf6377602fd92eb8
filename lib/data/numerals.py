"""How people spell a number in a cell, and what to tell them when a cell is something else."""

import functools
import json
import re
import unicodedata
from typing import NamedTuple

MAX_DIGITS = 40
MAX_POWER = 100
MARKS = {".": "point", ",": "comma"}
MISSING = frozenset(
    {"", "na", "n/a", "n.a.", "#n/a", "<na>", "nan", "nat", "null", ".", "..", "?", "*"}
)

_LONGEST = 250
_KEPT = 4096
_ONES = str.maketrans("023456789", "111111111")
_NONZERO = re.compile("[1-9]")
_EXPONENT = re.compile(r"[eEｅＥ]\W?\d")
_NOT_DIGIT = re.compile(r"\D+")
_PLAIN_SIGNS = str.maketrans(
    {chr(code): chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)}  # full-width forms
    | dict.fromkeys("−–—‐‑‒", "-")
    | dict.fromkeys("\u00a0\u2007\u2009\u202f\u3000", " ")
    | dict.fromkeys("’\u066c", "'")
    | dict.fromkeys("\u200b\u200e\u200f\u061c\ufeff", "")
    | {"\u066b": ".", "\u066a": "%"}
)
_CURRENCY_WORDS = (
    "AED ARS AUD BGN BRL CAD CHF CLP CNY COP CZK DKK EGP EUR GBP HKD HUF IDR ILS INR ISK JPY KES "
    "KRW MXN MYR NGN NOK NZD PEN PHP PKR PLN RON RUB SAR SEK SGD THB TRY TWD UAH USD VND ZAR "
    "Fr Ft Kč kr Ksh lei R RM Rp Rs S/ TL zł грн лв р руб 円 元 원"
)
_PARTS = re.compile(
    r"(?P<before>[^\d]*?)"
    r"(?P<body>\d(?:[\d.,' ]*\d)?[.,]?|(?<![^\W\d])[.,]\d+)"
    r"(?:[eE](?P<power>[+-]?\d+))?"
    r"(?P<after>[^\d]*)"
)
_BODY = {
    mark: re.compile(
        rf"(?P<whole>\d*|(?!0)\d{{1,3}}(?P<gap>[{group}' ])\d{{3}}(?:(?P=gap)\d{{3}})*{lakhs})"
        rf"(?:[{mark}](?P<decimals>\d*))?"
    )
    for mark, group, lakhs in [(".", ",", r"|(?!0)\d\d?(?:,\d\d)+,\d{3}"), (",", ".", "")]
}
_NEGATIVE = {("", ""): False, ("+", ""): False, ("-", ""): True, ("", "-"): True, ("(", ")"): True}
_MONTH = (
    r"(jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?"
    r"|oct(ober)?|nov(ember)?|dec(ember)?)"
)
_DATE_OR_TIME = re.compile(
    r"(?<![\w.-])\d{1,4}([-/.]) ?\d\d?\1 ?\d{1,4}(?!\d)|\d:\d\d"  # 2024-01-31, 9:30
    r"|^[12]\d{3}([-/]\d\d?|[- ]?[QMW]\d\d?)$|^(\d\d?/|Q\d[- ]?)[12]\d{3}$"  # 2024-01, Q1 2024
    rf"|\d(st|nd|rd|th)?[-/. ]*{_MONTH}(?![a-z])|\b{_MONTH}[-/., ]*\d"  # 5 Jan, Jan-24
    r"|^\d+\.? \w+\.? [12]\d{3}$",  # 5. März 2024
    re.IGNORECASE,
)
# 12 kg, 5'11" and $9/h, but not the labels 2nd, 18-24, 18 to 24, 65+, 65 or over and 1 - Poor.
_WITH_UNIT = re.compile(
    r"(?!.*(\d(st|nd|rd|th|er|e|ème)\b|\dº$|\d{3}0s$|\b(to|or|and|plus|over|under)\b|\d\. ))"
    r"[-+~≈]?[$£€¥₹]? ?(?=\.?\d)((?>[\d.,/ ]+)(?>([^\W\d]|[°%‰'\"′″/·.()* ]|\^\d)*))+",
    re.IGNORECASE,
)


class Numeral(NamedTuple):
    """A number as written: its value is `digits / 10 ** places[decimal mark]`."""

    digits: int
    places: dict[str, int]
    """An entry for each decimal mark under which the text is a number."""
    unit: str
    """A currency, "%" or nothing."""


@functools.lru_cache(maxsize=_KEPT)
def parse_number(text: str) -> Numeral | None:
    """Every way to read a cell as a number within the limits, or None if there is none."""
    if len(text) > _LONGEST:
        return None
    if _EXPONENT.search(text) or not (first := _NONZERO.search(text)):
        return _parse_within_limits(text)
    # Cells of one shape, such as $1,100 and $2,500, are parsed only once.
    shape = _parse_within_limits(text[: first.start()] + text[first.start() :].translate(_ONES))
    if not shape:
        return None
    digits = int(_NOT_DIGIT.sub("", text))
    return Numeral(digits if shape.digits > 0 else -digits, shape.places, shape.unit)


def is_quantity(text: str) -> bool:
    """Whether a cell is a number, with or without a unit, or a date or a time."""
    plain = text[:_LONGEST].translate(_PLAIN_SIGNS).strip()
    return bool(_WITH_UNIT.fullmatch(plain) or _DATE_OR_TIME.search(plain) or _parse(text))


def is_run_of_numbers(text: str) -> bool:
    """Whether a cell is several numbers with spaces between, and so a row that was not split."""
    parts = text.split(maxsplit=_LONGEST)
    return len(parts) > 1 and all(map(parse_number, parts)) and not parse_number(text)


def why_not_a_number(text: str, mark: str = ".") -> str:
    """Why a cell isn't a number in a column with this decimal mark, and what to do."""
    shown = quoted(text)
    numeral = _parse(text)
    if (numeral and not _within_limits(numeral)) or sum(map(str.isdecimal, text)) > _LONGEST:
        return (
            f"{shown} is past the limit of {MAX_DIGITS} digits, or of sizes from 1e-{MAX_POWER} "
            f"to 1e{MAX_POWER}. Round it, or change the column's unit."
        )
    if numeral:
        return (
            f"{shown} is not a number where the decimal mark is a {MARKS[mark]}, as it is in "
            "this column. Write every number in the column the same way."
        )
    if not text.translate(_PLAIN_SIGNS).strip("-"):
        return f"{shown} could mean zero or a missing value. Write 0, or leave the cell empty."
    if _DATE_OR_TIME.search(text):
        return (
            f"{shown} is a date or a time, not a number. Add a column that counts the hours, years "
            "or days since the first: in a spreadsheet, one date minus another gives days."
        )
    if re.fullmatch(r"#[A-ZÄÖÜ¡¿/0]+[!?]?", text):
        return f"{shown} is a spreadsheet error. Correct the formula and save the file again."
    if text.startswith("="):
        return (
            f"{shown} is a formula with no saved result. "
            "Open the file in a spreadsheet, recalculate it and save it again."
        )
    if re.fullmatch(r"[-+]?\d[\d.,]* ?[^\d.,]+", text):
        return f"{shown} is not a plain number. Leave only the number; a unit goes in the header."
    return f"{shown} is not a number. Correct it, or leave the cell empty if the value is missing."


def quoted(text: str) -> str:
    """A cell for a message: in quotes, on one line, and cut short if it is long."""
    line = "".join(c if c.isprintable() else " " for c in text[:40])
    return f'"{line}{"…" * (len(text) > len(line))}"'


def tidied(text: str) -> str:
    """A header or a level with one spelling of its accents and spaces, which look alike."""
    return " ".join(unicodedata.normalize("NFC", text).split())


def as_code(value: str | list[str]) -> str:
    """Text, or a list of texts, as it is typed in Python."""
    return json.dumps(value, ensure_ascii=False)


@functools.lru_cache(maxsize=_KEPT)
def _parse_within_limits(text: str) -> Numeral | None:
    numeral = _parse(text)
    return numeral if numeral and _within_limits(numeral) else None


def _parse(text: str) -> Numeral | None:
    if len(text) > _LONGEST:
        return None
    plain = text.translate(_PLAIN_SIGNS).strip()
    if not (parts := _PARTS.fullmatch(plain)):
        # An accounting format shows zero as a currency sign and a dash.
        unit = plain.replace("-", "", 1).strip()
        is_zero = "-" in plain and _is_currency(unit) and not unit.isalpha()
        return Numeral(0, dict.fromkeys(MARKS, 0), unit) if is_zero else None
    (opening, before), (closing, after) = _signs(parts["before"]), _signs(parts["after"])
    negative, unit = _NEGATIVE.get((opening, closing)), before or after
    if negative is None or (before and after) or not (unit in ("", "%") or _is_currency(unit)):
        return None
    body, digits = parts["body"], int(_NOT_DIGIT.sub("", parts["body"]))
    shift = 2 * (unit == "%") - int(parts["power"] or 0)
    while parts["power"] and digits and digits % 10 == 0:
        digits, shift = digits // 10, shift - 1
    places = {
        mark: len(match["decimals"] or "") + shift if digits or not parts["power"] else 0
        for mark, pattern in _BODY.items()
        if (match := pattern.fullmatch(body)) and not (parts["power"] and match["gap"])
    }
    return Numeral(-digits if negative else digits, places, unit) if places else None


def _signs(affix: str) -> tuple[str, str]:
    """What stands beside the digits, parted into signs and the rest."""
    return re.sub(r"[^-+()]", "", affix), re.sub(r"[-+() ]", "", affix)


def _is_currency(unit: str) -> bool:
    if unit.removesuffix(".") in _CURRENCY_WORDS.split():
        return True
    sign = re.sub(r"^(?:[ACRS]|[A-Z]{2})(?=[$¥£])|(?<=\$)[A-Z]{2,3}$", "", unit)
    return len(sign) == 1 and unicodedata.category(sign) == "Sc"


def _within_limits(numeral: Numeral) -> bool:
    length = len(str(abs(numeral.digits)))
    powers = [length - 1 - places for places in numeral.places.values()]
    return length <= MAX_DIGITS and max(map(abs, powers)) <= MAX_POWER
