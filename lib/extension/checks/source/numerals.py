"""Tell the numbers in a sentence that could be results from those that could not.

A result measures or counts something. A number that names something, or that convention fixes,
stays the same whatever the data.
"""

import re
from collections.abc import Iterator

from lib.extension.checks.rules import Rules, is_english
from lib.extension.source.markdown import Span


def _words(words: str) -> str:
    return f"(?i:{'|'.join(words.split())})"


NUMBER = re.compile(
    r"(?:(?:(?<![\w.])\.)?\d+(?:(?:[.,]|\{,\})\d+)*|[¼-¾⅐-⅞])"
    r"(?:(?:[ \u00a0\u202f-]|\\,)?\\?%|(?:st|nd|rd|th)\b)?"
)
"""A number as it is typed, in prose or in TeX."""
_YEAR = re.compile(r"(?:1[5-9]|20)\d\d")
_MONTH = (
    "(?:Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|May|June?|July?|Aug(?:ust)?"
    "|Sep(?:t|tember)?|Oct(?:ober)?|Nov(?:ember)?|Dec(?:ember)?)"
)
_DAY = r"[0-3]?\d(?:st|nd|rd|th|\.)?"
# The forms in which digits are part of a name, a date or a script.
_FORMS = re.compile(
    rf"""(?<=[^\W\d_])(?:-?\d+|[1-9]\.\d)(?![.,]?\d|%)  # P07, ICD-10, PM2.5
    | (?<=[^\W_])\\?(?:_\d{{1,3}}(?![.,]?\d)|~\d{{1,3}}\\?~)  # y_1, y~1~
    | (?<=[^\s\\])\\?\^[-−]?\d{{1,3}}(?![.,]?\d)  # x^2, R^2^
    | (?<=[A-Z])\(\d\d?(?:,\s?\d\d?)*\) | \(\d\)(?=\s[^\W\d])  # AR(2), and (2) in a list
    | (?<![\d.,])(?:
        \d(?:\s?[×x]\s?\d)+(?![.,]?\d|\s*[=≈])  # a 2×2 table
      | \d+-{_words("way fold sided tailed sample factor level point")}\b | \dD\b
      | \d{{4}}-\d\d-\d\d | \d\d?[./]\d\d?[./]\d{{4}} | {_YEAR.pattern}(?:s|(?:[-–/]|--)\d\d)\b
      | {_DAY}\s(?:(?:of\s)?{_MONTH}\b|[A-Z][^\W\d_]+\s{_YEAR.pattern})
      | [0-2]?\d:[0-5]\d(?!\d) | \d\d?\s?[ap]\.?m\b
      )
    | (?<=\#\ )\d+(?:\.\d*)+(?=\ [A-Z])  # a heading's own number""",
    re.VERBOSE,
)
# The nouns that a number names one of. Some are numbered with points, as in Section 3.1.
_WITH_POINTS = _words(
    "section sec § chapter ch table figure fig equation eq example exercise problem question "
    "theorem definition appendix lesson lecture unit module version python r pandas numpy scipy "
    "statsmodels scikit-learn quarto by by-sa by-nc by-nc-sa"
)
_NUMBERED = _words(
    "p pp page no vol part week day year lab homework set assignment worksheet quiz exam test step "
    "stage phase round slide room group arm class type level grade model study trial experiment "
    "case sample subject patient item option method rule assumption row column line fold depth "
    "degree order lag node tree seed"
)
_ORDERED = _words("percentile quantile quartile decile edition ed century order degree moment")
# A quantity follows a word of grammar or the name of a statistic, even one with a capital.
_OF_TIME = "in since until till before after during from to between by the a an of and or"
_OF_AMOUNT = (
    "is are was were has have had about around only just all some than over under these those "
    "mean median total sum count n sd se sse"
)
_NAMES_NOTHING = re.compile(
    _words(rf"{_OF_TIME} {_OF_AMOUNT} at on for with among across but so then now here \w+ly")
    + "|"
    + _words("each every any another other both its their our this that within above below")
)
_WORD_BEFORE = re.compile(r"(?P<word>§|[^\W\d_][\w-]*)(?P<point>\.?)[\s~*_(\[]*$")
_WORD_AFTER = re.compile(r"[*_]*[\s~]+[*_]*([^\W\d_]+)")
_RANGE = r"[\d.]+\)?\s?(?:[-–]|--)\s?"
_EARLIER_ITEMS = re.compile(rf"(?:{_RANGE}|[\d.]+\)?(?:,|,? and|,? or| to| &)\s+\(?)+$")
_MID_SENTENCE = re.compile(r"[\w,;)]\s+[(\[*_]*$|\($")

