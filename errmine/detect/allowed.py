"""The words of `--allow`, which no detector may flag."""

from functools import lru_cache

from errmine.records import Tokens
from errmine.settings import Settings


def allowed_words(settings: Settings) -> frozenset[str]:
    """The allowed words, in lower case."""
    return _in_lower_case(settings.allow)


def allowed_tokens(tokens: Tokens, settings: Settings) -> set[int]:
    """The tokens that are an allowed word, or its possessive."""
    words = allowed_words(settings)
    if not words:
        return set()
    lower_forms = map(str.lower, tokens.forms)
    return {at for at, form in enumerate(lower_forms) if form in words or form.removesuffix("'s") in words}


@lru_cache(4)
def _in_lower_case(words: tuple[str, ...]) -> frozenset[str]:
    return frozenset(map(str.lower, words))
