"""Features of a text's words, letters and parts of speech, whether right or wrong."""

from collections.abc import Collection, Iterator
from functools import partial

import numpy as np

from errmine.features.arrays import Indices
from errmine.features.occurrences import Occurrences, runs
from errmine.features.view import Column, View
from errmine.features.words import JOIN_LETTERS
from errmine.function_words import function_words
from errmine.hashing import Keys, chain

_EDGE_WORDS = 3
_SKIP_DISTANCES = (2, 3)
_LETTER_MULTIPLIER = np.uint32(0x85EBCA6B)  # spreads a code point's few bits over the whole key


def sequences(view: View, column: Column, sizes: Collection[int]) -> Iterator[Occurrences]:
    """Runs of words, of tags or of skeletons, such as `am agree`."""
    for size, keys in runs(view.columns[column], max(sizes)):
        if size in sizes:
            yield Occurrences(keys, range(len(keys)), partial(view.phrase, size=size, column=column), size)


def common_words(view: View) -> Iterator[Occurrences]:
    """Function words."""
    common = function_words()
    places = [at for at, word in enumerate(view.words) if word.text in common]
    yield Occurrences.of_names([view.words[at].text for at in places], places)


def words_beside_tags(view: View) -> Iterator[Occurrences]:
    """Each word with the tag after it, and with the tag before it: `very NN` and `VBZ very`."""
    yield _pairs(view, "text", "tag", distance=1)
    yield _pairs(view, "tag", "text", distance=1)


def skips(view: View) -> Iterator[Occurrences]:
    """Pairs of words with one or two others between them, such as `we ... films`."""
    for distance in _SKIP_DISTANCES:
        yield _pairs(view, "text", "text", distance)


def _pairs(view: View, left: Column, right: Column, distance: int) -> Occurrences:
    separator = " " if distance == 1 else " ... "

    def name(at: int) -> str:
        return view.phrase(at, 1, left) + separator + view.phrase(at + distance, 1, right)

    keys = chain(view.columns[left][:-distance], view.columns[right][distance:])
    return Occurrences(keys, range(len(keys)), name, distance + 1)


def joins(view: View) -> Iterator[Occurrences]:
    """The last letters of each word with the first letters of the next, such as `ike_old`."""

    def name(at: int) -> str:
        left, right = view.words[at].text, view.words[at + 1].text
        return f"{left[-JOIN_LETTERS:]}_{right[:JOIN_LETTERS]}"

    keys = chain(view.columns["ending"][:-1], view.columns["opening"][1:])
    yield Occurrences(keys, range(len(keys)), name, 2)


def edges(view: View) -> Iterator[Occurrences]:
    """The first and the last one, two and three words of each sentence, as texts and as skeletons: `^ in my`."""
    starts, stops = view.sentence_bounds[:-1], view.sentence_bounds[1:]
    is_long_enough = stops - starts >= _EDGE_WORDS
    starts, stops = starts[is_long_enough], stops[is_long_enough]
    yield from _edges(view, "text", starts, stops)
    yield from _edges(view, "skeleton", starts, stops)


def _edges(view: View, column: Column, starts: Indices, stops: Indices) -> Iterator[Occurrences]:
    def edge(keys: Keys, firsts: Indices, size: int, template: str) -> Occurrences:
        return Occurrences(keys, firsts, lambda at: template.format(view.phrase(firsts[at], size, column)), size)

    keys = view.columns[column]
    # An ending is read backwards, with its keys' bits flipped so that it never equals an opening.
    openings, endings = keys[starts], ~keys[stops - 1]
    for size in range(1, _EDGE_WORDS + 1):
        ending_starts = stops - size
        if size > 1:
            openings = chain(openings, keys[starts + (size - 1)])
            endings = chain(endings, ~keys[ending_starts])
        yield edge(openings, starts, size, "^ {}")
        yield edge(endings, ending_starts, size, "{} $")


def roles(view: View) -> Iterator[Occurrences]:
    """Skeletons with their dependency labels, alone and in pairs, such as `the/det NN/nsubj`."""

    def name(first: int, size: int) -> str:
        places = range(first, first + size)
        return " ".join(f"{view.words[at].skeleton}/{view.analysis.roles[view.tokens[at]]}" for at in places)

    labelled_words = chain(view.columns["skeleton"], view.roles)
    for size, keys in runs(labelled_words, 2):
        yield Occurrences(keys, range(len(keys)), partial(name, size=size), size)


def letters(view: View, sizes: Collection[int]) -> Iterator[Occurrences]:
    """Runs of letters within a word. In a name such as `_conf`, `_` is the edge of the word."""
    characters, word_of_character = view.letters

    def name(at: int, firsts: Indices, size: int) -> str:
        return characters[firsts[at] : firsts[at] + size].replace(" ", "_")

    code_points = np.frombuffer(characters.encode("utf-32-le"), "<u4")
    for size, keys in runs(code_points * _LETTER_MULTIPLIER, max(sizes)):
        if size not in sizes:
            continue
        is_in_one_word = word_of_character[: len(keys)] == word_of_character[size - 1 :]
        firsts = np.flatnonzero(is_in_one_word if size > 1 else code_points != ord(" "))
        yield Occurrences(keys[firsts], word_of_character[firsts], partial(name, firsts=firsts, size=size))
