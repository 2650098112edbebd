"""Errors that a rule finds better than the network, and constructions that are right however they look to it.

Each module does one job, and lists its `RULES`, which outrank the network, its `BACKSTOPS`, which yield to the
network's repairs, and its `EXCUSES`. `unchecked` and `missing_capitals` need no tags, and go with the speller.
"""

from collections.abc import Iterator
from typing import NamedTuple

from errmine.detect.names import TITLES
from errmine.detect.rules import adverbs, articles, clauses, degree, fragments, phrases, questions, repeats, verbs
from errmine.detect.rules.capitals import missing_capitals
from errmine.detect.rules.notation import after_marker, unchecked
from errmine.detect.rules.rule import Match, Rule, TriggerIndex
from errmine.detect.rules.sentence import Sentence, sentences_of
from errmine.detect.rules.sounds import indefinite_article
from errmine.detect.rules.spacing import spacing_findings
from errmine.detect.sentences import is_abbreviation_stop
from errmine.detect.tokens import touched
from errmine.records import Analysis, Finding

__all__ = ["RuleFindings", "excused", "findings", "indefinite_article", "missing_capitals", "unchecked"]

LEADING = [
    *repeats.RULES, *articles.RULES, *degree.RULES, *verbs.RULES, *clauses.RULES,
    *fragments.RULES, *questions.RULES, *adverbs.RULES, *phrases.RULES,
]  # fmt: skip
BACKSTOPS = [*verbs.BACKSTOPS, *clauses.BACKSTOPS]
EXCUSES = [*repeats.EXCUSES, *articles.EXCUSES, *verbs.EXCUSES, *clauses.EXCUSES, *fragments.EXCUSES]
_RULE_INDEX, _EXCUSE_INDEX = TriggerIndex([*LEADING, *BACKSTOPS]), TriggerIndex(EXCUSES)


class RuleFindings(NamedTuple):
    leading: list[Finding]
    backstops: list[Finding]


def findings(analysis: Analysis) -> RuleFindings:
    """What the rules find in a tagged text. No two of the findings share a token."""
    tokens = analysis.tokens
    found = RuleFindings([], [])
    taken = unchecked(analysis.document.prose, tokens)

    def keep(finding: Finding, kept: list[Finding]) -> None:
        span = touched(tokens, finding.start, finding.end)
        if taken.isdisjoint(span):
            taken.update(span)
            kept.append(finding)

    for rule, finding in rule_findings(analysis):
        keep(finding, found.backstops if rule in BACKSTOPS else found.leading)
    for finding in spacing_findings(analysis.document.text, tokens):
        keep(finding, found.backstops)
    return found


def excused(analysis: Analysis) -> set[int]:
    """The tokens where the network's flags should be dropped. A gap counts as the token after it."""
    tokens = analysis.tokens
    found = unchecked(analysis.document.prose, tokens)
    found |= {stop + 1 for stop in found if _is_inner_stop(tokens.forms, stop)}
    first_words = (after_marker(analysis.document.prose, tokens, first) for first in tokens.headings)
    found |= {at for at in first_words if at < len(tokens) and tokens.forms[at].islower()}
    for sentence in sentences_of(analysis):
        for excuse, at in _EXCUSE_INDEX.triggered(sentence):
            for place in excuse.check(sentence, at):
                found.add(sentence.offset + place)
    return found


def rule_findings(analysis: Analysis) -> Iterator[tuple[Rule, Finding]]:
    """Every match of a rule that reads tags, with that rule."""
    for sentence in sentences_of(analysis):
        for rule, at in _RULE_INDEX.triggered(sentence):
            if match := rule.check(sentence, at):
                yield rule, _finding(analysis, sentence, rule, match)


def _is_inner_stop(forms: list[str], at: int) -> bool:
    """After `min.` or `incl.` the network may want a capital. After `etc.` and `Mr.` it is usually right to."""
    return is_abbreviation_stop(forms, at) and forms[at - 1].lower() not in TITLES | {"etc"}


def _finding(analysis: Analysis, sentence: Sentence, rule: Rule, match: Match) -> Finding:
    tokens, first, stop = analysis.tokens, sentence.offset + match.start, sentence.offset + match.stop
    start, end = tokens.starts[first], tokens.ends[stop - 1]
    # Reordered words may be any words, names too, so they make no type of error to count.
    has_detail = match.suggestion is not None and rule.code != "grammar.word-order"
    detail = _change(tokens.forms[first:stop], match.suggestion or "") if has_detail else None
    return Finding(start, end, analysis.document.text[start:end], match.suggestion, rule.code, detail, rule.confidence)


def _change(written: list[str], suggestion: str) -> str:
    """`intended>written`, less a last word that both have."""
    before, after = [form.lower() for form in written], suggestion.lower().split()
    if after and before[-1] == after[-1]:
        before, after = before[:-1], after[:-1]
    return f"{' '.join(after)}>{' '.join(before)}"
