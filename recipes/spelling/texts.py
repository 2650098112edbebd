"""The texts that the ranker learns from: learners' and fluent writers', whole and cut into sentences.

Fluent text has too few errors to learn from, so some are planted in it. Otherwise the ranker would learn that
whatever a fluent writer puts is right. Rare words are planted too, since few of any one field are in the corpora.
"""

import random
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from string import ascii_lowercase

from errmine.detect.spelling.choices import homophones
from errmine.detect.spelling.dictionary import dictionary
from errmine.detect.tokens import tokenize
from errmine.records import Document, Edit
from recipes import corpora

LEARNERS = ("fce", "wi", "zaebuc", "jfleg")  # every error in these is marked
PARTLY_MARKED = ("realec", "toefl-spell")
FLUENT = ("micusp", "micusp-l2", "cweb")
PLANTED, PLANTED_RIGHT = "planted", "planted-right"  # the types of the edits that mark what was planted

TYPO_RATES = (0, 0, 0.002, 0.004, 0.012)  # each fluent document gets one of these, for each long word
MIN_TYPO_LETTERS = 5
KEYBOARD_SHARE = 0.4  # of planted typos; the rest are learners' own misspellings
RARE_WORD_RATE = 0.02  # of uncommon words, which give way to far rarer ones
UNCOMMON_ZIPF = 4.6
COMMON_ZIPF = 6  # a homophone commoner than this is swapped less often
_WORD = re.compile(r"(?<![\w'’-])[a-z]+(?:'[a-z]+)?(?![\w'’-])")


def brown() -> list[Document]:
    """The Brown corpus's texts."""
    texts = enumerate(corpora.brown())
    return [Document(f"brown-{number}", text, metadata={"corpus": "brown"}) for number, text in texts]


def sentences(document: Document) -> Iterator[Document]:
    """Each sentence as a document, so that a text's length does not tell who wrote it."""
    tokens = tokenize(document.text)
    for start, end in pairwise([*(tokens.starts[at] for at in tokens.sentence_starts), len(document.text)]):
        touching = (edit for edit in document.edits or () if edit.start < end and start < edit.end)
        edits = tuple(_moved(edit, -start) for edit in touching)
        yield replace(document, text=document.text[start:end], edits=edits)


def with_typos(document: Document, misspellings: Mapping[str, Sequence[str]], chance: random.Random) -> Document:
    """The document with typos planted. `misspellings` gives the ways in which learners have written each word."""
    rate = chance.choice(TYPO_RATES)

    def typo(word: str) -> str | None:
        if len(word) < MIN_TYPO_LETTERS or word not in dictionary().words or chance.random() >= rate:
            return None
        by_learner = word in misspellings and chance.random() >= KEYBOARD_SHARE
        written = chance.choice(misspellings[word]) if by_learner else _keyboard_slip(word, chance)
        return None if written in dictionary().zipf else written

    return _planted(document, typo) if rate else document


def with_rare_words(document: Document, rare_words: Sequence[str], chance: random.Random) -> Document:
    """The document with a few of its uncommon words replaced by rare ones, which are marked as right."""

    def rare_word(word: str) -> str | None:
        is_replaced = dictionary().zipf.get(word, 0) < UNCOMMON_ZIPF and chance.random() < RARE_WORD_RATE
        return chance.choice(rare_words) if is_replaced else None

    return _planted(document, rare_word, PLANTED_RIGHT)


def with_swapped_homophones(document: Document, rate: float, chance: random.Random) -> Document:
    """The document with some homophones swapped. The corpora have too few for the ranker to learn them by context."""

    def homophone(word: str) -> str | None:
        others = [other for other in homophones().get(word, ()) if other != word]
        times_rarer_than_common = 10 ** (COMMON_ZIPF - dictionary().zipf.get(word, 0))
        if others and chance.random() < rate * min(1, times_rarer_than_common):
            return chance.choice(others)
        return None

    return _planted(document, homophone)


def _keyboard_slip(word: str, chance: random.Random) -> str:
    """The word with one inner letter dropped, swapped with the next, doubled, replaced or given a stray neighbour."""
    at = chance.randrange(1, len(word) - 1)
    before, letter, after = word[:at], word[at], word[at + 1 :]
    stray = chance.choice(ascii_lowercase)
    dropped = before + after
    swapped = before + after[0] + letter + after[1:]
    doubled = before + 2 * letter + after
    replaced = before + stray + after
    inserted = before + stray + letter + after
    return chance.choice([dropped, dropped, swapped, doubled, replaced, inserted])


def _moved(edit: Edit, shift: int) -> Edit:
    return replace(edit, start=edit.start + shift, end=edit.end + shift)


def _planted(document: Document, replacement: Callable[[str], str | None], kind: str = PLANTED) -> Document:
    """The document with some words replaced. The edits that it had move with their words."""
    text, edits = document.text, list(document.edits or ())
    for match in reversed(list(_WORD.finditer(text))):
        start, end = match.span()
        written = replacement(match[0])
        if written and not any(edit.start <= end and start <= edit.end for edit in edits):
            text, shift = text[:start] + written + text[end:], len(written) - len(match[0])
            edits = [_moved(edit, shift) if edit.start > start else edit for edit in edits]
            edits.append(Edit(start, end + shift, kind, match[0]))
    return replace(document, text=text, edits=tuple(edits))
