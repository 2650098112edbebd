"""The FCE corpus in its own XML: what the candidate wrote, with the examiners' marks as edits."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from io import StringIO
from pathlib import PurePath
from xml.etree import ElementTree

from errmine.corpus.errors import UnreadableError
from errmine.corpus.formats.source import Source
from errmine.records import Document, Edit

# Where a missing word was marked, two spaces meet or one is stranded. That would give the error away.
_GAP = re.compile(r"(?<= ) | ++(?=[,.;:!?\n]|\Z)|(?<![^\n]) +")


def read(source: Source) -> Iterator[Document]:
    """Yield the script, with its answers as one text."""
    root = ElementTree.fromstring(source.text().lstrip())
    language = root.findtext(".//language")
    if not language:
        raise UnreadableError("is not an FCE script: it names no language")
    written = StringIO()
    edits: list[Edit] = []
    for paragraph in root.iterfind(".//coded_answer/p"):
        if written.tell():
            written.write("\n\n")
        _write(paragraph, written, edits)
    text, moved_edits = _without_gaps(written.getvalue(), edits)
    metadata = {"prompt": PurePath(source.name).parent.name, "level": root.findtext(".//score") or ""}
    yield Document(source.name, text, l1=language, metadata=metadata, edits=moved_edits)


def _write(element: ElementTree.Element, written: StringIO, edits: list[Edit]) -> None:
    """Add what the candidate wrote inside an element. An error is an <NS>, with <i> for wrong and <c> for right."""
    start = written.tell()
    written.write(element.text or "")
    for child in element:
        if child.tag != "c":
            _write(child, written, edits)
        written.write(child.tail or "")
    if element.tag == "NS":
        edits.append(Edit(start, written.tell(), element.get("type"), _correction(element)))


def _correction(error: ElementTree.Element) -> str | None:
    """An error's correction: empty for a deletion, and None if the examiner gave none."""
    correction = error.find("c")
    if correction is not None:
        return _corrected_text(correction)
    return None if error.find("i") is None else ""


def _corrected_text(element: ElementTree.Element) -> str:
    """The text inside a correction. Where the correction has an error marked in it, that is corrected too."""
    pieces = [element.text or ""]
    for child in element:
        if child.tag != "i":
            pieces.append(_corrected_text(child))
        pieces.append(child.tail or "")
    return "".join(pieces)


def _without_gaps(text: str, edits: list[Edit]) -> tuple[str, tuple[Edit, ...]]:
    """Remove the spaces that missing words leave, and move the edits to match."""
    removed = [offset for gap in _GAP.finditer(text) for offset in range(*gap.span())]

    def moved(offset: int) -> int:
        return offset - bisect_left(removed, offset)

    moved_edits = tuple(Edit(moved(edit.start), moved(edit.end), edit.type, edit.correction) for edit in edits)
    return _GAP.sub("", text), moved_edits
