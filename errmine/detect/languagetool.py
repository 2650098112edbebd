"""LanguageTool's matches as findings."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import cache
from itertools import accumulate, groupby

from language_tool_python import LanguageTool
from language_tool_python.exceptions import LanguageToolError

from errmine.detect.grammar.repairs import code_of_change
from errmine.records import ErrmineError, Finding, Tokens

CONFIDENCE = 0.5
REQUEST_CHARACTERS = 10_000
_REQUEST_TOKENS = 2_000
# Spelling is the speller's job, and the rest are matters of taste.
_IGNORED_CATEGORIES = {
    "AMERICAN_ENGLISH_STYLE",
    "BRITISH_ENGLISH",
    "REDUNDANCY",
    "REPETITIONS_STYLE",
    "STYLE",
    "TYPOGRAPHY",
}
_IGNORED_RULES = {"MORFOLOGIK_RULE_EN_US"}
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
_OUTSIDE_BASIC_PLANE = re.compile("[\U00010000-\U0010ffff\ud800-\udfff]")


@cache
def client(url: str) -> LanguageTool:
    """Never given a mother tongue: that would load other rules for each label, and so leak it."""
    try:
        tool = LanguageTool("en-US", remote_server=re.sub(r"(/v2(/check)?)?/*$", "/", url, count=1))
    except (LanguageToolError, ValueError, AttributeError, TypeError) as error:
        raise ErrmineError(f"no LanguageTool server answers at {url}") from error
    tool.disabled_categories, tool.disabled_rules = _IGNORED_CATEGORIES, _IGNORED_RULES
    return tool


def matches(text: str, tokens: Tokens, url: str) -> Iterator[Finding]:
    """The server is sent the tokens' clean forms, so wrapping, ligatures and emoji can't move or change a match."""
    openings = set(tokens.sentence_starts)
    for span in _requests(tokens):
        forms = [_OUTSIDE_BASIC_PLANE.sub("□", tokens.forms[at][:100]) for at in span]
        pieces = [form + _gap_after(tokens, at, openings) for at, form in zip(span, forms, strict=True)]
        offsets = [0, *accumulate(map(len, pieces))]
        try:
            found = client(url).check("".join(pieces))
        except LanguageToolError as error:
            raise ErrmineError(
                f"the LanguageTool server at {url} failed: {str(error).splitlines()[0][:200]}"
            ) from error
        for match in found:
            first, last = (
                bisect_right(offsets, at) - 1 for at in (match.offset, match.offset + match.error_length - 1)
            )
            if (match.offset, match.offset + match.error_length) != (offsets[first], offsets[last] + len(forms[last])):
                suggestion = None  # it replaces only part of a token, or the space around one
            else:
                suggestion = next(iter(match.replacements), None)
            start, end = tokens.starts[span[first]], tokens.ends[span[last]]
            written = "".join(pieces[first : last + 1]).strip()
            code = _code(match.rule_id, match.category, written, suggestion)
            detail = None if suggestion is None else f"{suggestion}>{written}".lower()
            yield Finding(start, end, text[start:end], suggestion, code, detail, CONFIDENCE, rule=match.rule_id)


def _code(rule: str, category: str, written: str, suggestion: str | None) -> str:
    by_rule = next((code for pattern, code in _CODE_BY_RULE if pattern.search(rule)), None)
    by_change = None if suggestion is None else code_of_change(written, suggestion)
    return by_rule or by_change or _CODE_BY_CATEGORY.get(category, "grammar.other")


def _gap_after(tokens: Tokens, at: int, openings: set[int]) -> str:
    if at + 1 == len(tokens) or tokens.ends[at] == tokens.starts[at + 1]:
        return ""
    return "\n\n" if at + 1 in openings and tokens.forms[at] not in ".!?" else " "


def _requests(tokens: Tokens) -> Iterator[range]:
    """Whole sentences, few enough for any server's limit on a request."""
    for _, group in groupby(tokens.sentences(), lambda sentence: tokens.starts[sentence.start] // REQUEST_CHARACTERS):
        sentences = list(group)
        span = range(sentences[0].start, sentences[-1].stop)
        yield from (span[offset : offset + _REQUEST_TOKENS] for offset in range(0, len(span), _REQUEST_TOKENS))
