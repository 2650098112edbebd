"""The vocabulary that errmine's spaCy Docs share, and the Universal Dependencies names of its parts of speech."""

from __future__ import annotations

from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from spacy.vocab import Vocab

    from errmine.records import Analysis

_PENN_TAGS_BY_UNIVERSAL_TAG = {
    "ADJ": "AFX JJ JJR JJS",
    "ADP": "IN RP",
    "ADV": "RB RBR RBS WRB",
    "AUX": "MD",
    "CCONJ": "CC",
    "DET": "DT PDT",
    "INTJ": "UH",
    "NOUN": "NN NNS",
    "NUM": "CD",
    "PART": "POS TO",
    "PRON": "EX PRP PRP$ WDT WP WP$",
    "PROPN": "NNP NNPS",
    "PUNCT": ". , : `` '' \" -LRB- -RRB- HYPH NFP",
    "SYM": "$ # SYM",
    "VERB": "VB VBD VBG VBN VBP VBZ",
    "X": "ADD FW LS XX",
}
_UNIVERSAL_TAG = {penn: tag for tag, penn_tags in _PENN_TAGS_BY_UNIVERSAL_TAG.items() for penn in penn_tags.split()}
# Penn tags do not tell "have" in "have gone" from "have a car", nor "after he left" from "after lunch". Roles do.
_UNIVERSAL_TAG_BY_ROLE = {("VERB", "aux"): "AUX", ("VERB", "auxpass"): "AUX", ("ADP", "mark"): "SCONJ"}
PENN_TAGS = frozenset(_UNIVERSAL_TAG)
UNIVERSAL_TAGS = frozenset({*_UNIVERSAL_TAG.values(), *_UNIVERSAL_TAG_BY_ROLE.values()})


@cache
def english_vocab() -> Vocab:
    """The vocabulary that errmine's Docs share. A Matcher for them must be made with it."""
    import spacy

    return spacy.blank("en").vocab


def universal_tags(analysis: Analysis) -> list[str]:
    """Each token's Universal Dependencies part of speech. Empty if only spelling was asked for."""
    coarse = [_UNIVERSAL_TAG.get(tag, "X") for tag in analysis.tags]
    if not analysis.roles:
        return coarse
    return [_UNIVERSAL_TAG_BY_ROLE.get((tag, role), tag) for tag, role in zip(coarse, analysis.roles, strict=True)]
