"""Check the patterns that a user wrote, and refuse those that could never match errmine's tokens.

spaCy accepts most of those without a word, and then finds nothing.
"""

import re
from typing import Any

from errmine.records import ErrmineError
from errmine.spacy_tokens import dependency_labels
from errmine.spacy_vocab import PENN_TAGS, UNIVERSAL_TAGS

TokenTests = dict[str, Any]  # what one token must be, such as {"LOWER": "on"}
Pattern = list[TokenTests]

MOST_REPEATS = 40
_EXAMPLE = '[{"LEMMA": "depend"}, {"TAG": "IN"}]'
_FROM_THE_TAGGER = frozenset({"DEP", "LEMMA", "POS", "TAG"})
_LACKING = frozenset({"ENT_ID", "ENT_IOB", "ENT_KB_ID", "ENT_TYPE", "MORPH", "SPACY", "_"})
_WORD_ATTRIBUTES = frozenset({"LEMMA", "LOWER", "ORTH", "TEXT"})
_LIST_TESTS = ("IN", "NOT_IN")
_WRAPPING_KEYS = ("pattern", "patterns")


def as_patterns(given: object) -> list[Pattern]:
    """The patterns in `given`, in the form that spaCy takes.

    `given` is a pattern, a phrase as a string, a dict with either under `pattern`, or a list of any of these.
    """
    if isinstance(given, str):
        return [_phrase_pattern(given)]
    if key := _wrapping_key(given):
        assert isinstance(given, dict)
        return as_patterns(given[key])
    if not (isinstance(given, list | tuple) and given):
        raise ErrmineError(f"a pattern is a list with an entry for each token, such as {_EXAMPLE}")
    if all(isinstance(token, dict) and not _wrapping_key(token) for token in given):
        return [list(map(_checked_token, given))]
    return [pattern for part in given for pattern in as_patterns(part)]


def needs_tags(pattern: Pattern) -> bool:
    """Whether the pattern tests something that only the grammar network gives."""
    return any(not _FROM_THE_TAGGER.isdisjoint(token) for token in pattern)


def _wrapping_key(entry: object) -> str | None:
    return next((key for key in _WRAPPING_KEYS if key in entry), None) if isinstance(entry, dict) else None


def _phrase_pattern(phrase: str) -> Pattern:
    """A pattern for these very words, in any letter case."""
    from errmine.detect.tokens import tokenize
    from errmine.spacy_tokens import matchable_words

    if phrase.lstrip().startswith(("[", "{")):
        raise ErrmineError(f"a pattern is a list, with no quotes around it, such as {_EXAMPLE}")
    words = matchable_words(phrase, tokenize(phrase))
    if not words:
        raise ErrmineError(f"the pattern {phrase!r} holds no word")
    return [{"LOWER": word.lower()} for word in words]


def _checked_token(token: dict[object, object]) -> TokenTests:
    return {str(name).upper(): _checked_test(str(name).upper(), test) for name, test in token.items()}


def _checked_test(attribute: str, test: object) -> object:
    """One attribute's test, with each value that it names checked."""
    if attribute in _LACKING:
        raise ErrmineError(f"errmine's tokens have no {attribute}: use LOWER, TEXT, LEMMA, TAG, POS or DEP")
    if isinstance(test, str):
        return _checked_value(attribute, test)
    if not isinstance(test, dict):
        return test
    checked = {str(operator).upper(): operand for operator, operand in test.items()}
    for operator in _LIST_TESTS:
        if isinstance(values := checked.get(operator), list | tuple):
            checked[operator] = [_checked_test(attribute, value) for value in values]
    return checked


def _checked_value(attribute: str, value: str) -> str:
    """A value as errmine's tokens would have it."""
    if attribute in _WORD_ATTRIBUTES:
        word = _checked_word(value)
        return word.lower() if attribute in ("LEMMA", "LOWER") else word
    if attribute == "OP" and any(int(count) > MOST_REPEATS for count in re.findall(r"\d{1,9}", value)):
        raise ErrmineError(f"OP {value!r} repeats a token more than {MOST_REPEATS} times: use + or *")
    if attribute in ("DEP", "POS", "TAG"):
        return _checked_label(attribute, value)
    return value


def _checked_word(value: str) -> str:
    from errmine.detect.tokens import normalize

    if len(value.split()) != 1:
        raise ErrmineError(f"{value!r} is not one word: give each word an entry of its own")
    word = normalize(value.strip())
    if word.lower() in ("n't", "'s", "'re", "'ve", "'ll", "'d", "'m"):
        raise ErrmineError(f'errmine does not split {value!r} from its word: name the whole word, such as "don\'t"')
    return word


def _checked_label(attribute: str, value: str) -> str:
    known = {"POS": UNIVERSAL_TAGS, "TAG": PENN_TAGS, "DEP": dependency_labels()}[attribute]
    for label in known:
        if label.lower() == value.strip().lower():
            return label
    raise ErrmineError(f"no token has the {attribute} {value!r}: the values are {' '.join(sorted(known))}")
