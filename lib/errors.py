"""The one kind of error that an instructor is meant to read."""


class LessonError(ValueError):
    """A mistake in a lesson or its data. The message names the cause and the remedy."""

    def _render_traceback_(self) -> list[str]:
        # IPython prints this in place of the stack, which would only show lib's insides.
        return [str(self)]


def brief(value: object) -> str:
    """A value for a message. A long one goes by its kind."""
    return text if len(text := repr(value)) <= 40 else f"this {type(value).__name__}"
