"""errmine's tokens and tags as spaCy knows them. No trained pipeline is needed."""

from __future__ import annotations

from functools import cache
from typing import TYPE_CHECKING

from errmine.records import Analysis

if TYPE_CHECKING:
    from spacy.tokens import Doc
    from spacy.vocab import Vocab

_PENN_TAGS = {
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
}
_UNIVERSAL_TAG = {penn: universal for universal, tags in _PENN_TAGS.items() for penn in tags.split()}
# Penn tags do not tell "have" in "have gone" from "have a car", nor "after he left" from "after lunch". Roles do.
_UNIVERSAL_TAG_BY_ROLE = {("VERB", "aux"): "AUX", ("VERB", "auxpass"): "AUX", ("ADP", "mark"): "SCONJ"}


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


def token_doc(analysis: Analysis, vocab: Vocab | None = None) -> Doc:
    """A Doc for matching patterns: `doc[i]` is errmine's token `i`, with no tokens for line breaks or markup.

    Its text is made of the normalised forms, so take offsets from `analysis.tokens`.
    """
    from spacy.tokens import Doc

    tokens = analysis.tokens
    openings = set(tokens.sentence_starts)
    doc = Doc(
        english_vocab() if vocab is None else vocab,
        words=tokens.forms,
        tags=analysis.tags or None,
        pos=universal_tags(analysis) or None,
        sent_starts=[at in openings for at in range(len(tokens))],
    )
    # Given to the constructor, labels without heads would make every token a sentence.
    for token, role in zip(doc, analysis.roles, strict=False):
        token.dep_ = role
    return doc
