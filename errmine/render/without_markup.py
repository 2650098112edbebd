"""Quote parts of a document as its reader sees them."""

from collections.abc import Sequence

from errmine.records import Document


class WithoutMarkup:
    """Slice it with the document's own offsets. Tags are left out, and `&amp;` is `&`."""

    def __init__(self, document: Document) -> None:
        self._characters: Sequence[str] = document.text
        hidden = [span for span in document.markup if span.kind in ("skip", "break") and span.start < span.end]
        if hidden:
            characters = list(document.text)
            for span in hidden:
                characters[span.start : span.end] = [""] * (span.end - span.start)
                characters[span.start] = span.reads_as if span.kind == "skip" else "\n\n"
            self._characters = characters

    def __getitem__(self, span: slice) -> str:
        return "".join(self._characters[span])
