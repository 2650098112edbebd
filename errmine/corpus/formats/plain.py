"""Plain text, with the marks that corpus builders put in it."""

import re
from collections.abc import Iterator

from errmine.corpus.formats.source import Source
from errmine.records import Document, Markup

_ICLE_HEADER = re.compile(r"\s*<ICLE[- ][^>\n]*>?", re.IGNORECASE)
_ICLE_MARK = re.compile(r"<[^<>\s]{1,12}>|<(?:R\b|[*?])|(?<!\S)(?:R|[*?])>")


def read(source: Source) -> Iterator[Document]:
    text = source.text()
    yield Document(source.name, text, markup=corpus_marks(text))


def corpus_marks(text: str) -> tuple[Markup, ...]:
    """Find ICLE's header, which names the writer's country, and its marks, closed or not."""
    header = _ICLE_HEADER.match(text)
    if not header:
        return ()
    marks = (Markup(*mark.span(), "name") for mark in _ICLE_MARK.finditer(text, header.end()))
    return (Markup(*header.span(), "break"), *marks)
