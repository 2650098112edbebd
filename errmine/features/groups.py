"""The table of feature groups. To add one, write a function from a View to Occurrences and give it a line here."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Literal, NamedTuple

from errmine.features import errors, layout, wording
from errmine.features.occurrences import Occurrences
from errmine.features.view import View

# What an explanation sums a group under. `wording` sees every word, so part of it is the text's topic.
Kind = Literal["spelling", "grammar", "doubts", "structure", "punctuation", "wording"]


class Group(NamedTuple):
    extract: Callable[[View], Iterator[Occurrences]]
    kind: Kind


# A group's place here is its number in every saved model: add to the end, and never change what one yields.
GROUPS = {
    "function-words": Group(wording.common_words, "wording"),
    "letter-bigrams": Group(partial(wording.letters, sizes=[2]), "wording"),
    "letter-ngrams": Group(partial(wording.letters, sizes=[1, 2, 3]), "wording"),
    "pos-bigrams": Group(partial(wording.sequences, column="tag", sizes=[2]), "structure"),
    "koppel-errors": Group(partial(errors.errors, namer=errors.koppel_type), "spelling"),
    "rare-pos": Group(partial(errors.errors, namer=errors.rare_pair), "structure"),
    "misspellings": Group(errors.misspellings, "spelling"),
    "words": Group(partial(wording.sequences, column="text", sizes=[1]), "wording"),
    "phrases": Group(partial(wording.sequences, column="text", sizes=[2, 3]), "wording"),
    "letters": Group(partial(wording.letters, sizes=[5]), "wording"),
    "pos": Group(partial(wording.sequences, column="tag", sizes=[1, 2, 3]), "structure"),
    "roles": Group(wording.roles, "structure"),
    "word-and-pos": Group(wording.words_beside_tags, "wording"),
    "edges": Group(wording.edges, "wording"),
    "punctuation": Group(wording.punctuation, "punctuation"),
    "doubts": Group(errors.doubts, "doubts"),
    "doubted-words": Group(partial(errors.doubts, beside="text"), "doubts"),
    "doubted-pos": Group(partial(errors.doubts, beside="tag"), "doubts"),
    "slips": Group(partial(errors.errors, namer=errors.slip), "spelling"),
    "grammar-errors": Group(partial(errors.errors, namer=errors.grammar_error), "grammar"),
    "skeletons": Group(partial(wording.sequences, column="skeleton", sizes=[3, 4]), "structure"),
    "skips": Group(wording.skips, "wording"),
    "joins": Group(wording.joins, "wording"),
    "misspelt-letters": Group(partial(errors.errors, namer=errors.changed_letters), "spelling"),
    "marks": Group(layout.marks, "punctuation"),
    "sentence-shapes": Group(layout.sentence_shapes, "punctuation"),
}
