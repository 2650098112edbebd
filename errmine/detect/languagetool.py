"""Turn LanguageTool's matches into findings. Each is cut down to what it changes, and given a measured confidence."""

import math
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache

from rapidfuzz.distance import Postfix, Prefix

from errmine import lexicons
from errmine.detect.evidence import Evidence
from errmine.detect.grammar.repairs import code_of_change
from errmine.detect.languagetool_matches import Match, ask
from errmine.detect.tokens import outside, tokenize, touched
from errmine.records import Analysis, Finding, Tokens
from errmine.taxonomy import change_detail

TABLE = "languagetool-rules.tsv"
ANY = "*"  # in the table, stands for the rules or categories that it does not list
DOUBT = ("network", "doubt")  # the row that has the weight of the network's doubt
_CODE_BY_RULE = [
    (re.compile(pattern), code)
    for pattern, code in [
        ("WORD_REPEAT_RULE|PHRASE_REPETITION", "grammar.repeated-word"),
        ("FRAGMENT", "grammar.fragment"),
        ("COMMA_THAT|THAT_WHICH", "grammar.that-which"),
        ("AGREEMENT|_AGR|NON3PRS|THIS_NNS|PRP_VBZ", "grammar.agreement"),
        ("TENSE|PERFECT", "grammar.tense"),
        ("WORD_ORDER", "grammar.word-order"),
    ]
]
_CODE_BY_CATEGORY = {
    "CASING": "grammar.punctuation",
    "COLLOCATIONS": "grammar.word-choice",
    "CONFUSED_WORDS": "grammar.word-choice",
    "NONSTANDARD_PHRASES": "grammar.word-choice",
    "PUNCTUATION": "grammar.punctuation",
    "TYPOS": "grammar.word-choice",
}


def findings(evidence: Evidence) -> list[Finding]:
    """LanguageTool's findings on the tokens that no rule excuses. Empty if no server was asked for."""
    analysis, url = evidence.analysis, evidence.languagetool_url
    if not (url and analysis.tokens):
        return []
    return outside(evidence.rule_results.excused, analysis.tokens, server_findings(analysis, url))


def server_findings(analysis: Analysis, url: str) -> list[Finding]:
    """The findings of the server at `url`, however unsure. The analysis must have the network's doubts."""
    found = weighed(analysis, ask(analysis.document.text, analysis.tokens, url))
    return [replace(finding, confidence=confidence(match, doubt)) for match, finding, doubt in found]


def weighed(analysis: Analysis, found: Iterable[Match]) -> Iterator[tuple[Match, Finding, float]]:
    """Each usable match, its finding, and how far the network doubts those tokens, from 0 to about 1."""
    tenths = analysis.doubt_in_tenths()
    for match in found:
        if finding := finding_of(analysis.document.text, analysis.tokens, match):
            span = touched(analysis.tokens, finding.start, finding.end)
            chance = sum(tenths[at] for at in span) / (10 * len(span))
            yield match, finding, math.sqrt(chance)  # a slight doubt tells more than its size suggests


def confidence(match: Match, doubt: float) -> float:
    """The chance that a match is right, from its rule's record and the network's doubt.

    A rule that was never measured has its category's record.
    """
    table = _log_odds()
    keys = [(match.category, match.rule), (match.category, ANY), (ANY, ANY)]
    record = next(table[key] for key in keys if key in table)
    log_odds = record + table[DOUBT] * doubt
    return round(1 / (1 + math.exp(-log_odds)), 3)


@cache
def _log_odds() -> dict[tuple[str, str], float]:
    return {(category, rule): float(log_odds) for category, rule, log_odds, *_ in lexicons.rows(TABLE)}


def finding_of(text: str, tokens: Tokens, match: Match) -> Finding | None:
    """A match as a finding. None if it changes only spaces, or concerns code or an equation."""
    span, suggestion = touched(tokens, match.start, match.end), match.meant
    if suggestion is not None:
        span, suggestion = _trimmed(tokens, span, suggestion)
    if not (span or suggestion) or any(at in span for at in tokens.stand_ins):
        return None
    written = " ".join(tokens.forms[span.start : span.stop])
    code = _code(match, written, suggestion)
    if span:
        start, end = tokens.starts[span[0]], tokens.ends[span[-1]]
    else:
        start = end = _place_of_insertion(tokens, span.start, suggestion or "")
    if any(text[tokens.ends[at] : tokens.starts[at + 1]].strip() for at in span[:-1]):
        suggestion = None  # markup lies between these words, and would be replaced with them
    detail = None if suggestion is None else change_detail(written, suggestion)
    return Finding(start, end, text[start:end], suggestion, code, detail, rule=match.rule)


def _trimmed(tokens: Tokens, span: range, meant: str) -> tuple[range, str]:
    """The tokens that really change, and what takes their place."""
    repaired = tokenize(meant)
    before, after = tokens.forms[span.start : span.stop], repaired.forms
    head = Prefix.similarity(before, after)
    tail = Postfix.similarity(before[head:], after[head:])
    new = range(head, len(after) - tail)
    replacement = meant[repaired.starts[new[0]] : repaired.ends[new[-1]]] if new else ""
    return range(span.start + head, span.stop - tail), replacement


def _place_of_insertion(tokens: Tokens, before_token: int, missing: str) -> int:
    """A mark follows the word before it, and a word precedes the next."""
    follows = before_token == len(tokens) or (before_token > 0 and not missing[:1].isalnum())
    return tokens.ends[before_token - 1] if follows else tokens.starts[before_token]


def _code(match: Match, written: str, suggestion: str | None) -> str:
    by_rule = next((code for pattern, code in _CODE_BY_RULE if pattern.search(match.rule)), None)
    by_change = None if suggestion is None else code_of_change(written, suggestion)
    return by_rule or by_change or _CODE_BY_CATEGORY.get(match.category, "grammar.other")
