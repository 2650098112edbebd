"""Texts with a label for each token, made from a corpus's edits."""

from collections.abc import Iterable
from dataclasses import dataclass

from errmine.annotations import code_of_type
from errmine.detect.grammar.steps import CONTINUED, UNKNOWN
from errmine.detect.names import is_placeholder
from errmine.detect.tokens import tokenize, touched
from errmine.records import Edit, Tokens
from recipes.grammar import alignment

# Each source marks errors in its own way. `rewritten` is for corpora whose edits also restyle correct wording.
SOURCES = ("fce", "wi", "realec", "native", "rewritten", "synthetic")


@dataclass
class Labelled:
    """A text as the network reads it, with labels for each token. None means unknown, and costs nothing in training."""

    corpus: str
    source: str
    tokens: Tokens
    reading: list[str]
    wrong: list[bool | None]
    code: list[str | None]
    repair: list[str | None]
    tag: list[str | None]
    role: list[str | None]

    @classmethod
    def blank(cls, corpus: str, source: str, tokens: Tokens, reading: list[str], wrong: bool | None) -> "Labelled":
        """A text whose every token has this `wrong` label, and no other."""
        nothing: list[str | None] = [None] * len(tokens)
        return cls(corpus, source, tokens, reading, [wrong] * len(tokens), *(nothing.copy() for _ in range(4)))

    def spelt(self, at: int) -> str:
        """A token with its spelling put right, and its name still in place."""
        return self.tokens.forms[at] if is_placeholder(self.reading[at]) else self.reading[at]

    def forget(self, tokens: Iterable[int]) -> None:
        """Make these tokens' error labels unknown."""
        for at in tokens:
            self.wrong[at] = self.code[at] = self.repair[at] = None


def add_edits(text: Labelled, edits: Iterable[Edit]) -> None:
    """Label the tokens from the edits. Of nested edits, the narrowest gives the code and the widest the repair."""
    outer_first = list(edits)[::-1]  # of two edits on one span, the corpora list the inner first
    for edit in sorted(outer_first, key=lambda edit: edit.start - edit.end):
        _add_edit(text, edit)
    _join_capitals_to_their_causes(text)


def _add_edit(text: Labelled, edit: Edit) -> None:
    span = touched(text.tokens, edit.start, edit.end)
    written = span if edit.end > edit.start else range(0)
    meant = tokenize(edit.correction or "").forms
    repairs: dict[int, str] = {}
    if edit.correction is not None:
        if meant == [text.tokens.forms[at] for at in written]:
            return  # only the spacing changes, and the network does not see that
        tags = [text.tag[at] or "" for at in written]
        found = alignment.repairs([text.spelt(at) for at in written], meant, tags)
        repairs = {
            span.start + offset: name for offset, name in found.items() if span.start + offset < len(text.tokens)
        }
    only_appends = set(repairs) == {span.stop}
    for at in repairs if only_appends else sorted({*span, *repairs}):
        text.wrong[at] = True
        text.code[at] = code_of_type(edit.type) if edit.type else text.code[at]
        if edit.correction is not None and text.repair[at] in (None, UNKNOWN):
            text.repair[at] = repairs.get(at, CONTINUED if repairs else UNKNOWN)


def _join_capitals_to_their_causes(text: Labelled) -> None:
    """A change of case after a changed mark, or after a sentence's deleted first word, is part of that edit."""
    openings = set(text.tokens.sentence_starts)
    for at in range(1, len(text.tokens)):
        before, repair = text.repair[at - 1], text.repair[at] or ""
        after_changed_mark = not text.tokens.forms[at - 1][0].isalnum() and before and not before.startswith("insert")
        after_deleted_opening = at - 1 in openings and before == "delete"
        if repair.startswith("case") and (after_changed_mark or after_deleted_opening):
            text.repair[at] = CONTINUED
