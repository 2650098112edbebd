"""The forms of English nouns, verbs and adjectives, from the table in lexicons/inflections.tsv."""

import re
from collections import defaultdict
from functools import cache, lru_cache

from errmine import lexicons

# A paradigm is a row of the table: one word's forms, in this order.
FORMS = {
    "noun": ("singular", "plural"),
    "verb": ("base", "third-person", "past", "participle", "gerund"),
    "adjective": ("positive", "comparative", "superlative"),
}
FORM_OF_TAG = {
    "NN": "singular", "NNS": "plural",
    "VB": "base", "VBP": "base", "VBZ": "third-person", "VBD": "past", "VBN": "participle", "VBG": "gerund",
    "JJ": "positive", "JJR": "comparative", "JJS": "superlative", "RBR": "comparative", "RBS": "superlative",
}  # fmt: skip
_KIND_AND_COLUMN = {form: (kind, column) for kind, forms in FORMS.items() for column, form in enumerate(forms)}
# The table has one word for each form. These verbs have a second.
_SECOND_FORMS = {
    "am": "be", "are": "be", "were": "be", "got": "get", "burnt": "burn", "dreamt": "dream", "learnt": "learn",
    "smelt": "smell", "spelt": "spell", "spilt": "spill", "spoilt": "spoil",
}  # fmt: skip
_PLURAL_ENDING = re.compile(r"(?<=[sxz])es$|(?<=[cs]h)es$|(?<=[^s'])s$")


@cache
def paradigms(kind: str) -> dict[str, list[str]]:
    """The paradigm of every form of every noun, verb or adjective. A form that two words share has the commoner's."""
    by_word: dict[str, list[str]] = {}
    for paradigm in reversed(_table()[kind]):
        for word in paradigm:
            by_word[word] = paradigm
    return by_word


def inflect(word: str, form: str) -> str | None:
    """Another form of a word in lower case, such as the `past` of `goes`. None if the table lacks the word."""
    kind, column = _KIND_AND_COLUMN[form]
    paradigm = paradigms(kind).get(word)
    return paradigm[column] if paradigm else None


@lru_cache(50_000)
def lemma(word: str, tag: str) -> str:
    """The dictionary form of a word in lower case. Its Penn tag tells `leaves` the noun from `leaves` the verb."""
    form = FORM_OF_TAG.get(tag)
    if form is None:
        return word
    if tag.startswith("VB") and word in _SECOND_FORMS:
        return _SECOND_FORMS[word]
    if form == "plural" and word == "leaves":  # the table puts `leave` first, for being a common verb
        return "leaf"
    if word in _lemmas_of(form):
        return _lemmas_of(form)[word]
    # The tag may be wrong, as it often is beside an error, or the spelling British: travelled.
    kind, _ = _KIND_AND_COLUMN[form]
    american = re.sub(r"ll(?=ed$|ing$)", "l", word)
    if paradigm := paradigms(kind).get(word) or paradigms("verb").get(word) or paradigms("verb").get(american):
        return paradigm[0]
    if form in ("plural", "third-person"):
        return _PLURAL_ENDING.sub("", re.sub("ies$", "y", word))
    return word


@cache
def _lemmas_of(form: str) -> dict[str, str]:
    kind, column = _KIND_AND_COLUMN[form]
    return {paradigm[column]: paradigm[0] for paradigm in reversed(_table()[kind])}


@cache
def _table() -> dict[str, list[list[str]]]:
    """The paradigms of each kind of word, commonest first."""
    by_kind = defaultdict(list)
    for kind, *paradigm in lexicons.rows("inflections.tsv"):
        by_kind[kind].append(paradigm)
    return by_kind
