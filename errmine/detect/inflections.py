"""The forms of English nouns, verbs and adjectives."""

from collections import defaultdict
from functools import cache

from errmine import lexicons

FORMS = {
    "noun": ("singular", "plural"),
    "verb": ("base", "third-person", "past", "participle", "gerund"),
    "adjective": ("positive", "comparative", "superlative"),
}
_PLACE = {form: (kind, column) for kind, forms in FORMS.items() for column, form in enumerate(forms)}


@cache
def paradigms(kind: str) -> dict[str, list[str]]:
    """Each word's paradigm, in the order of FORMS. The table lists common lemmas first, and the first wins."""
    by_word: dict[str, list[str]] = {}
    for paradigm in reversed(_table()[kind]):
        by_word.update(dict.fromkeys(paradigm, paradigm))
    return by_word


def inflect(word: str, form: str) -> str | None:
    kind, column = _PLACE[form]
    paradigm = paradigms(kind).get(word)
    return paradigm[column] if paradigm else None


@cache
def _table() -> dict[str, list[list[str]]]:
    by_kind = defaultdict(list)
    for kind, *paradigm in lexicons.rows("inflections.tsv"):
        by_kind[kind].append(paradigm)
    return by_kind
