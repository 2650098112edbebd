"""Features of a text's punctuation and sentence lengths.

None of them sees line ends, the number of spaces or the style of quotes, which tell corpora apart, not languages.
"""

import math
from collections.abc import Iterator
from functools import partial

import numpy as np

from errmine.features.occurrences import Occurrences, runs
from errmine.features.view import View
from errmine.features.words import NAME, keys_of
from errmine.hashing import chain, key

_LONGEST_RUN_OF_MARKS = 3
_MOST_COMMAS = 5


def punctuation(view: View) -> Iterator[Occurrences]:
    """Runs of marks and linking words. In a name such as `_ , but`, `_` stands for other words."""
    is_mark = view.columns["is_mark"]
    places = np.flatnonzero(is_mark)
    follows_words = (places > 0) & ~is_mark[places - 1]

    def name_of_mark(mark: int) -> str:
        text = view.words[places[mark]].text
        return f"_ {text}" if follows_words[mark] else text

    def name(first: int, size: int) -> str:
        return " ".join(map(name_of_mark, range(first, first + size)))

    mark_keys = chain(view.columns["text"][places], follows_words.astype(np.uint32))
    for size, keys in runs(mark_keys, _LONGEST_RUN_OF_MARKS):
        last_marks = places[size - 1 :]
        yield Occurrences(keys, last_marks, partial(name, size=size))


def marks(view: View) -> Iterator[Occurrences]:
    """Each mark with the spaces around it, alone and with the next token's case. `_,a` is the comma of `yes ,we`."""
    tokens = view.analysis.tokens
    names: list[str] = []
    places: list[int] = []
    for at in np.flatnonzero(view.columns["is_mark"][:-1]).tolist():
        token = view.tokens.item(at)
        if token == 0 or tokens.forms[token].isalpha():
            continue
        before = "_" if tokens.ends[token - 1] < tokens.starts[token] else ""
        after = "_" if tokens.ends[token] < tokens.starts[token + 1] else ""
        spaced = f"{before}{view.words[at].text}{after}"
        following = NAME if view.words[at + 1].text == NAME else _case(tokens.forms[token + 1][0])
        names += [spaced, spaced + following]
        places += [at, at]
    yield Occurrences.of_names(names, places)


def sentence_shapes(view: View) -> Iterator[Occurrences]:
    """Each sentence's length in rough steps, alone and with its number of commas."""
    firsts = view.sentence_bounds[:-1]
    lengths = np.maximum(view.sentence_bounds[1:] - firsts, 1)
    steps = (2 * np.log2(lengths)).astype(int).tolist()  # two steps up is twice as long
    is_comma = view.columns["text"] == key(",")
    commas = np.minimum(np.add.reduceat(is_comma, firsts, dtype=int), _MOST_COMMAS).tolist()

    def name_alone(at: int) -> str:
        return _length_range(steps[at], steps[at] + 1)

    def name_with_commas(at: int) -> str:
        even_step = steps[at] // 2 * 2
        return f"{_length_range(even_step, even_step + 2)} and {commas[at]} commas"

    alone = [f"length {step}" for step in steps]
    with_commas = [f"length {step // 2} commas {count}" for step, count in zip(steps, commas, strict=True)]
    yield Occurrences(keys_of(alone), firsts, name_alone)
    yield Occurrences(keys_of(with_commas), firsts, name_with_commas)


def _length_range(first_step: int, stop_step: int) -> str:
    shortest, too_long = (math.ceil(2 ** (step / 2)) for step in (first_step, stop_step))
    return f"{shortest} to {too_long - 1} tokens"


def _case(character: str) -> str:
    if character.isupper():
        return "A"
    if character.isalpha():
        return "a"
    return "0" if character.isdigit() else "."
