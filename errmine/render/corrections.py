"""Corrected texts as JSON Lines, a parallel corpus in CSV, a diff, or the files of a folder."""

import json
import re
from collections.abc import Iterable, Iterator
from difflib import unified_diff
from pathlib import PurePath

from errmine.correction import saving
from errmine.records import Correction, Failure
from errmine.render.folder import FileNames, unread_list
from errmine.render.plain import visible

Results = Iterable[Correction | Failure]
_LINE = re.compile(r"[^\n]*\n|[^\n]+")


def json_lines(results: Results) -> Iterator[str]:
    for result in results:
        is_row = isinstance(result, Correction) and result.document.table is not None
        yield json.dumps(_record(result, is_parallel=is_row)) + "\n"


def parallel_csv(results: Results) -> Iterator[str]:
    from errmine.render import csv

    records = (_record(result, is_parallel=True) for result in results)
    return csv.labelled_table(("id", "text", "corrected"), records, keep_lines=True)


def diff(results: Results) -> Iterator[str]:
    """A unified diff, which `patch -p0` applies to text files in UTF-8."""
    for result in results:
        if isinstance(result, Failure):
            yield f"Not read: {visible(result.id)}: {visible(result.error)}\n"  # patch passes over such lines
            continue
        name = f"{visible(result.document.id)}\t"  # the tab ends a name that has spaces in it
        for line in unified_diff(_LINE.findall(result.document.text), _LINE.findall(result.corrected), name, name):
            yield line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n"


def files(results: Results, folders: Iterable[str], encoding: str | None) -> Iterator[tuple[str, str | bytes]]:
    """Each corrected text under its own name, in the subfolders that it had in the `folders` that were read."""
    names: dict[PurePath, FileNames] = {}
    failures, roots = list[Failure](), list(map(PurePath, folders))
    for result in results:
        if isinstance(result, Failure):
            failures.append(result)
            continue
        source = PurePath(result.document.source or "")
        root = next((root for root in roots if source != root and source.is_relative_to(root)), source.parent)
        subfolder = PurePath(*(FileNames().take(part) for part in source.parent.relative_to(root).parts))
        stem = source.stem if result.document.source else result.document.id
        name = names.setdefault(subfolder, FileNames()).take(stem) + saving.extension(result.document)
        yield str(subfolder / name), saving.as_stored(result, encoding)
    yield from unread_list(failures)


def _record(result: Correction | Failure, is_parallel: bool) -> dict[str, str]:
    if isinstance(result, Failure):
        return {"id": result.id, "error": result.error}
    document = result.document
    if not is_parallel:
        return {"id": document.id, "corrected": result.corrected}
    texts = {"id": document.id, "text": document.text, "corrected": result.corrected}
    labels = {"l1": document.l1, "author": document.author, **document.metadata}
    return texts | {name: value for name, value in labels.items() if value and name not in (*texts, "error")}
