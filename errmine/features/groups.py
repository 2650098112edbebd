"""The groups of features. Each yields hashed keys, with the tokens that they came from so that they can be quoted.

Spacing, quote style and line ends tell corpora apart, not languages, and no group can see them.
"""

from collections.abc import Callable, Collection, Iterable, Iterator
from functools import partial
from itertools import count, repeat
from typing import NamedTuple

import numpy as np

from errmine.detect.grammar.steps import changed_word
from errmine.features.view import View, keys_of
from errmine.function_words import function_words
from errmine.hashing import Keys, chain
from errmine.records import Finding
from errmine.taxonomy import describe, describe_change, rollups

Identities = Callable[[View, int, Finding], list[str]]
_EDGE = 3  # words
_SPREAD = np.uint32(0x85EBCA6B)  # carries a letter's few bits into the top of its key


class Features(NamedTuple):
    keys: Keys
    first: Iterable[int]  # each one's first word in the View
    width: int = 1
    names: Iterable[str] | None = None  # what each one is, where its words would not show that


def sequences(view: View, column: str, sizes: Collection[int]) -> Iterator[Features]:
    runs = _runs(view.columns[column], max(sizes))
    return (Features(run, count(), size) for size, run in runs if size in sizes)


def mixtures(view: View) -> Iterator[Features]:
    words, tags = view.columns["text"], view.columns["tag"]
    yield from (Features(chain(left[:-1], right[1:]), count(), 2) for left, right in ((words, tags), (tags, words)))


def edges(view: View) -> Iterator[Features]:
    """How sentences begin and end."""
    bounds = np.append(view.word_of_token[view.analysis.tokens.sentence_starts], len(view.words))
    is_long = bounds[1:] - bounds[:-1] >= _EDGE
    firsts, lasts = bounds[:-1][is_long], bounds[1:][is_long] - 1
    both = np.stack([view.columns["text"], view.columns["skeleton"]])
    inwards = np.concatenate([both[:, firsts[:, None] + range(_EDGE)], ~both[:, lasts[:, None] - range(_EDGE)]])
    for size in range(1, _EDGE + 1):
        places = np.concatenate([firsts, firsts, *[lasts + 1 - size] * 2])
        yield Features(chain(*inwards.reshape(-1, _EDGE).T[:size]), places, size)


def constructions(view: View) -> Iterator[Features]:
    keys = chain(view.columns["skeleton"], view.roles)
    yield from (Features(run, count(), size) for size, run in _runs(keys, 2))


def punctuation(view: View) -> Iterator[Features]:
    places = np.flatnonzero(view.columns["is_mark"])
    follows_words = ((places > 0) & ~view.columns["is_mark"][places - 1]).astype(np.uint32)
    keys = chain(view.columns["text"][places], follows_words)
    yield from (Features(run, places[size - 1 :]) for size, run in _runs(keys, 3))


def _runs(keys: Keys, longest: int) -> Iterator[tuple[int, Keys]]:
    """The keys of the runs of each length, from one up."""
    run = keys
    for size in range(1, longest + 1):
        run = chain(run[:-1], keys[size - 1 :]) if size > 1 else run
        yield size, run


def letters(view: View, sizes: range) -> Iterator[Features]:
    """Runs of letters within a word, with a space for each of its edges."""
    points, owners = view.letters
    for size, run in _runs(points * _SPREAD, max(sizes)):
        if size in sizes:
            kept = owners[size - 1 :] == owners[: len(run)] if size > 1 else points != ord(" ")
            yield Features(run[kept], owners[: len(run)][kept])


def common_words(view: View) -> Iterator[Features]:
    common = function_words()
    places = [at for at, word in enumerate(view.words) if word.text in common]
    yield Features(view.columns["text"][places], places)


def doubts(view: View, of: str | None = None) -> Iterator[Features]:
    """What the network would repair, sure or not: too weak to show a reader, but telling in sum."""
    repairs, places = view.doubts
    forms = view.analysis.tokens.forms
    names = (_doubt(forms[at], repair) for at, repair, tenths in view.analysis.doubts for _ in range(tenths))
    yield Features(chain(repairs, view.columns[of][places]) if of else repairs, places, 1, names)


