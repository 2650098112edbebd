"""Parse Markdown with pulldown-cmark into events whose offsets count the characters of the file."""

import re
from array import array
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import Any, NamedTuple

import pyromark

_EXTENSIONS = (
    pyromark.Options.ENABLE_DEFINITION_LIST
    | pyromark.Options.ENABLE_GFM
    | pyromark.Options.ENABLE_HEADING_ATTRIBUTES
    | pyromark.Options.ENABLE_MATH
    | pyromark.Options.ENABLE_OLD_FOOTNOTES  # in which a mark is a mark even without its note
    | pyromark.Options.ENABLE_STRIKETHROUGH
    | pyromark.Options.ENABLE_TABLES
    | pyromark.Options.ENABLE_TASKLISTS
)
# The parser's own front matter may stand anywhere, and would swallow a passage between two rules.
_FRONT_MATTER = re.compile(
    r"""
    \s*+ (?P<fence>---|\+\+\+) [^\S\n]*+ \n
    (?= \s*+ (?: \# | [\w"'-]++ \s*+ [:=] | \[ ) )  # YAML or TOML opens with a comment, a key or a table
    .*? \n (?: (?P=fence) | \.\.\. ) [ \t\r]*+ $
    """,
    re.DOTALL | re.MULTILINE | re.VERBOSE,
)
_LONE_RETURN = re.compile(r"\r(?!\n)")
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")  # in text that was copied from a terminal


class Event(NamedTuple):
    """One of pulldown-cmark's events. `kind` is `Start`, `End`, `Text`, `Code`, `InlineHtml` and so on."""

    kind: str
    start: int
    end: int
    tag: str = ""  # what starts or ends: `Paragraph`, `Link`, `CodeBlock`
    details: Any = None  # of a tag, such as a link's type


def events(text: str) -> Iterator[Event]:
    """The events of a text after its front matter. Adjacent pieces of text come as one event."""
    pending_text: Event | None = None
    for event in _parsed(text):
        if pending_text and event.kind == "Text" and event.start == pending_text.end:
            pending_text = Event("Text", pending_text.start, event.end)
            continue
        if pending_text:
            yield pending_text
        if event.kind == "Text":
            pending_text = event
        else:
            pending_text = None
            yield event


def _parsed(text: str) -> Iterator[Event]:
    parsable, offsets = _without_colour_codes(text)
    parsable = _LONE_RETURN.sub("\n", parsable).replace("\xa0", " ")  # of the same length, so offsets hold
    front_matter = _FRONT_MATTER.match(parsable)
    body_start = front_matter.end() if front_matter else 0
    body = parsable[body_start:]
    index_of_byte = _character_indexes(body, body_start)
    for variant, place in pyromark.events_with_range(body, options=_EXTENSIONS):
        kind, content = _unpacked(variant)
        start, end = offsets[index_of_byte[place["start"]]], offsets[index_of_byte[place["end"]]]
        tag, details = _unpacked(content) if kind in ("Start", "End") else ("", None)
        yield Event(kind, start, end, tag, details)


def _without_colour_codes(text: str) -> tuple[str, Sequence[int]]:
    """The text without its colour codes, and the offset in the original of each character and of the end."""
    if "\x1b" not in text:
        return text, range(len(text) + 1)
    offsets, position = array("L"), 0
    for code in _COLOUR_CODE.finditer(text):
        offsets.extend(range(position, code.start()))
        position = code.end()
    offsets.extend(range(position, len(text) + 1))
    return _COLOUR_CODE.sub("", text), offsets


def _character_indexes(body: str, first: int) -> Sequence[int]:
    """For each byte of a text in UTF-8, the index of the character that starts there or next, counted from `first`."""
    if body.isascii():
        return range(first, first + len(body) + 1)
    starts_a_character = (byte & 0xC0 != 0x80 for byte in body.encode())  # a continuation byte is 10xxxxxx
    return array("L", accumulate(starts_a_character, initial=first))


def _unpacked(variant: Any) -> tuple[str, Any]:
    """pyromark gives each of its variants as a bare name, or as a dictionary with that name as its one key."""
    return (variant, None) if isinstance(variant, str) else next(iter(variant.items()))
