"""The ranker's input: a row of named features for each choice of each suspect."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from errmine.detect.spelling.choices import CHOICE_FEATURES
from errmine.detect.spelling.context import Context, Logs, Places, Situation
from errmine.detect.spelling.counts import Counts, bundled
from errmine.detect.spelling.suspects import Suspect
from errmine.hashing import Keys, chain

_SUSPECTS_AT_ONCE = 2_000  # bounds the memory that a long document takes
_WORDS_COUNTED = 3e6  # about the size of the corpora behind the counts
# A pair that was never seen is rarer than chance, not impossible: it gets a share of the count that chance would give.
_UNSEEN_SHARE, _MAX_UNSEEN_COUNT = 0.3, 0.5


class Sequences(NamedTuple):
    """Log counts of the sequences that a choice would stand in. They are taken for words, and again for classes."""

    first: Logs  # the choice's first word. Only a split has two.
    last: Logs
    left: Logs  # the neighbour alone
    right: Logs
    left_pair: Logs  # the neighbour with the choice
    right_pair: Logs
    left_triple: Logs  # two words before, and the choice
    mid_triple: Logs
    right_triple: Logs
    fit: Logs  # how much commoner the two pairs are than chance would make them


class Fit(NamedTuple):
    """The other features of how well a choice suits its place."""

    web_left: Logs  # the log count of the left pair in a large corpus
    web_right: Logs
    web_inner: Logs  # of the pair that a split would make, or a join would replace
    word_inner: Logs
    word_gain: Logs  # how much better the choice fits than what was written
    class_gain: Logs
    web_gain: Logs
    log_word_uses: Logs  # how often the text itself has the choice
    log_stem_uses: Logs


FEATURES = (
    *CHOICE_FEATURES,
    *Situation._fields,
    *(f"word_{name}" for name in Sequences._fields),
    *(f"class_{name}" for name in Sequences._fields),
    *Fit._fields,
)


class Batch(NamedTuple):
    """The features of some suspects."""

    suspects: Sequence[Suspect]
    sizes: Places  # how many rows each suspect has
    firsts: Places  # each suspect's first row, whose choice is to keep what was written
    rows: NDArray[np.float32]  # a row of FEATURES for each choice


class _Slots(NamedTuple):
    """What each choice would put in the text, and where. The keys are those of ChoiceKeys."""

    at: Places
    after: Places  # the place of the next word that the choice leaves
    first: Keys
    last: Keys
    first_class: Keys
    last_class: Keys
    stem: Keys
    sizes: Places
    firsts: Places


class FeatureMaker:
    """Describes choices in their context, with the given counts of word and class sequences."""

    def __init__(self, counts: Counts) -> None:
        self._counts, self._web_pairs = counts, bundled("web-pairs")

    def in_doubt(self, context: Context, suspects: Sequence[Suspect]) -> list[Suspect]:
        """The suspects that are worth describing in full. Most are words such as `to`, and plainly right.

        A dictionary word is left out if it is seen with each of its neighbours more often than any other choice is.
        """
        slots = _slots(context, suspects)
        pairs = [chain(context.words[slots.at - 1], slots.first), chain(slots.last, context.words[slots.after])]
        log_counts = self._counts.log_counts(np.array(pairs))
        as_written = log_counts[:, slots.firsts]
        log_counts[:, slots.firsts] = 0
        of_best_rival = np.maximum.reduceat(log_counts, slots.firsts, axis=1)
        wins_left, wins_right = as_written > of_best_rival
        fits_best = (wins_left & wins_right).tolist()
        with_verdicts = zip(suspects, fits_best, strict=True)
        return [suspect for suspect, fits in with_verdicts if not (fits and suspect.choices.are_all_words)]

    def batches(self, context: Context, suspects: Sequence[Suspect]) -> Iterator[Batch]:
        """The features of the suspects, in order. No row depends on any text but its own."""
        if not suspects:
            return
        situations = np.array(context.situation(suspects), np.float32).T
        for first in range(0, len(suspects), _SUSPECTS_AT_ONCE):
            part = slice(first, first + _SUSPECTS_AT_ONCE)
            slots = _slots(context, suspects[part])
            blocks = [
                np.concatenate([suspect.choices.features for suspect in suspects[part]]),
                situations[part].repeat(slots.sizes, axis=0),
                np.array(self._columns_of_fit(context, slots), np.float32).T,
            ]
            yield Batch(suspects[part], slots.sizes, slots.firsts, np.hstack(blocks))

    def _columns_of_fit(self, context: Context, slots: _Slots) -> list[Logs]:
        at, after, first, last = slots.at, slots.after, slots.first, slots.last
        of_words = self._sequences(context.words, first, last, at, after)
        of_classes = self._sequences(context.classes, slots.first_class, slots.last_class, at, after)

        joins = after > at + 1
        has_inner_pair = joins | (first != last)
        inner_pair = np.where(joins, chain(context.words[at], context.words[at + 1]), chain(first, last))
        pairs = [chain(context.words[at - 1], first), chain(last, context.words[after]), inner_pair]
        web_left, web_right, web_inner = self._web_pairs.log_counts(np.array(pairs))
        web_fit = web_left + web_right
        as_written = slots.firsts.repeat(slots.sizes)
        fit = Fit(
            web_left=web_left,
            web_right=web_right,
            web_inner=web_inner * has_inner_pair,
            word_inner=self._counts.log_counts(inner_pair) * has_inner_pair,
            word_gain=of_words.fit - of_words.fit[as_written],
            class_gain=of_classes.fit - of_classes.fit[as_written],
            web_gain=web_fit - web_fit[as_written],
            log_word_uses=context.log_word_uses(at, last),
            log_stem_uses=context.log_stem_uses(at, slots.stem),
        )
        return [*of_words, *of_classes, *fit]

    def _sequences(self, text: Keys, first: Keys, last: Keys, at: Places, after: Places) -> Sequences:
        left, right = text[at - 1], text[after]
        left_pair, right_pair = chain(left, first), chain(last, right)
        triples = [chain(text[at - 2], left, first), chain(left_pair, right), chain(right_pair, text[after + 1])]
        logs = self._counts.log_counts(np.array([first, last, left, right, left_pair, right_pair, *triples]))

        # Each of these has a row for the left side, and one for the right.
        choice_counts, neighbour_counts, pair_counts = np.exp(logs[:2]), np.exp(logs[2:4]), np.expm1(logs[4:6])
        by_chance = choice_counts * neighbour_counts / _WORDS_COUNTED
        smoothed = pair_counts + _UNSEEN_SHARE * np.minimum(by_chance, _MAX_UNSEEN_COUNT)
        fit = np.log(smoothed / by_chance).sum(axis=0)
        return Sequences._make([*logs, fit])


def _slots(context: Context, suspects: Sequence[Suspect]) -> _Slots:
    sizes = np.array([len(suspect.choices.words) for suspect in suspects])
    at = context.places(suspects).repeat(sizes)
    keys = np.concatenate([suspect.choices.keys for suspect in suspects])
    first, last, first_class, last_class, stem, joins = keys.T
    return _Slots(at, at + 1 + joins, first, last, first_class, last_class, stem, sizes, sizes.cumsum() - sizes)
