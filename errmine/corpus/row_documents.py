"""Make a Document of each row of a table."""

import logging
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from errmine import labels
from errmine.corpus.formats.plain import corpus_marks
from errmine.corpus.tables import Row
from errmine.records import Document, Edit, Failure

log = logging.getLogger("errmine")

_OWN_FIELDS = frozenset({"id", "text", "l1", "author"})  # a Document's; every other column goes into its metadata
_MAX_METADATA_CHARACTERS = 500  # longer cells, such as PELIC's token lists, are not labels
_TEXT_OR_NONE = (str, type(None))


def row_documents(rows: Iterable[Row | Failure]) -> Iterator[Document | Failure]:
    """A Document for each row, or a Failure if it has no text. PELIC's redrafts are left out, with a warning."""
    redrafts, table = 0, ""
    for row in rows:
        if isinstance(row, Failure):
            yield row
        elif _is_redraft(row):
            redrafts += 1
            table = row.table
        else:
            yield _document(row)
    if redrafts:
        log.warning("%s: redrafts left out (rows whose version is not 1): %d", table, redrafts)


def metadata_in(cells: Mapping[str, Any]) -> dict[str, str]:
    """The labels in a row other than its language and its writer. Lists and long texts are not labels."""
    metadata = {}
    for column, cell in cells.items():
        if column in _OWN_FIELDS or isinstance(cell, (list, tuple, dict)):
            continue
        label = labels.cell_text(cell)
        if len(label) <= _MAX_METADATA_CHARACTERS:
            metadata[column] = label
    return metadata


def checked_edit(start: object, end: object, error_type: Any, correction: Any, text: str) -> Edit | None:
    """An Edit of these values from a JSON file. None unless they have the right types and lie within the text."""
    if type(start) is not int or type(end) is not int:  # isinstance would let `true` pass for 1
        return None
    are_texts = isinstance(error_type, _TEXT_OR_NONE) and isinstance(correction, _TEXT_OR_NONE)
    return Edit(start, end, error_type, correction) if are_texts and 0 <= start <= end <= len(text) else None


def _is_redraft(row: Row) -> bool:
    """PELIC, known by its `anon_id` column, has a row for each version of an answer."""
    return "anon_id" in row.header and labels.cell_text(row.cells.get("version")) not in ("", "1", "1.0")


def _document(row: Row) -> Document | Failure:
    cells = row.cells
    own_id = labels.cell_text(cells.get("id"))
    name = row.place if labels.is_missing(own_id) else own_id
    text = cells["text"]
    if labels.is_missing(labels.cell_text(text)):
        return Failure(name, "has no text")
    if not isinstance(text, str):
        return Failure(name, "has a `text` that is not a string")
    edits = None
    if isinstance(cells.get("edits"), list):
        edits = _edits(cells["edits"], text)
        if edits is None:
            return Failure(name, "has an edit whose `start`, `end`, `type` or `correction` does not fit its text")
    l1, author = labels.name_in(cells.get("l1")), labels.name_in(cells.get("author"))
    return Document(name, text, l1, author, metadata_in(cells), edits, corpus_marks(text), table=row.table)


def _edits(listed: list[object], text: str) -> tuple[Edit, ...] | None:
    """The edits in a row's list. None if any of them is wrong."""
    edits = []
    for fields in listed:
        if not isinstance(fields, dict):
            return None
        edit = checked_edit(fields.get("start"), fields.get("end"), fields.get("type"), fields.get("correction"), text)
        if edit is None:
            return None
        edits.append(edit)
    return tuple(edits)
