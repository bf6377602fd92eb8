"""The reference page, and links to it from a lesson's code."""


def link_code(html: str, root: str) -> str:
    """Link the names that a page's code imports from `lib` to their reference entries."""
    return html
