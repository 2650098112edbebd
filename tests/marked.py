"""Analyses built by hand, so that a test does not depend on what a detector happens to find."""

import re

from errmine import Analysis, Document, Finding
from errmine.detect.tokens import tokenize

_MARK = re.compile(r"\{(.*?)\|(.*?)\|(.*?)\}", re.DOTALL)


def marked(source, id="a.txt", author=None, **metadata):
    """`My {frend|friend|spelling.omission}` is a text and a finding. `?` is no suggestion; `+` joins two codes."""
    text, findings, position = "", [], 0
    for mark in _MARK.finditer(source):
        original, suggestion, codes = mark.groups()
        text += source[position : mark.start()]
        for code in codes.split("+"):
            findings.append(
                Finding(len(text), len(text + original), original, None if suggestion == "?" else suggestion, code)
            )
        text, position = text + original, mark.end()
    text += source[position:]
    return Analysis(Document(id, text, author=author, metadata=metadata), tokenize(text), findings)
