"""A text's reading: its tokens as the grammar network sees them, spelt right, in ordinary case and without names.

With names replaced, no finding and no guess at a native language depends on whether the writer said Madrid or Warsaw.
"""

from collections.abc import Iterable
from functools import lru_cache

from errmine.detect.casing import capitalized, sentence_case, shouted
from errmine.detect.names import ACRONYM, NAME, NATIONALITY, NATIONALS, may_be_name, proper_word_kinds
from errmine.detect.spelling.dictionary import dictionary
from errmine.detect.tokens import touched
from errmine.records import Finding, Tokens

_PLACEHOLDER_BY_KIND = {"place": NAME, "nationality": NATIONALITY, "nationals": NATIONALS}
_LONGEST_ACRONYM = 6


def reading(tokens: Tokens, spelling: Iterable[Finding]) -> list[str]:
    """A word for each token. `spelling` has the speller's findings."""
    in_capitals, openings = shouted(tokens), set(tokens.sentence_starts)
    words = sentence_case(tokens, in_capitals)

    for finding in spelling:
        at = touched(tokens, finding.start, finding.end)[0]
        is_whole_token = tokens.starts[at] == finding.start and tokens.ends[at] == finding.end
        if is_whole_token and finding.suggestion and finding.code.startswith("spelling."):
            suggestion = finding.suggestion.lower() if at in in_capitals else finding.suggestion
            words[at] = capitalized(suggestion) if at in openings else suggestion

    with_capital = {at for at, word in enumerate(words) if word[0].isupper()}
    were_in_capitals = {at for at in in_capitals if words[at][0].isalpha()}
    for at in sorted(with_capital | were_in_capitals):
        name = words[at].removesuffix("'s")
        placeholder = _placeholder(name, at not in openings and at not in in_capitals)
        if placeholder:
            words[at] = placeholder + words[at][len(name) :]
            if at and words[at - 1] in ("an", "An"):  # every placeholder takes `a`
                words[at - 1] = words[at - 1][0]
    return words


@lru_cache(10_000)
def _placeholder(word: str, capital_is_telling: bool) -> str | None:
    """What replaces a word that has a capital, if it is a name. A capital that opens a sentence tells nothing."""
    lower, ordinary_words = word.lower(), dictionary().words
    kind = proper_word_kinds().get(lower)
    if kind in _PLACEHOLDER_BY_KIND:
        return _PLACEHOLDER_BY_KIND[kind]
    if not may_be_name(lower) or len(word) < 2:
        return None
    parts = lower.replace("-", " ").split()
    if lower in ordinary_words or all(part in ordinary_words for part in parts):
        return NAME if kind == "also-a-name" and capital_is_telling else None
    return ACRONYM if word.isupper() and len(word) <= _LONGEST_ACRONYM else NAME
