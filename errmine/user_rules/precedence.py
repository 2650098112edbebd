"""Where a user's rule and errmine flag the same words, the user's rule stands."""

from bisect import bisect_left
from dataclasses import replace

from errmine.records import Analysis, Finding


def with_user_rules_first(analysis: Analysis) -> Analysis:
    """The analysis without overlapping errors. errmine's own errors that had to go are kept in `displaced`.

    Of two rules' errors that overlap, the one that starts first stands, then the longer, then the earlier rule's.
    """
    standing: list[Finding] = []
    user_errors = [finding for finding in analysis.errors if finding.is_from_user_rule]
    for error in sorted(user_errors, key=lambda error: (error.start, -error.end)):
        if not standing or error.start >= standing[-1].end:
            standing.append(error)

    text, winners = analysis.document.text, set(standing)
    kept, displaced = list[Finding](), list(analysis.displaced)
    for finding in analysis.findings:
        if finding.severity == "note":
            kept.append(finding)
        elif finding.is_from_user_rule:
            if finding in winners:
                kept.append(finding)
        elif _collides(text, finding, standing):
            displaced.append(finding)
        else:
            kept.append(finding)
    return replace(analysis, findings=kept, displaced=displaced)


def _collides(text: str, own: Finding, standing: list[Finding]) -> bool:
    """Whether one of errmine's errors overlaps one of the user's, or adds words that the user's also adds.

    A rule that turns `listen` into `listen to` must displace errmine's own `to` before the next word.
    """
    following = bisect_left(standing, own.start, key=lambda error: error.start)
    for error in standing[max(following - 1, 0) : following + 1]:
        if error.start < own.end and own.start < error.end:
            return True
        between = text[min(own.end, error.end) : max(own.start, error.start)]
        is_gap_beside_it = not own.original and not between.strip()
        if is_gap_beside_it and error.suggestion and _adds_words(error):
            return True
    return False


def _adds_words(error: Finding) -> bool:
    suggestion = error.suggestion or ""
    keeps_the_original = error.original.lower() in suggestion.lower()
    has_more_words = len(suggestion.split()) > len(error.original.split())
    return keeps_the_original or has_more_words
