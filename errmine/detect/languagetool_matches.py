"""Asks LanguageTool about a text, and places each of its matches on the text's tokens."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate, groupby
from typing import NamedTuple

from errmine.records import Tokens

REQUEST_CHARACTERS = 10_000
_REQUEST_TOKENS = 2_000
_LONGEST_FORM = 100
_OUTSIDE_BASIC_PLANE = re.compile("[\U00010000-\U0010ffff\ud800-\udfff]")  # Java counts each of these as two
_SPACE = re.compile(r"\s")


class Match(NamedTuple):
    """A match, widened to whole tokens. `meant` is what LanguageTool would put in their place, if it says."""

    rule: str
    category: str
    start: int
    end: int
    meant: str | None


def ask(text: str, tokens: Tokens, url: str) -> Iterator[Match]:
    """The server's matches on a text. It is sent the plain forms, so wrapping, markup and emoji can't move a match."""
    from errmine.detect.languagetool_client import client

    openings = set(tokens.sentence_starts)
    for span in _requests(tokens):
        forms = [_OUTSIDE_BASIC_PLANE.sub("□", tokens.forms[at][:_LONGEST_FORM]) for at in span]
        pieces = [form + _gap_after(text, tokens, at, openings) for at, form in zip(span, forms, strict=True)]
        offsets = [0, *accumulate(map(len, pieces[:-1]))]
        sent = "".join(pieces)
        for found in client(url).check(sent):
            start, end = found.offset, found.offset + found.error_length
            first = bisect_right(offsets, start) - 1
            # A match that ends in the space after a token takes in the next, which its repair may join.
            last_character = end - 1 if sent[end - 1 : end].strip() else end
            last = max(bisect_right(offsets, last_character) - 1, first)
            before = sent[offsets[first] : start]
            after = sent[end : offsets[last] + len(forms[last])]
            meant = f"{before}{found.replacements[0]}{after}" if found.replacements else None
            yield Match(found.rule_id, found.category, tokens.starts[span[first]], tokens.ends[span[last]], meant)


def _gap_after(text: str, tokens: Tokens, at: int, openings: set[int]) -> str:
    """What to send between a token and the next. A sentence that has no stop is ended by a blank line."""
    if at + 1 == len(tokens):
        return ""
    gap = text[tokens.ends[at] : tokens.starts[at + 1]]
    if gap and at + 1 in openings:
        return " " if tokens.forms[at] in ".!?" else "\n\n"
    are_words = tokens.forms[at][-1].isalnum() and tokens.forms[at + 1][0].isalnum()
    return " " if _SPACE.search(gap) or (gap and are_words) else ""


def _requests(tokens: Tokens) -> Iterator[range]:
    """Whole sentences, few enough for any server's limit on a request."""

    def request_number(sentence: range) -> int:
        return tokens.starts[sentence.start] // REQUEST_CHARACTERS

    for _, group in groupby(tokens.sentences(), request_number):
        sentences = list(group)
        span = range(sentences[0].start, sentences[-1].stop)
        yield from (span[offset : offset + _REQUEST_TOKENS] for offset in range(0, len(span), _REQUEST_TOKENS))