def errors(view: View, identities: Identities) -> Iterator[Features]:
    """`identities` gives what a finding on a word counts as."""
    found = [(at, finding, identity) for at, finding in view.findings for identity in identities(view, at, finding)]
    names = (f"Spelt like {name}" if name in f.transfer else describe(f.code, f.detail) for _, f, name in found)
    yield Features(keys_of([identity for _, _, identity in found]), (at for at, _, _ in found), 1, names)


def misspellings(view: View) -> Iterator[Features]:
    places = list({at: None for at, finding in view.findings if finding.code.startswith("spelling.")})
    yield Features(view.columns["text"][places], places, 1, repeat("Misspelling"))


def _doubt(word: str, repair: str) -> str:
    if repair.startswith("insert "):
        return f"Possible error: {describe_change(repair.removeprefix('insert '), '')}"
    meant = changed_word(word, repair)
    return (
        f'Possible error at "{word}"'
        if meant in (None, word)
        else f"Possible error: {describe_change(meant or '', word)}"
    )


def _is_orthographic(finding: Finding) -> bool:
    return not finding.code.startswith(("grammar.", "style.rare-pos"))


def _action(finding: Finding) -> str:
    return f"{finding.code} {'missing' if not finding.original else 'extra' if finding.suggestion == '' else 'wrong'}"


def _koppel_type(view: View, at: int, f: Finding) -> list[str]:
    """Koppel's experiments leave the syntax errors out."""
    return [f"{f.code} {f.detail}"] if _is_orthographic(f) else []


def _rare_pair(view: View, at: int, f: Finding) -> list[str]:
    return [str(f.detail)] if f.code == "style.rare-pos" else []


def _slip(view: View, at: int, f: Finding) -> list[str]:
    return [f.code, f"{f.code} {f.detail}", *rollups(f.code, f.detail), *f.transfer] if _is_orthographic(f) else []


def _grammar_error(view: View, at: int, f: Finding) -> list[str]:
    if not f.code.startswith("grammar."):
        return []
    kind, here, before = _action(f), view.words[at], view.words[at - 1]
    around = [f"{kind} on {here.skeleton}", f"{kind} after {before.skeleton}", f"{kind} tag {here.tag}"]
    return [kind, f"{kind} {f.detail}", *around]


class Group(NamedTuple):
    extract: Callable[[View], Iterator[Features]]
    description: str


# A group's place here is its number in every saved model: add to the end, and never change what one yields.
GROUPS = {
    "function-words": Group(common_words, "Function word"),
    "letter-bigrams": Group(partial(letters, sizes=range(2, 3)), "Letter pairs"),
    "letter-ngrams": Group(partial(letters, sizes=range(1, 4)), "Letters"),
    "pos-bigrams": Group(partial(sequences, column="tag", sizes=[2]), "Word classes"),
    "koppel-errors": Group(partial(errors, identities=_koppel_type), ""),
    "rare-pos": Group(partial(errors, identities=_rare_pair), ""),
    "misspellings": Group(misspellings, ""),
    "words": Group(partial(sequences, column="text", sizes=[1]), "Choice of word"),
    "phrases": Group(partial(sequences, column="text", sizes=[2, 3]), "Phrase"),
    "letters": Group(partial(letters, sizes=range(5, 6)), "Spelling of"),
    "pos": Group(partial(sequences, column="tag", sizes=[1, 2, 3]), "Order of word classes"),
    "roles": Group(constructions, "Construction"),
    "word-and-pos": Group(mixtures, "Word and its neighbour's class"),
    "edges": Group(edges, "Start or end of a sentence"),
    "punctuation": Group(punctuation, "Punctuation"),
    "doubts": Group(doubts, ""),
    "doubted-words": Group(partial(doubts, of="text"), ""),
    "doubted-pos": Group(partial(doubts, of="tag"), ""),
    "slips": Group(partial(errors, identities=_slip), ""),
    "grammar-errors": Group(partial(errors, identities=_grammar_error), ""),
}
