"""A table's rows -> Documents."""

import logging
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from errmine import labels
from errmine.corpus.formats.plain import corpus_marks
from errmine.corpus.tables import Row
from errmine.records import Document, Edit, Failure

log = logging.getLogger("errmine")
_WORDS = (str, type(None))
_MAX_METADATA_CHARACTERS = 500  # longer cells, such as PELIC's token lists, are not labels


def documents(rows: Iterable[Row | Failure]) -> Iterator[Document | Failure]:
    redrafts, table = 0, ""
    for row in rows:
        if isinstance(row, Failure):
            yield row
        elif _is_redraft(row):
            redrafts, table = redrafts + 1, row.table
        else:
            yield _document(row)
    if redrafts:
        log.warning("%s: redrafts left out (rows whose version is not 1): %d", table, redrafts)


def labelled(document: Document, cells: Mapping[str, Any]) -> Document:
    """Give a document the labels in a row. Where the row has no value, the document keeps its own."""
    metadata = dict(document.metadata)
    for name, cell in cells.items():
        if name in ("id", "text", "l1", "author") or isinstance(cell, list | tuple | dict):
            continue
        label = labels.cell_text(cell)
        if len(label) <= _MAX_METADATA_CHARACTERS and not (name in metadata and labels.is_missing(label)):
            metadata[name] = label
    l1, author = labels.name_in(cells.get("l1")), labels.name_in(cells.get("author"))
    return replace(document, l1=l1 or document.l1, author=author or document.author, metadata=metadata)


def _is_redraft(row: Row) -> bool:
    """PELIC has a row for each version of an answer."""
    return "anon_id" in row.header and labels.cell_text(row.cells.get("version")) not in ("", "1", "1.0")


def _document(row: Row) -> Document | Failure:
    own_id = labels.cell_text(row.cells.get("id"))
    name = row.place if labels.is_missing(own_id) else own_id
    text, listed = row.cells["text"], row.cells.get("edits")
    if labels.is_missing(labels.cell_text(text)):
        return Failure(name, "has no text")
    if not isinstance(text, str):
        return Failure(name, "has a `text` that is not a string")
    document = labelled(Document(name, text, markup=corpus_marks(text), table=row.table), row.cells)
    if not isinstance(listed, list):
        return document
    edits = [_edit(fields, len(text)) for fields in listed]
    if not all(edits):
        return Failure(name, "has an edit whose `start`, `end`, `type` or `correction` does not fit its text")
    return replace(document, edits=tuple(filter(None, edits)))


def _edit(fields: object, length: int) -> Edit | None:
    if not isinstance(fields, dict):
        return None
    start, end, kind, correction = map(fields.get, ("start", "end", "type", "correction"))
    fits = isinstance(start, int) and isinstance(end, int) and 0 <= start <= end <= length
    are_words = isinstance(kind, _WORDS) and isinstance(correction, _WORDS)
    return Edit(fields["start"], fields["end"], kind, correction) if fits and are_words else None
