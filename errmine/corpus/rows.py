"""A table's rows -> Documents."""

import logging
from collections.abc import Iterator
from dataclasses import replace

from errmine.corpus.limits import UnreadableError
from errmine.corpus.tables import Numbered, Row
from errmine.records import Document, Edit, Failure

log = logging.getLogger("errmine")
_WORDS = (str, type(None))
_MAX_METADATA_CHARACTERS = 500  # longer cells, such as PELIC's token lists, are not labels


def cell(value: object) -> str:
    """A spreadsheet holds the id 7 as 7.0."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return "" if value is None else str(value).replace("\0", "").strip()


def labelled(document: Document, row: Row) -> Document:
    labels = {name: cell(value) for name, value in row.items() if not isinstance(value, list | dict) and name != "text"}
    l1, author = labels.pop("l1", ""), labels.pop("author", "") or labels.pop("anon_id", "")
    metadata = {
        name: value for name, value in labels.items() if name != "id" and 0 < len(value) <= _MAX_METADATA_CHARACTERS
    }
    return replace(
        document, l1=l1 or document.l1, author=author or document.author, metadata={**document.metadata, **metadata}
    )


def documents(source: str, rows: Numbered) -> Iterator[Document | Failure]:
    count = redrafts = 0
    for count, (line, row) in enumerate(rows, 1):  # noqa: B007
        if isinstance(row, UnreadableError):
            yield Failure(f"{source}:{line}", str(row))
        elif "anon_id" in row and cell(row.get("version")) not in ("", "1"):  # PELIC
            redrafts += 1
        else:
            yield _document(cell(row.get("id")) or f"{source}:{line}", row)
    if redrafts:
        log.warning("%s: redrafts left out (rows whose version is not 1): %d", source, redrafts)
    if not count:
        raise UnreadableError("has no rows")


def _document(name: str, row: Row) -> Document | Failure:
    text = row.get("text") or ""
    if not isinstance(text, str):
        return Failure(name, "has a `text` that is not a string")
    if not text.strip():
        return Failure(name, "has no text")
    if not isinstance(row.get("edits"), list):
        return labelled(Document(name, text), row)
    edits = [_edit(fields, len(text)) for fields in row["edits"]]
    if not all(edits):
        return Failure(name, "has an edit whose `start`, `end`, `type` or `correction` does not fit its text")
    return labelled(Document(name, text, edits=tuple(filter(None, edits))), row)


def _edit(fields: object, length: int) -> Edit | None:
    if not isinstance(fields, dict):
        return None
    start, end, kind, correction = map(fields.get, ("start", "end", "type", "correction"))
    fits = isinstance(start, int) and isinstance(end, int) and 0 <= start <= end <= length
    are_words = isinstance(kind, _WORDS) and isinstance(correction, _WORDS)
    return Edit(fields["start"], fields["end"], kind, correction) if fits and are_words else None
