"""Which words may be names, and the placeholders that replace names in a text's reading.

The classifier masks names too. This module needs no dictionary, so classifying an analysed text never loads one.
"""

from functools import cache

from errmine import lexicons

NAME, ACRONYM, NATIONALITY, NATIONALS = PLACEHOLDERS = ("Jordan", "UK", "French", "Germans")
TITLES = frozenset({"mr", "mrs", "ms", "dr", "prof", "st", "mt", "jr", "sr"})
_FORMS_OF_ADDRESS = TITLES | {"dear", "madam", "miss", "sir", "sirs"}


@cache
def proper_word_kinds() -> dict[str, str]:
    """The kind of each listed word that takes a capital, such as `place` or `calendar`. Keys are in lower case."""
    return dict(lexicons.rows("proper-words.tsv"))


def is_placeholder(form: str) -> bool:
    """Whether a word of the reading is one of those that replace names."""
    return form.removesuffix("'s") in PLACEHOLDERS


def may_be_name(lower: str) -> bool:
    """False for forms of address, days and months, which take a capital but say nothing about the writer."""
    return lower not in _FORMS_OF_ADDRESS and proper_word_kinds().get(lower) != "calendar"
