"""Talks to a LanguageTool server. Whatever goes wrong becomes one line that names the cause."""

import socket
import time
from contextlib import suppress
from functools import cache
from http import HTTPStatus
from typing import Any
from urllib.parse import urlsplit

import requests
from language_tool_python import LanguageTool, Match

from errmine.records import ErrmineError

# Spelling is the speller's job, and the rest are matters of taste.
_IGNORED_CATEGORIES = "AMERICAN_ENGLISH_STYLE BRITISH_ENGLISH REDUNDANCY REPETITIONS_STYLE STYLE TYPOGRAPHY"
_IGNORED_RULES = "MORFOLOGIK_RULE_EN_US"
_NO_PROXY = {"http": "", "https": "", "all": ""}  # requests fills in from the environment whatever is not named
_TIMEOUTS = (10, 300)  # seconds to connect, and to answer
_WAITS = (1, 2, 4, 8, 16, 32)  # seconds between tries at a busy server; together they outlast a limit per minute
_LONGEST_WAIT = 120
_ODD_REPLY = (AttributeError, LookupError, TypeError, ValueError)


class Client(LanguageTool):
    """language-tool-python's client, with requests of our own: its own hide the status and the server's warnings.

    It is never given a mother tongue: that would load other rules for each label, and so leak it.
    """

    _server = None  # the base class's destructor reads this, even if construction failed

    def __init__(self, url: str) -> None:
        try:
            address = urlsplit(url if "://" in url else f"http://{url}")
            is_local = _is_this_machine(address.hostname or "")
        except ValueError as error:
            raise ErrmineError("a LanguageTool address looks like http://localhost:8081") from error
        root = address.path.rstrip("/").removesuffix("/v2/check").removesuffix("/v2")
        self._shown = f"{address.scheme}://{address.netloc.rpartition('@')[2]}{root}"  # without any password
        self._software: object = None
        try:
            super().__init__(
                "en-US",
                remote_server=f"{address.scheme}://{address.netloc}{root}/",
                host="127.0.0.1",
                proxies=_NO_PROXY if is_local else None,
            )
        except _ODD_REPLY as error:
            raise self._failure("does not list English among its languages") from error
        self.disabled_categories = set(_IGNORED_CATEGORIES.split())
        self.disabled_rules = set(_IGNORED_RULES.split())

    def check(self, text: str) -> list[Match]:
        """The server's matches on a text."""
        try:
            found = super().check(text)
            is_sound = all(0 <= match.offset <= match.offset + match.error_length <= len(text) for match in found)
        except _ODD_REPLY as error:
            raise self._failure("gave a reply that is not a list of matches") from error
        if not is_sound:
            raise self._failure("gave a match that lies outside the text")
        return found

    def software(self) -> object:
        """The server's name, version and build, which it tells only along with a check."""
        self.check("Hello.")
        return self._software

    def _query_server(
        self, url: str, params: dict[str, str] | None = None, num_tries: int = 1, method: str = "get"
    ) -> Any:
        response = self._patient_request(method, url, params)
        if response.status_code != HTTPStatus.OK:
            raise self._failure(f"answered {response.status_code} {response.reason}{_explanation(response)}")
        try:
            reply = response.json()
        except ValueError as error:
            raise self._failure("answered with a page, not with LanguageTool's JSON") from error
        if isinstance(reply, dict):
            if "matches" not in reply:
                raise self._failure(f"answered with an error{_explanation(response)}")
            if (reply.get("warnings") or {}).get("incompleteResults"):
                raise self._failure("gave incomplete results: raise its maxCheckTimeMillis, or lower --jobs")
            self._software = reply.get("software", "unknown")
        return reply

    def _patient_request(self, method: str, url: str, form: dict[str, str] | None) -> requests.Response:
        """Send the request, and again after a wait for as long as the server says that it has had too many."""
        response = self._request(method, url, form)
        for usual_wait in _WAITS:
            asked = response.headers.get("Retry-After", "")
            wait = int(asked) if asked.isdecimal() else usual_wait
            if response.status_code != HTTPStatus.TOO_MANY_REQUESTS or wait > _LONGEST_WAIT:
                break
            time.sleep(wait)
            response = self._request(method, url, form)
        return response

    def _request(self, method: str, url: str, form: dict[str, str] | None) -> requests.Response:
        """A redirect is not followed, because it would send the text to a place that the user did not name."""
        proxies = self.proxies and dict(self.proxies)  # requests adds to the one that it is given
        try:
            return requests.request(method, url, data=form, timeout=_TIMEOUTS, proxies=proxies, allow_redirects=False)
        except requests.exceptions.SSLError as error:
            raise self._failure("has no certificate that this machine trusts") from error
        except requests.ReadTimeout as error:
            raise self._failure(f"gave no answer in {_TIMEOUTS[1]} seconds") from error
        except OSError as error:
            raise ErrmineError(f"no LanguageTool server answers at {self._shown}") from error

    def _failure(self, what: str) -> ErrmineError:
        return ErrmineError(f"the LanguageTool server at {self._shown} {what}")


@cache
def client(url: str) -> Client:
    """The one client for a server in this process."""
    return Client(url)


def _explanation(response: requests.Response) -> str:
    """The server's own words on one short line, unless they are a web page."""
    if response.is_redirect:
        return f", and errmine sends no text on to {response.headers['Location']} unless that is the address given"
    words = " ".join(response.content[:200].decode(errors="replace").split())
    return f": {words}" if words and "<" not in words else ""


def _is_this_machine(host: str) -> bool:
    """Whether a host is this machine under any name. The test is that a socket can be bound to its address."""
    if host.rstrip(".").rpartition(".")[2] == "localhost":
        return True
    with suppress(OSError):
        for family, kind, _, _, address in socket.getaddrinfo(host, 0, type=socket.SOCK_DGRAM):
            with suppress(OSError), socket.socket(family, kind) as probe:
                probe.bind(address)
                return True
    return False
