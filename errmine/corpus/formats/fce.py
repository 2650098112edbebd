"""The FCE corpus in its own XML: what the candidate wrote, with the examiners' marks as edits."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from pathlib import PurePath
from xml.etree import ElementTree

from errmine.corpus.formats.source import Source
from errmine.corpus.limits import UnreadableError
from errmine.records import Document, Edit

# Where a missing word was marked, two spaces meet or one is stranded. That would give the error away.
_GAP = re.compile(r"(?<= ) | +(?=[,.;:!?\n]|\Z)|(?<![^\n]) +")


def read(source: Source) -> Iterator[Document]:
    root, text, edits = ElementTree.fromstring(source.data), "", list[Edit]()
    for paragraph in root.iterfind(".//coded_answer/p"):
        text = _written(paragraph, text + "\n\n" * bool(text), edits)
    if not (language := root.findtext(".//language")):
        raise UnreadableError("is not an FCE script: it names no language")
    gaps = [at for gap in _GAP.finditer(text) for at in range(*gap.span())]
    closed = [
        Edit(e.start - bisect_left(gaps, e.start), e.end - bisect_left(gaps, e.end), e.type, e.correction)
        for e in edits
    ]
    text = "".join(text[before + 1 : after] for before, after in zip([-1, *gaps], [*gaps, len(text)], strict=True))
    metadata = {"prompt": PurePath(source.name).parent.name, "level": root.findtext(".//score") or ""}
    yield Document(source.name, text, language, None, metadata, tuple(closed))


def _written(element: ElementTree.Element, text: str, edits: list[Edit]) -> str:
    """Adds what was written inside an element: all but the corrections."""
    start, text = len(text), text + (element.text or "")
    for child in element:
        text = (text if child.tag == "c" else _written(child, text, edits)) + (child.tail or "")
    if element.tag == "NS":
        correction, wrong = element.find("c"), element.find("i")
        meant = "".join(correction.itertext()) if correction is not None else "" if wrong is not None else None
        edits.append(Edit(start, len(text), element.get("type"), meant))
    return text
