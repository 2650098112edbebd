"""Weigh what all the detectors say of a text, and give its errors."""

from collections import Counter
from collections.abc import Iterator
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
from errmine.records import Analysis, Finding
from errmine.settings import Settings

_SPELLER_IS_FAIRLY_SURE, _NETWORK_AGREES = 0.5, 0.3  # below either, the speller's word is seldom the one meant


class Evidence(NamedTuple):
    """What is known of a text besides its misspellings, which are the findings of its Analysis."""

    flags: list[Flag]
    spelling: Spelling
    languagetool: list[Finding]


def errors(analysis: Analysis, evidence: Evidence, settings: Settings, calibration: Calibration) -> list[Finding]:
    """The text's errors in order, one finding for each, and no two overlapping."""
    tokens, allowed = analysis.tokens, _allowed_tokens(analysis, settings)
    excused = rules.excused(analysis) | evidence.spelling.vouched
    leading, backstops = rules.findings(analysis)
    with_edit, without_edit = Proposer(analysis, excused, calibration.sure_of_repair).findings(evidence.flags)

    def is_clear_of(barred: set[int], finding: Finding) -> bool:
        return not barred or barred.isdisjoint(touched(tokens, finding.start, finding.end))

    agreed = [finding for finding in _agreed(analysis, evidence) if is_clear_of(excused, finding)]
    respelt = {(finding.start, finding.suggestion) for finding in agreed}  # the speller's finding types the slip
    with_edit = [finding for finding in with_edit if (finding.start, finding.suggestion) not in respelt]
    matches = [finding for finding in evidence.languagetool if is_clear_of(excused, finding)]
    spacing = [finding for finding in backstops if finding.code == "grammar.spacing"]
    backstops = [finding for finding in backstops if finding.code != "grammar.spacing"]
    most_trusted_first = [*leading, *with_edit, *agreed, *backstops, *matches, *without_edit, *spacing]
    wanted = [
        finding
        for finding in most_trusted_first
        if finding.confidence >= settings.min_confidence and (not finding.original or is_clear_of(allowed, finding))
    ]
    return KnockOns(analysis).completed(in_order(settled(tokens, [*analysis.findings, *wanted])))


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
