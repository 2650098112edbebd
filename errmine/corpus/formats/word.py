"""Word documents: the body and its tables, with tracked changes as if accepted, and no hidden text."""

import io
from collections.abc import Iterator
from typing import Any

import docx
from docx.oxml.ns import qn

from errmine.corpus.formats.source import Source
from errmine.corpus.limits import check_archive
from errmine.records import Document

_CHARACTERS = {qn("w:tab"): "\t", qn("w:br"): "\n", qn("w:cr"): "\n", qn("w:noBreakHyphen"): "-"}
_UNSEEN = {qn("w:del"), qn("w:moveFrom"), qn("w:pPr"), qn("w:drawing"), qn("w:pict")}
_UNSEEN_IF = {qn("w:tr"): "w:trPr/w:del", qn("w:r"): "w:rPr/w:vanish[not(@w:val='0' or @w:val='false')]"}
_TEXT, _PARAGRAPH = qn("w:t"), qn("w:p")


def read(source: Source) -> Iterator[Document]:
    check_archive(io.BytesIO(source.data))
    yield Document(source.name, "".join(_pieces(docx.Document(io.BytesIO(source.data)).element.body)).strip())


def _pieces(parent: Any) -> Iterator[str]:
    # python-docx's own `paragraphs` leaves out insertions and tables.
    for element in parent:
        if element.tag in _UNSEEN or (element.tag in _UNSEEN_IF and element.xpath(_UNSEEN_IF[element.tag])):
            continue
        yield (element.text or "") if element.tag == _TEXT else _CHARACTERS.get(element.tag, "")
        yield from _pieces(element)
        if element.tag == _PARAGRAPH and not element.xpath("w:pPr/w:rPr/w:del"):
            yield "\n\n"
