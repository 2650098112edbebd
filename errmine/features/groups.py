"""The groups of features. Each yields hashed keys, with the tokens that they came from so that they can be quoted.

Spacing, quote style and line ends tell corpora apart, not languages, and no group can see them.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, lru_cache, partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from errmine.detect.reading import is_placeholder
from errmine.detect.tokens import TITLES, touched
from errmine.hashing import Keys, chain, key
from errmine.profiles.types import function_words
from errmine.records import Analysis, Finding
from errmine.taxonomy import describe, rollups

NAME, NUMBER = "§", "0"
_key = lru_cache(200_000)(key)


class Features(NamedTuple):
    keys: Keys
    first: NDArray[np.intp]  # each one's first word in the View
    width: int = 1
    names: list[str] | None = None  # what each one is, where its words would not show that


class View:
    """A text as the classifier sees it: in lower case, with each name, however many words long, as one blank."""

    def __init__(self, analysis: Analysis, mask_names: bool) -> None:
        self.analysis, self.words, self.tokens = analysis, list[str](), list[int]()
        self._word_of_token = []
        for at, (form, read, tag) in enumerate(zip(analysis.tokens.forms, analysis.reading, analysis.tags, strict=True)):
            word = form.lower()
            is_proper = tag.startswith("NNP") and word not in TITLES and word not in function_words()
            if mask_names and (is_placeholder(read) or is_proper):
                word = NAME
                if self.words and self.words[-1] == "an":
                    self.words[-1] = "a"
            if not (word == NAME and self.words and self.words[-1] == NAME):
                self.words.append(NUMBER if word[0].isdigit() else word)
                self.tokens.append(at)
            self._word_of_token.append(len(self.words) - 1)
        self.tags = [NAME if word == NAME else analysis.tags[at] for word, at in zip(self.words, self.tokens, strict=True)]

    @cached_property
    def findings(self) -> list[tuple[int, Finding]]:
        """With the word that each is on. One on a name would say which name it was."""
        tokens = self.analysis.tokens
        placed = ((self._word_of_token[touched(tokens, f.start, f.end)[0]], f) for f in self.analysis.findings)
        return [(at, finding) for at, finding in placed if self.words[at] != NAME or not finding.original]

    @cached_property
    def skeleton(self) -> list[str]:
        """Function words and marks as they are, and the rest by part of speech."""
        common = function_words()
        return [w if w in common or not w[0].isalnum() else tag for w, tag in zip(self.words, self.tags, strict=True)]

    @cached_property
    def roles(self) -> list[str]:
        return [f"{item}/{self.analysis.roles[at]}" for item, at in zip(self.skeleton, self.tokens, strict=True)]


def sequences(view: View, column: str, sizes: Iterable[int]) -> Iterator[Features]:
    keys = np.fromiter(map(_key, getattr(view, column)), np.uint32)
    for size in sizes:
        if (count := len(keys) - size + 1) > 0:
            yield Features(chain(*(keys[step : step + count] for step in range(size))), np.arange(count), size)


def letters(view: View, sizes: range) -> Iterator[Features]:
    parts = [_letter_keys(word, sizes) for word in view.words]
    yield Features(np.frombuffer(b"".join(parts), np.uint32), np.repeat(np.arange(len(parts)), [len(p) // 4 for p in parts]))


@lru_cache(150_000)
def _letter_keys(word: str, sizes: range) -> bytes:
    padded = f" {word[:30]} " if word[0].isalpha() else ""
    runs = (padded[at : at + size] for size in sizes for at in range(len(padded) - size + 1))
    return np.array([key(run) for run in runs if run != " "], np.uint32).tobytes()


def _named(items: Iterable[tuple[int, str, str]]) -> Iterator[Features]:
    """From (word, identity, description) triples."""
    if rows := list(items):
        first, identities, names = zip(*rows, strict=True)
        yield Features(np.array(list(map(_key, identities)), np.uint32), np.array(first), 1, list(names))


def common_words(view: View) -> Iterator[Features]:
    common = function_words()
    places = [at for at, word in enumerate(view.words) if word in common]
    yield Features(np.array([_key(view.words[at]) for at in places], np.uint32), np.array(places, np.intp))


def koppel_errors(view: View) -> Iterator[Features]:
    """Koppel's experiments leave the syntax errors out."""
    wanted = ((at, f) for at, f in view.findings if not f.code.startswith(("grammar.", "style.rare-pos")))
    return _named((at, f"{f.code} {f.detail}", describe(f.code, f.detail)) for at, f in wanted)


def rare_pairs(view: View) -> Iterator[Features]:
    return _named((at, str(f.detail), describe(f.code, f.detail)) for at, f in view.findings if f.code == "style.rare-pos")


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
    "roles": Group(partial(sequences, column="roles", sizes=[1, 2]), "Construction"),
    "slips": Group(slips, ""),
    "grammar-errors": Group(grammar_errors, ""),
    "error-rates": Group(codes, ""),
}
