"""Paths -> Documents. Whatever can't be read becomes a Failure in its place, and costs only itself."""

import codecs
import io
import logging
import re
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import cast

from errmine import labels, ownership
from errmine.columns import tidy
from errmine.corpus import downloads, formats, kinds, layouts, limits, rows, tables
from errmine.corpus.archives import close_archives
from errmine.corpus.clashes import Clashes
from errmine.corpus.downloads import Submission
from errmine.corpus.errors import UnreadableError, explaining_errors
from errmine.corpus.files import File, type_of
from errmine.corpus.folder_labels import FolderLabels
from errmine.corpus.folders import Listing, is_container
from errmine.corpus.metadata import read_metadata
from errmine.corpus.tables import NoSuchColumnError, Wanted, json_rows
from errmine.languages import Languages, bundled_languages
from errmine.records import Document, ErrmineError, Failure
from errmine.required_labels import require_labels

log = logging.getLogger("errmine")
Items = Iterator[Document | Failure]
_RECORDS = "records"  # what messages call a table that is in memory
_SURROGATE = re.compile("[\ud800-\udfff]")
_JSON_OPENING = re.compile(rb'(\xef\xbb\xbf)?\s*\{\s*"')


@dataclass(frozen=True)
class Loader:
    metadata: Path | None = None
    options: formats.Options = field(default_factory=formats.Options)
    columns: Wanted = field(default_factory=Wanted)
    languages: Languages = field(default_factory=bundled_languages)

    def __post_init__(self) -> None:
        try:
            codecs.lookup(self.options.encoding or "utf-8").incrementaldecoder().decode(b"")
        except LookupError as error:
            raise ErrmineError(f"there is no encoding called {self.options.encoding!r}") from error

    def read(self, paths: Iterable[str]) -> Items:
        return self._finished(self._paths(list(paths)))

    def read_records(self, records: Iterable[tuple[int, json_rows.Record]]) -> Items:
        """Read numbered records that are in memory, as if they were the rows of a file."""
        named = json_rows.from_records(_RECORDS, records, self.columns)
        try:
            yield from self._finished(_numbered(rows.documents(named)))
        except UnreadableError as error:
            raise ErrmineError(f"the table {error}") from error

    def _finished(self, items: Items) -> Items:
        """Add the metadata sheet's labels, put the chosen columns in their places, and normalise all labels."""
        sheet = self.metadata and read_metadata(self.metadata, self.columns.l1, self.columns.author)
        if sheet:
            items = (sheet.label(item) if isinstance(item, Document) else item for item in items)
        chosen = dict.fromkeys(filter(None, (self.columns.l1, self.columns.author)), ())
        normalize = labels.Normalizer(self.languages)
        clashes = Clashes()
        for item in require_labels(items, chosen, self.languages):
            finished = item if isinstance(item, Failure) else _checked(normalize(self._with_chosen_labels(item)))
            clashes.add(finished)
            yield finished
        if sheet:
            sheet.report()
        clashes.report()

    def _with_chosen_labels(self, document: Document) -> Document:
        if self.columns.l1:
            is_folder = tidy(self.columns.l1) == "folder"
            l1 = labels.outer_folder(document) if is_folder else document.label(self.columns.l1)
            document = replace(document, l1=l1 or document.l1)
        if self.columns.author:
            author = document.label(self.columns.author) or document.author
            document = replace(document, author=None if tidy(self.columns.author) == "id" else author)
        return document

    def _paths(self, paths: list[str]) -> Items:
        submissions = downloads.submissions(paths)
        try:
            for given in paths:
                if is_container(given):
                    yield from self._container(given)
                elif type_of(Path(given)) != "file" or not ownership.is_standard_output(Path(given)):
                    file = File.named(given)
                    yield from _submitted(self._file(file, was_named=True), submissions.get(given))
        finally:
            close_archives()

    def _container(self, given: str) -> Items:
        listing = Listing(given)
        entries = [entry for entry in listing.entries if not self._is_metadata_sheet(entry)]
        files = [entry for entry in entries if isinstance(entry, File)]
        failures = (entry for entry in entries if isinstance(entry, Failure))
        layout = layouts.recognize(files)
        is_empty = True
        for items in (self._corpus(given, layout, files) if layout else self._essays(given, files), failures):
            for item in items:
                is_empty = False
                yield item
        if is_empty and listing.own_outputs:
            yield Failure(given, "holds only errmine's own output: name the files to read them")
        elif is_empty:
            yield Failure(given, "has no documents in it")

    def _is_metadata_sheet(self, entry: File | Failure) -> bool:
        if not self.metadata or isinstance(entry, Failure) or not tables.is_table(entry):
            return False
        return entry.path.resolve() == self.metadata.resolve()

    def _corpus(self, given: str, layout: layouts.Layout, files: list[File]) -> Items:
        """The essays of a corpus in its own layout."""
        essays = set(layout.files)
        _report_skipped(given, "not essays of this corpus", (file for file in files if file not in essays))
        if layout.warning:
            log.warning("%s: %s", given, layout.warning)
        for file in layout.files:
            for item in self._file(file):
                yield layout.metadata.label(item) if layout.metadata and isinstance(item, Document) else item
        if layout.metadata:
            layout.metadata.report()

    def _essays(self, given: str, files: list[File]) -> Items:
        """The documents in a folder that someone arranged, or that Moodle or Canvas did."""
        names = {file.name for file in files}
        submissions = downloads.submissions(file.name for file in files)
        others = {file for file in files if kinds.kind_of(file, was_named=False) == "other"}
        essays = [file for file in files if file not in others]
        students = {submissions[file.name].student for file in essays if file.name in submissions}
        # A student who handed in only a photograph must not go missing from the class.
        unread = {
            file for file in others if file.name in submissions and submissions[file.name].student not in students
        }
        skipped = (file for file in files if file in others - unread and not kinds.is_companion(file, names))
        _report_skipped(given, "not of a type that errmine reads", skipped)
        folders = {file: _own_folders(file, submissions.get(file.name)) for file in essays}
        has_own_labels = bool(self.metadata or self.columns.l1)
        single = [file for file in essays if not tables.is_table(file)]  # a folder of class lists says nothing
        by_folder = FolderLabels(
            given, map(folders.__getitem__, single or essays), self.languages, with_l1=not has_own_labels
        )
        for file in files:
            if file in unread:
                yield Failure(file.name, kinds.why_unreadable(file))
            elif file not in others:
                for item in _submitted(self._file(file), submissions.get(file.name)):
                    yield item if isinstance(item, Failure) else by_folder.label(item, folders[file])

    def _file(self, file: File, was_named: bool = False) -> Items:
        try:
            with explaining_errors():
                yield from self._standard_input() if file.name == "-" else self._documents(file, was_named)
        except NoSuchColumnError as error:
            if was_named or error.holds_prose:
                yield Failure(file.name, str(error))
            else:
                log.warning("%s: skipped, as it %s; if it holds labels, give it as --metadata", file.name, error)
        except UnreadableError as error:
            yield Failure(file.name, str(error))

    def _documents(self, file: File, was_named: bool) -> Items:
        kind = kinds.kind_of(file, was_named)
        if kind == "table":
            yield from _at_least_one(rows.documents(tables.read_rows(file, self.columns, self.options.encoding)))
            return
        if kind != "document":
            raise UnreadableError(kinds.why_unreadable(file))
        file_format = formats.format_of(file.name) or formats.PLAIN
        limits.check_size(file.size(), file_format.byte_limit)
        table = file.name if file_format.holds_many else None
        source = file.name if not table and file.path.is_file() else None  # a pipe can't be read again
        with file.open() as stream:
            for item in formats.read(file.name, stream, self.options, file.sibling):
                yield replace(item, source=source, table=table) if isinstance(item, Document) else item

    def _standard_input(self) -> Items:
        stream = cast(io.BufferedReader, sys.stdin.buffer)
        if _JSON_OPENING.match(stream.peek(64)):
            return rows.documents(json_rows.from_stream("-", stream, self.columns, self.options.encoding))
        return formats.read("-", stream, self.options)


