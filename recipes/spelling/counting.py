"""What the channel and the sequence counts are learned from: a corpus's misspellings, and its corrected text."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from rapidfuzz.distance import OSA

from errmine.detect.spelling.context import PADDING, Context
from errmine.detect.spelling.counts import Counts
from errmine.detect.spelling.dictionary import dictionary
from errmine.detect.spelling.words import words_of
from errmine.detect.tokens import tokenize
from errmine.hashing import Keys, chain
from errmine.records import Document
from recipes.spelling import texts
from recipes.spelling.confusions import are_inflections

SPELLING_TYPES = {"S", "SX", "Spelling", texts.PLANTED}
MAX_SLIPS_OF_REAL_WORD = 2
LETTERS_PER_SLIP = 3  # a non-word may have one slip, and one more for so many letters of the intended word


class Sequences(NamedTuple):
    """The keys of a text's sequences of words, and of word classes."""

    short: Keys  # of one word or two
    triples: Keys


def misspellings(document: Document) -> Iterator[tuple[str, str]]:
    """Each misspelling, and what was meant, in lower case.

    These are the edits typed as spelling and, in a corpus without types, non-words corrected to something like them.
    """
    known = dictionary()
    for edit in document.edits or ():
        written, meant = document.text[edit.start : edit.end].lower(), (edit.correction or "").strip().lower()
        if not (written.replace("'", "").isalpha() and meant and all(part in known.zipf for part in meant.split())):
            continue
        is_word = written in known.words
        most_slips = MAX_SLIPS_OF_REAL_WORD if is_word else 1 + len(meant) // LETTERS_PER_SLIP
        is_other_form = is_word and (are_inflections(written, meant) or known.are_variants(written, meant))
        is_marked_as_spelling = edit.type in SPELLING_TYPES and not is_other_form
        is_untyped_non_word = edit.type is None and written not in known.zipf
        if 0 < OSA.distance(written, meant) <= most_slips and (is_marked_as_spelling or is_untyped_non_word):
            yield written, meant


def sequences(text: str) -> Sequences:
    """A text's sequences. Unknown words are left out, or a typo that nobody marked would pass for a word."""
    context = Context([words_of(text, tokenize(text))])

    def runs(length: int) -> Keys:
        words, classes, is_unknown = (
            sliding_window_view(column[PADDING - 1 :], length)
            for column in (context.words, context.classes, context.is_unknown)
        )
        known_runs = words[~is_unknown.any(axis=1)]
        return np.concatenate([chain(*known_runs.T), chain(*classes.T)])

    return Sequences(np.concatenate([runs(1), runs(2)]), runs(3))


def count(of_texts: list[Sequences]) -> Counts:
    """Count the texts' sequences. A triple is kept only if it is repeated, so that no sentence can be rebuilt."""
    short, short_counts = np.unique(np.concatenate([text.short for text in of_texts]), return_counts=True)
    triples, triple_counts = np.unique(np.concatenate([text.triples for text in of_texts]), return_counts=True)
    is_repeated = triple_counts > 1
    keys = np.concatenate([short, triples[is_repeated]])
    return Counts.of(keys, np.concatenate([short_counts, triple_counts[is_repeated]]))
