"""A writer for each place where a result is shown.

A result writes itself once, as Markdown for a page of the course. `quarto`, `notebook` and `plain`
each turn that into what their readers can show, so a new kind of result needs nothing more.
"""
