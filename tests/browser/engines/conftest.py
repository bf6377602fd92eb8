"""Debian's nginx, Firefox and WebKit. Playwright drives only its own builds of those browsers."""

import getpass
import json
import os
import shutil
import socket
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path

import pytest

from lib.extension.tools import conda

GECKODRIVER = "0.37.1"
PATIENCE = 120
# The lines of Debian's nginx.conf that bear on a reply, and paths that need no privileges.
NGINX = """
daemon off; user {user}; pid nginx.pid;
events {{}}
http {{
    sendfile on; gzip on;
    include /etc/nginx/mime.types;
    default_type application/octet-stream;
    access_log off;
    client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .;
    uwsgi_temp_path .; scgi_temp_path .;
    server {{ listen 127.0.0.1:{port}; root "{root}"; }}
}}
"""


def need(program, package):
    found = shutil.which(program) or shutil.which(program, path="/usr/sbin")
    if not found or not Path("/etc/debian_version").exists():
        words = f"This test needs {program} on Debian. Run: apt-get install {package}"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(words)
    return found


def until(found, what):
    deadline = time.monotonic() + PATIENCE
    while not (result := found()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}"
        time.sleep(0.1)
    return result


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


@contextmanager
def running(*command, **options):
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def listening(port, *command, **options):
    def answers():
        assert process.poll() is None, f"{command[0]} stopped"
        with socket.socket() as client:
            return client.connect_ex(("127.0.0.1", port)) == 0

    with running(*command, **options) as process:
        until(answers, command[0])
        yield


class Driver:
    """One session of the W3C's WebDriver protocol."""

    def __init__(self, port, capabilities):
        self.port, self.path = port, "/session"
        session = self.send("", capabilities={"alwaysMatch": capabilities})
        self.path += f"/{session['sessionId']}"

    def send(self, path, method="POST", **body):
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)) as connection:
            text = json.dumps(body) if method == "POST" else None
            connection.request(method, self.path + path, text, {"Content-Type": "application/json"})
            response = connection.getresponse()
            value = json.load(response)["value"]
        assert response.status == 200, value
        return value

    def close(self):
        self.send("", "DELETE")

    def script(self, body, *arguments):
        return self.send("/execute/sync", script=body, args=arguments)

    def find(self, selector):
        """The first such element that is shown, once there is one, scrolled into view."""
        body = """const all = [...document.querySelectorAll(arguments[0])];
            const found = all.find((each) => each.getClientRects().length);
            found?.scrollIntoView({ block: "center", behavior: "instant" });
            return found ?? null;"""
        return until(lambda: self.script(body, selector), selector)

    def text(self, selector):
        return self.script("return arguments[0].textContent", self.find(selector)).strip()

    def drag(self, selector, x=0, y=0):
        """Press the mouse on an element, move it by so much, and let go."""
        steps = [
            {"type": "pointerMove", "origin": self.find(selector), "x": 0, "y": 0},
            {"type": "pointerDown", "button": 0},
            {"type": "pointerMove", "origin": "pointer", "x": x, "y": y},
            {"type": "pointerUp", "button": 0},
        ]
        self.send("/actions", actions=[{"type": "pointer", "id": "mouse", "actions": steps}])

    click = drag

    def type(self, text, holding=""):
        steps = [(kind, key) for key in text for kind in ("keyDown", "keyUp")]
        if holding:
            steps = [("keyDown", holding), *steps, ("keyUp", holding)]
        keys = [{"type": kind, "value": key} for kind, key in steps]
        self.send("/actions", actions=[{"type": "key", "id": "keyboard", "actions": keys}])


@pytest.fixture(scope="module")
def nginx(rendered, tmp_path_factory):
    """The host and port at which nginx serves the module's `rendered` site."""
    program, folder, port = need("nginx", "nginx"), tmp_path_factory.mktemp("nginx"), free_port()
    settings = folder / "nginx.conf"
    settings.write_text(NGINX.format(user=getpass.getuser(), port=port, root=rendered))
    with listening(port, program, "-p", folder, "-c", settings, "-e", "stderr"):
        yield f"127.0.0.1:{port}"


@contextmanager
def firefox(port, proxy, home):
    options = {"binary": need("firefox-esr", "firefox-esr"), "args": ["-headless"]}
    # In a thread of its own, as Playwright may hold this one's event loop.
    with ThreadPoolExecutor() as pool:
        program = (
            pool.submit(conda.install, "geckodriver", GECKODRIVER).result() / "bin/geckodriver"
        )
    # Firefox calls its makers as it starts. The test's own server takes those calls.
    proxies = {"proxyType": "manual", "httpProxy": proxy, "sslProxy": proxy}
    with listening(port, program, f"--port={port}", env=home):
        yield {"moz:firefoxOptions": options, "proxy": proxies}


@contextmanager
def webkit(port, proxy, home):
    program, screen = need("WebKitWebDriver", "webkit2gtk-driver"), need("Xvfb", "xvfb")
    with running(screen, "-displayfd", "1", stdout=subprocess.PIPE, text=True) as xvfb:
        display = {"DISPLAY": f":{xvfb.stdout.readline().strip()}"}
        # With no graphics card, compositing takes longer than all the rest.
        drawing = {"WEBKIT_DISABLE_COMPOSITING_MODE": "1", "WEBKIT_DISABLE_DMABUF_RENDERER": "1"}
        with listening(port, program, f"--port={port}", env=home | display | drawing):
            yield {}


@pytest.fixture(scope="module", params=[firefox, webkit])
def driver(request, nginx, tmp_path_factory):
    """Each browser in turn, with `lessons/page.html` open."""
    port = free_port()
    home = {"PATH": os.environ["PATH"], "HOME": str(tmp_path_factory.mktemp("home"))}
    with request.param(port, nginx, home) as wanted, closing(Driver(port, wanted)) as session:
        session.send("/url", url=f"http://{nginx}/lessons/page.html")
        yield session
