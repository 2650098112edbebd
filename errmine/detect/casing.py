"""Letter case: reading text in capitals, and giving a suggestion the case of the word it replaces."""

from errmine.records import Tokens

_SHARE_IN_CAPITALS = 0.7  # of a sentence's words, above which it counts as written in capitals


def shouted(tokens: Tokens) -> set[int]:
    """The tokens of sentences written in capitals, where case says nothing about names or acronyms."""
    found: set[int] = set()
    is_upper = list(map(str.isupper, tokens.forms))
    if is_upper.count(True) < 2:
        return found
    for sentence in tokens.sentences():
        in_capitals = is_upper[sentence.start : sentence.stop].count(True)
        if in_capitals > 1:
            word_count = sum([form[0].isalpha() for form in tokens.forms[sentence.start : sentence.stop]])
            if in_capitals > _SHARE_IN_CAPITALS * word_count:
                found.update(sentence)
    return found


def sentence_case(tokens: Tokens, in_capitals: set[int] | None = None) -> list[str]:
    """The forms, with sentences in capitals brought down to ordinary case. `in_capitals` is `shouted(tokens)`."""
    forms, openings = list(tokens.forms), set(tokens.sentence_starts)
    for at in shouted(tokens) if in_capitals is None else in_capitals:
        word = forms[at].lower()
        forms[at] = word.capitalize() if at in openings or is_pronoun_i(word) else word
    return forms


def capitalized(word: str) -> str:
    """The word with a capital first. Unlike str.capitalize, this leaves the other letters as they are."""
    return word[:1].upper() + word[1:]


def cased_like(written: str, suggestion: str) -> str:
    """The suggestion in capitals, or with a first capital, if the written word is so."""
    if written.isupper() and len(written) > 1:
        return suggestion.upper()
    return capitalized(suggestion) if written[:1].isupper() else suggestion


def has_inner_capital(word: str) -> bool:
    """Whether a letter after the first is a capital, as in `iPhone` or `BBC`."""
    return word[1:] != word[1:].lower()


def is_pronoun_i(word: str) -> bool:
    """Whether the word is `I` or a contraction such as `I'm`, with or without its capital."""
    return word.partition("'")[0] in ("i", "I")
