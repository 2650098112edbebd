"""Group essays by student, and give both the names that a teacher knows them by."""

import datetime
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import takewhile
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
    names = _told_apart([first.author or _short_id(first) for first in firsts], firsts)
    found = [
        Student(name, first.author is not None, _essays(written))
        for name, first, written in zip(names, firsts, by_writer.values(), strict=True)
    ]
    return sorted(found, key=lambda student: _natural_order(student.name))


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
    shared_depth = {name: _shared_depth(folders) for name, folders in folders_of_name.items()}
    told_apart = []
    for name, document in zip(names, documents, strict=True):
        own_folders = PurePath(document.id).parent.parts[shared_depth[name] :]
        told_apart.append(visible(f"{name} ({own_folders[0]})" if own_folders else name))
    return told_apart


def _shared_depth(paths: Sequence[tuple[str, ...]]) -> int:
    """How many folders all these paths begin with."""
    levels = zip(*paths, strict=False)
    return len(list(takewhile(lambda folders: len(set(folders)) == 1, levels)))


def _title(document: Document, number: int) -> str:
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


def _natural_order(name: str) -> list[tuple[int, str]]:
    """A key that puts "Student 2" before "Student 10", and Émile among the other Es."""
    unaccented = "".join(c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c))
    parts = re.split(r"([0-9]+)", unaccented.casefold())
    return [(len(part), part) if part.isdigit() else (0, part) for part in parts]
