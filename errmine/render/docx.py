"""Each essay as a Word file, with a comment on each error. A Word essay keeps its formatting."""

import io
import logging
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import count
from pathlib import PurePath

from docx.document import Document as WordFile
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml.ns import qn
from docx.oxml.parser import OxmlElement

from errmine.corpus.files import original_bytes
from errmine.corpus.formats import without_extension
from errmine.corpus.formats.paragraphs import Element
from errmine.records import Analysis, Document, ErrmineError, Failure
from errmine.render.folder import FileNames, shared_depth, unread_list
from errmine.render.gaps import Shown, shown_span
from errmine.render.marks import Mark, marks
from errmine.render.word_runs import Run, new_run, own_file, plain_file
from errmine.streams import split_failures

log = logging.getLogger("errmine")

Original = Callable[[Document], bytes | None]
AUTHOR = "errmine"
_CONTEXT_CHARACTERS = 25


def files(
    items: Iterable[Analysis | Failure],
    *,
    hints: bool = False,
    notes: bool = False,
    original: Original = original_bytes,
) -> Iterator[tuple[str, bytes]]:
    """Each file's name and content. `original` returns the bytes of the file that a document was read from."""
    analyses, failures = split_failures(items)
    names = FileNames()
    for analysis, wanted_name in zip(analyses, _without_shared_folders(analyses), strict=True):
        yield f"{names.take(wanted_name)}.docx", _commented(analysis, marks(analysis, hints, notes), original)
    for name, unread in unread_list(failures):
        yield name, unread.encode()


def only_file(items: Iterable[Analysis | Failure], *, hints: bool = False, notes: bool = False) -> bytes:
    """The Word file of a single document."""
    analyses = (item for item in items if isinstance(item, Analysis))
    only = next(analyses)
    if next(analyses, None):
        raise ErrmineError("each document gets a Word file of its own: name a folder with -o")
    return _commented(only, marks(only, hints, notes), original_bytes)


def _without_shared_folders(analyses: Sequence[Analysis]) -> list[str]:
    """Each document's id, less its extension and the folders that all are in: students need not see that path."""
    paths = [PurePath(without_extension(analysis.document.id)) for analysis in analyses]
    depth = shared_depth([path.parent.parts for path in paths])
    return ["/".join(path.parts[depth:]) for path in paths]


def _commented(analysis: Analysis, its_marks: list[Mark], original: Original) -> bytes:
    """The bytes of one document's Word file, with a comment for each mark."""
    spans = [shown_span(analysis, mark.start, mark.end) for mark in its_marks]
    cuts = sorted({edge for span in spans for edge in (span.start, span.end)})
    word_file, runs = _file_for(analysis.document, cuts, original)
    starts, ends = [run.start for run in runs], [run.end for run in runs]
    comments = _Comments(word_file)
    for mark, span in zip(its_marks, spans, strict=True):
        covered = runs[bisect_right(ends, span.start) : bisect_left(starts, span.end)]
        covered = covered or runs[:1]  # a mark on text that is not shown goes at the top
        if covered:
            place = _place(analysis.document.text, span, covered[0].is_aside)
            comments.add(place + mark.comment, covered[0].element, covered[-1].element)
    saved = io.BytesIO()
    word_file.save(saved)
    return saved.getvalue()


def _file_for(document: Document, cuts: list[int], original: Original) -> tuple[WordFile, list[Run]]:
    """The document's own Word file if it has one, and otherwise a plain one."""
    if (document.source or "").lower().endswith(".docx"):
        data = original(document)
        if data and (own := own_file(document, data, cuts)):
            return own
        log.warning("%s: has changed since it was read, so its copy with comments is plain", document.id)
    return plain_file(document, cuts)


def _place(text: str, span: Shown, is_aside: bool) -> str:
    """The opening of a comment that says where the error is. Empty if the marked words already show that."""
    word = " ".join(text[span.start : span.end].split())
    if is_aside:
        before = text[max(span.start - _CONTEXT_CHARACTERS, 0) : span.start].rpartition("\n")[2]
        after = text[span.end : span.end + _CONTEXT_CHARACTERS].partition("\n")[0]
        return f'In the note or box, {span.gap or "at"} "{word}" (…{before}{word}{after}…): '
    return f'{span.gap.capitalize()} "{word}": ' if span.gap else ""


class _Comments:
    """Adds comments to a Word file. python-docx's own method reads all earlier comments for each new one."""

    def __init__(self, word_file: WordFile) -> None:
        self._ids = count(max((comment.comment_id for comment in word_file.comments), default=-1) + 1)
        part: Element = word_file.part.part_related_by(RELATIONSHIP_TYPE.COMMENTS)
        self._comments = part.element

    def add(self, text: str, first: Element, last: Element) -> None:
        """Add a comment on the runs from `first` to `last`."""
        identity = {qn("w:id"): str(next(self._ids))}
        comment = OxmlElement("w:comment", {**identity, qn("w:author"): AUTHOR, qn("w:initials"): AUTHOR[0]})
        comment.append(_element_with("w:p", _element_with("w:r", OxmlElement("w:annotationRef")), new_run(text)))
        self._comments.append(comment)

        range_end = OxmlElement("w:commentRangeEnd", identity)
        first.addprevious(OxmlElement("w:commentRangeStart", identity))
        last.addnext(range_end)
        # The reference goes directly in the paragraph. Inside a tracked deletion, the comment would count as deleted.
        outside = range_end
        while outside.getparent().tag != qn("w:p") and next(outside.iterancestors(qn("w:p")), None) is not None:
            outside = outside.getparent()
        outside.addnext(_element_with("w:r", OxmlElement("w:commentReference", identity)))


def _element_with(tag: str, *children: Element) -> Element:
    element = OxmlElement(tag)
    element.extend(children)
    return element
