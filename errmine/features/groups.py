"""The groups of features. Each yields hashed keys, with the tokens that they came from so that they can be quoted.

Spacing, quote style and line ends tell corpora apart, not languages, and no group can see them.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from errmine.features.view import View, cached_key
from errmine.hashing import Keys, chain, key
from errmine.profiles.types import function_words
from errmine.taxonomy import describe, rollups


class Features(NamedTuple):
    keys: Keys
    first: NDArray[np.intp]  # each one's first word in the View
    width: int = 1
    names: list[str] | None = None  # what each one is, where its words would not show that


def sequences(view: View, column: str, sizes: Iterable[int]) -> Iterator[Features]:
    for size in sizes:
        yield _run([view.keys(column)] * size)


def mixtures(view: View) -> Iterator[Features]:
    words, tags = view.keys("words"), view.keys("tags")
    yield from (_run([words, tags]), _run([tags, words]))


def gapped(view: View) -> Iterator[Features]:
    words = view.keys("words")
    for gap in (2, 3):
        yield Features(chain(words[:-gap], words[gap:]), np.arange(len(words[gap:])), gap + 1)


def constructions(view: View) -> Iterator[Features]:
    keys = chain(view.keys("skeleton"), view.keys("roles"))
    yield from (_run([keys]), _run([keys, keys]))


def punctuation(view: View) -> Iterator[Features]:
    places = np.array(view.marks, np.intp)
    keys = chain(view.keys("words")[places], (np.diff(places, prepend=-1) > 1).astype(np.uint32))
    for size in (1, 2, 3):
        yield Features(_run([keys] * size).keys, places[size - 1 :])


def _run(columns: list[Keys]) -> Features:
    """One item from each column, at consecutive places."""
    count = max(len(columns[0]) - len(columns) + 1, 0)
    return Features(
        chain(*(keys[step : step + count] for step, keys in enumerate(columns))), np.arange(count), len(columns)
    )


def letters(view: View, sizes: range) -> Iterator[Features]:
    parts = [_letter_keys(word, sizes) for word in view.words]
    yield Features(
        np.frombuffer(b"".join(parts), np.uint32), np.repeat(np.arange(len(parts)), [len(p) // 4 for p in parts])
    )


@lru_cache(150_000)
def _letter_keys(word: str, sizes: range) -> bytes:
    padded = f" {word[:30]} " if word[0].isalpha() else ""
    runs = (padded[at : at + size] for size in sizes for at in range(len(padded) - size + 1))
    return np.array([key(run) for run in runs if run != " "], np.uint32).tobytes()


def _named(items: Iterable[tuple[int, str, str]]) -> Iterator[Features]:
    """From (word, identity, description) triples."""
    if rows := list(items):
        first, identities, names = zip(*rows, strict=True)
        yield Features(np.array(list(map(cached_key, identities)), np.uint32), np.array(first), 1, list(names))


def common_words(view: View) -> Iterator[Features]:
    common = function_words()
    places = [at for at, word in enumerate(view.words) if word in common]
    yield Features(np.array([cached_key(view.words[at]) for at in places], np.uint32), np.array(places, np.intp))


def koppel_errors(view: View) -> Iterator[Features]:
    """Koppel's experiments leave the syntax errors out."""
    wanted = ((at, f) for at, f in view.findings if not f.code.startswith(("grammar.", "style.rare-pos")))
    return _named((at, f"{f.code} {f.detail}", describe(f.code, f.detail)) for at, f in wanted)


def rare_pairs(view: View) -> Iterator[Features]:
    return _named(
        (at, str(f.detail), describe(f.code, f.detail)) for at, f in view.findings if f.code == "style.rare-pos"
    )


def misspellings(view: View) -> Iterator[Features]:
    places = dict.fromkeys(at for at, finding in view.findings if finding.code.startswith("spelling."))
    return _named((at, view.words[at], "Misspelling") for at in places)


def slips(view: View) -> Iterator[Features]:
    def items() -> Iterator[tuple[int, str, str]]:
        for at, f in view.findings:
            if not f.code.startswith(("grammar.", "style.rare-pos")):
                identities = [f.code, f"{f.code} {f.detail}", *rollups(f.code, f.detail)]
                yield from ((at, identity, describe(f.code, f.detail)) for identity in identities)
                yield from ((at, language, f"Spelt like {language}") for language in f.transfer)

    return _named(items())


def grammar_errors(view: View) -> Iterator[Features]:
    def items() -> Iterator[tuple[int, str, str]]:
        for at, f in view.findings:
            if f.code.startswith("grammar."):
                kind = f"{f.code} {'missing' if not f.original else 'extra' if f.suggestion == '' else 'wrong'}"
                around = [f"on {view.skeleton[at]}", f"after {view.skeleton[at - 1]}", f"tag {view.tags[at]}"]
                for identity in [kind, f"{kind} {f.detail}", *(f"{kind} {place}" for place in around)]:
                    yield at, identity, describe(f.code, f.detail)

    return _named(items())


def codes(view: View) -> Iterator[Features]:
    def items() -> Iterator[tuple[int, str, str]]:
        for at, f in view.findings:
            action = "missing" if not f.original else "extra" if f.suggestion == "" else "wrong"
            identities = [f"{f.code} {action}", f.code.split(".")[0], *rollups(f.code, f.detail)[:1], *f.transfer]
            yield from ((at, identity, describe(f.code)) for identity in identities)

    return _named(items())


def doubts(view: View) -> Iterator[Features]:
    """What the network would repair, sure or not: too weak to show a reader, but telling in sum."""
    found = view.analysis.doubts
    return _named(
        (view.word_at(at), repair, f"Possible error: {repair}") for at, repair, tenths in found for _ in range(tenths)
    )


class Group(NamedTuple):
    extract: Callable[[View], Iterator[Features]]
    description: str


# A group's place here is its number in every saved model: add to the end, and never change what one yields.
GROUPS = {
    "function-words": Group(common_words, "Function word"),
    "letter-bigrams": Group(partial(letters, sizes=range(2, 3)), "Letter pairs"),
    "letter-ngrams": Group(partial(letters, sizes=range(1, 4)), "Letters"),
    "pos-bigrams": Group(partial(sequences, column="tags", sizes=[2]), "Word classes"),
    "koppel-errors": Group(koppel_errors, ""),
    "rare-pos": Group(rare_pairs, ""),
    "misspellings": Group(misspellings, ""),
    "words": Group(partial(sequences, column="words", sizes=[1]), "Choice of word"),
    "phrases": Group(partial(sequences, column="words", sizes=[2, 3]), "Phrase"),
    "letters": Group(partial(letters, sizes=range(2, 6)), "Spelling of"),
    "pos": Group(partial(sequences, column="tags", sizes=[1, 2, 3, 4]), "Order of word classes"),
    "skeleton": Group(partial(sequences, column="skeleton", sizes=[1, 2, 3, 4]), "Sentence pattern"),
    "roles": Group(constructions, "Construction"),
    "word-and-pos": Group(mixtures, "Word and its neighbour's class"),
    "gapped": Group(gapped, "Words close together"),
    "punctuation": Group(punctuation, "Punctuation"),
    "doubts": Group(doubts, ""),
    "slips": Group(slips, ""),
    "grammar-errors": Group(grammar_errors, ""),
    "error-rates": Group(codes, ""),
}
