"""The rows that a text counts toward, at every level from code down to word."""

from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from errmine import lexicons
from errmine.records import Analysis, Finding, Tokens
from errmine.taxonomy import LETTER_CODES, describe, rollups

ERROR_LEVELS = ("code", "rollup", "letters", "words", "transfer")
USAGE_LEVELS = ("function-word", "pos-bigram")
LEVELS = (*ERROR_LEVELS, *USAGE_LEVELS)
Span = tuple[int, int]


class Type(NamedTuple):
    level: str
    code: str
    detail: str = ""

    @property
    def is_error(self) -> bool:
        return self.code.startswith(("spelling", "grammar"))

    @property
    def label(self) -> str:
        intended, _, written = self.detail.partition(">")
        match self.level:
            case "rollup":
                return f"{self.detail} confusion" if "/" in self.detail else self.detail.capitalize()
            case "words" if self.code == "spelling":
                return f"{written} → {intended}"
            case "transfer":
                return f"Spelt like {self.detail}"
            case "function-word":
                return f'The word "{self.detail}"'
            case "pos-bigram":
                return f"Word classes {self.detail}"
        return describe(self.code, self.detail)


@cache
def function_words() -> frozenset[str]:
    return frozenset(lexicons.words("function-words.txt"))


def errors(analysis: Analysis) -> list[tuple[Type, Span]]:
    """A word with two slips counts once at the levels that concern the whole word."""
    return list({(kind, (f.start, f.end)): None for f in analysis.findings for kind in _types_of(f)})


def usages(analysis: Analysis) -> list[Type | None]:
    """For each token, the function word that it is; then for each, the pair of word classes that it opens."""
    pairs: list[Type | None] = list(map(_pair, analysis.tags, analysis.tags[1:]))
    for opening in analysis.tokens.sentence_starts[1:] if pairs else ():
        pairs[opening - 1] = None
    return [*map(_function_words().get, map(str.lower, analysis.tokens.forms)), *pairs]


def usage_span(tokens: Tokens, place: int) -> Span:
    """Where an item of `usages` stands in the text."""
    is_pair, first = divmod(place, len(tokens))
    return tokens.starts[first], tokens.ends[first + is_pair]


@cache
def _function_words() -> dict[str, Type]:
    return {word: Type("function-word", "usage.function-word", word) for word in function_words()}


@cache
def _pair(first: str, second: str) -> Type:
    return Type("pos-bigram", "usage.pos-bigram", f"{first} {second}")


def _types_of(finding: Finding) -> Iterator[Type]:
    yield from _types_of_detail(finding.code, finding.detail)
    if finding.code.startswith("spelling.") and finding.suggestion:
        pair = " ".join(f"{finding.suggestion}>{finding.original}".split()).replace("’", "'")
        yield Type("words", "spelling", pair if finding.code == "spelling.capitalization" else pair.lower())
    for language in finding.transfer:
        yield Type("transfer", "spelling", language)


@lru_cache(20_000)
def _types_of_detail(code: str, detail: str | None) -> tuple[Type, ...]:
    exact = [Type("letters" if code in LETTER_CODES else "words", code, detail)] if detail else []
    return Type("code", code), *(Type("rollup", "spelling", name) for name in rollups(code, detail)), *exact
