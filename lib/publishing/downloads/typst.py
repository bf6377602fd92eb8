"""Write a page's HTML as Typst. Every piece of text goes through `text` or `string`."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from importlib import resources
from math import ceil
from urllib.parse import unquote, urlsplit

from lxml.html import HtmlElement

from lib.publishing.downloads.addresses import Place
from lib.publishing.downloads.columns import column_widths
from lib.publishing.downloads.elements import having, tex_length, tex_of
from lib.publishing.downloads.formulas import Formulas
from lib.publishing.downloads.pictures import Palette, standalone_svg

_SPACE = re.compile(r"[^\S\xa0\u2009\u202f]+")
_SIGN = re.compile(r"[!-/:-@\[-`{-~]")
_CALLS = {
    "em": "emph",
    "i": "emph",
    "strong": "strong",
    "b": "strong",
    "sub": "sub",
    "sup": "super",
    "u": "underline",
    "del": "strike",
    "blockquote": "panel",
    "dt": "run-in",
    "dd": "pad(left: 1.2em)",
    "summary": "run-in",
    **{f"h{level}": f"heading(level: {level})" for level in range(1, 7)},
}
_CLASS_CALLS = {
    "objectives": "panel(edge: tones.accent)",
    "summary": "panel(edge: tones.accent)",
    "aside-note": "panel",
    "callout": "panel",
    "callout-header": "run-in",
    "task": "task",
    "task-title": "run-in",
    "working-title": "run-in",
    "note": "note",
    "data-table": "align(center)",
    "question-reasons": "together",
    "widget-static": "still",
    "header-section-number": "section-number",
    "cell-output-stdout": "printed",
    "credit": "note",
    "site-footer": "footer",
    "reply": "reply",
    "aside": "aside",
    "page-break": "page-break",
    "name-line": "name-line",
    "room": "room",
}
# Lines are cut to fit a phone. On paper, those of one chain share a line up to this much TeX.
_LINE_LENGTH = 48
_POINTS_PER_PIXEL = 0.78
_USUAL_PIXELS = 480
_SPANS = ("colspan", "rowspan")


def text(words: str) -> str:
    """Markup that shows the words letter for letter."""
    return _SIGN.sub(r"\\\g<0>", _SPACE.sub(" ", words))


def string(words: str) -> str:
    """A Typst string that holds the words."""
    return '"' + words.replace("\\", "\\\\").replace('"', '\\"') + '"'


@dataclass(frozen=True)
class Cover:
    """What a document says about itself, and the paper that it is printed on."""

    title: str
    author: str = ""
    paper: str = "a4"
    lang: str = "en"


def document(body: HtmlElement, cover: Cover, palette: Palette, place: Place) -> str:
    """The whole Typst source. Links in `body` must lead outside it, or to an id within."""
    template = resources.files(__package__).joinpath("template.typ").read_text(encoding="utf-8")
    tones = "".join(
        f"{string(name)}: rgb({string(value)}), "
        for name, value in palette.items()
        if value.startswith("#")
    )
    settings = ", ".join(f"{name}: {string(value)}" for name, value in vars(cover).items())
    content = _Writer(body, palette, place).content(body)
    return f"#let tones = ({tones})\n{template}\n#show: handout.with({settings})\n{content}\n"


def _line_count(derivation: HtmlElement) -> int:
    """About how many lines it takes, which decides whether it may run on to the next page."""
    lines = having(derivation, "line")
    letters = sum(tex_length(tex_of(line)) for line in lines)
    return max(sum("continued" not in line.classes for line in lines), ceil(letters / _LINE_LENGTH))


def _picture(source: str, alt: str, pixels: str) -> str:
    width = (int(pixels) if pixels.isdigit() else _USUAL_PIXELS) * _POINTS_PER_PIXEL
    return f"#picture({source}, alt: {string(alt)}, width: {width:.1f}pt);"


class _Writer:
    def __init__(self, body: HtmlElement, palette: Palette, place: Place) -> None:
        self._palette = palette
        self._place = place
        self._formulas = Formulas(map(tex_of, having(body, "math")))
        links = (link.attrib["href"] for link in body.iterfind(".//a[@href]"))
        self._targets = {unquote(address[1:]) for address in links if address.startswith("#")}
        self._rules: dict[str, Callable[[HtmlElement], str]] = {
            ".math": self._math,
            ".step": self._step,
            ".title-block": self._title_block,
            ".working": self._working,
            ".panels": self._panels,
            "a": self._link,
            "br": lambda _: "#linebreak()",
            "code": lambda code: f"#raw({string(code.text_content())})",
            "figure": self._figure,
            "hr": lambda _: "#rule",
            "img": self._image,
            "ol": self._list,
            "pre": self._listing,
            "svg": self._drawing,
            "table": self._table,
            "ul": self._list,
        }

    def content(self, element: HtmlElement) -> str:
        """What lies inside the element."""
        parts = [self._anchor(element), text(element.text or "")]
        for child in element:
            if isinstance(child.tag, str):
                parts.append(self._element(child))
            parts.append(text(child.tail or ""))
        return "".join(parts)

    def _element(self, element: HtmlElement) -> str:
        tag, classes = str(element.tag), element.get("class", "").split()
        for key in (*(f".{name}" for name in classes), tag):
            if key in self._rules:
                return self._anchor(element) + self._rules[key](element)
        written = self.content(element)
        calls = [_CLASS_CALLS.get(name) for name in classes] + [_CALLS.get(tag)]
        if tone := self._tone(element):
            calls.append(f"text(fill: {tone})")
        for call in filter(None, calls):
            written = f"#{call}[{written}];"
        return f"\n\n{written}\n\n" if tag in ("p", "div", "section", "details") else written

    def _anchor(self, element: HtmlElement) -> str:
        name = element.get("id")
        if name not in self._targets:
            return ""
        self._targets.remove(name)
        return f"#metadata(none)#label({string(name)});"

    def _tone(self, element: HtmlElement) -> str | None:
        for name in element.get("class", "").split():
            if name.startswith("tone-") and (tone := name.removeprefix("tone-")) in self._palette:
                return f"tones.at({string(tone)})"
        return None

    def _math(self, math: HtmlElement) -> str:
        if "display" in math.classes:
            return f"#displayed[{self._formulas.markup(tex_of(math), full_size=True)}];"
        return self._formulas.markup(tex_of(math), full_size=False)

    def _title_block(self, block: HtmlElement) -> str:
        return f"#title-block({string(block.attrib['data-footer'])})[{self.content(block)}];"

    def _working(self, working: HtmlElement) -> str:
        tone = self._tone(working) or "tones.model"
        return f"#working({tone}, {_line_count(working)})[{self.content(working)}];"

    def _step(self, step: HtmlElement) -> str:
        why = ""
        rest: list[str] = []
        for part in step.iterchildren("*"):
            classes = [span.get("class", "").split() for span in part.iterchildren("span")]
            if any("why" in names for names in classes):
                why = self.content(part)
            elif any("line" in names for names in classes):
                rest += self._lines(part)
            else:
                rest.append(self._element(part))
        return f"#step({_line_count(step)})[{why}][{''.join(rest)}];"

    def _lines(self, paragraph: HtmlElement) -> Iterator[str]:
        rows: list[tuple[bool, list[str]]] = []
        length = 0
        for line in paragraph.iterchildren("span"):
            continued = "continued" in line.classes
            for tex in map(tex_of, having(line, "math")):
                size = tex_length(tex)
                if not (rows and continued and length + size <= _LINE_LENGTH):
                    rows.append((continued, []))
                    length = 0
                rows[-1][1].append(self._formulas.markup(tex, full_size=True))
                length += size
        for continued, row in rows:
            yield f"#{'continued' if continued else 'opening'}[{' '.join(row)}];"

    def _link(self, link: HtmlElement) -> str:
        address, label = link.get("href"), self.content(link)
        if address is None:
            return label
        if not address.startswith("#"):
            return f"#link({string(address)})[{label}];"
        call = "turn-to" if "turn-to" in link.classes else "link"
        return f"#{call}(label({string(unquote(address[1:]))}))[{label}];"

    def _list(self, element: HtmlElement) -> str:
        items = "".join(f"[{self.content(item)}]," for item in element.iterchildren("li"))
        if element.tag == "ul":
            return f"#list({items});"
        start, numbering = int(element.get("start", "1")), string(f"{element.get('type', '1')}.")
        return f"#enum(start: {start}, numbering: {numbering}, {items});"

    def _listing(self, pre: HtmlElement) -> str:
        python = any("python" in e.get("class", "") for e in pre.iter("pre", "code"))
        code = string(pre.text_content().strip("\n"))
        return f"#raw({code}, block: true, lang: {string('python') if python else 'none'});"

    def _figure(self, figure: HtmlElement) -> str:
        caption = "".join(map(self.content, figure.iterchildren("figcaption")))
        body = "".join(self._element(e) for e in figure.iterchildren("*") if e.tag != "figcaption")
        call = "pictured" if figure.find(".//table") is None else "tabled"
        return f"#{call}[{caption}][{body}];"

    def _drawing(self, svg: HtmlElement) -> str:
        source = f'bytes({string(standalone_svg(svg, self._palette))}), format: "svg"'
        return _picture(source, svg.get("aria-label", ""), svg.get("width", ""))

    def _image(self, image: HtmlElement) -> str:
        address, alt = image.get("src", ""), image.get("alt", "")
        if urlsplit(address).scheme or not (file := self._place.file(address)).is_file():
            return text(alt)
        path = file.resolve().relative_to(self._place.site_dir.resolve()).as_posix()
        return _picture(string(f"/{path}"), alt, image.get("width", ""))

    def _panels(self, panels: HtmlElement) -> str:
        return f"#panels({''.join(f'[{self._element(e)}],' for e in panels.iterchildren('*'))});"

    def _table(self, table: HtmlElement) -> str:
        rows = table.findall(".//tr")
        widths, letters = column_widths(rows)
        head = "".join(self._row(row) for row in table.iterfind("thead/tr"))
        body = "".join(self._row(row) for row in rows if row not in table.findall("thead/tr"))
        caption = "".join(map(self.content, table.iterchildren("caption")))
        written = f"#data({widths}, {letters}, {len(rows)}, ({head}), ({body}));"
        return f"#tabled[{caption}][{written}];" if caption else written

    def _row(self, row: HtmlElement) -> str:
        tone = next(filter(None, map(self._tone, row.iter("tr", "span"))), None)
        fill = f"tint({tone})" if tone else "none"
        cells = []
        for cell in row.iterchildren("th", "td"):
            side = re.search(r"text-align: *(left|center|right)", cell.get("style", ""))
            options = f"fill: {fill}, align: horizon + {side[1] if side else 'left'}"
            spans = "".join(f", {n}: {int(cell.attrib[n])}" for n in _SPANS if n in cell.attrib)
            cells.append(f"table.cell({options}{spans})[{self.content(cell)}],")
        return "".join(cells)
