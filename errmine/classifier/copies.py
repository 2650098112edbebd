"""Find the texts that are copies or near-copies of one another, in time that grows in step with the corpus.

Case, spacing and punctuation never matter. Two texts are copies if any of these holds:

1. They have the same words, in any order.
2. Four fifths of their words are the same and in the same order, as in a redraft.
3. Much of the shorter one is phrases that hardly any other text has, as in an excerpt. Phrases that many texts share,
   such as a prompt's, do not count.
"""

import re
from collections.abc import Iterator, Sequence

import numpy as np
from scipy import sparse

from errmine.features.arrays import Indices
from errmine.features.words import keys_of
from errmine.hashing import Keys, chain
from errmine.records import Tokens

Pair = tuple[int, int]
_WORD = re.compile(r"\w+")
_PHRASE_WORDS = 4
# These define what a copy is, and are not tuned.
_REDRAFT_SIMILARITY = 0.8
_EXCERPT_SHARE = 0.4  # of the shorter text's phrases
_EXCERPT_PHRASES = 8  # and at least this many
_RARE_IN = 5  # texts; a phrase that more have does not count
_SKETCH_SIZE = 48  # hashes for each text
_SKETCH_AGREEMENT = 3  # two texts are compared if they have this many hashes in common
_MOST_WRITERS_JOINED = 10


def word_keys(tokens: Tokens) -> Keys:
    """A number for each of a text's words, which is all that `originals` needs of it."""
    return keys_of(_WORD.findall(" ".join(tokens.forms).casefold()))


def originals(texts: Sequence[Keys]) -> Indices:
    """For each text, the index of the first text of its set of copies. That is its own index if it has none."""
    if not texts:
        return np.empty(0, np.intp)
    phrases = list(map(_phrases, texts))
    pairs = [*_same_words(texts), *_redrafts(texts, phrases)]
    pairs += _excerpts(phrases, _first_linked(len(texts), pairs))
    return _first_linked(len(texts), pairs)


def joined_writers(writers: Sequence[str], original: Indices) -> list[str]:
    """Each document's writer, with one name for writers who share a text, so that they stay in one fold.

    Where many are linked, as by an exercise that a whole class typed out, joining them would leave too few writers.
    There only the copies move, to the writer of their original.
    """
    first_by_writer: dict[str, int] = {}
    for at, writer in enumerate(writers):
        first_by_writer.setdefault(writer, at)
    same_writer = [(first_by_writer[writer], at) for at, writer in enumerate(writers)]
    same_text = list(enumerate(original.tolist()))
    first = _first_linked(len(writers), same_writer + same_text)
    writers_linked = np.bincount(first[list(first_by_writer.values())], minlength=len(writers))
    named_after = np.where(writers_linked[first] <= _MOST_WRITERS_JOINED, first, original)
    return [writers[at] for at in named_after]


def _phrases(words: Keys) -> Keys:
    """The distinct keys of a text's runs of words. A text shorter than one run has a single phrase."""
    padded = np.pad(words, (0, max(_PHRASE_WORDS - len(words), 0)))
    runs = np.lib.stride_tricks.sliding_window_view(padded, _PHRASE_WORDS)
    return np.unique(chain(*runs.T))


def _same_words(texts: Sequence[Keys]) -> Iterator[Pair]:
    first_with: dict[bytes, int] = {}
    for at, words in enumerate(texts):
        yield first_with.setdefault(np.sort(words).tobytes(), at), at


def _redrafts(texts: Sequence[Keys], phrases: Sequence[Keys]) -> Iterator[Pair]:
    """Pairs of texts with mostly the same words. Only those that MinHash proposes are compared word by word."""
    from rapidfuzz.distance import Indel

    multipliers = np.random.default_rng(0).integers(1 << 32, size=(_SKETCH_SIZE, 1), dtype=np.uint32) | 1
    sketches = np.array([(keys * multipliers).min(axis=1) for keys in phrases])
    candidates: set[Pair] = set()
    for column in sketches.T:
        order = column.argsort(kind="stable")
        are_equal = column[order[:-1]] == column[order[1:]]
        earlier, later = order[:-1][are_equal], order[1:][are_equal]
        are_alike = (sketches[earlier] == sketches[later]).sum(axis=1) >= _SKETCH_AGREEMENT
        candidates.update(zip(earlier[are_alike].tolist(), later[are_alike].tolist(), strict=True))
    for one, other in candidates:
        if Indel.normalized_similarity(texts[one].tolist(), texts[other].tolist(), score_cutoff=_REDRAFT_SIMILARITY):
            yield one, other


def _excerpts(phrases: Sequence[Keys], original: Indices) -> list[Pair]:
    """Pairs of texts that share many rare phrases.

    Texts already known to be copies count as one, so that being copied often does not make a phrase common.
    """
    sizes = np.array(list(map(len, phrases)))
    _, columns = np.unique(np.concatenate(phrases), return_inverse=True)
    entries = (np.ones(len(columns), bool), (original.repeat(sizes), columns))
    has_phrase = sparse.csc_array(entries, shape=(len(phrases), columns.max() + 1))
    texts_with_phrase = np.diff(has_phrase.indptr)
    is_rare = (texts_with_phrase > 1) & (texts_with_phrase <= _RARE_IN)
    has_rare_phrase = has_phrase[:, is_rare].astype(np.int32)
    shared = sparse.triu(has_rare_phrase @ has_rare_phrase.T, k=1).tocoo()  # how many each pair of texts shares
    shorter = np.minimum(sizes[shared.row], sizes[shared.col])
    is_excerpt = shared.data >= np.maximum(_EXCERPT_SHARE * shorter, _EXCERPT_PHRASES)
    return list(zip(shared.row[is_excerpt].tolist(), shared.col[is_excerpt].tolist(), strict=True))


def _first_linked(count: int, pairs: Sequence[Pair]) -> Indices:
    """For each item, the lowest-numbered one that a chain of pairs leads to."""
    from scipy.sparse.csgraph import connected_components

    ends = np.array(pairs, np.intp).reshape(-1, 2)
    graph = sparse.coo_array((np.ones(len(ends), bool), (ends[:, 0], ends[:, 1])), shape=(count, count))
    _, component = connected_components(graph, directed=False)
    _, firsts = np.unique(component, return_index=True)
    return np.asarray(firsts[component])
