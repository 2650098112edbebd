"""The ranker's examples: each suspect word's choices, their features, and which of them the corpus agrees with.

A text's features come from a channel and counts that were learned without it, as a user's text's will.
"""

import random
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from zlib import crc32

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from rapidfuzz.distance import OSA

from errmine.detect.spelling.channel import Channel
from errmine.detect.spelling.checker import Speller
from errmine.detect.spelling.choices import FEATURES
from errmine.detect.spelling.context import PADDING, Context, Matrix, Suspect
from errmine.detect.spelling.counts import Counts
from errmine.detect.spelling.dictionary import FOLDER, dictionary
from errmine.detect.spelling.words import Words, words_of
from errmine.detect.tokens import tokenize
from errmine.hashing import Keys, chain
from errmine.records import Document, Edit
from recipes import corpora
from recipes.spelling import texts
from recipes.spelling.dictionary import DIALECTS, related, scowl, zipfs

FOLDS, NO_FOLD = 5, -1
SPELLING_TYPES = {"S", "SX", "Spelling", texts.PLANTED}
KEPT_SAMPLE = 0.1  # of dictionary words rightly written, which are most of the data and teach little each
CUT_SHARE = 0.2  # of documents, which are cut into sentences
BROWN_SHARE = 0.5  # of Brown's texts, which are examples as well as being counted
LEARNER_SWAP_RATE, FLUENT_SWAP_RATE = 0.15, 0.03
UNLISTED_SHARE = 0.4  # of planted rare words, which are shown as if no list had them
SWAPS_ONLY = "swaps"  # the corpus of copies that give no example but their swapped homophones


@dataclass
class Example:
    features: Matrix  # a row for each choice
    right: list[bool]
    weight: float  # how many words it stands for
    corpus: str
    is_swap: bool


def collect() -> tuple[tuple[str, ...], list[Example]]:
    """Saves the channel and the counts, and returns the features' names and the examples."""
    learners = [d for name in texts.LEARNERS + texts.PARTLY_MARKED for d in corpora.documents(name, "train")]
    fluent, brown = [d for name in texts.FLUENT for d in corpora.documents(name, "train")], texts.brown()
    imitations = [document for document in corpora.documents("imitations", "train") if document.edits]
    prose = [d for d in learners if d.metadata["corpus"] in texts.LEARNERS]
    prose += corpora.documents("kupa", "train") + imitations
    counted = [(fold_of(d), sequences(corpora.corrected(d))) for d in prose + fluent + brown]
    pairs = [(fold_of(document), pair) for document in learners for pair in misspellings(document)]
    # Imitations are easier than real writing, so they add to what is known, but give no examples.
    pairs += [(NO_FOLD, pair) for d in imitations for pair in misspellings(d) if pair[0] not in dictionary().zipf]
    Channel.learn(pair for _, pair in pairs).save(FOLDER / "channel.json")
    count([keys for _, keys in counted]).save(FOLDER / "sequences")

    examples, chance = [], random.Random(0)
    rare_words = sorted(rare_words_in_use() - {written for _, (written, _) in pairs})
    fluent += chance.sample(brown, int(BROWN_SHARE * len(brown)))
    for fold in range(FOLDS):
        channel = Channel.learn(pair for its_fold, pair in pairs if its_fold != fold)
        speller = Speller(channel, count([keys for its_fold, keys in counted if its_fold != fold]))
        own_learners, own_fluent = ([d for d in documents if fold_of(d) == fold] for documents in (learners, fluent))
        own_pairs = [pair for its_fold, pair in pairs if its_fold == fold]
        own_fluent = [texts.with_rare_words(document, rare_words, chance) for document in own_fluent]
        for document in varied(own_learners, own_fluent, own_pairs, chance):
            examples += examples_in(document, speller, chance)
    return feature_names(speller), examples


def rare_words_in_use() -> set[str]:
    listed = {word for word in scowl(DIALECTS, "words", 80) if word.islower() and len(word) > 3}
    return listed & zipfs("en").keys() - dictionary().zipf.keys()


def fold_of(document: Document) -> int:
    return crc32(document.writer.encode()) % FOLDS


def feature_names(speller: Speller) -> tuple[str, ...]:
    words = speller.words("wich", tokenize("wich"))
    return next(speller.features.batches(words, speller.suspects(words))).names


