"""Combine the findings of all the detectors into one list of errors."""

from errmine.detect.allowed import allowed_tokens
from errmine.detect.detectors import DETECTORS
from errmine.detect.edits.knock_ons import KnockOns
from errmine.detect.edits.rivals import without_rivals
from errmine.detect.evidence import Evidence
from errmine.detect.tokens import not_on_words
from errmine.records import Finding, in_text_order


def errors(evidence: Evidence) -> list[Finding]:
    """The text's errors in order, misspellings included. Each error has one finding, and no two overlap."""
    analysis, settings = evidence.analysis, evidence.settings
    most_trusted_first = [finding for detector in DETECTORS for finding in detector(evidence)]
    sure = [finding for finding in most_trusted_first if finding.confidence >= settings.min_confidence]
    wanted = not_on_words(allowed_tokens(analysis.tokens, settings), analysis.tokens, sure)
    kept = in_text_order(without_rivals(analysis.tokens, [*analysis.findings, *wanted]))
    return KnockOns(analysis).completed(kept) if kept else []
