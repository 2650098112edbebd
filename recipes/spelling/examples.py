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
from numpy.typing import NDArray
from rapidfuzz.distance import OSA

from errmine.detect.spelling.channel import Channel
from errmine.detect.spelling.choices import ChoiceMaker
from errmine.detect.spelling.context import Context
from errmine.detect.spelling.counts import Counts
from errmine.detect.spelling.dictionary import FOLDER, dictionary
from errmine.detect.spelling.exemptions import words_to_check
from errmine.detect.spelling.features import FEATURES, FeatureMaker
from errmine.detect.spelling.suspects import Suspect, SuspectFinder
from errmine.detect.spelling.words import Words
from errmine.detect.tokens import tokenize
from errmine.records import Document, Edit
from recipes import corpora
from recipes.spelling import texts
from recipes.spelling.counting import SPELLING_TYPES, count, misspellings, sequences
from recipes.spelling.tables import DIALECTS, scowl, zipfs

FOLDS, NO_FOLD = 5, -1
KEPT_SAMPLE = 0.1  # of dictionary words rightly written, which are most of the data and teach little each
CUT_SHARE = 0.2  # of documents, which are cut into sentences
BROWN_SHARE = 0.5  # of Brown's texts, which are examples as well as being counted
LEARNER_SWAP_RATE, FLUENT_SWAP_RATE = 0.15, 0.03
UNLISTED_SHARE = 0.4  # of planted rare words, which are shown as if no list had them
SWAPS_ONLY = "swaps"  # the corpus of copies that give no example but their swapped homophones
EDITED_CORPORA = ("brown", "cweb")  # a word in these that looks misspelt is right all the same
LISTING_COLUMNS = [FEATURES.index("rare_word_grade"), FEATURES.index("inflected_rare_grade")]
MAX_SLIPS_WITHIN_EDIT = 2


@dataclass
class Example:
    """One suspect, as the ranker is trained on it."""

    features: NDArray[np.float32]  # a row for each choice
    right: list[bool]  # whether the corpus agrees with each choice
    weight: float  # how many words it stands for
    corpus: str
    is_swap: bool  # a homophone that was planted


class ExampleMaker:
    """Makes examples with one fold's channel and counts."""

    def __init__(self, channel: Channel, counts: Counts, chance: random.Random) -> None:
        self._misspellings, self._chance = channel.corrections, chance
        self._finder, self._features = SuspectFinder(ChoiceMaker(channel)), FeatureMaker(counts)

    def examples(self, document: Document) -> Iterator[Example]:
        """An example for each of a document's suspects that its corpus has an opinion on."""
        if not document.edits and document.metadata["corpus"] in (*texts.PARTLY_MARKED, SWAPS_ONLY):
            return
        words = words_to_check(document.text, tokenize(document.text), self._misspellings)
        for batch in self._features.batches(Context([words]), self._finder.suspects([words])):
            for suspect, first, size in zip(batch.suspects, batch.firsts, batch.sizes, strict=True):
                if example := self._example(document, words, suspect, batch.rows[first : first + size]):
                    yield example

    def _example(self, document: Document, words: Words, suspect: Suspect, rows: NDArray[np.float32]) -> Example | None:
        corpus = document.metadata["corpus"]
        start, end = words.starts[suspect.position], words.ends[suspect.position]
        edits = [edit for edit in document.edits or () if edit.start < end and start < edit.end]
        is_word = suspect.written in dictionary().words
        is_sampled = is_word and not edits
        if is_sampled and self._chance.random() >= KEPT_SAMPLE:
            return None
        right = right_choices(corpus, words, suspect, edits)
        if not right or len(right) == 1:
            return None
        rows = rows.copy()
        if edits and edits[0].type == texts.PLANTED_RIGHT and self._chance.random() < UNLISTED_SHARE:
            rows[:, LISTING_COLUMNS] = 0
        is_swap = is_word and any(edit.type == texts.PLANTED for edit in edits)
        return Example(rows, right, 1 / KEPT_SAMPLE if is_sampled else 1.0, corpus, is_swap)


