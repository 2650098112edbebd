"""Errors that a rule finds better than the network, and constructions that are right however they look to it.

Each module covers one topic. It lists its `RULES`, which outrank the network, its `BACKSTOPS`, which yield to the
network's repairs, and its `EXCUSES`. `notation` and `capitals` need no tags, and run along with the speller.
"""

from typing import NamedTuple

from errmine.detect.rules import adverbs, articles, clauses, degree, fragments, phrases, questions, repeats, verbs
from errmine.detect.rules.notation import excused_by_layout
from errmine.detect.rules.rule import Excuse, Match, Rule, TriggerIndex
from errmine.detect.rules.sentence import Sentence, sentences_of
from errmine.detect.rules.spacing import spacing_findings
from errmine.detect.tokens import touched
from errmine.records import Analysis, Finding

LEADING = [
    *repeats.RULES, *articles.RULES, *degree.RULES, *verbs.RULES, *clauses.RULES,
    *fragments.RULES, *questions.RULES, *adverbs.RULES, *phrases.RULES,
]  # fmt: skip
BACKSTOPS = [*verbs.BACKSTOPS, *clauses.BACKSTOPS]
EXCUSES = [*repeats.EXCUSES, *articles.EXCUSES, *verbs.EXCUSES, *clauses.EXCUSES, *fragments.EXCUSES]
_INDEX = TriggerIndex([*LEADING, *BACKSTOPS, *EXCUSES])


class RuleResults(NamedTuple):
    """What the rules make of a text. No two of the findings share a token."""

    leading: list[Finding]
    backstops: list[Finding]
    spacing: list[Finding]
    excused: set[int]  # the tokens where the network's flags are dropped; a gap counts as the token after it


def apply(analysis: Analysis, unchecked: set[int]) -> RuleResults:
    """Run every rule and excuse over a tagged text. Nothing is found on the `unchecked` tokens."""
    text, tokens = analysis.document.text, analysis.tokens
    matched, excused = _matches_and_excuses(analysis)
    results = RuleResults([], [], [], excused | unchecked | excused_by_layout(text, tokens, unchecked))
    taken = set(unchecked)

    def keep_if_free(finding: Finding, kept: list[Finding]) -> None:
        span = touched(tokens, finding.start, finding.end)
        if taken.isdisjoint(span):
            taken.update(span)
            kept.append(finding)

    for rule, finding in matched:
        keep_if_free(finding, results.backstops if rule in BACKSTOPS else results.leading)
    for finding in spacing_findings(text, tokens):
        keep_if_free(finding, results.spacing if finding.code == "grammar.spacing" else results.backstops)
    return results


def rule_findings(analysis: Analysis) -> list[tuple[Rule, Finding]]:
    """Every match of a rule that reads tags, with that rule. They may overlap."""
    matched, _ = _matches_and_excuses(analysis)
    return matched


def _matches_and_excuses(analysis: Analysis) -> tuple[list[tuple[Rule, Finding]], set[int]]:
    matched, excused = [], set()
    for sentence in sentences_of(analysis):
        for at, entries in _INDEX.triggered(sentence):
            for entry in entries:
                if isinstance(entry, Excuse):
                    for place in entry.check(sentence, at):
                        excused.add(sentence.offset + place)
                elif match := entry.check(sentence, at):
                    matched.append((entry, _finding(analysis, sentence, entry, match)))
    return matched, excused


def _finding(analysis: Analysis, sentence: Sentence, rule: Rule, match: Match) -> Finding:
    tokens = analysis.tokens
    first, stop = sentence.offset + match.start, sentence.offset + match.stop
    start, end = tokens.starts[first], tokens.ends[stop - 1]
    detail = None
    # Reordered words may be any words, names too, so they make no type of error to count.
    if match.suggestion is not None and rule.code != "grammar.word-order":
        detail = _detail(tokens.forms[first:stop], match.suggestion)
    return Finding(start, end, analysis.document.text[start:end], match.suggestion, rule.code, detail, rule.confidence)


def _detail(written: list[str], suggestion: str) -> str:
    """`intended>written`, less a last word that both have."""
    before, after = [form.lower() for form in written], suggestion.lower().split()
    if after and before[-1] == after[-1]:
        before, after = before[:-1], after[:-1]
    return f"{' '.join(after)}>{' '.join(before)}"
