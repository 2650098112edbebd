"""Quote parts of a document as its reader sees them."""

from errmine.records import Document


class WithoutMarkup:
    """A text to be sliced with the document's own offsets. In a slice, tags are left out and `&amp;` is `&`."""

    def __init__(self, document: Document) -> None:
        self._text = document.text
        hidden = [span for span in document.markup if span.is_hidden and span.start < span.end]
        self._shown_at = list(document.text) if hidden else []  # what each character shows as
        for span in hidden:
            self._shown_at[span.start : span.end] = [""] * (span.end - span.start)
            self._shown_at[span.start] = span.reads_as if span.kind == "skip" else "\n\n"

    def __getitem__(self, span: slice) -> str:
        return "".join(self._shown_at[span]) if self._shown_at else self._text[span]