def collect() -> list[Example]:
    """Save the channel and the sequence counts, and return the examples of every fold."""
    learners, fluent = training_documents(*texts.LEARNERS, *texts.PARTLY_MARKED), training_documents(*texts.FLUENT)
    imitations = [document for document in training_documents("imitations") if document.edits]
    brown = texts.brown()
    fully_marked = [document for document in learners if document.metadata["corpus"] in texts.LEARNERS]
    prose = fully_marked + training_documents("kupa") + imitations + fluent + brown
    counted = [(fold_of(document), sequences(corpora.corrected(document))) for document in prose]
    pairs = [(fold_of(document), pair) for document in learners for pair in misspellings(document)]
    # Imitations are easier than real writing, so they add to what is known, but give no examples.
    imitated = (pair for document in imitations for pair in misspellings(document))
    pairs += [(NO_FOLD, (written, meant)) for written, meant in imitated if written not in dictionary().zipf]
    Channel.learn(pair for _, pair in pairs).save(FOLDER / "channel.json")
    count([keys for _, keys in counted]).save(FOLDER / "sequences")

    chance = random.Random(0)
    rare_words = sorted(rare_words_in_use() - {written for _, (written, _) in pairs})
    fluent += chance.sample(brown, int(BROWN_SHARE * len(brown)))
    examples: list[Example] = []
    for fold in range(FOLDS):
        channel = Channel.learn(pair for its_fold, pair in pairs if its_fold != fold)
        maker = ExampleMaker(channel, count([keys for its_fold, keys in counted if its_fold != fold]), chance)
        own_pairs = [pair for its_fold, pair in pairs if its_fold == fold]
        own_fluent = [texts.with_rare_words(document, rare_words, chance) for document in in_fold(fluent, fold)]
        for document in varied(in_fold(learners, fold), own_fluent, own_pairs, chance):
            examples += maker.examples(document)
    return examples


def training_documents(*names: str) -> list[Document]:
    """The training writers' documents in some corpora."""
    return [document for name in names for document in corpora.documents(name, "train")]


def rare_words_in_use() -> set[str]:
    """Words that a large dictionary lists and people use, but that errmine's dictionary lacks."""
    listed = {word for word in scowl(DIALECTS, "words", 80) if word.islower() and len(word) > 3}
    return listed & zipfs("en").keys() - dictionary().zipf.keys()


def fold_of(document: Document) -> int:
    """The fold of a document's writer."""
    return crc32(document.writer.encode()) % FOLDS


def in_fold(documents: list[Document], fold: int) -> list[Document]:
    """The documents whose writers are in a fold."""
    return [document for document in documents if fold_of(document) == fold]


def varied(
    learners: list[Document], fluent: list[Document], pairs: list[tuple[str, str]], chance: random.Random
) -> Iterator[Document]:
    """The documents of one fold, with errors planted, and some cut into sentences."""
    ways = defaultdict[str, list[str]](list)
    for written, meant in pairs:
        ways[meant].append(written)
    with_typos = (texts.with_typos(document, ways, chance) for document in fluent)
    planted = [texts.with_swapped_homophones(document, FLUENT_SWAP_RATE, chance) for document in with_typos]
    copies = [
        replace(document, text=corpora.corrected(document), edits=(), metadata={"corpus": SWAPS_ONLY})
        for document in learners
        if document.metadata["corpus"] == "wi"
    ]
    swapped = [texts.with_swapped_homophones(copy, LEARNER_SWAP_RATE, chance) for copy in copies]
    for document in learners + planted + swapped:
        yield from texts.sentences(document) if chance.random() < CUT_SHARE else [document]


def right_choices(corpus: str, words: Words, suspect: Suspect, edits: list[Edit]) -> list[bool] | None:
    """Whether the corpus agrees with each choice, given the edits that touch the suspect. None if it does not say."""
    _, at, written, choices = suspect
    others, is_word = choices.words[1:], written in dictionary().words
    keep_it = [True] + [False] * len(others)
    if not edits:
        # Nobody marked the typos in students' papers, and annotators miss some.
        is_overlooked = choices.looks_misspelt and words.forms[at].islower() and corpus not in EDITED_CORPORA
        is_unmarked = corpus in (*texts.PARTLY_MARKED, SWAPS_ONLY)
        return None if is_overlooked or is_unmarked else keep_it
    if edits[0].type == texts.PLANTED_RIGHT:
        return keep_it
    if is_word and corpus == "realec":  # its marks on real words are not used
        return None
    for edit in sorted(edits, key=lambda edit: edit.type not in SPELLING_TYPES):
        right = [_agrees(edit, words, at, at + (other == choices.joined), other) for other in others]
        if any(right):
            return [False, *right]
    # No choice is the intended word, but any change is better than keeping a misspelling.
    is_misspelt = not is_word and others and edits[0].type in SPELLING_TYPES
    return [False] + [True] * len(others) if is_misspelt else None


def _agrees(edit: Edit, words: Words, first: int, last: int, choice: str) -> bool:
    """Whether an edit makes this choice. A wider edit over a non-word need only contain the choice."""
    meant = (edit.correction or "").strip().lower().replace("’", "'")
    if (edit.start, edit.end) == (words.starts[first], words.ends[last]):
        return choice.lower() == meant.strip(",.")
    written = words.lower[first]
    is_slip = written not in dictionary().zipf and OSA.distance(written, choice.lower()) <= MAX_SLIPS_WITHIN_EDIT
    return is_slip and choice.lower() in re.findall(r"[\w']+", meant)
