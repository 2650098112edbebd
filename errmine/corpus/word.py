"""Word documents: the body and its tables, with tracked changes as if accepted."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import docx
from docx.oxml.ns import qn

from errmine.corpus.limits import check_archive

_CHARACTERS = {qn("w:tab"): "\t", qn("w:br"): "\n", qn("w:cr"): "\n", qn("w:noBreakHyphen"): "-"}
_UNSEEN = {qn("w:del"), qn("w:moveFrom"), qn("w:pPr"), qn("w:drawing"), qn("w:pict")}
_TEXT, _PARAGRAPH, _ROW = qn("w:t"), qn("w:p"), qn("w:tr")


def read_word(path: Path) -> str:
    check_archive(path)
    return "".join(_pieces(docx.Document(str(path)).element.body)).strip()


def _pieces(parent: Any) -> Iterator[str]:
    # python-docx's own `paragraphs` leaves out insertions and tables.
    for element in parent:
        if element.tag in _UNSEEN or (element.tag == _ROW and element.xpath("w:trPr/w:del")):
            continue
        yield (element.text or "") if element.tag == _TEXT else _CHARACTERS.get(element.tag, "")
        yield from _pieces(element)
        if element.tag == _PARAGRAPH and not element.xpath("w:pPr/w:rPr/w:del"):
            yield "\n\n"
