"""Plain text, with the marks that corpus builders put in it, and brat's annotations if they lie beside it."""

import re
from collections.abc import Iterator

from errmine.corpus.formats.source import Source
from errmine.records import Document, Markup

_ICLE_HEADER = re.compile(r"\s*<ICLE(?:[- ][-\w. ]*>|-[^\s>]*)\s*", re.IGNORECASE)
# <R> stands for a reference that was left out, <*> for a quotation, and <?> for a word that could not be read.
_UNMISTAKABLE_MARK = re.compile(r"[ \t]?<[R*?]>")
_ANY_MARK = re.compile(r"[ \t]?(?:<[^<>\s]{1,12}>|<(?:R\b|[*?])|(?<!\S)[R*?]>)")


def read(source: Source) -> Iterator[Document]:
    """Yield the file's text."""
    text = source.text()
    edits = None
    if (annotations := source.sibling(".ann")) is not None:
        from errmine.corpus.formats import brat

        edits = brat.read_edits(source, text, annotations)
    yield Document(source.name, text, edits=edits, markup=corpus_marks(text))


def corpus_marks(text: str) -> tuple[Markup, ...]:
    """Find ICLE's header, which names the writer's country, and its marks. After a header, a mark may be unclosed."""
    if "<" not in text:
        return ()
    header = _ICLE_HEADER.match(text)
    if not header:
        return tuple(map(_skipped, _UNMISTAKABLE_MARK.finditer(text)))
    return (_skipped(header), *map(_skipped, _ANY_MARK.finditer(text, header.end())))


def _skipped(mark: re.Match[str]) -> Markup:
    return Markup(*mark.span(), "skip")
