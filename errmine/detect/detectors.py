"""The tables of detectors. A new detector is a module with one function, and a line here."""

from collections.abc import Callable, Iterable

from errmine.detect import languagetool, real_words, style, user_rules
from errmine.detect.evidence import Evidence
from errmine.detect.tokens import not_on_words
from errmine.records import Analysis, Finding
from errmine.settings import Settings

Detector = Callable[[Evidence], Iterable[Finding]]
Addition = Callable[[Analysis, Settings], Iterable[Finding]]


def leading_rules(evidence: Evidence) -> list[Finding]:
    """The findings of the rules that are right more often than the network."""
    return evidence.rule_results.leading


def network_repairs(evidence: Evidence) -> list[Finding]:
    """The network's flags that have a likely repair. Where the speller has the same repair, its finding says more."""
    respelt = {(finding.start, finding.suggestion) for finding in real_words.findings(evidence)}
    repaired = not_on_words(evidence.spelling.vouched, evidence.analysis.tokens, evidence.network_findings.repaired)
    return [finding for finding in repaired if (finding.start, finding.suggestion) not in respelt]


def backstop_rules(evidence: Evidence) -> list[Finding]:
    """The findings of the rules that only catch what the network can't repair."""
    return evidence.rule_results.backstops


def network_flags(evidence: Evidence) -> list[Finding]:
    """The network's flags that have no likely repair."""
    return not_on_words(evidence.spelling.vouched, evidence.analysis.tokens, evidence.network_findings.unrepaired)


def spacing(evidence: Evidence) -> list[Finding]:
    """Spaces that are missing or extra beside a mark."""
    return evidence.rule_results.spacing


# The most trusted come first: where two find the same error, the earlier one's finding is kept. All yield to the
# speller. `--min-confidence` and `--allow` are applied for them, as are the capital or article that an edit changes.
DETECTORS: tuple[Detector, ...] = (
    leading_rules,
    network_repairs,
    real_words.findings,
    backstop_rules,
    network_flags,
    spacing,
    languagetool.findings,
)

# These are given the analysis once its errors are settled, and their findings are added as they are.
ADDITIONS: tuple[Addition, ...] = (
    style.notes,
    user_rules.findings,
)
