"""An Analysis as a spaCy Doc, with the findings in `doc.spans["errmine"]`."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from spacy.tokens import Doc, Span, SpanGroup
from spacy.vocab import Vocab

from errmine.spacy_vocab import english_vocab, universal_tags

if TYPE_CHECKING:  # Analysis.to_doc imports this module
    from errmine.records import Analysis, Finding

SPANS_KEY = "errmine"
_HALF_A_SURROGATE_PAIR = re.compile("[\ud800-\udfff]")
_SPACE_OR_MARKUP = re.compile(r"\s+|\S+")
_NOT_SPACE = re.compile(r"\S")


class _Word(NamedTuple):
    """One token of the Doc."""

    start: int
    end: int
    tag: str
    universal_tag: str
    opens_sentence: bool


def to_doc(analysis: Analysis, vocab: Vocab | None = None) -> Doc:
    """A Doc with the document's exact text, errmine's tokens, tags and sentences, and the labels in `user_data`."""
    document = analysis.document
    text = encodable(document.text)
    words = list(_words(analysis, text))
    next_starts = [*(word.start for word in words), len(text)][1:]
    doc = Doc(
        english_vocab() if vocab is None else vocab,
        words=[text[word.start : word.end] for word in words],
        spaces=[word.end < next_start for word, next_start in zip(words, next_starts, strict=True)],
        tags=[word.tag for word in words] if analysis.tags else None,
        pos=[word.universal_tag for word in words] if analysis.tags else None,
        sent_starts=[at == 0 or word.opens_sentence for at, word in enumerate(words)],
    )
    labels = {**document.metadata, "id": document.id, "l1": document.l1, "author": document.author}
    doc.user_data.update({column: label and encodable(label) for column, label in labels.items()})
    add_findings(doc, analysis.findings)
    return doc


def add_findings(doc: Doc, findings: Sequence[Finding], spans_key: str = SPANS_KEY) -> None:
    """Give the Doc a span for each finding, labelled with its code. The group's `attrs` has the exact findings."""
    text = doc.text
    spans = [_span(doc, text, finding) for finding in findings]
    exact = [_encodable_fields(finding) for finding in findings]
    doc.spans[spans_key] = SpanGroup(doc, name=spans_key, attrs={"findings": exact}, spans=spans)


def _span(doc: Doc, text: str, finding: Finding) -> Span:
    """A span can't be empty, so something missing marks the token after it, or else the last token."""
    start, end = finding.start, finding.end
    if not finding.original.strip():
        following = _NOT_SPACE.search(text, end)
        start = following.start() if following else len(text.rstrip()) - 1
        end = start + 1
    span = doc.char_span(start, end, finding.code, alignment_mode="expand")
    return span or Span(doc, len(doc) - 1, len(doc), finding.code)


def _words(analysis: Analysis, text: str) -> Iterator[_Word]:
    """errmine's tokens, and between them tokens for line breaks and markup, so that no character is lost."""
    tokens, sentence_starts = analysis.tokens, set(analysis.tokens.sentence_starts[1:])
    tags = analysis.tags or [""] * len(tokens)
    coarse_tags = universal_tags(analysis) or tags
    position = 0
    for at, (start, end) in enumerate(zip(tokens.starts, tokens.ends, strict=True)):
        yield from _words_between(text, position, start)
        yield _Word(start, end, tags[at], coarse_tags[at], at in sentence_starts)
        position = end
    yield from _words_between(text, position, len(text))


def _words_between(text: str, start: int, end: int) -> Iterator[_Word]:
    """Tokens for the spaces and the markup between two of errmine's tokens."""
    for run in _SPACE_OR_MARKUP.finditer(text, start, end):
        is_space_after_a_token = run.start() > 0 and run[0].startswith(" ")  # spaCy keeps that one with the token
        first = run.start() + 1 if is_space_after_a_token else run.start()
        if first < run.end():
            tag, universal_tag = ("_SP", "SPACE") if run[0].isspace() else ("XX", "X")
            yield _Word(first, run.end(), tag, universal_tag, opens_sentence=False)


def _encodable_fields(finding: Finding) -> dict[str, object]:
    return {name: encodable(value) if isinstance(value, str) else value for name, value in finding.to_json().items()}


def encodable(text: str) -> str:
    """The text with any half of a surrogate pair replaced, since spaCy stores UTF-8. Offsets stay as they are."""
    return _HALF_A_SURROGATE_PAIR.sub("\ufffd", text)
