"""Weigh what all the detectors say of a text, and give its errors."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from errmine.detect import rules
from errmine.detect.edits.knock_ons import KnockOns
from errmine.detect.edits.proposals import Proposer
from errmine.detect.edits.rivals import settled
from errmine.detect.grammar.calibration import Calibration
from errmine.detect.grammar.tagger import Flag
from errmine.detect.overlaps import in_order
from errmine.detect.tokens import touched
from errmine.records import Analysis, Finding
from errmine.settings import Settings


class Evidence(NamedTuple):
    """What is known of a text besides its misspellings, which are the findings of its Analysis."""

    flags: list[Flag]
    spelling_candidates: list[Finding]
    languagetool: list[Finding]


def errors(analysis: Analysis, evidence: Evidence, settings: Settings, calibration: Calibration) -> list[Finding]:
    """The text's errors in order, one finding for each, and no two overlapping."""
    tokens, allowed = analysis.tokens, _allowed_tokens(analysis, settings)
    excused = rules.excused(analysis)
    leading, backstops = rules.findings(analysis)
    with_edit, without_edit = Proposer(analysis, excused, calibration.sure_of_repair).findings(evidence.flags)

    def is_clear_of(barred: set[int], finding: Finding) -> bool:
        return not barred or barred.isdisjoint(touched(tokens, finding.start, finding.end))

    agreed = [finding for finding in _agreed(analysis, evidence) if is_clear_of(excused, finding)]
    matches = [finding for finding in evidence.languagetool if is_clear_of(excused, finding)]
    spacing = [finding for finding in backstops if finding.code == "grammar.spacing"]
    backstops = [finding for finding in backstops if finding.code != "grammar.spacing"]
    most_trusted_first = [*agreed, *leading, *with_edit, *backstops, *matches, *without_edit, *spacing]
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
    """The speller's changes from one real word to another, where the network also finds that word wrong."""
    flags = {flag.at: flag for flag in evidence.flags} if evidence.spelling_candidates else {}
    for candidate in evidence.spelling_candidates:
        span = touched(analysis.tokens, candidate.start, candidate.end)
        if confidences := [flags[at].confidence for at in span if at in flags]:
            yield replace(candidate, confidence=max(*confidences, candidate.confidence))
