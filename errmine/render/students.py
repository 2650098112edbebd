"""Group essays by student, and give both the names that a teacher knows them by."""

import datetime
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from pathlib import PurePath
from typing import NamedTuple

from errmine import labels
from errmine.records import Analysis, Document
from errmine.render.plain import visible

_FILE_EXTENSION = re.compile(r"\.[A-Za-z]{2,8}$")


class Essay(NamedTuple):
    title: str
    date: datetime.date | None
    analysis: Analysis


class Student(NamedTuple):
    name: str
    is_named: bool  # false if nothing says who wrote the essay, whose own name then stands in
    essays: list[Essay]


def students(analyses: Iterable[Analysis]) -> list[Student]:
    """Students in order of name. Each one's essays are in order of date, then undated ones as they were read."""
    by_writer = defaultdict[str, list[Analysis]](list)
    for analysis in analyses:
        by_writer[analysis.document.writer].append(analysis)
    firsts = [written[0].document for written in by_writer.values()]
    found = [
        Student(name, first.author is not None, _essays(written))
        for name, first, written in zip(_names(firsts), firsts, by_writer.values(), strict=True)
    ]
    return sorted(found, key=lambda student: _natural_order(student.name))


def _names(documents: Sequence[Document]) -> list[str]:
    """Each document's writer. Files of one name with no known writer are told apart by their folders."""
    names = [document.author or _short_id(document) for document in documents]
    uses = Counter(names)
    for at, document in enumerate(documents):
        folder = PurePath(document.id).parent.name
        if uses[names[at]] > 1 and folder and not document.author:
            names[at] += f" ({folder})"
    return [visible(name) for name in names]


def _essays(analyses: Sequence[Analysis]) -> list[Essay]:
    in_order = sorted(analyses, key=lambda analysis: labels.date(analysis.document) or datetime.date.max)
    return [
        Essay(visible(_title(analysis.document, number)), labels.date(analysis.document), analysis)
        for number, analysis in enumerate(in_order, 1)
    ]


def _title(document: Document, number: int) -> str:
    if title := document.metadata.get("title") or labels.value(document, "prompt"):
        return title
    is_only_a_row_number = document.id.isdigit() or re.search(r":\d+$", document.id)
    if is_only_a_row_number:
        return f"Essay {number}"
    name = _short_id(document)
    if labels.comparable(name) == labels.comparable(document.author or ""):
        return PurePath(document.id).parent.name or name  # as in week2/Ana.docx
    day = labels.date(document)
    undated_name = name.replace(day.isoformat(), "").strip(" -_.") if day else name
    return undated_name or f"Essay {number}"


def _short_id(document: Document) -> str:
    """A file's name without its folders and extension."""
    return _FILE_EXTENSION.sub("", PurePath(document.id).name) or document.id


def _natural_order(name: str) -> list[tuple[int, str]]:
    """A key that puts "Student 2" before "Student 10", and Émile among the other Es."""
    unaccented = "".join(c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c))
    parts = re.split(r"([0-9]+)", unaccented.casefold())
    return [(len(part), part) if part.isdigit() else (0, part) for part in parts]
