"""Corrected texts: as text, JSON Lines, a parallel corpus in CSV, a diff, or the files of a folder."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from difflib import unified_diff
from pathlib import PurePath

from errmine.correction import saving
from errmine.records import Correction, ErrmineError, Failure
from errmine.render.folder import FileNames, shared_depth, unread_list
from errmine.render.plain import visible
from errmine.render.terminal import Terminal

Results = Iterable[Correction | Failure]
_LINE = re.compile(r"[^\n]*\n|[^\n]+")  # `patch` ends a line only at \n, unlike str.splitlines


def only_text(results: Results, terminal: Terminal, encoding: str | None, **_: object) -> list[str] | bytes:
    """The corrected text of a single document, in its file's own encoding unless it goes to a screen."""
    corrections = (result for result in results if isinstance(result, Correction))
    only = next(corrections)
    if next(corrections, None):
        raise ErrmineError("there are several documents: name a folder with -o, or give --format jsonl, csv or diff")
    if terminal.is_screen:
        return [visible(only.corrected.removesuffix("\n"), keep_lines=True), "\n"]
    return saving.as_stored(only, encoding)


def files(
    results: Results, paths: Iterable[str], encoding: str | None, **_: object
) -> Iterator[tuple[str, str | bytes]]:
    """Each corrected text under its own name, in the subfolder that it had in the `paths` that were read.

    If those are not known, the folder that holds all the documents stands for them.
    """
    roots = [PurePath(path) for path in paths]
    if not roots:
        results = list(results)
        roots = [_shared_folder(results)]
    names_in_folder = defaultdict[PurePath, FileNames](FileNames)
    failures = []
    for result in results:
        if isinstance(result, Failure):
            failures.append(result)
            continue
        document = result.document
        source = PurePath(document.source or "")
        subfolder = _subfolder(source, roots)
        stem = names_in_folder[subfolder].take(source.stem if document.source else document.id)
        yield str(subfolder / (stem + saving.extension(document))), saving.as_stored(result, encoding)
    yield from unread_list(failures)


def json_lines(results: Results) -> Iterator[str]:
    """A line for each document. A table's row also has its original text and its labels."""
    for result in results:
        is_row = isinstance(result, Correction) and result.document.table is not None
        yield json.dumps(_record(result, is_parallel=is_row)) + "\n"


def parallel_csv(results: Results) -> Iterator[str]:
    """A row for each document, with its original text, its corrected text and its labels."""
    from errmine.render import csv

    records = (_record(result, is_parallel=True) for result in results)
    return csv.labelled_table(("id", "text", "corrected"), records, keep_lines=True)


def diff(results: Results, terminal: Terminal) -> Iterator[str]:
    """A unified diff, which `patch -p0` applies to text files in UTF-8."""
    for result in results:
        for line in _diff_lines(result):
            # A screen must not obey the control characters in a text. A file or a pipe needs them as they are.
            yield visible(line, keep_lines=True) if terminal.is_screen else line


def _diff_lines(result: Correction | Failure) -> Iterator[str]:
    if isinstance(result, Failure):
        yield f"Not read: {visible(result.id)}: {visible(result.error)}\n"  # patch ignores such lines
        return
    name = f"{visible(result.document.id)}\t"  # the tab ends a name that has spaces in it
    old_lines, new_lines = _LINE.findall(result.document.text), _LINE.findall(result.corrected)
    for line in unified_diff(old_lines, new_lines, name, name):
        yield line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n"


def _shared_folder(results: Results) -> PurePath:
    sources = (result.document.source for result in results if isinstance(result, Correction))
    folders = [PurePath(source).parent.parts for source in sources if source]
    return PurePath(*folders[0][: shared_depth(folders)]) if folders else PurePath()


def _subfolder(source: PurePath, roots: Sequence[PurePath]) -> PurePath:
    """The folders between the root that a file was found in and the file, with names that are safe to write."""
    for root in roots:
        if source != root and source.is_relative_to(root):
            return PurePath(*(FileNames().take(part) for part in source.parent.relative_to(root).parts))
    return PurePath()


def _record(result: Correction | Failure, is_parallel: bool) -> dict[str, str]:
    if isinstance(result, Failure):
        return {"id": result.id, "error": result.error}
    document = result.document
    if not is_parallel:
        return {"id": document.id, "corrected": result.corrected}
    texts = {"id": document.id, "text": document.text, "corrected": result.corrected}
    labels = {"l1": document.l1, "author": document.author, **document.metadata}
    return texts | {name: value for name, value in labels.items() if value and name not in (*texts, "error")}
