"""The words that carry grammar rather than topic, which profiles and the classifier both treat apart."""

from functools import cache

from errmine import lexicons


@cache
def function_words() -> frozenset[str]:
    return frozenset(lexicons.words("function-words.txt"))
