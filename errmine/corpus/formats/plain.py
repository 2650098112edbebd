"""Plain text, with the marks that corpus builders put in it, and brat's annotations if they lie beside it."""

import re
from collections.abc import Iterator

from errmine.corpus.formats.brat import edits_beside
from errmine.corpus.formats.source import Source
from errmine.records import Document, Markup

_ICLE_HEADER = re.compile(r"\s*<ICLE(?:[- ][-\w. ]*>|-[^\s>]*)\s*", re.IGNORECASE)
# <R> stands for a reference that was left out, <*> for a quotation, and <?> for a word that could not be read.
_UNMISTAKABLE_MARK = re.compile(r"[ \t]?<[R*?]>")
_ANY_MARK = re.compile(r"[ \t]?(?:<[^<>\s]{1,12}>|<(?:R\b|[*?])|(?<!\S)[R*?]>)")


def read(source: Source) -> Iterator[Document]:
    text = source.text()
    yield Document(source.name, text, edits=edits_beside(source, text), markup=corpus_marks(text))


def corpus_marks(text: str) -> tuple[Markup, ...]:
    """Find ICLE's header, which names the writer's country, and its marks. After a header, a mark may be unclosed."""
    if "<" not in text:
        return ()
    header = _ICLE_HEADER.match(text)
    found = [header, *_ANY_MARK.finditer(text, header.end())] if header else _UNMISTAKABLE_MARK.finditer(text)
    return tuple(Markup(*mark.span(), "skip") for mark in found)
