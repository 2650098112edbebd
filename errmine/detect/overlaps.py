"""The one place that settles which detector speaks for a token."""

from collections.abc import Iterable

from errmine.detect.tokens import touched
from errmine.records import Finding, Tokens


def settled(tokens: Tokens, *detectors: Iterable[Finding]) -> list[Finding]:
    """Errors in text order; an earlier detector silences a later one on the same token.

    A gap before a token is another matter than the token itself, so a word may be misspelt and lack its article.
    LanguageTool marks a gap by the word beside it, so its matches yield to both.
    """
    kept: list[Finding] = []
    claimed: set[tuple[int, bool]] = set()
    for findings in detectors:
        claims = set()
        for finding in findings:
            gaps = (True, False) if finding.rule else (finding.start == finding.end,)
            places = {(at, gap) for at in touched(tokens, finding.start, finding.end) for gap in gaps}
            if claimed.isdisjoint(places):
                kept.append(finding)
                claims |= places
        claimed |= claims
    return in_order(kept)


def in_order(findings: Iterable[Finding]) -> list[Finding]:
    return sorted(findings, key=lambda finding: (finding.start, finding.end))
