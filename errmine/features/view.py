"""A text as the classifier sees it. Every feature group reads a View."""

from bisect import bisect_right
from functools import cached_property
from itertools import compress, repeat
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from errmine.features.arrays import Indices
from errmine.features.words import NAME, RECORD, Word, keys_of, word_of
from errmine.hashing import Keys, key
from errmine.records import Analysis, Finding

Column = Literal["text", "stem", "tag", "skeleton"]


class Letters(NamedTuple):
    """All the letters of a text, with a space before and after each word."""

    characters: str
    words: Indices  # the word that each character belongs to


class Doubts(NamedTuple):
    """The repairs that the grammar network considered. Each is repeated once for every tenth of its probability."""

    keys: Keys
    words: Indices  # the word that the repair would change
    sources: Indices  # its place in `Analysis.doubts`


class View:
    """A text's words. A name is one word, however many tokens it has, so words and tokens are numbered differently.

    - `words`: a Word for each word.
    - `columns`: an array for each field of RECORD, such as the keys of the words' tags under "tag".
    - `tokens`: each word's first token in the Analysis.
    - `word_of_token`: the word that each token belongs to.
    """

    def __init__(self, analysis: Analysis, mask_names: bool) -> None:
        words = list(map(word_of, analysis.tokens.forms, analysis.reading, analysis.tags, repeat(mask_names)))
        records = _records(words)
        is_name = records["text"] == key(NAME)

        # "An" before a masked name would give away the name's first sound.
        is_an_before_name = (records["text"][:-1] == key("an")) & is_name[1:]
        for at in np.flatnonzero(is_an_before_name).tolist():
            words[at] = word_of("a", "a", words[at].tag, mask_names)
            records[at : at + 1] = _records([words[at]])

        starts_word = np.ones(len(words), bool)
        starts_word[1:] = ~(is_name[1:] & is_name[:-1])
        self.analysis = analysis
        self.words = list(compress(words, starts_word.tolist()))
        self.tokens = np.flatnonzero(starts_word)
        self.word_of_token = starts_word.cumsum() - 1
        self.columns = {field: records[field][self.tokens] for field in RECORD.names or ()}

    def phrase(self, first: int, size: int = 1, column: Column = "text") -> str:
        """The texts, stems, tags or skeletons of `size` words in a row, joined by spaces."""
        return " ".join(getattr(word, column) for word in self.words[first : first + size])

    def span(self, first: int, size: int) -> tuple[int, int]:
        """Where some words start and end in the document's text."""
        first_token, last_token = self.tokens[first], self.tokens[first + size - 1]
        return self.analysis.tokens.starts[first_token], self.analysis.tokens.ends[last_token]

    @cached_property
    def sentence_bounds(self) -> Indices:
        """The first word of each sentence, and then the number of words."""
        firsts = self.word_of_token[self.analysis.tokens.sentence_starts]
        return np.append(firsts, len(self.words))

    @cached_property
    def roles(self) -> Keys:
        """The key of each word's dependency label."""
        return keys_of(self.analysis.roles)[self.tokens]

    @cached_property
    def letters(self) -> Letters:
        characters = "".join([word.spelling for word in self.words])
        return Letters(characters, np.arange(len(self.words)).repeat(self.columns["letters"]))

    @cached_property
    def doubts(self) -> Doubts:
        doubts = self.analysis.doubts
        tokens = np.array([token for token, _, _ in doubts], np.intp)
        keys = keys_of([repair for _, repair, _ in doubts])
        sources = np.arange(len(doubts)).repeat([tenths for _, _, tenths in doubts])
        return Doubts(keys[sources], self.word_of_token[tokens[sources]], sources)

    @cached_property
    def findings(self) -> list[tuple[int, Finding]]:
        """Pairs of a word and a finding on it. Findings that change a name are left out, since they would show it."""
        ends = self.analysis.tokens.ends
        last_token = len(ends) - 1
        pairs = []
        for finding in self.analysis.without_user_rules().findings:
            token = bisect_right(ends, finding.start, hi=last_token)
            at = self.word_of_token.item(token)
            if self.words[at].text != NAME or not finding.original:
                pairs.append((at, finding))
        return pairs


def _records(words: list[Word]) -> NDArray[np.void]:
    """The words' records, as an array that can be written to."""
    return np.frombuffer(bytearray().join([word.record for word in words]), RECORD)
