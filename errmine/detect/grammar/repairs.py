"""Work out an error's code from its correction alone."""

from collections import Counter
from functools import lru_cache

from errmine.detect.inflections import paradigms
from errmine.detect.tokens import tokenize

_BASE_FORM, _THIRD_PERSON, _PAST = range(3)  # the first columns of a verb's paradigm
_ARTICLES = frozenset({"a", "an", "the"})
_PREPOSITIONS = frozenset(
    {"about", "at", "by", "during", "for", "from", "in", "into", "of", "on", "since", "to", "with"}
)


@lru_cache(20_000)
def code_of_change(written: str, meant: str) -> str | None:
    """The code for changing `written` into `meant`, or None if the change does not say. For sources without codes."""
    before, after = (Counter(tokenize(phrase.lower()).forms) for phrase in (written, meant))
    removed, added = list(before - after), list(after - before)
    changed = set(removed + added)
    if not changed:
        return "grammar.punctuation" if written.lower().split() == meant.lower().split() else "grammar.word-order"
    if not any(map(str.isalnum, "".join(changed))):
        return "grammar.punctuation"
    if changed <= _ARTICLES:
        return "grammar.article"
    if changed <= _PREPOSITIONS:
        return "grammar.preposition"
    if len(removed) == len(added) == 1:
        return _code_of_inflection(removed[0], added[0])
    return None if removed else "grammar.missing-word"


def _code_of_inflection(written: str, meant: str) -> str | None:
    if meant in paradigms("noun").get(written, ()):
        return "grammar.number"
    verb = paradigms("verb").get(written, [])
    if meant not in verb:
        return None
    columns = {verb.index(written), verb.index(meant)}
    if columns == {_BASE_FORM, _THIRD_PERSON}:
        return "grammar.agreement"
    return "grammar.tense" if max(columns) == _PAST else "grammar.verb-form"
