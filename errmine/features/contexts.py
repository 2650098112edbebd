"""Features of what surrounds a word: the context of each repair that was considered, and runs of dependency labels."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Literal

import numpy as np

from errmine.features.occurrences import Occurrences, runs
from errmine.features.view import Column, View
from errmine.hashing import chain, key

Form = Column | Literal["role"]

# Each context has a label, and the form to take from the word before (-1), the doubted word (0) or the next (1).
_CONTEXTS: dict[str, dict[int, Form]] = {
    "after": {-1: "text"},
    "on": {0: "stem"},
    "ending": {-1: "skeleton", 0: "skeleton"},
    "starting": {0: "skeleton", 1: "skeleton"},
    "ending roles": {-1: "role", 0: "role"},
    "starting roles": {0: "role", 1: "role"},
}


def doubt_contexts(view: View) -> Iterator[Occurrences]:
    """Each repair that the grammar network considered, with the words around it: `insert the after of`."""
    for label, forms in _CONTEXTS.items():
        yield _doubts_in_context(view, label, forms)


def role_runs(view: View) -> Iterator[Occurrences]:
    """Runs of two and three dependency labels, such as `nsubj advmod aux`. They show word order."""

    def name(first: int, size: int) -> str:
        return " ".join(_form(view, at, "role") for at in range(first, first + size))

    for size, keys in runs(view.roles, 3):
        if size > 1:
            yield Occurrences(keys, range(len(keys)), partial(name, size=size), size)


def _doubts_in_context(view: View, label: str, forms: Mapping[int, Form]) -> Occurrences:
    """At either end of the text, the doubted word stands in for its missing neighbour."""
    doubts = view.doubts
    keys = doubts.keys ^ np.uint32(key(label))
    for offset, form in forms.items():
        column = view.roles if form == "role" else view.columns[form]
        keys = chain(keys, column.take(doubts.words + offset, mode="clip"))

    def name(at: int) -> str:
        _, repair, _ = view.analysis.doubts[doubts.sources[at]]
        places = np.clip(doubts.words[at] + list(forms), 0, len(view.words) - 1)
        context = [_form(view, place, form) for place, form in zip(places, forms.values(), strict=True)]
        return " ".join([repair, label, *context])

    return Occurrences(keys, doubts.words, name)


def _form(view: View, at: int, form: Form) -> str:
    return view.analysis.roles[view.tokens.item(at)] if form == "role" else view.phrase(at, 1, form)