_LEVELS = re.compile(
    r"0?[.,](?:10?|0[15]|025|00[15]|[89]0?|9[59]|9[79]5)|(?:0[.,]1|[15]|10|80|9[059])%"
)
_OF_TESTS = re.compile(
    r"(?i:level|niveau|interval|intervall|[ck]onfiden|credible|signifi[ck]|\bband|\bpower|alpha|α)"
    r"|\bCIs?\b|\bp\b\W*(?:values?\s+)?(?:is\s+)?(?:[<>≤≥]|\\[lg][et]|below|under|above|less)"
)
_END_OF_CLAUSE = re.compile(r"[.;!?]\s|\n\s*\n")
_RESULT_SIGN = re.compile(r"(?<!alpha)(?<!α)(?<![\s$])[\s$]*(?:=|≈|\\approx)[\s$]*$")
_REACH = 32


def typed_numbers(prose: str, rules: Rules, source: str = "") -> Iterator[Span]:
    """The numbers that could be results. `source` is the same text, with its formulas in place."""
    named = {at for form in _FORMS.finditer(prose) for at in range(*form.span())}
    for match in NUMBER.finditer(prose):
        before, after = prose[max(0, match.start() - 80) : match.start()], prose[match.end() :][:40]
        if match.start() in named or is_fixed(source or prose, *match.span(), rules):
            continue
        if not (_is_year(before, match[0], after) or _is_label(before, match[0], after, rules)):
            yield Span(match.start(), match[0])


def is_fixed(text: str, start: int, end: int, rules: Rules) -> bool:
    """Whether this is 0, 1 or 100%, a listed constant, or a usual level in talk of tests."""
    number = spelling(text[start:end])
    if number in ("0", "1", "100%") or rules.is_constant(number):
        return True
    before = _END_OF_CLAUSE.split(text[max(0, start - _REACH) : start])[-1]
    after = _END_OF_CLAUSE.split(text[end : end + _REACH])[0]
    is_of_tests = _OF_TESTS.search(f"{before} {after}") and not _RESULT_SIGN.search(before)
    return is_level(number) and bool(is_of_tests)


def is_level(number: str) -> bool:
    """Whether this is a level that tests and intervals commonly use."""
    return bool(_LEVELS.fullmatch(spelling(number)))


def is_year(number: str) -> bool:
    """Whether this has the look of a year."""
    return bool(_YEAR.fullmatch(number))


def spelling(number: str) -> str:
    """A number without its TeX or its spaces."""
    return re.sub(r"\\,|[\\{}\s-]", "", number)


def _is_year(before: str, number: str, after: str) -> bool:
    """1986 is a year, unless it is an amount: "there are 1986", "we asked 1986 people"."""
    if not is_year(number) or before.rstrip("\\ ").endswith(("=", "≈", "$", "€", "£")):
        return False
    word = found["word"] if (found := _WORD_BEFORE.search(before)) and not found["point"] else ""
    if re.fullmatch(_words(_OF_AMOUNT), word):
        return bool(re.search(r"(?i)\b(?:year|date)\b", before[-_REACH:]))
    return not _is_counted(after) or bool(re.fullmatch(_words(_OF_TIME), word) and word != "of")


def _is_label(before: str, number: str, after: str, rules: Rules) -> bool:
    """A label follows the noun that it numbers: Table 2, group 3, Exercises 4 and 5."""
    following = found[1] if (found := _WORD_AFTER.match(after)) else ""
    if number[-1].isalpha():
        return bool(re.fullmatch(f"{_ORDERED}s?|{_NUMBERED}", following) or _is_day(before))
    if not re.fullmatch(r"\d+|[1-9]\d*(?:\.\d+)+", number):
        return False
    items = _EARLIER_ITEMS.search(before)
    head = before[: items.start()] if items else before
    found = _WORD_BEFORE.search(head)
    word = found["word"] if found else ""
    is_whole = number.isdigit()
    # In another language, only a noun after it shows that a small number is a count.
    has_noun = following[:1].isupper() or _is_counted(after)
    if not is_english(rules.lang) and is_whole and len(number) < 3 and not has_noun:
        return True
    # Only a plural heads a list: in "Table 2, 35 houses", the second number is a count.
    if not found or (items and not re.fullmatch(_RANGE, items[0]) and word[-1] not in "sp"):
        return False
    if found["point"] and len(word) > 3:
        return False
    if re.fullmatch(f"{_WITH_POINTS}s?", word) and word not in ("r", "by", "By"):
        return word != "R" or number[0] in "34"
    if is_whole and re.fullmatch(f"{_NUMBERED}(?:e?s)?", word):
        return word[0].isupper() or len(number) < 3 or not _is_counted(after)
    if not word[0].isupper() or _NAMES_NOTHING.fullmatch(word):
        return False
    # Any word has a capital at the start of a sentence, but only a name has one further on.
    if _MID_SENTENCE.search(head, 0, found.start()):
        return is_whole or not word.isupper()
    return is_whole and (word.isupper() or not (is_english(rules.lang) and _is_counted(after)))


def _is_day(before: str) -> bool:
    return bool(re.search(rf"{_MONTH}\s$", before))


def _is_counted(after: str) -> bool:
    """Whether a plural follows."""
    found = _WORD_AFTER.match(after)
    return bool(found and re.fullmatch(r"[a-z]{2,}[^\Wsuia]s|people|men|women|children", found[1]))
