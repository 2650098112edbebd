"""The order of findings."""

from collections.abc import Iterable

from errmine.records import Finding


def in_order(findings: Iterable[Finding]) -> list[Finding]:
    return sorted(findings, key=lambda finding: (finding.start, finding.end))
