"""Features of a text's words, letters, word classes and punctuation, whether right or wrong."""

from collections.abc import Collection, Iterator
from itertools import count, pairwise

import numpy as np

from errmine.features.occurrences import Occurrences, runs
from errmine.features.view import JOIN_LETTERS, Column, View
from errmine.function_words import function_words
from errmine.hashing import chain

_EDGE_WORDS = 3
_SPREAD = np.uint32(0x85EBCA6B)  # carries a letter's few bits into the top of its key


def sequences(view: View, column: Column, sizes: Collection[int]) -> Iterator[Occurrences]:
    """Runs of words, of tags or of skeleton words."""
    for size, keys in runs(view.columns[column], max(sizes)):
        if size in sizes:
            yield Occurrences(keys, count(), (view.phrase(at, size, column) for at in count()), size)


def common_words(view: View) -> Iterator[Occurrences]:
    common = function_words()
    places = [at for at, word in enumerate(view.words) if word.text in common]
    yield Occurrences(view.columns["text"][places], places, (view.words[at].text for at in places))


def words_beside_tags(view: View) -> Iterator[Occurrences]:
    """Each word with the tag after it, and with the tag before it."""
    orders: list[tuple[Column, Column]] = [("text", "tag"), ("tag", "text")]
    for left, right in orders:
        keys = chain(view.columns[left][:-1], view.columns[right][1:])
        names = (f"{view.phrase(at, 1, left)} {view.phrase(at + 1, 1, right)}" for at in count())
        yield Occurrences(keys, count(), names, 2)


def skips(view: View) -> Iterator[Occurrences]:
    """Pairs of words with one or two others between them."""
    words = view.columns["text"]
    for distance in (2, 3):
        names = (f"{view.phrase(at, 1)} ... {view.phrase(at + distance, 1)}" for at in count())
        yield Occurrences(chain(words[:-distance], words[distance:]), count(), names, distance + 1)


def joins(view: View) -> Iterator[Occurrences]:
    """Runs of letters across words: how each word ends, with how the next begins."""
    names = (f"{left.text[-JOIN_LETTERS:]}_{right.text[:JOIN_LETTERS]}" for left, right in pairwise(view.words))
    yield Occurrences(chain(view.columns["ending"][:-1], view.columns["opening"][1:]), count(), names, 2)


def edges(view: View) -> Iterator[Occurrences]:
    """The first and last one, two and three words of each sentence, as written and as a skeleton."""
    bounds = np.append(view.word_of_token[view.analysis.tokens.sentence_starts], len(view.words))
    is_long = np.diff(bounds) >= _EDGE_WORDS
    firsts, lasts = bounds[:-1][is_long], bounds[1:][is_long] - 1
    columns: list[Column] = ["text", "skeleton"]
    for column in columns:
        keys = view.columns[column]
        # An ending is read backwards, with its bits flipped so that it never equals an opening.
        openings, endings = keys[firsts], ~keys[lasts]
        for size in range(1, _EDGE_WORDS + 1):
            if size > 1:
                openings = chain(openings, keys[firsts + size - 1])
                endings = chain(endings, ~keys[lasts - size + 1])
            ending_firsts = lasts - size + 1
            yield Occurrences(openings, firsts, (f"^ {view.phrase(at, size, column)}" for at in firsts), size)
            yield Occurrences(
                endings, ending_firsts, (f"{view.phrase(at, size, column)} $" for at in ending_firsts), size
            )


def roles(view: View) -> Iterator[Occurrences]:
    """Skeleton words with their dependency labels, alone and in pairs."""

    def name(first: int, size: int) -> str:
        places = range(first, first + size)
        return " ".join(f"{view.words[at].skeleton}/{view.analysis.roles[view.tokens[at]]}" for at in places)

    for size, keys in runs(chain(view.columns["skeleton"], view.roles), 2):
        yield Occurrences(keys, count(), (name(at, size) for at in count()), size)


def punctuation(view: View) -> Iterator[Occurrences]:
    """Runs of marks and linking words, with `_` in their names wherever other words come between."""
    is_mark = view.columns["is_mark"]
    places = np.flatnonzero(is_mark)
    follows_words = (places > 0) & ~is_mark[places - 1]

    def name(first: int, size: int) -> str:
        marks = range(first, first + size)
        return " ".join("_ " * int(follows_words[mark]) + view.words[places[mark]].text for mark in marks)

    for size, keys in runs(chain(view.columns["text"][places], follows_words.astype(np.uint32)), 3):
        yield Occurrences(keys, places[size - 1 :], (name(mark, size) for mark in count()))


def letters(view: View, sizes: Collection[int]) -> Iterator[Occurrences]:
    """Runs of letters within a word, with `_` in their names for its edges."""
    points, word_of_letter = view.letters

    def name(first: int, size: int) -> str:
        return "".join(map(chr, points[first : first + size])).replace(" ", "_")

    for size, keys in runs(points * _SPREAD, max(sizes)):
        if size in sizes:
            is_in_one_word = word_of_letter[size - 1 :] == word_of_letter[: len(keys)]
            firsts = np.flatnonzero(is_in_one_word if size > 1 else points != ord(" "))
            yield Occurrences(keys[firsts], word_of_letter[firsts], (name(int(at), size) for at in firsts))
