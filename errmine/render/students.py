"""Group essays by student, and give both the names that a teacher knows them by."""

import datetime
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import PurePath
from typing import NamedTuple

from errmine import labels
from errmine.ordering import natural_order
from errmine.records import Analysis, Document
from errmine.render.folder import shared_depth
from errmine.render.plain import visible

_FILE_EXTENSION = re.compile(r"\.[A-Za-z]{2,8}$")


class Essay(NamedTuple):
    """An analysis, with the title and the date to show it under."""

    title: str
    date: datetime.date | None
    analysis: Analysis


class Student(NamedTuple):
    """One writer and their essays."""

    name: str
    is_named: bool  # false if nothing says who wrote the essay; the file's name is then used
    essays: list[Essay]


def students(analyses: Iterable[Analysis]) -> list[Student]:
    """Students in order of name. Each one's essays are in order of date, then undated ones as they were read."""
    by_writer = defaultdict[str, list[Analysis]](list)
    for analysis in analyses:
        by_writer[analysis.document.writer].append(analysis)
    first_documents = [written[0].document for written in by_writer.values()]
    names = _told_apart([first.author or _short_id(first) for first in first_documents], first_documents)
    found = [
        Student(name, first.author is not None, _essays(written))
        for name, first, written in zip(names, first_documents, by_writer.values(), strict=True)
    ]
    return sorted(found, key=lambda student: natural_order(student.name))


def _essays(analyses: Sequence[Analysis]) -> list[Essay]:
    in_order = sorted(analyses, key=lambda analysis: labels.date(analysis.document) or datetime.date.max)
    documents = [analysis.document for analysis in in_order]
    titles = _told_apart([_title(document, number) for number, document in enumerate(documents, 1)], documents)
    return [
        Essay(title, labels.date(analysis.document), analysis) for title, analysis in zip(titles, in_order, strict=True)
    ]


def _told_apart(names: Sequence[str], documents: Sequence[Document]) -> list[str]:
    """The documents' names. Where several have one name, each gains the outermost folder that not all of them share."""
    folders_of_name = defaultdict[str, list[tuple[str, ...]]](list)
    for name, document in zip(names, documents, strict=True):
        folders_of_name[name].append(PurePath(document.id).parent.parts)
    depth_of_name = {name: shared_depth(folders) for name, folders in folders_of_name.items()}
    told_apart = []
    for name, document in zip(names, documents, strict=True):
        own_folders = PurePath(document.id).parent.parts[depth_of_name[name] :]
        told_apart.append(visible(f"{name} ({own_folders[0]})" if own_folders else name))
    return told_apart


def _title(document: Document, number: int) -> str:
    """The essay's title or prompt, or else what its file's name says beyond the writer and the date."""
    if title := document.metadata.get("title") or labels.value(document, "prompt"):
        return title
    is_only_a_row_number = document.id.isdigit() or re.search(r":\d+$", document.id)
    if is_only_a_row_number:
        return f"Essay {number}"
    name = _short_id(document)
    if labels.comparable(name) == labels.comparable(document.author or ""):
        return labels.outer_folder(document) or f"Essay {number}"  # as in week2/Ana.docx
    day = labels.date(document)
    undated_name = name.replace(day.isoformat(), "").strip(" -_.") if day else name
    return undated_name or f"Essay {number}"


def _short_id(document: Document) -> str:
    """A file's name without its folders and extension."""
    return _FILE_EXTENSION.sub("", PurePath(document.id).name) or document.id
