"""Run spaCy Matcher patterns over a text's tokens and tags."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from errmine.patterns.files import read_data
from errmine.patterns.syntax import MOST_REPEATS, Pattern, as_patterns, needs_tags
from errmine.records import Analysis, ErrmineError
from errmine.spacy_tokens import token_doc
from errmine.spacy_vocab import english_vocab

# With wildcards, the Matcher's time grows as a power of the length, so a text without stops is matched in stretches.
_LONGEST_STRETCH = 3 * MOST_REPEATS


class PatternMatch(NamedTuple):
    """One place where a pattern matched."""

    pattern: int  # its place in the list of patterns
    tokens: range
    entries: list[int]  # for each of the tokens, the pattern's entry that it matched

    def tokens_of(self, entry: int) -> list[int]:
        """The tokens that one entry of the pattern matched. An optional entry may have none."""
        return [at for at, its_entry in zip(self.tokens, self.entries, strict=True) if its_entry == entry]


class Patterns:
    """Compiled patterns. A match never reaches beyond its sentence."""

    def __init__(self, patterns: Sequence[Pattern]) -> None:
        from spacy.matcher import Matcher

        self.need_tags = any(map(needs_tags, patterns))
        self._matcher = Matcher(english_vocab(), validate=True)
        self._numbers: dict[int, int] = {}  # spaCy reports a pattern by the hash of its name
        for number, pattern in enumerate(patterns):
            name = f"pattern {number}"
            try:
                self._matcher.add(name, [pattern])
            except (ValueError, TypeError, OverflowError, re.error) as error:
                raise ErrmineError(f"spaCy can't use the pattern: {_complaint(error)}") from error
            self._numbers[english_vocab().strings[name]] = number

    @classmethod
    def of(cls, given: object) -> "Patterns":
        """Compile patterns in any form that `as_patterns` takes."""
        return cls(as_patterns(given))

    @classmethod
    def read(cls, path: Path) -> "Patterns":
        """Compile the patterns of a JSON, JSON Lines or TOML file."""
        try:
            return cls.of(read_data(path))
        except ErrmineError as error:
            raise ErrmineError(f"{path}: {error}") from error

    def matches(self, analysis: Analysis) -> list[PatternMatch]:
        """Every match, in text order. Of those that start together, the longest is first."""
        if not analysis.tokens:
            return []
        if self.need_tags and not analysis.tags:
            raise ErrmineError("the pattern needs tags, and there are none with --gold or with spelling alone")
        doc, found = token_doc(analysis, with_tags=self.need_tags), []
        for stretch in _stretches(analysis):
            # spaCy's type hints omit the alignments.
            aligned: Any = self._matcher(doc[stretch.start : stretch.stop], with_alignments=True)
            for name, start, stop, entries in aligned:
                if start < stop:
                    found.append(PatternMatch(self._numbers[name], stretch[start:stop], entries))
        return sorted(found, key=lambda match: (match.tokens.start, -match.tokens.stop, match.pattern))

    def spans(self, analysis: Analysis) -> list[range]:
        """The tokens of each match that does not lie within a longer one."""
        spans: list[range] = []
        for match in self.matches(analysis):
            if not spans or match.tokens.stop > spans[-1].stop:
                spans.append(match.tokens)
        return spans


def _stretches(analysis: Analysis) -> Iterator[range]:
    """The sentences. A very long one comes in parts that overlap by MOST_REPEATS tokens."""
    step = _LONGEST_STRETCH - MOST_REPEATS
    for sentence in analysis.tokens.sentences():
        for start in range(0, max(len(sentence) - MOST_REPEATS, 1), step):
            yield sentence[start : start + _LONGEST_STRETCH]


def _complaint(error: Exception) -> str:
    """spaCy's message on one line. Its list of faults is cut to the first, with the entry counted from 1."""
    message = " ".join(str(error).split())
    fault = re.search(r"- \[pattern -> (\d+) -> (\w+)[^\]]*\]+ (.*?)(?: - \[|$)", message)
    return f"entry {int(fault[1]) + 1}, {fault[2]}: {fault[3]}" if fault else message
