"""The rows that a text counts toward, at every level from code down to word."""

from collections import defaultdict
from functools import cache, lru_cache
from typing import NamedTuple

from errmine.function_words import function_words
from errmine.records import Analysis, Finding, Tokens
from errmine.taxonomy import LETTER_CODES, describe, describe_change, family, rollups

ERROR_LEVELS = ("code", "rollup", "letters", "words", "transfer")
USAGE_LEVELS = ("function-word", "pos-bigram")
LEVELS = (*ERROR_LEVELS, *USAGE_LEVELS)
Span = tuple[int, int]


class Type(NamedTuple):
    """Something that is counted: a code, a letter slip, a pair of words, a function word, and so on."""

    level: str
    code: str
    detail: str = ""

    @property
    def is_error(self) -> bool:
        return not self.code.startswith(("style.", "usage."))

    @property
    def pair(self) -> tuple[str, str] | None:
        """What was intended and what was written, if the detail names them. Either may be empty."""
        intended, arrow, written = self.detail.partition(">")
        if self.code in ("spelling.doubled", "spelling.undoubled") and self.detail:
            twice = 2 * self.detail
            return (self.detail, twice) if self.code == "spelling.doubled" else (twice, self.detail)
        if self.code == "spelling.insertion" and self.detail:
            return "", self.detail
        is_missing = self.code == "spelling.omission" or family(self.code) == "grammar"
        return (intended, written) if self.is_error and self.detail and (arrow or is_missing) else None

    @property
    def label(self) -> str:
        """In plain words. A pair reads as its detail does: `in>on` is "in" written as "on"."""
        match self.level:
            case "rollup":
                return f"{self.detail} confusion" if "/" in self.detail else self.detail.capitalize()
            case "words" if self.code == "spelling" and self.pair:
                return f"Spelling: {describe_change(*self.pair)}"
            case "transfer":
                return f"Spelt like {self.detail}"
            case "function-word":
                return f'The word "{self.detail}"'
            case "pos-bigram":
                return f"Word classes {self.detail}"
        return describe(self.code, self.detail)


class Mark(NamedTuple):
    """One error or one note, and every type that it counts toward. A word with two slips has two findings."""

    findings: tuple[Finding, ...]
    types: tuple[Type, ...]


def marks(analysis: Analysis) -> list[Mark]:
    """An error counts under one code, its first finding's, so that the codes add up to the total of errors."""
    together = defaultdict[tuple[object, ...], list[Finding]](list)
    for finding in analysis.findings:
        note = finding.code if finding.severity == "note" else ""
        together[finding.start, finding.end, finding.suggestion, note].append(finding)
    found = []
    for first, *others in together.values():
        finer = [kind for finding in others for kind in types_of(finding) if kind.level != "code"]
        found.append(Mark((first, *others), tuple(dict.fromkeys([*types_of(first), *finer]))))
    return found


def types_of(finding: Finding) -> tuple[Type, ...]:
    types = _types_of_detail(finding.code, finding.detail)
    if finding.code.startswith("spelling.") and finding.suggestion:
        pair = " ".join(f"{finding.suggestion}>{finding.original}".split()).replace("’", "'")
        types += (Type("words", "spelling", pair if finding.code == "spelling.capitalization" else pair.lower()),)
    for language in finding.transfer:
        types += (Type("transfer", "spelling", language),)
    return types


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


@lru_cache(20_000)
def _types_of_detail(code: str, detail: str | None) -> tuple[Type, ...]:
    exact = [Type("letters" if code in LETTER_CODES else "words", code, detail)] if detail else []
    return Type("code", code), *(Type("rollup", "spelling", name) for name in rollups(code, detail)), *exact
