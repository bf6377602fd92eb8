"""The preview's web server, for this computer only."""

import html
import json
import os
import re
from contextlib import suppress
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from string import Template
from typing import Any, NamedTuple
from urllib.parse import parse_qs, quote, unquote, urlsplit
from zlib import crc32

from lib.site.preview.pages import Pages
from lib.source.outputs import source_of

HOST = "127.0.0.1"
POLL_SECONDS = 20
# The packaged fonts, and the themes that are named after their content. With these at hand, the
# browser lays a page out once, and not again as each arrives.
_UNCHANGING = re.compile(
    r"/assets/(fonts/(KaTeX_|source-s)\S+\.woff2|themes/\w+-[0-9a-f]{12}\.css)"
)
_FOLLOWER = Template(Path(__file__).with_name("follower.html").read_text(encoding="utf-8"))
_BLANK = (
    '<!doctype html><html lang="en"><meta charset="utf-8"><title>Preview</title>'
    '<meta name="viewport" content="width=device-width"><body></body></html>'
)


class _Answer(NamedTuple):
    status: HTTPStatus
    version: int
    page: str = _BLANK
    mistake: str = ""


class Server(ThreadingHTTPServer):
    """Serves `pages`, and the files that they need."""

    # On Windows this would let two previews share a port.
    allow_reuse_address = os.name != "nt"
    # A page asks for many files at once, and a refused connection is tried again a second later.
    request_queue_size = 64

    def __init__(self, port: int, pages: Pages) -> None:
        super().__init__((HOST, port), _Handler)
        self.pages = pages


class _Handler(SimpleHTTPRequestHandler):
    # Windows takes these from its registry, where they are often wrong.
    extensions_map = {  # noqa: RUF012
        ".js": "text/javascript",
        ".mjs": "text/javascript",
        ".wasm": "application/wasm",
    }

    def __init__(self, request: Any, address: Any, server: Server) -> None:
        self.pages = server.pages
        self._etag = ""
        # A browser drops its requests when it leaves a page.
        with suppress(ConnectionError):
            super().__init__(request, address, server, directory=str(self.pages.site))

    def parse_request(self) -> bool:
        if not super().parse_request():
            return False
        # A web site that points its own name at this computer must not read the drafts.
        if self.headers.get("Host", "").partition(":")[0] not in (HOST, "localhost"):
            self.send_error(HTTPStatus.FORBIDDEN)
            return False
        # Its dates count whole seconds, which is too coarse to tell one save from the next.
        del self.headers["If-Modified-Since"]
        return True

    def do_GET(self) -> None:
        address = urlsplit(self.path)
        query = {key: values[0] for key, values in parse_qs(address.query).items()}
        if address.path == "/_preview/next" and query.get("after", "").isdecimal():
            self._send(
                "text/plain", str(self.pages.next_version(int(query["after"]), POLL_SECONDS))
            )
        elif address.path == "/_preview/outcome":
            _, version, _, mistake = self._page(unquote(query.get("page", "/")))
            self._send(
                "application/json", json.dumps({"version": str(version), "mistake": mistake})
            )
        elif address.path == "/favicon.ico" and not (self.pages.site / "favicon.ico").exists():
            self._send("image/x-icon", "", HTTPStatus.NO_CONTENT)
        elif address.path.endswith(("/", ".html")) and not self._is_resource():
            self._send_page(unquote(address.path))
        else:
            self._send_file()

    def _send_file(self) -> None:
        """Every render copies the assets again, so only the content tells what has changed."""
        with suppress(OSError, ValueError):
            self._etag = f'"{crc32(Path(self.translate_path(self.path)).read_bytes())}"'
        if self._etag and self.headers["If-None-Match"] == self._etag:
            self.send_response(HTTPStatus.NOT_MODIFIED)
            self.end_headers()
        else:
            super().do_GET()

    def _is_resource(self) -> bool:
        """Whether this is an HTML file that Quarto copied, and no page."""
        address = unquote(urlsplit(self.path).path)
        is_page = self.pages.source(address) or self._source_of_second_form(address)
        return not is_page and Path(self.translate_path(self.path)).is_file()

    def _page(self, address: str) -> _Answer:
        own = self.pages.source(address)
        if (source := own or self._source_of_second_form(address)) is None:
            missing = f"The course has no page at {address}."
            return _Answer(HTTPStatus.NOT_FOUND, self.pages.version, mistake=missing)
        version, outcome = self.pages.fresh(source)
        if outcome.html is None:
            return _Answer(HTTPStatus.UNPROCESSABLE_ENTITY, version, mistake=outcome.said)
        page = outcome.html if own else Path(self.translate_path(quote(address))).read_text("utf-8")
        return _Answer(HTTPStatus.OK, version, page)

    def _source_of_second_form(self, address: str) -> Path | None:
        """The source that writes this page beside its own, as slides with an `output-file`."""
        name = Path(self.translate_path(quote(address))).relative_to(self.pages.site).as_posix()
        source = name.endswith(".html") and source_of(self.pages.site.parent, name)
        return (
            self.pages.source(f"/{Path(source).with_suffix('.html').as_posix()}")
            if source
            else None
        )

    def _send_page(self, address: str) -> None:
        status, version, page, mistake = self._page(address)
        follower = _FOLLOWER.substitute(version=version, mistake=html.escape(mistake))
        before, end, after = page.rpartition("</body>")
        self._send("text/html", before + follower + end + after, status)

    def _send(self, kind: str, text: str, status: HTTPStatus = HTTPStatus.OK) -> None:
        body = text.encode("utf-8")
        self.send_response(status)
        self.send_header("Content-Type", f"{kind}; charset=utf-8")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def end_headers(self) -> None:
        keep = self._etag and _UNCHANGING.fullmatch(self.path)
        self.send_header("Cache-Control", "max-age=3600" if keep else "no-cache")
        if self._etag:
            self.send_header("ETag", self._etag)
        super().end_headers()

    def log_message(self, format: str, *args: Any) -> None:
        """The terminal is for renders and mistakes."""