def misspellings(document: Document) -> Iterator[tuple[str, str]]:
    """Edits typed as spelling; in an untyped corpus, non-words corrected to something like them."""
    words, zipf = dictionary().words, dictionary().zipf
    for edit in document.edits or ():
        written, meant = document.text[edit.start : edit.end].lower(), (edit.correction or "").strip().lower()
        if not (written.replace("'", "").isalpha() and meant and all(part in zipf for part in meant.split())):
            continue
        near = 0 < OSA.distance(written, meant) <= (2 if written in words else 1 + len(meant) // 3)
        is_no_slip = written in words and (related(written, meant) or dictionary().are_variants(written, meant))
        typed = edit.type in SPELLING_TYPES and not is_no_slip
        if near and (typed or (edit.type is None and written not in zipf)):
            yield written, meant


def sequences(text: str) -> tuple[Keys, Keys]:
    """Keys that count however rare, and keys that count only if repeated, so that no sentence can be rebuilt.

    Words outside the dictionary are not counted, or a typo that nobody marked would pass for a word.
    """
    context = Context(words_of(text, tokenize(text)))

    def runs(length: int) -> Keys:
        words, classes, unknown = (
            sliding_window_view(column[PADDING - 1 :], length)
            for column in (context.words, context.classes, context.is_unknown)
        )
        return np.concatenate([chain(*words[~unknown.any(axis=1)].T), chain(*classes.T)])

    return np.concatenate([runs(1), runs(2)]), runs(3)


def count(counted: list[tuple[Keys, Keys]]) -> Counts:
    short, short_counts = np.unique(np.concatenate([keys for keys, _ in counted]), return_counts=True)
    long, long_counts = np.unique(np.concatenate([keys for _, keys in counted]), return_counts=True)
    repeated = long_counts > 1
    return Counts.of(np.concatenate([short, long[repeated]]), np.concatenate([short_counts, long_counts[repeated]]))


def varied(
    learners: list[Document], fluent: list[Document], pairs: list[tuple[str, str]], chance: random.Random
) -> Iterator[Document]:
    """The documents of one fold, with errors planted, and some cut into sentences."""
    ways = defaultdict(list)
    for written, meant in pairs:
        ways[meant].append(written)
    planted = [
        texts.with_swapped_homophones(texts.with_typos(d, ways, chance), FLUENT_SWAP_RATE, chance) for d in fluent
    ]
    copies = [
        replace(document, text=corpora.corrected(document), edits=(), metadata={"corpus": SWAPS_ONLY})
        for document in learners
        if document.metadata["corpus"] == "wi"
    ]
    swapped = [texts.with_swapped_homophones(copy, LEARNER_SWAP_RATE, chance) for copy in copies]
    for document in learners + planted + swapped:
        yield from texts.sentences(document) if chance.random() < CUT_SHARE else [document]


def examples_in(document: Document, speller: Speller, chance: random.Random) -> Iterator[Example]:
    corpus = document.metadata["corpus"]
    if not document.edits and corpus in (*texts.PARTLY_MARKED, SWAPS_ONLY):
        return
    words = speller.words(document.text, tokenize(document.text))
    for features in speller.features.batches(words, speller.suspects(words)):
        stop = 0
        for suspect in features.suspects:
            first, stop = stop, stop + len(suspect.choices.words)
            start, end = words.starts[suspect.position], words.ends[suspect.position]
            edits = [edit for edit in document.edits or () if edit.start < end and start < edit.end]
            is_word = words.lower[suspect.position] in dictionary().words
            is_sampled = is_word and not edits
            if is_sampled and chance.random() >= KEPT_SAMPLE:
                continue
            right = right_choices(corpus, words, suspect, edits)
            if right and len(right) > 1:
                weight = 1 / KEPT_SAMPLE if is_sampled else 1.0
                is_swap = is_word and any(edit.type == texts.PLANTED for edit in edits)
                rows = features.rows[first:stop].copy()
                if edits and edits[0].type == texts.PLANTED_RIGHT and chance.random() < UNLISTED_SHARE:
                    rows[:, [FEATURES.index("rare_word_grade"), FEATURES.index("inflected_rare_grade")]] = 0
                yield Example(rows, right, weight, corpus, is_swap)


def right_choices(corpus: str, words: Words, suspect: Suspect, edits: list[Edit]) -> list[bool] | None:
    """Which choices the corpus agrees with; None if it does not say."""
    at, choices = suspect
    written, others = words.lower[at], choices.words[1:]
    is_word = written in dictionary().words
    if not edits:
        # Nobody marked the typos in students' papers, and annotators miss some.
        is_overlooked = choices.looks_misspelt and words.forms[at].islower() and corpus not in ("brown", "cweb")
        is_unmarked = corpus in (*texts.PARTLY_MARKED, SWAPS_ONLY)
        return None if is_overlooked or is_unmarked else [True] + [False] * len(others)
    if edits[0].type == texts.PLANTED_RIGHT:
        return [True] + [False] * len(others)
    if is_word and corpus == "realec":
        return None
    for edit in sorted(edits, key=lambda edit: edit.type not in SPELLING_TYPES):
        right = [_agrees(edit, words, at, at + (other == choices.joined), other) for other in others]
        if any(right):
            return [False, *right]
    is_misspelt = not is_word and others and edits[0].type in SPELLING_TYPES
    return [False] + [True] * len(others) if is_misspelt else None


def _agrees(edit: Edit, words: Words, first: int, last: int, choice: str) -> bool:
    """An edit to a non-word may mend the words around it too, so there it need only hold the choice."""
    meant = (edit.correction or "").strip().lower().replace("’", "'")
    if (edit.start, edit.end) == (words.starts[first], words.ends[last]):
        return choice.lower() == meant.strip(",.")
    is_non_word = words.lower[first] not in dictionary().zipf and OSA.distance(words.lower[first], choice.lower()) <= 2
    return is_non_word and choice.lower() in re.findall(r"[\w']+", meant)