def _checked(document: Document) -> Document | Failure:
    if not document.text.strip():
        return Failure(document.id, "is empty")
    if _SURROGATE.search(document.text):  # JSON can spell half a character; nothing else can hold one
        document = replace(document, text=_SURROGATE.sub("\ufffd", document.text))
    return limits.within_limit(document)


def _submitted(items: Items, submission: Submission | None) -> Items:
    for item in items:
        yield submission.applied_to(item) if submission and isinstance(item, Document) else item


def _own_folders(file: File, submission: Submission | None) -> tuple[str, ...]:
    """A file's folders. Moodle's folder for a submission goes by its student's name."""
    if not submission:
        return file.folders
    return tuple(submission.student if "_assignsubmission_" in name else name for name in file.folders)


def _numbered(items: Items) -> Items:
    """A record without an id is known by its number alone, as a text in a list is."""
    return (replace(item, id=item.id.removeprefix(f"{_RECORDS}:")) for item in items)


def _at_least_one(items: Items) -> Items:
    first = next(items, None)
    if first is None:
        raise UnreadableError("has no rows")
    yield first
    yield from items


def _report_skipped(given: str, reason: str, files: Iterable[File]) -> None:
    if names := [file.name.removeprefix(f"{given.rstrip('/')}/") for file in files]:
        log.warning("%s: skipped, as %s: %s", given, reason, labels.short_list(names))
