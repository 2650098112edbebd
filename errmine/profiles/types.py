"""The types that a profile counts, from an error code down to a pair of words, and which of them a text has."""

from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import Generic, NamedTuple, TypeVar

from errmine.function_words import function_words
from errmine.records import Analysis, Finding, Tokens, grouped_by_mark
from errmine.taxonomy import LETTER_CODES, describe, describe_change, family, rollups

ERROR_LEVELS = ("code", "rollup", "letters", "words", "transfer")
USAGE_LEVELS = ("function-word", "pos-bigram")
LEVELS = (*ERROR_LEVELS, *USAGE_LEVELS)
Span = tuple[int, int]
Key = TypeVar("Key", bound=Hashable)


class Type(NamedTuple):
    """Something that is counted: a code, a letter slip, a pair of words, a function word, and so on."""

    level: str
    code: str
    detail: str = ""

    @property
    def is_error(self) -> bool:
        """False for a style note and for usage."""
        return not self.code.startswith(("style.", "usage."))

    @property
    def pair(self) -> tuple[str, str] | None:
        """What was intended and what was written, if the detail names them. Either may be empty."""
        if not (self.detail and self.is_error):
            return None
        match self.code:
            case "spelling.doubled":
                return self.detail, 2 * self.detail
            case "spelling.undoubled":
                return 2 * self.detail, self.detail
            case "spelling.insertion":
                return "", self.detail
        intended, separator, written = self.detail.partition(">")
        names_what_is_missing = self.code == "spelling.omission" or family(self.code) == "grammar"
        return (intended, written) if separator or names_what_is_missing else None

    @property
    def label(self) -> str:
        """The type in plain words. The pair `in>on` becomes '"in" written as "on"'."""
        match self.level:
            case "rollup":
                return f"{self.detail} confusion" if "/" in self.detail else self.detail.capitalize()
            case "words" if self.code == "spelling" and (pair := self.pair):
                return f"Spelling: {describe_change(*pair)}"
            case "transfer":
                return f"Spelt like {self.detail}"
            case "function-word":
                return f'The word "{self.detail}"'
            case "pos-bigram":
                return f"Word classes {self.detail}"
        return describe(self.code, self.detail)


class CountedMark(NamedTuple):
    """One error or one note, and every type that it counts toward. A word with two slips has two findings."""

    findings: tuple[Finding, ...]
    types: tuple[Type, ...]


def counted_marks(analysis: Analysis) -> list[CountedMark]:
    """A text's errors and notes. Each counts under its first finding's code alone, so that the codes add up."""
    marks = []
    for first, *others in grouped_by_mark(analysis.findings):
        types = types_of(first)
        if others:
            finer_types = [kind for finding in others for kind in types_of(finding) if kind.level != "code"]
            types = tuple(dict.fromkeys([*types, *finer_types]))
        marks.append(CountedMark((first, *others), types))
    return marks


def types_of(finding: Finding) -> tuple[Type, ...]:
    """Every type that a finding counts toward, its code first."""
    types = _types_of_detail(finding.code, finding.detail)
    if finding.suggestion and finding.code.startswith("spelling."):
        types += (_misspelling(finding),)
    for language in finding.transfer:
        types += (Type("transfer", "spelling", language),)
    return types


class TypeColumns(dict[Type, int]):
    """Each type's column in the matrix of counts. A type that is looked up for the first time gets the next one."""

    def __init__(self) -> None:
        self.types: list[Type] = []  # by column
        self._column_of_form = _Remembered(self._function_word_column)
        self._column_of_tags = _Remembered(self._tag_pair_column)
        self._function_words = frozenset(function_words())

    def __missing__(self, kind: Type) -> int:
        self[kind] = len(self.types)
        self.types.append(kind)
        return self[kind]

    def of_usages(self, analysis: Analysis) -> list[int | None]:
        """For each token, the column of the function word that it is. Then for each, that of the tag pair it starts.

        None stands for any other word, and for a pair that would reach into the next sentence.
        """
        first_tags: list[str | None] = [*analysis.tags]
        if first_tags:
            for sentence_start in analysis.tokens.sentence_starts[1:]:
                first_tags[sentence_start - 1] = None
        tag_pairs = zip(first_tags, analysis.tags[1:], strict=False)
        word_columns = map(self._column_of_form.__getitem__, analysis.tokens.forms)
        pair_columns = map(self._column_of_tags.__getitem__, tag_pairs)
        return [*word_columns, *pair_columns]

    def _function_word_column(self, form: str) -> int | None:
        word = form.lower()
        return self[Type("function-word", "usage.function-word", word)] if word in self._function_words else None

    def _tag_pair_column(self, tags: tuple[str | None, str]) -> int | None:
        first, second = tags
        return None if first is None else self[Type("pos-bigram", "usage.pos-bigram", f"{first} {second}")]


def usage_span(tokens: Tokens, place: int) -> Span:
    """The offsets of the word or the pair at this index of `TypeColumns.of_usages`."""
    if place < len(tokens):
        return tokens.starts[place], tokens.ends[place]
    first = place - len(tokens)
    return tokens.starts[first], tokens.ends[first + 1]


class _Remembered(dict[Key, int | None], Generic[Key]):
    """A function's results by their argument. For a lookup on every token, this is quicker than `functools.cache`."""

    def __init__(self, function: Callable[[Key], int | None]) -> None:
        self._function = function

    def __missing__(self, key: Key) -> int | None:
        self[key] = self._function(key)
        return self[key]


def _misspelling(finding: Finding) -> Type:
    """The pair of words, such as `effect>efect`. Letter case is kept only where it is the error."""
    pair = " ".join(f"{finding.suggestion}>{finding.original}".split()).replace("’", "'")
    return Type("words", "spelling", pair if finding.code == "spelling.capitalization" else pair.lower())


@lru_cache(20_000)
def _types_of_detail(code: str, detail: str | None) -> tuple[Type, ...]:
    types = [Type("code", code)]
    types += [Type("rollup", "spelling", name) for name in rollups(code, detail)]
    if detail:
        types.append(Type("letters" if code in LETTER_CODES else "words", code, detail))
    return tuple(types)
