"""What a student is told about their code."""

from dataclasses import dataclass


class Stopped(BaseException):
    """A title and advice. Not an Exception, so that `except Exception` doesn't swallow it."""


@dataclass(frozen=True)
class Verdict:
    """What to tell the student. `facts` are labelled values, and `line` is in their own code."""

    status: str
    title: str
    advice: str = ""
    facts: tuple[tuple[str, str], ...] = ()
    line: int | None = None

    def __str__(self) -> str:
        facts = [f"  {label}: {text}" for label, text in self.facts]
        return "\n".join(filter(None, [self.title, self.advice, *facts]))


UNFINISHED = Verdict("unfinished", "Not finished yet", "Replace each ... with your own code.")


def blocked(earlier: str, verdict: Verdict) -> Verdict:
    """The verdict on an exercise that calls an earlier one, which got this verdict."""
    state = "isn't finished" if verdict.status == "unfinished" else "doesn't pass its check"
    advice = f"This exercise uses your {earlier}, which {state} yet."
    if verdict is not UNFINISHED:
        advice += f"\n{verdict.title}: {verdict.advice}"
    return Verdict("blocked", f"Go back to {earlier} first", advice, verdict.facts)
