"""Mend Quarto's own markup: its roles, its weight, and its need for browser storage."""

from pathlib import Path
from urllib.parse import quote

from selectolax.lexbor import LexborHTMLParser

# What to set on each element; None removes the attribute.
ATTRIBUTES: dict[str, dict[str, str | None]] = {
    ".navbar-toggler, .quarto-btn-toggle": {"role": None},
    "nav.navbar": {"aria-label": "Site"},
    ".navbar .dropdown-toggle": {"role": "button"},
    ".quarto-secondary-nav": {"aria-label": "This page"},
    "#quarto-sidebar": {"aria-label": "Contents and lessons"},
    "#TOC": {"aria-labelledby": "toc-title"},
    "nav.page-navigation": {"aria-label": "Previous and next"},
    ".quarto-color-scheme-toggle": {"role": "button", "aria-label": "Toggle dark mode"},
    # The label would hide a callout's title; web/src/page.ts gives these buttons their keys.
    ".callout-header[data-bs-toggle], a.sidebar-item-text[data-bs-toggle]:not([href])": {
        "role": "button",
        "tabindex": "0",
        "aria-label": None,
    },
    # Larger targets for a pointer, which repeat the button beside them.
    ".quarto-secondary-nav a[data-bs-toggle], a.sidebar-item-toggle": {
        "role": None,
        "aria-label": None,
        "aria-hidden": "true",
    },
}
ICONS_FROM_SCRIPTS = {"caret-down-fill", "check2", "clipboard", "exclamation-circle"}
ICON_STYLE = (
    '.bi::before,[class^="bi-"]::before,[class*=" bi-"]::before'
    "{display:inline-block;line-height:1;vertical-align:-.125em}"
)
SAFE_STORAGE = (
    "const themeStorage = (() => { try { window.localStorage.length; return window.localStorage; }"
    " catch { const kept = new Map();"
    " return { getItem: (key) => kept.get(key) ?? null, setItem: kept.set.bind(kept) }; } })();"
)


def mend(document: LexborHTMLParser, icons: Path) -> None:
    """Make every repair on one page. `icons` is the folder of Bootstrap's icons as SVG."""
    _set_attributes(document)
    _put_contents_first(document)
    _draw_icons(document, icons)
    _survive_blocked_storage(document)
    # A page without a title gets an empty header, which a screen reader would announce.
    header = document.css_first("#title-block-header")
    if header is not None and not header.text().strip():
        header.decompose()


def _set_attributes(document: LexborHTMLParser) -> None:
    for selector, attributes in ATTRIBUTES.items():
        for node in document.css(selector):
            for name, value in attributes.items():
                if value is not None:
                    node.attrs[name] = value
                elif name in node.attrs:
                    del node.attrs[name]


def _put_contents_first(document: LexborHTMLParser) -> None:
    contents = document.css_first("#quarto-sidebar > #TOC")
    lessons = document.css_first("#quarto-sidebar > .sidebar-menu-container")
    if contents is not None and lessons is not None:
        lessons.insert_before(contents)
        contents.decompose()


def _draw_icons(document: LexborHTMLParser, icons: Path) -> None:
    """A page shows a handful of icons; the font that holds them all weighs 190 KB."""
    link = document.css_first('link[href$="bootstrap-icons.css"]')
    if link is None:
        return
    names = ICONS_FROM_SCRIPTS | {
        name.removeprefix("bi-")
        for node in document.css('[class*="bi-"]')
        for name in (node.attrs["class"] or "").split()
        if name.startswith("bi-")
    }
    rules = [
        f'.bi-{name}::before{{content:"";width:1em;height:1em;background:currentColor;'
        f'mask:url("data:image/svg+xml,{quote(file.read_bytes(), safe=" =/:")}") center/contain}}'
        for name in sorted(names)
        if (file := icons / f"{name}.svg").is_file()
    ]
    style = LexborHTMLParser(f"<style>{ICON_STYLE}{''.join(rules)}</style>")
    link.replace_with(style.css("style")[0])


def _survive_blocked_storage(document: LexborHTMLParser) -> None:
    """Where storage is blocked, Quarto's theme switch stops halfway, on unreadable colours."""
    for script in document.css("#quarto-html-before-body"):
        source = script.text().replace("window.localStorage", "themeStorage")
        script.inner_html = SAFE_STORAGE + source
