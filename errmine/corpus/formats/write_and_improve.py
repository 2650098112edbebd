"""The JSON in which the BEA 2019 task gave out Write & Improve, LOCNESS and FCE: an essay a line."""

import io
from collections.abc import Iterator
from typing import Any

from errmine.corpus.decoding import decode, parse_json
from errmine.corpus.errors import UnreadableError
from errmine.corpus.formats.source import Source
from errmine.corpus.row_documents import checked_edit
from errmine.records import Document, Edit, Failure

_COLUMN_NAMES = {"cefr": "level", "q": "question"}
_NOT_METADATA = frozenset({"text", "id", "userid", "l1"})


def read(source: Source) -> Iterator[Document | Failure]:
    """Yield each essay with its first annotator's edits."""
    for number, essay in _essays(decode(source.data, source.options.encoding)):
        place = f"{source.name}:{number}"
        try:
            yield _document(place, essay)
        except UnreadableError as error:
            yield Failure(place, str(error))


def _essays(text: str) -> Iterator[tuple[int, Any]]:
    """Each essay with its line's number, or with its place where the file was saved again as one list."""
    whole = _parsed(text)
    if whole is not None:
        yield from enumerate(whole if isinstance(whole, list) else [whole], 1)
        return
    for number, line in enumerate(io.StringIO(text, newline=None), 1):
        if line.strip():
            yield number, _parsed(line)


def _parsed(text: str) -> Any:
    """The JSON value in a text. None if it is not one."""
    try:
        return parse_json(text)
    except (ValueError, RecursionError):
        return None


def _document(place: str, essay: Any) -> Document:
    if not isinstance(essay, dict) or not isinstance(essay.get("text"), str):
        raise UnreadableError("is not a JSON object with a `text`")
    labels = {key: str(value) for key, value in essay.items() if isinstance(value, str | int | float) and value != ""}
    name, author = labels.get("id", place), labels.get("userid")
    if "q" in labels:  # FCE gives a script's answers one id
        name, author = f"{name}-{labels['q']}", name
    metadata = {_COLUMN_NAMES.get(key, key): value for key, value in labels.items() if key not in _NOT_METADATA}
    return Document(name, essay["text"], labels.get("l1"), author, metadata, _edits(essay))


def _edits(essay: dict[str, Any]) -> tuple[Edit, ...] | None:
    """The first annotator's edits."""
    match essay.get("edits"):
        case None:
            return None
        case []:
            return ()
        case [[_annotator, list(edits)], *_]:
            return tuple(_edit(fields, essay["text"]) for fields in edits)
    raise UnreadableError("has `edits` that are not Write & Improve's; name the file .jsonl if they are errmine's")


def _edit(fields: Any, text: str) -> Edit:
    """An edit is a list: start, end, correction, and in FCE a type."""
    if isinstance(fields, list) and len(fields) >= 3:
        start, end, correction, *rest = fields
        error_type = rest[0] if rest and isinstance(rest[0], str) else None
        if edit := checked_edit(start, end, error_type, correction, text):
            return edit
    raise UnreadableError(f"has an edit that does not fit its text: {str(fields)[:60]}")
