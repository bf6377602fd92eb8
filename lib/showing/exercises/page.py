"""An exercise as Markdown: a form that reads without scripts, and the data for its editor."""

import re

from lib.exact.rounding import MINUS
from lib.showing.exercises.cases import Spec
from lib.showing.exercises.source import Source
from lib.text import escape, json_script, raw_html

_IMPORT = re.compile(r"^(?:import|from) .*\n", re.MULTILINE)
_GIVEN = "This is written for you, and ready to call:"
_HOW = (
    "To run this exercise in the page, open the lesson on the course website with JavaScript on. "
    "Or use the lesson's notebook, or copy the code into any Python that has numpy."
)


def markdown(source: Source, spec: Spec, printed: str) -> str:
    """The whole lab. `printed` is what the solution printed when it ran."""
    example = spec["cases"][0]
    expected = escape(example["shown"].replace("-", MINUS)).replace("≈ ", "≈&nbsp;")
    variables = ", ".join(f"`{name}`" for name in spec["data"])
    given = _listing(list(spec["given"].values()))
    data = {"spec": spec, "starter": source.starter_code}
    blocks = [
        f":::: {{.lab #lab-{source.name}}}",
        f"[Exercise]{{.lab-label}} `{spec['signature']}`",
        "::: lab-goal",
        f"`{example['call']}` should give [{expected}]{{.lab-expected}}.",
        f"Your code can use the lesson's data as numpy arrays: {variables}." if variables else "",
        ":::",
        *(["::: lab-given", _GIVEN, _code(given, ".python"), ":::"] if given else []),
        "::: lab-static",
        _code(source.starter_code, ".python"),
        raw_html(f'<p class="lab-how">{_HOW}</p>'),
        ":::",
        raw_html(f'<div class="lab-live"></div>\n{json_script("lab-data", data)}'),
        # `solutions: false` removes these two by their classes, so nothing else may hold them.
        "::: hint",
        raw_html(json_script("hint-data", list(source.hints))),
        ":::",
        raw_html('<details class="solution"><summary>Solution</summary>'),
        _code(source.solution_code, ".python"),
        "::: lab-transcript",
        _code(f">>> {example['call']}\n{printed}{example['shown']}", ""),
        ":::",
        raw_html("</details>"),
        "::::",
    ]
    return "\n\n".join(filter(None, blocks))


def _code(code: str, language: str) -> str:
    """A class that is no language would have Pandoc load every language, in search of it."""
    fence = "`" * (3 + max(map(len, re.findall("`+", code)), default=0))
    return f"{fence}{{{language} shortcodes=false}}\n{code}\n{fence}"


def _listing(codes: list[str]) -> str:
    """The given functions, each above its callers, under one set of imports."""
    imports = dict.fromkeys(line for code in codes for line in _IMPORT.findall(code))
    functions = (_IMPORT.sub("", code).strip() for code in reversed(codes))
    return "\n\n\n".join(["".join(imports).strip(), *functions]).strip()
