"""The text as the grammar network reads it: spelt right, in ordinary case, and with every name replaced.

So no finding, and no guess at a native language, depends on whether the writer said Madrid or Warsaw.
"""

from collections.abc import Iterable

from errmine.detect.casing import capitalized, sentence_case, shouted
from errmine.detect.names import ACRONYM, NAME, NATIONALITY, NATIONALS, may_be_name, proper_word_kinds
from errmine.detect.spelling.dictionary import dictionary
from errmine.detect.tokens import touched
from errmine.records import Finding, Tokens

_BY_KIND = {"place": NAME, "nationality": NATIONALITY, "nationals": NATIONALS}


def reading(tokens: Tokens, spelling: Iterable[Finding]) -> list[str]:
    forms, in_capitals, openings = sentence_case(tokens), shouted(tokens), set(tokens.sentence_starts)
    for finding in spelling:
        at = touched(tokens, finding.start, finding.end)[0]
        whole = (tokens.starts[at], tokens.ends[at]) == (finding.start, finding.end)
        if whole and finding.suggestion and finding.code.startswith("spelling."):
            suggestion = finding.suggestion.lower() if at in in_capitals else finding.suggestion
            forms[at] = capitalized(suggestion) if at in openings else suggestion
    for at, form in enumerate(forms):
        if form[0].isupper() or (at in in_capitals and form[0].isalpha()):
            name = form.removesuffix("'s")
            if placeholder := _placeholder(name, capital_is_telling=at not in openings and at not in in_capitals):
                forms[at] = placeholder + form[len(name) :]
                if at and forms[at - 1] in ("an", "An"):
                    forms[at - 1] = forms[at - 1][0]
    return forms


def _placeholder(word: str, capital_is_telling: bool) -> str | None:
    lower, words = word.lower(), dictionary().words
    kind = proper_word_kinds().get(lower)
    if kind in _BY_KIND:
        return _BY_KIND[kind]
    if not may_be_name(lower) or len(word) < 2:
        return None
    if lower in words or all(part in words for part in lower.replace("-", " ").split()):
        return NAME if kind == "also-a-name" and capital_is_telling else None
    return ACRONYM if word.isupper() and len(word) <= 6 else NAME
