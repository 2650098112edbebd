"""Analyses as spaCy Docs, alone or in a DocBin, with the findings in `doc.spans["errmine"]`."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from spacy.tokens import Doc, DocBin, Span, SpanGroup
from spacy.vocab import Vocab

from errmine.records import Analysis, Failure, Finding
from errmine.render.jsonl import finding_json
from errmine.spacy_tokens import english_vocab, universal_tags

SPANS_KEY = "errmine"
_HALF_A_SURROGATE_PAIR = re.compile("[\ud800-\udfff]")
_SPACE_OR_MARKUP = re.compile(r"\s+|\S+")
_NOT_SPACE = re.compile(r"\S")


class _Word(NamedTuple):
    start: int
    end: int
    tag: str
    universal_tag: str
    opens_sentence: bool


def to_doc(analysis: Analysis, vocab: Vocab | None = None) -> Doc:
    """A Doc with the document's exact text, errmine's tokens, tags and sentences, and the labels in `user_data`."""
    document = analysis.document
    text = _encodable(document.text)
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
    doc.user_data.update({column: label and _encodable(label) for column, label in labels.items()})
    add_findings(doc, analysis.findings)
    return doc


def doc_bin(items: Iterable[Analysis | Failure]) -> bytes:
    """A Doc for each document. One that could not be read is empty, and its `user_data` has the `error`."""
    docs = DocBin(store_user_data=True)
    for item in items:
        if isinstance(item, Failure):
            docs.add(Doc(english_vocab(), user_data={"id": _encodable(item.id), "error": _encodable(item.error)}))
        else:
            docs.add(to_doc(item))
    return docs.to_bytes()


def add_findings(doc: Doc, findings: Sequence[Finding], spans_key: str = SPANS_KEY) -> None:
    """Give the Doc a span for each finding, labelled with its code. The group's `attrs` has the exact findings."""
    text = doc.text
    spans = [_span(doc, text, finding) for finding in findings]
    exact = [
        {name: _encodable(value) if isinstance(value, str) else value for name, value in finding_json(finding).items()}
        for finding in findings
    ]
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
    tokens, openings = analysis.tokens, set(analysis.tokens.sentence_starts[1:])
    tags = analysis.tags or [""] * len(tokens)
    coarse_tags = universal_tags(analysis) or tags
    position = 0
    for at, (start, end) in enumerate(zip(tokens.starts, tokens.ends, strict=True)):
        yield from _words_between(text, position, start)
        yield _Word(start, end, tags[at], coarse_tags[at], at in openings)
        position = end
    yield from _words_between(text, position, len(text))


def _words_between(text: str, start: int, end: int) -> Iterator[_Word]:
    for run in _SPACE_OR_MARKUP.finditer(text, start, end):
        # A single space after a token belongs to that token.
        first = run.start() + 1 if run[0][0] == " " and run.start() else run.start()
        if first < run.end():
            tag, universal_tag = ("_SP", "SPACE") if run[0].isspace() else ("XX", "X")
            yield _Word(first, run.end(), tag, universal_tag, opens_sentence=False)


def _encodable(text: str) -> str:
    """spaCy stores UTF-8, which has no place for half of a surrogate pair. Offsets stay as they are."""
    return _HALF_A_SURROGATE_PAIR.sub("\ufffd", text)
