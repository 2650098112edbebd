"""Of several findings on one error, keep one.

Detectors work apart, and the network judges each token alone. So `for go` can draw both `to go` and `for going`:
either repair will do, and both would not.
"""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from errmine.detect.tokens import touched
from errmine.records import Finding, Tokens

_REACH = 4  # in tokens: the furthest apart that two repairs of one error are taken to be
_VERB_PHRASE = {"grammar.agreement", "grammar.preposition", "grammar.tense", "grammar.verb-form"}
_NUMBER = {"grammar.agreement", "grammar.number"}
_SINGULAR_DETERMINERS = {"a", "an", "another", "each", "every", "much", "that", "this"}
_PLURAL_DETERMINERS = {"all", "many", "other", "these", "those"}
_ENDS_NOUN_PHRASE = {",", ".", "and", "at", "for", "from", "in", "of", "on", "or", "to", "with"}


class Placed(NamedTuple):
    """A finding, the tokens that it touches, and its change in lower case."""

    finding: Finding
    span: range
    written: str
    meant: str | None

    @property
    def is_gap(self) -> bool:
        return not self.finding.original


def settled(tokens: Tokens, findings: Iterable[Finding]) -> list[Finding]:
    """Keep each finding that is not a rival of one before it, so give the most trusted first."""
    kept, kept_at = list[Finding](), defaultdict[int, list[Placed]](list)
    for finding in findings:
        new = _placed(tokens, finding)
        around = range(new.span.start - _REACH, new.span.stop + _REACH)
        neighbours = [old for at in around if at in kept_at for old in kept_at[at]]
        if not any(_overlap(old, new) or _are_alternatives(tokens, old, new) for old in neighbours):
            kept.append(finding)
            for at in new.span:
                kept_at[at].append(new)
    return kept


def _placed(tokens: Tokens, finding: Finding) -> Placed:
    span = touched(tokens, finding.start, finding.end)
    written = " ".join(tokens.forms[span.start : span.stop]).lower() if finding.original else ""
    return Placed(finding, span, written, finding.suggestion and finding.suggestion.strip().lower())


def _overlap(one: Placed, other: Placed) -> bool:
    """A gap before a word is another matter than the word, so it may be misspelt and also lack its article."""
    if max(one.span.start, other.span.start) >= min(one.span.stop, other.span.stop):
        return False
    if _is_spelling(one) and _is_spelling(other):  # a word may have two slips, and a compound two misspelt parts
        share_letters = one.finding.start < other.finding.end and other.finding.start < one.finding.end
        return share_letters and (one.meant != other.meant or one.span != other.span)
    if one.is_gap == other.is_gap:
        return True
    gap, words = (one, other) if one.is_gap else (other, one)
    # LanguageTool marks some gaps by the word beside them, so its matches yield to both.
    return gap.finding.start > words.finding.start or gap.span.start > words.span.start or bool(other.finding.rule)


def _are_alternatives(tokens: Tokens, one: Placed, other: Placed) -> bool:
    if one.meant is None or other.meant is None or _is_spelling(one) or _is_spelling(other):
        return False
    first, second = sorted((one, other), key=lambda placed: placed.finding.start)
    between = tokens.forms[first.span.start if first.is_gap else first.span.stop : second.span.start]
    codes = {first.finding.code, second.finding.code}
    if codes == {"grammar.run-on"}:
        return len(between) < 3
    if (first.written, first.meant) == (second.written, second.meant):  # the same word added or taken, twice
        return len(between) < 2 and first.meant != "," and not (first.written and first.meant)
    if not between and codes <= _VERB_PHRASE:
        return True
    if not _ENDS_NOUN_PHRASE.isdisjoint(between):
        return False
    if second.finding.code == "grammar.number":  # an action films; these book
        becomes_plural = len(second.meant or "") > len(second.written)
        unfit = _SINGULAR_DETERMINERS if becomes_plural else _PLURAL_DETERMINERS
        return first.meant in unfit or (not becomes_plural and first.written in ("a", "an") and not first.meant)
    return first.finding.code == "grammar.number" and codes == _NUMBER and len(between) < 3  # the dog bark


def _is_spelling(placed: Placed) -> bool:
    return placed.finding.code.startswith("spelling.")
