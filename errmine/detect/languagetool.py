"""LanguageTool's matches as findings: each cut down to what it changes, and as confident as its rule has earned."""

import re
from collections.abc import Iterator
from functools import cache

from rapidfuzz.distance import Postfix, Prefix

from errmine import lexicons
from errmine.detect.grammar.repairs import code_of_change
from errmine.detect.languagetool_matches import Match, ask
from errmine.detect.tokens import tokenize, touched
from errmine.records import Finding, Tokens

TABLE = "languagetool-rules.tsv"
ANY = "*"  # in the table, stands for the rules or categories that it does not list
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
    "PUNCTUATION": "grammar.punctuation",
}


def matches(text: str, tokens: Tokens, url: str) -> Iterator[Finding]:
    """The findings of the server at `url`, however unsure."""
    for match in ask(text, tokens, url):
        if finding := finding_of(text, tokens, match, confidence(match)):
            yield finding


def confidence(match: Match) -> float:
    """How often the match's rule was right where errmine had flagged nothing; for a rare rule, its category."""
    table = _precisions()
    keys = [(match.category, match.rule), (match.category, ANY), (ANY, ANY)]
    return next(table[key] for key in keys if key in table)


@cache
def _precisions() -> dict[tuple[str, str], float]:
    return {(category, rule): float(precision) for category, rule, precision, *_ in lexicons.rows(TABLE)}


def finding_of(text: str, tokens: Tokens, match: Match, confidence: float) -> Finding | None:
    """None if the match changes only spaces, or concerns a name that stands in for code or an equation."""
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
    detail = _detail(written, suggestion)
    return Finding(start, end, text[start:end], suggestion, code, detail, confidence, rule=match.rule)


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


def _detail(written: str, suggestion: str | None) -> str | None:
    if suggestion is None:
        return None
    return f"{suggestion}>{written}".lower() if written else suggestion.lower()


def _code(match: Match, written: str, suggestion: str | None) -> str:
    by_rule = next((code for pattern, code in _CODE_BY_RULE if pattern.search(match.rule)), None)
    by_change = None if suggestion is None else code_of_change(written, suggestion)
    return by_rule or by_change or _CODE_BY_CATEGORY.get(match.category, "grammar.other")
