"""Annotated documents -> windows with a label for each token."""

from dataclasses import dataclass, field
from difflib import SequenceMatcher

from rapidfuzz.distance import Prefix

from errmine.annotations import code_of_type
from errmine.detect.grammar.repairs import UNKNOWN, repaired
from errmine.detect.inflections import FORMS
from errmine.detect.tokens import tokenize, touched
from errmine.records import Document, Edit, Tokens

SOURCES = ("fce", "wi", "realec", "native")
AUXILIARIES = {"am", "is", "are", "was", "were", "be", "been", "being"}


@dataclass
class Labelled:
    """A text with a label for each token. None means unknown, and costs nothing in training."""

    source: str
    tokens: Tokens
    wrong: list[bool | None]
    code: list[str | None]
    repair: list[str | None]
    tag: list[str | None] = field(default_factory=list)
    role: list[str | None] = field(default_factory=list)

    @classmethod
    def blank(cls, source: str, tokens: Tokens, wrong: bool | None) -> "Labelled":
        nothing: list[str | None] = [None] * len(tokens)
        return cls(source, tokens, [wrong] * len(tokens), nothing[:], nothing[:], nothing[:], nothing[:])


def add_edits(labelled: Labelled, document: Document) -> None:
    # Wide edits go first, so that a token keeps the label of the narrowest edit on it.
    for edit in sorted(document.edits or (), key=lambda edit: edit.start - edit.end):
        span = touched(labelled.tokens, edit.start, edit.end)
        repairs = _repairs(labelled, span, edit)
        for index in span:
            labelled.wrong[index] = True
            labelled.code[index] = code_of_type(edit.type) if edit.type else None
            labelled.repair[index] = repairs.get(index, UNKNOWN) if edit.correction is not None else None


def _repairs(labelled: Labelled, span: range, edit: Edit) -> dict[int, str]:
    meant = tokenize(edit.correction or "").forms
    if edit.start == edit.end:
        return {index: "insert " + " ".join(meant).lower() for index in span if meant}
    written = labelled.tokens.forms[span.start : span.stop]
    changes = [op for op in SequenceMatcher(None, written, meant, autojunk=False).get_opcodes() if op[0] != "equal"]
    repairs = {}
    for action, first, stop, meant_first, meant_stop in changes:
        words = meant[meant_first:meant_stop]
        if action == "delete" and len(changes) == 1:
            repairs |= {span[offset]: "delete" for offset in range(first, stop)}
        elif action == "insert" and first < len(written) and len(changes) == 1:
            repairs[span[first]] = "insert " + " ".join(words).lower()
        elif action == "replace" and stop - first == len(words):
            for index, word in zip(span[first:stop], words, strict=True):
                repairs[index] = _replacement(labelled.tokens.forms[index], word, labelled.tag[index] or "")
        elif action == "replace" and stop - first == 1:
            same = [word.lower() for word in words[1:]] == [written[first].lower()]
            repairs[span[first]] = f"insert {words[0].lower()}" if same else "replace " + " ".join(words).lower()
    return repairs


def _replacement(written: str, meant: str, tag: str) -> str:
    if written.lower() == meant.lower():
        return "case upper" if meant[0].isupper() else "case lower"
    written, meant = written.lower(), meant.lower()
    kinds = ["noun", "verb", "adjective"] if tag.startswith("N") else ["verb", "noun", "adjective"]
    for form in (form for kind in kinds for form in FORMS[kind]):
        if written not in AUXILIARIES and repaired(written, f"inflect {form}") == meant:
            return f"inflect {form}"
    stem = Prefix.similarity(written, meant)
    return f"suffix {written[stem:]}>{meant[stem:]}" if stem >= 4 and meant.isalpha() else f"replace {meant}"
