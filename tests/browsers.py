"""Fixtures that open errmine's pages in a real browser. For Chromium, import both `browser` and `show`."""

import json
import shutil
import socket
import subprocess

import pytest
from playwright.sync_api import sync_playwright
from support import required, wait_for

HOSTILE = '</script><IMG src=x onerror="document.title=1"><!--'
FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-quic", "--disable-gpu"]
FIREFOX_PREFERENCES = {"marionette.port": 0, "network.dns.disabled": True, "fission.autostart": False}


@pytest.fixture(scope="module")
def browser():
    chromium = required(shutil.which("chromium"), "Chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=FLAGS)


@pytest.fixture
def show(browser):
    """Opens a file, and afterwards checks that it logged no error and asked for nothing else."""
    page, trouble = browser.new_page(), []
    own_schemes = ("file:", "data:", "blob:")
    page.on("console", lambda message: trouble.append(message.text))
    page.on("pageerror", trouble.append)
    page.on("request", lambda request: request.url.startswith(own_schemes) or trouble.append(request.url))

    def open_file(path):
        page.goto(path.as_uri())
        return page

    yield open_file
    page.close()
    assert trouble == []


class Firefox:
    """Drives Firefox through Marionette, its own protocol, since Playwright can't drive Debian's build."""

    def __init__(self, stream):
        self._stream = stream
        self._receive()  # its greeting
        self.send("NewSession")

    def send(self, command, **parameters):
        """Run a WebDriver command, such as Navigate, Refresh, TakeScreenshot or Print."""
        message = json.dumps([0, 1, f"WebDriver:{command}", parameters])
        self._stream.write(f"{len(message)}:{message}".encode())
        self._stream.flush()
        _, _, error, result = self._receive()
        assert error is None, error
        return result.get("value")

    def open(self, path):
        self.send("Navigate", url=path.as_uri())

    def run(self, script):
        return self.send("ExecuteScript", script=script, args=[])

    def _receive(self):
        length = b""
        while (byte := self._stream.read(1)).isdigit():
            length += byte
        return json.loads(self._stream.read(int(length)))


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    program = required(shutil.which("firefox-esr") or shutil.which("firefox"), "Firefox")
    profile = tmp_path_factory.mktemp("firefox")
    lines = (f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in FIREFOX_PREFERENCES.items())
    (profile / "user.js").write_text("".join(lines))
    command = [program, "--headless", "--marionette", "--no-remote", "--profile", profile]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            port_file = profile / "MarionetteActivePort"
            port = int(wait_for(lambda: port_file.exists() and port_file.read_text()))
            with socket.create_connection(("127.0.0.1", port), timeout=120) as connection:
                yield Firefox(connection.makefile("rwb"))
        finally:
            process.terminate()
