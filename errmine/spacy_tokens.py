"""errmine's tokens and tags as spaCy knows them. No trained pipeline is needed."""

from __future__ import annotations

import json
from functools import cache
from typing import TYPE_CHECKING, Any

from errmine import lexicons
from errmine.records import Analysis, Tokens
from errmine.spacy_vocab import english_vocab, universal_tags

if TYPE_CHECKING:
    from spacy.tokens import Doc


@cache
def dependency_labels() -> frozenset[str]:
    """The roles that the grammar network can give a token."""
    return frozenset(json.loads((lexicons.FOLDER / "grammar" / "labels.json").read_bytes())["role"])


def lemmas(analysis: Analysis) -> list[str]:
    """Each token's dictionary form, in lower case. A misspelt word has that of its correction."""
    from errmine.detect.inflections import lemma
    from errmine.detect.names import is_placeholder

    written = matchable_words(analysis.document.text, analysis.tokens)
    read = analysis.reading or written
    spelt_right = [word if is_placeholder(as_read) else as_read for word, as_read in zip(written, read, strict=True)]
    return [lemma(word.lower(), tag) for word, tag in zip(spelt_right, analysis.tags, strict=True)]


def matchable_words(text: str, tokens: Tokens) -> list[str]:
    """The tokens' forms, but with code and addresses as they were written, not as the name that stands for them."""
    words = list(tokens.forms)
    for at in tokens.stand_ins:
        written = text[tokens.starts[at] : tokens.ends[at]]
        words[at] = written.encode(errors="replace").decode() or words[at]  # spaCy refuses half of a surrogate pair
    return words


def token_doc(analysis: Analysis, with_tags: bool = True) -> Doc:
    """A Doc for matching patterns: `doc[i]` is errmine's token `i`, with no tokens for line breaks or markup.

    Its text is made of the normalised forms, so take offsets from `analysis.tokens`.
    """
    import numpy as np
    from spacy.tokens import Doc

    tokens, vocab = analysis.tokens, english_vocab()
    openings = set(tokens.sentence_starts)
    words = matchable_words(analysis.document.text, tokens)
    doc = Doc(vocab, words=words, sent_starts=[at in openings for at in range(len(tokens))])
    if not (with_tags and analysis.tags):
        return doc
    # Doc's constructor would take these too, but given roles without heads it makes every token a sentence.
    columns = {"TAG": analysis.tags, "POS": universal_tags(analysis), "LEMMA": lemmas(analysis), "DEP": analysis.roles}
    for attribute, labels in columns.items():
        if labels:
            ids = {label: vocab.strings.add(label) for label in set(labels)}
            column: Any = np.array([ids[label] for label in labels], np.uint64)
            doc.from_array(attribute, column)
    return doc
