"""The table of feature groups.

To add a group, write a function that takes a View and yields Occurrences, and give it a line at the end of GROUPS.
"""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Literal, NamedTuple

from errmine.features import contexts, errors, layout, wording
from errmine.features.occurrences import Occurrences
from errmine.features.view import View

# The headings of an explanation. `wording` sees every word, so part of it is the text's topic.
Kind = Literal["spelling", "grammar", "doubts", "structure", "punctuation", "wording"]


class Group(NamedTuple):
    """A family of features, and how much it counts in errmine's own preset. That preset ignores a group of weight 0."""

    extract: Callable[[View], Iterator[Occurrences]]
    kind: Kind
    presence: float = 0  # the weight of which of its features occur; this suits many rare features
    rate: float = 0  # the weight of how often they occur; this suits a few common ones


# Saved models know a group by its place here. Never reorder the lines, and never change what a group counts.
GROUPS = {
    "function-words": Group(wording.common_words, "wording"),
    "letter-bigrams": Group(partial(wording.letters, sizes=[2]), "wording"),
    "letter-ngrams": Group(partial(wording.letters, sizes=[1, 2, 3]), "wording"),
    "pos-bigrams": Group(partial(wording.sequences, column="tag", sizes=[2]), "structure"),
    "koppel-errors": Group(errors.koppel_errors, "spelling"),
    "rare-pos": Group(errors.rare_pairs, "structure"),
    "misspellings": Group(errors.misspellings, "spelling", presence=0.015),
    "words": Group(partial(wording.sequences, column="text", sizes=[1]), "wording", presence=0.02),
    "phrases": Group(partial(wording.sequences, column="text", sizes=[2, 3]), "wording", presence=0.21),
    "letters": Group(partial(wording.letters, sizes=[5]), "wording", presence=0.05),
    "pos": Group(partial(wording.sequences, column="tag", sizes=[1, 2, 3]), "structure", rate=0.02),
    "roles": Group(wording.roles, "structure", presence=0.06, rate=0.01),
    "word-and-pos": Group(wording.words_beside_tags, "wording", presence=0.08),
    "edges": Group(wording.edges, "wording", presence=0.025),
    "punctuation": Group(layout.punctuation, "punctuation", rate=0.008),
    "doubts": Group(errors.doubts, "doubts", presence=0.01, rate=0.022),
    "doubted-words": Group(partial(errors.doubts, beside="text"), "doubts", presence=0.06),
    "doubted-pos": Group(partial(errors.doubts, beside="tag"), "doubts", rate=0.02),
    "slips": Group(errors.slips, "spelling", rate=0.014),
    "grammar-errors": Group(errors.grammar_errors, "grammar", presence=0.013),
    "skeletons": Group(partial(wording.sequences, column="skeleton", sizes=[3, 4]), "structure"),
    "skips": Group(wording.skips, "wording", presence=0.14),
    "joins": Group(wording.joins, "wording"),
    "misspelt-letters": Group(errors.misspelt_letters, "spelling", presence=0.03),
    "marks": Group(layout.marks, "punctuation", rate=0.006),
    "sentence-shapes": Group(layout.sentence_shapes, "punctuation"),
    "stems": Group(partial(wording.sequences, column="stem", sizes=[1, 2]), "wording", presence=0.1),
    "doubt-contexts": Group(contexts.doubt_contexts, "doubts", presence=0.1),
    "role-runs": Group(contexts.role_runs, "structure", presence=0.05),
}
# `recipes.classifier_tuning` starts from these weights. Those that it chose take their place, if it knew the group.
PRESENCE = {name: group.presence for name, group in GROUPS.items() if group.presence}
RATES = {name: group.rate for name, group in GROUPS.items() if group.rate}
