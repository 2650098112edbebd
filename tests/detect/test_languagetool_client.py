"""The client against stand-in servers, which these tests start on this machine."""

import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

import errmine
from errmine import ErrmineError, Resources, Settings
from errmine.detect import languagetool_client
from errmine.detect.languagetool_client import Client

LANGUAGES = json.dumps([{"code": "en", "longCode": "en-US"}]).encode()
NO_MATCHES = (200, b'{"matches": []}')
BEYOND_THE_TEXT = {
    "offset": 90,
    "length": 2,
    "message": "",
    "replacements": [],
    "context": {"offset": 0, "text": ""},
    "rule": {"id": "R", "issueType": "", "category": {"id": "C"}},
}


@pytest.fixture
def serve():
    """A function that starts a server. It answers checks with the replies in turn, and repeats the last."""
    servers = []

    def start(*replies, languages=(200, LANGUAGES)):
        heard = []

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                self.reply(*languages)

            def do_POST(self):
                heard.append(self.rfile.read(int(self.headers["Content-Length"])))
                self.reply(*replies[min(len(heard), len(replies)) - 1])

            def reply(self, status, body, *headers):
                self.send_response(status)
                for header in headers:
                    self.send_header(*header)
                self.end_headers()
                self.wfile.write(body)

            def log_message(self, *_):
                pass

        servers.append(server := HTTPServer(("127.0.0.1", 0), Handler))
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        return f"http://127.0.0.1:{server.server_port}", heard

    yield start
    for server in servers:
        server.shutdown()
        server.server_close()


@pytest.fixture
def waits(monkeypatch):
    monkeypatch.setattr(languagetool_client.time, "sleep", (waited := []).append)
    return waited


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost", "LOCALHOST", "127.1"])
@pytest.mark.parametrize("variable", ["HTTP_PROXY", "http_proxy", "ALL_PROXY"])
def test_a_server_on_this_machine_is_never_proxied(serve, monkeypatch, host, variable):
    (url, heard), (proxy, proxied) = serve(NO_MATCHES), serve(NO_MATCHES)
    for name in ("NO_PROXY", "no_proxy", "HTTP_PROXY", "http_proxy"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv(variable, proxy)
    assert Client(url.replace("127.0.0.1", host)).check("My essay.") == []
    assert (len(heard), proxied) == (1, [])


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        ((502, b""), "answered 502 Bad Gateway$"),
        ((401, b"<html>Sign in</html>"), "answered 401 Unauthorized$"),
        ((413, b"Error: Your text\nis too long"), "413 .*: Error: Your text is too long"),
        ((500, b'{"error": "overloaded"}'), "500 .*overloaded"),
        ((200, b'{"error": "overloaded"}'), "answered with an error: .*overloaded"),
        ((200, "<p>Accès refusé</p>".encode("latin-1")), "not with LanguageTool's JSON"),
        ((200, "<p>Wartung</p>".encode("utf-16")), "not with LanguageTool's JSON"),
        ((200, b""), "not with LanguageTool's JSON"),
        ((200, b"null"), "not a list of matches"),
        ((200, b'{"matches": [{}]}'), "not a list of matches"),
        ((200, json.dumps({"matches": [BEYOND_THE_TEXT]}).encode()), "outside the text"),
        ((200, b'{"matches": [], "warnings": {"incompleteResults": true}}'), "incomplete results"),
    ],
)
def test_an_odd_reply_is_one_clear_line(serve, reply, message):
    with pytest.raises(ErrmineError, match=message) as refusal:
        Client(serve(reply)[0]).check("My essay.")
    assert "\n" not in str(refusal.value)


@pytest.mark.parametrize("languages", [(200, b"[]"), (200, b"[1]"), (200, b'{"error": 1}'), (404, b"")])
def test_a_server_that_is_not_languagetool_is_sent_no_text(serve, languages):
    url, heard = serve(NO_MATCHES, languages=languages)
    with pytest.raises(ErrmineError, match="LanguageTool server at"):
        Client(url).check("My essay.")
    assert not heard


def test_a_redirect_does_not_carry_the_text_elsewhere(serve):
    elsewhere, heard = serve(NO_MATCHES)
    with pytest.raises(ErrmineError, match="sends no text on"):
        Client(serve((307, b"", ("Location", elsewhere)))[0]).check("My essay.")
    assert not heard


def test_a_password_stays_out_of_messages(serve):
    with pytest.raises(ErrmineError) as refusal:
        Client(serve((401, b""))[0].replace("//", "//ana:secret@")).check("My essay.")
    assert "secret" not in str(refusal.value)


def test_a_busy_server_is_asked_again_after_a_wait(serve, waits):
    url, _ = serve((429, b""), (429, b"", ("Retry-After", "7")), NO_MATCHES)
    assert Client(url).check("My essay.") == []
    assert waits == [1, 7]


def test_a_server_that_stays_busy_is_given_up(serve, waits):
    with pytest.raises(ErrmineError, match="429"):
        Client(serve((429, b""))[0]).check("My essay.")
    assert 60 < sum(waits) < 120


def test_an_upgraded_server_is_asked_again_despite_the_cache(serve):
    old, new = ((200, b'{"matches": [], "software": {"version": "%d"}}' % version) for version in (6, 7))
    url, heard = serve(old, old, old, new)
    for _run in range(3):
        list(errmine.analyze("My essay.", Settings(languagetool=True), Resources(cache=True, languagetool_url=url)))
    assert sum(b"essay" in request for request in heard) == 2
