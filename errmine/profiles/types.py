"""The rows that a text counts toward, at every level from code down to word."""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import count, pairwise
from typing import NamedTuple

from errmine import lexicons
from errmine.records import Analysis, Finding
from errmine.taxonomy import LETTER_CODES, describe, rollups

ERROR_LEVELS = ("code", "rollup", "letters", "words", "transfer")
USAGE_LEVELS = ("function-word", "pos-bigram")
LEVELS = (*ERROR_LEVELS, *USAGE_LEVELS)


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


def occurrences(analysis: Analysis) -> Iterator[tuple[Type, int, int, int]]:
    """Each type, a count and a span. Every error has its own span; usage is counted whole, with its last one."""
    # A word with two slips counts once at the levels that concern the whole word.
    yield from dict.fromkeys((kind, 1, f.start, f.end) for f in analysis.findings for kind in _types_of(f))
    tokens, words = analysis.tokens, list(map(str.lower, analysis.tokens.forms))
    counts, places = Counter(words), dict(zip(words, count()))
    for word in filter(function_words().__contains__, counts):
        yield _usage("function-word", word), counts[word], tokens.starts[places[word]], tokens.ends[places[word]]
    pairs: list[tuple[str, ...]] = list(pairwise(analysis.tags))
    for opening in tokens.sentence_starts[1:] if pairs else ():
        pairs[opening - 1] = ()
    last = dict(zip(pairs, count()))
    for pair, times in Counter(filter(None, pairs)).items():
        yield _usage("pos-bigram", *pair), times, tokens.starts[last[pair]], tokens.ends[last[pair] + 1]


@cache
def _usage(level: str, *parts: str) -> Type:
    return Type(level, f"usage.{level}", " ".join(parts))


def _types_of(finding: Finding) -> Iterator[Type]:
    yield Type("code", finding.code)
    yield from (Type("rollup", "spelling", name) for name in rollups(finding.code, finding.detail))
    if finding.detail:
        yield Type("letters" if finding.code in LETTER_CODES else "words", finding.code, finding.detail)
    if finding.code.startswith("spelling.") and finding.suggestion:
        pair = " ".join(f"{finding.suggestion}>{finding.original}".split()).replace("’", "'")
        yield Type("words", "spelling", pair if finding.code == "spelling.capitalization" else pair.lower())
    yield from (Type("transfer", "spelling", language) for language in finding.transfer)
