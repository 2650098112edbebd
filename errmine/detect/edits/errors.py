"""Weigh what all the detectors say of a text, and give its errors."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from errmine.detect import rules
from errmine.detect.edits.knock_ons import KnockOns
from errmine.detect.edits.proposals import Proposer
from errmine.detect.edits.rivals import settled
from errmine.detect.grammar.calibration import Calibration
from errmine.detect.grammar.tagger import Flag
from errmine.detect.overlaps import in_order
from errmine.detect.spelling.checker import Spelling
from errmine.detect.tokens import touched
from errmine.records import Analysis, Finding, Tokens
from errmine.settings import Settings

_SPELLER_IS_FAIRLY_SURE, _NETWORK_AGREES = 0.5, 0.3  # below either, the speller's word is seldom the one meant


class Evidence(NamedTuple):
    """What is known of a text besides its misspellings, which are the findings of its Analysis."""

    flags: list[Flag]
    spelling: Spelling
    languagetool: list[Finding]


def errors(analysis: Analysis, evidence: Evidence, settings: Settings, calibration: Calibration) -> list[Finding]:
    """The text's errors in order, one finding for each, and no two overlapping."""
    tokens, excused = analysis.tokens, rules.excused(analysis)
    leading, backstops = rules.findings(analysis)
    spacing = [finding for finding in backstops if finding.code == "grammar.spacing"]
    backstops = [finding for finding in backstops if finding.code != "grammar.spacing"]

    def not_excused(findings: Iterable[Finding]) -> list[Finding]:
        return [found for found in findings if excused.isdisjoint(touched(tokens, found.start, found.end))]

    agreed, matches = not_excused(_agreed(analysis, evidence)), not_excused(evidence.languagetool)
    proposed = Proposer(analysis, excused, calibration.sure_of_repair).findings(evidence.flags)
    with_edit, without_edit = (_sparing(evidence.spelling.vouched, tokens, findings) for findings in proposed)
    respelt = {(finding.start, finding.suggestion) for finding in agreed}  # the speller's finding also types the slip
    with_edit = [finding for finding in with_edit if (finding.start, finding.suggestion) not in respelt]

    most_trusted_first = [*leading, *with_edit, *agreed, *backstops, *without_edit, *spacing, *matches]
    sure = [finding for finding in most_trusted_first if finding.confidence >= settings.min_confidence]
    wanted = _sparing(_allowed_tokens(analysis, settings), tokens, sure)
    return KnockOns(analysis).completed(in_order(settled(tokens, [*analysis.findings, *wanted])))


def _sparing(right: set[int], tokens: Tokens, findings: list[Finding]) -> list[Finding]:
    """Leave out findings on words that are known to be right, or between two of them."""

    def is_on_them(finding: Finding) -> bool:
        span = touched(tokens, finding.start, finding.end)
        return not right.isdisjoint(span) if finding.original else {span.start - 1, span.start} <= right

    return [finding for finding in findings if not is_on_them(finding)] if right else findings


def _allowed_tokens(analysis: Analysis, settings: Settings) -> set[int]:
    words = {word.lower() for word in settings.allow}
    forms = analysis.tokens.forms if words else ()
    return {
        at for at, form in enumerate(forms) if not words.isdisjoint((form.lower(), form.lower().removesuffix("'s")))
    }


def _agreed(analysis: Analysis, evidence: Evidence) -> Iterator[Finding]:
    """The speller's changes from one real word to another, where the network also doubts that word."""
    candidates = [found for found in evidence.spelling.candidates if found.confidence >= _SPELLER_IS_FAIRLY_SURE]
    if not candidates:
        return
    doubt = {flag.at: flag.confidence for flag in evidence.flags}
    tenths = Counter[int]()
    for at, _, repair_tenths in analysis.doubts:
        tenths[at] += repair_tenths
    for candidate in candidates:
        span = touched(analysis.tokens, candidate.start, candidate.end)
        if any(doubt.get(at, tenths[at] / 10) >= _NETWORK_AGREES for at in span):
            yield candidate
