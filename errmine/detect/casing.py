"""Letter case: reading text in capitals, and giving a suggestion the case of the word it replaces."""

from errmine.records import Tokens


def shouted(tokens: Tokens) -> set[int]:
    """The tokens of sentences written in capitals, where case says nothing about names or acronyms."""
    found: set[int] = set()
    for sentence in tokens.sentences():
        capitals = sum(map(str.isupper, tokens.forms[sentence.start : sentence.stop]))
        if capitals > 1 and capitals > 0.7 * sum(tokens.forms[index][0].isalpha() for index in sentence):
            found.update(sentence)
    return found


def sentence_case(tokens: Tokens) -> list[str]:
    """The forms, with sentences in capitals brought down to ordinary case."""
    forms, openings = list(tokens.forms), set(tokens.sentence_starts)
    for index in shouted(tokens):
        form = forms[index].lower()
        forms[index] = form.capitalize() if index in openings or form == "i" or form.startswith("i'") else form
    return forms


def capitalized(word: str) -> str:
    return word[:1].upper() + word[1:]


def cased_like(written: str, suggestion: str) -> str:
    if written.isupper() and len(written) > 1:
        return suggestion.upper()
    return capitalized(suggestion) if written[:1].isupper() else suggestion
