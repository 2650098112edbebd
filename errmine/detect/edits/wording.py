"""Make a finding of a network's flag: its span in the text, its suggestion's spaces, its code and its detail."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

from errmine.detect.grammar.repairs import code_of_change
from errmine.detect.grammar.tagger import Flag
from errmine.detect.spelling.slips import slips
from errmine.records import Analysis, Finding, Tokens
from errmine.taxonomy import change_detail

_CLAUSE_ENDS = (".", ";", "!", "?")
_NO_SPACE_BEFORE = frozenset(",.;:!?)'")
# The speller has already run, so what the network calls spelling is a real word, or a matter of sentence structure.
_AS_GRAMMAR = {"spelling.other": "grammar.word-choice", "spelling.capitalization": "grammar.punctuation"}


class Proposal(NamedTuple):
    """A flag with the repair that was chosen for it."""

    flag: Flag
    span: range  # the tokens to replace; empty where something is missing
    words: list[str]  # what to put there
    chance: float  # that these are the right words


def finding_with_repair(analysis: Analysis, proposal: Proposal) -> Finding:
    """The finding that suggests a proposal's words."""
    tokens, span = analysis.tokens, proposal.span
    written, meant = _spaced(tokens.forms[span.start : span.stop]), _spaced(proposal.words)
    start, end = _offsets(tokens, proposal)
    suggestion = f" {meant}" if _replaces_mark_with_word(tokens, proposal) else meant
    code, detail = _code_and_detail(tokens, proposal.flag, written, meant)
    return Finding(start, end, analysis.document.text[start:end], suggestion, code, detail, proposal.flag.confidence)


def finding_without_repair(analysis: Analysis, run: Sequence[Flag]) -> Finding:
    """One finding for neighbouring flags, with the code and confidence of the surest."""
    surest = max(run, key=lambda flag: flag.confidence)
    start, end = analysis.tokens.starts[run[0].at], analysis.tokens.ends[run[-1].at]
    code = _AS_GRAMMAR.get(surest.code, surest.code)
    return Finding(start, end, analysis.document.text[start:end], None, code, None, surest.confidence)


def _offsets(tokens: Tokens, proposal: Proposal) -> tuple[int, int]:
    """The characters to replace. A comma or stop that is added, or replaces a word, goes against the word before."""
    at, span, words = proposal.flag.at, proposal.span, proposal.words
    opens_with_mark = at > 0 and bool(words) and words[0] in _NO_SPACE_BEFORE
    if not span:
        place = tokens.ends[at - 1] if opens_with_mark else tokens.starts[at]
        return place, place
    mark_replaces_word = opens_with_mark and tokens.forms[at][0].isalnum()
    start = tokens.ends[at - 1] if mark_replaces_word else tokens.starts[at]
    return start, tokens.ends[span[-1]]


def _replaces_mark_with_word(tokens: Tokens, proposal: Proposal) -> bool:
    """Whether the suggestion needs a space before it, as `and` does in place of a comma."""
    at = proposal.flag.at
    if not (proposal.span and proposal.words and proposal.words[0][0].isalnum()):
        return False
    return tokens.forms[at] in _NO_SPACE_BEFORE and tokens.touches_previous(at)


def _code_and_detail(tokens: Tokens, flag: Flag, written: str, meant: str) -> tuple[str, str | None]:
    """The finding's code and detail. The code comes from the edit if that shows it, and otherwise from the network."""
    if written.lower() == meant.lower():
        return "grammar.punctuation", None
    if written.replace(" ", "") == meant:
        return next(iter(slips(written, meant)))

    detail = change_detail(written, meant)
    if meant.startswith(_CLAUSE_ENDS) and written in ("", ",") and not _opens_sentence(tokens, flag.at):
        return "grammar.run-on", detail
    shown = code_of_change(written, meant)
    may_be_infinitive = "to" in (written.lower(), meant.lower())
    if shown in ("grammar.word-order", "grammar.punctuation"):
        return shown, detail
    if shown == "grammar.preposition" and not may_be_infinitive:
        return shown, detail
    return _AS_GRAMMAR.get(flag.code, flag.code), detail


def _opens_sentence(tokens: Tokens, at: int) -> bool:
    place = bisect_left(tokens.sentence_starts, at)
    return tokens.sentence_starts[place : place + 1] == [at]


def _spaced(words: Sequence[str]) -> str:
    if len(words) == 1:
        return words[0]
    return "".join([word if word in _NO_SPACE_BEFORE else f" {word}" for word in words]).lstrip()
