"""Turn an error in a student's code into their own lines, and words that a beginner can act on."""

import linecache
import re
import traceback

import numpy as np

from .verdicts import Stopped, Verdict

NO_PANDAS = (
    "Exercises have no pandas, tables or files. Your function is handed its numbers as numpy "
    "arrays, so work with the names in its def line."
)
_FRAMES = 3
_CHANGED = (
    "This line changes an array that was passed in, which spoils it for the code that called you. "
    "Make a new array: write x = x - 1 for x -= 1, np.sort(x) for x.sort(), or work on x.copy()."
)
_IN_NUMPY = "|".join(name for name in np.__all__ if name.islower() and name.isidentifier())
_FUNCTION = "function|method|builtin_function_or_method|numpy._ArrayFunctionDispatcher|numpy.ufunc"
# Each pattern is tried on Python's message, followed by the line that failed. The first one wins.
_TIPS = {
    r"name '(df|pd|pandas)' is not defined|No such file|not found\.": NO_PANDAS,
    r"name '(plt|sklearn|linear_model|LinearRegression|r2_score)' is not": r"Exercises have no \1, "
    "only numpy and Python's standard library.",
    rf"name '({_IN_NUMPY})' is not defined.*(?<![\w.])\1\(": r"This one is numpy's: write np.\1.",
    r"name '(\w+)' is not defined": r"Check the spelling of \1, and that a line above gives it a "
    "value. The variables, helpers and imports of the lesson and of other exercises aren't here.",
    r"local variable '(\w+)'.*(?<![\w.])\1\(": r"\1 is the name of a function that you call, so "
    "rename the variable.",
    r"local variable '(\w+)'.*\b\1 *[-+*/]=": r"\1 has no value yet for this line to change. Give "
    "it a starting value first, above any loop.",
    r"local variable '(\w+)'": r"No line has given \1 a value by this point. Set it higher up, "
    "and not only inside an if or a loop that may be skipped.",
    r"ellipsis(?! \()": "A ... is still waiting for your code.",
    rf"'({_FUNCTION})'|type ({_FUNCTION}) ": "A function is named here but not called. Put round "
    "brackets after it, with its arguments inside, as in y.mean() or np.sum(y).",
    "is not callable": "Round brackets after a name call it, but this one holds a value. To "
    "multiply, write *, and to pick an item, use [ ]. If a variable has taken the name of a "
    "function that you call, rename the variable.",
    r"'list' and|and 'list'|multiply sequence|concatenate list|list indices|^'list' object has no"
    r"|scalar arrays can be converted to a scalar index": "A plain list can't do what an array "
    "can. Wrap it in np.array(...).",
    r"ndarray' object has no attribute '(append)'": "An array can't grow. Collect the values in "
    "a list, which starts as [].",
    r"^'numpy.* no attribute '(abs|median|unique|sqrt|log|exp|square|quantile|diff|where)'": r"An "
    r"array has no .\1(), though a pandas column may. Write np.\1(...), with the array inside.",
    r"ndarray' object has no attribute '(\w+)'|only integers, slices.*\[ *[\"']": "This is a numpy "
    "array: only numbers, without the column names and most of the methods that pandas has.",
    r"bitwise_xor|for \^": "In Python, a power is written ** and not ^.",
    r"float\d*' (object is not (iterable|subscriptable)|has no len)|index to scalar": "One number "
    "stands where an array is needed. np.full(length, number) makes an array of it.",
    r"cannot be interpreted as an integer|only integers, slices": "A count or a position must be "
    "a whole number. Did you use a value in its place? If not, wrap it in int(...).",
    "truth value of an array": "An if tests one thing, but this compares a whole array. To pick "
    "rows, put the comparison in square brackets, as in y[x > 0].",
}


def explain(error: BaseException, name: str) -> Verdict:
    """An error, with the student's own lines and none from numpy or from the checker."""
    places = [
        (frame.f_code.co_filename, line, frame.f_code.co_name)
        for frame, line in traceback.walk_tb(error.__traceback__)
        if frame.f_globals.get("__name__") == "__main__"
    ]
    title, message = type(error).__name__, str(error)[:500]
    if isinstance(error, SyntaxError) and error.lineno and not places:
        places, message = [(str(error.filename), error.lineno, "<module>")], error.msg
    elif isinstance(error, Stopped):
        title, message = error.args
    elif isinstance(error, RecursionError):
        places, message = places[:-1], "A function calls itself for ever. Give it a case that ends."
    elif isinstance(error, SystemExit):
        title, message = "No need to exit", "Delete this line. To leave a function, use return."
    elif isinstance(error, ValueError) and "read-only" in message:
        title, message = "An argument was changed", _CHANGED
    facts = {
        f"Line {line}" + ("" if within[0] == "<" else f", in {within}"): _text(file, line)
        for file, line, within in places[-_FRAMES:]
    }
    own = [line for file, line, _ in places if file == filename(name)]
    advice = [message, _tip(message, _text(*places[-1][:2]) if places else "")]
    if own and places[-1][0] != filename(name):
        advice.append(f"See what line {own[-1]} passes on: {places[-1][0]} may be fine.")
    words = "\n".join(filter(None, advice))
    return Verdict("error", title, words, tuple(facts.items()), own[-1] if own else None)


def filename(name: str) -> str:
    """What tracebacks call the editor of an exercise."""
    return f"your {name}"


def _text(file: str, line: int) -> str:
    return linecache.getline(file, line).strip()[:200]


def _tip(message: str, line: str) -> str:
    for pattern, tip in _TIPS.items():
        # A pattern may run on into the line, but must start in the message.
        found = re.search(pattern, f"{message}\n{line}", re.DOTALL)
        if found and found.start() < len(message):
            return found.expand(tip)
    return ""
