"""Features of how a text is set out. Line ends, the number of spaces and the style of quotes tell corpora apart
rather than languages, so none of these sees them."""

from collections.abc import Iterator

import numpy as np

from errmine.features.occurrences import Occurrences
from errmine.features.view import NAME, View, keys_of

_MOST_COMMAS = 5


def marks(view: View) -> Iterator[Occurrences]:
    """Each mark, with whether it touches the token before it and the one after, and that one's case."""
    tokens, places, names = view.analysis.tokens, [], []
    for at in np.flatnonzero(view.columns["is_mark"][:-1]).tolist():
        token = int(view.tokens[at])
        if token and not tokens.forms[token].isalpha():
            before = "_" * (tokens.ends[token - 1] < tokens.starts[token])
            after = "_" * (tokens.ends[token] < tokens.starts[token + 1])
            following = NAME if view.words[at + 1].text == NAME else _case(tokens.forms[token + 1])
            spaced = f"{before}{view.words[at].text}{after}"
            places += [at, at]
            names += [spaced, spaced + following]
    yield Occurrences(keys_of(names), places, names)


def sentence_shapes(view: View) -> Iterator[Occurrences]:
    """Each sentence's length, in rough steps, alone and with its number of commas."""
    firsts = view.word_of_token[view.analysis.tokens.sentence_starts]
    lengths = np.diff(firsts, append=len(view.words)).clip(min=1)
    commas = np.add.reduceat(view.columns["text"] == keys_of([","]), firsts, dtype=int).clip(max=_MOST_COMMAS)
    half_octaves = (2 * np.log2(lengths)).astype(int).tolist()
    names = [f"length {step}" for step in half_octaves]
    names += [f"length {step // 2} commas {count}" for step, count in zip(half_octaves, commas.tolist(), strict=True)]
    yield Occurrences(keys_of(names), np.tile(firsts, 2), names)


def _case(form: str) -> str:
    return "A" if form[0].isupper() else "a" if form[0].isalpha() else "0" if form[0].isdigit() else "."
