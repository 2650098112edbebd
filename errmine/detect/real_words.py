"""One real word written for another, as `leaf` for `loaf`. The speller proposes these, and the network must agree."""

from errmine.detect.evidence import Evidence
from errmine.detect.tokens import outside, touched
from errmine.records import Finding

# A policy, not tuned: the speller must think its word likelier than not, and the network must have a real doubt.
_LEAST_SPELLER_CONFIDENCE = 0.5
_LEAST_NETWORK_DOUBT = 0.3


def findings(evidence: Evidence) -> list[Finding]:
    """The speller's likelier changes, on words that the network also doubts."""
    candidates = [found for found in evidence.spelling.candidates if found.confidence >= _LEAST_SPELLER_CONFIDENCE]
    if not candidates:
        return []
    tokens = evidence.analysis.tokens
    doubt = {at: tenths / 10 for at, tenths in evidence.analysis.doubt_in_tenths().items()}
    doubt |= {flag.at: flag.confidence for flag in evidence.flags}
    doubted = {at for at, chance in doubt.items() if chance >= _LEAST_NETWORK_DOUBT}
    agreed = [found for found in candidates if not doubted.isdisjoint(touched(tokens, found.start, found.end))]
    return outside(evidence.rule_results.excused, tokens, agreed)
