"""The words that carry grammar rather than topic, such as articles, prepositions and pronouns."""

from functools import cache

from errmine import lexicons


@cache
def function_words() -> frozenset[str]:
    """The bundled list, in lower case."""
    return frozenset(lexicons.words("function-words.txt"))
