"""Load Documents from the paths that a user names. A file or row that can't be read gives a Failure in its place."""

import codecs
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path

from errmine import labels, ownership
from errmine.columns import tidy
from errmine.corpus import downloads, formats, limits
from errmine.corpus.clashes import Clashes
from errmine.corpus.decoding import without_half_characters
from errmine.corpus.errors import IS_EMPTY, UnreadableError
from errmine.corpus.file_documents import FileReader, Items
from errmine.corpus.files import File, is_container, type_of
from errmine.corpus.metadata import read_metadata
from errmine.corpus.row_documents import row_documents
from errmine.corpus.tables import WantedColumns, json_rows
from errmine.languages import Languages, bundled_languages
from errmine.records import Document, ErrmineError, Failure
from errmine.required_labels import require_labels

_IN_MEMORY = "records"  # what messages call a table that is not in a file


@dataclass(frozen=True)
class Loader:
    """Reads documents with one run's input options, and gives their labels a standard form."""

    metadata: Path | None = None  # a sheet of labels
    options: formats.Options = field(default_factory=formats.Options)
    columns: WantedColumns = field(default_factory=WantedColumns)
    languages: Languages = field(default_factory=bundled_languages)

    def __post_init__(self) -> None:
        _check_encoding(self.options.encoding or "utf-8")

    def read(self, paths: Iterable[str]) -> Items:
        """The documents in files, folders and zips, in order. The path `-` is standard input."""
        return self._with_final_labels(self._read_paths(list(paths)))

    def read_records(self, records: Iterable[tuple[int, json_rows.Record]]) -> Items:
        """Read numbered records that are in memory, as if they were the rows of a file."""
        rows = json_rows.from_records(_IN_MEMORY, records, self.columns)
        # A record without an id is known by its number alone, as a text in a list is.
        items = (replace(item, id=item.id.removeprefix(f"{_IN_MEMORY}:")) for item in row_documents(rows))
        try:
            yield from self._with_final_labels(items)
        except UnreadableError as error:
            raise ErrmineError(f"the table {error}") from error

    def _read_paths(self, paths: list[str]) -> Items:
        reader = FileReader(self.options, self.columns)
        submissions = downloads.submissions(paths)
        for path in paths:
            if is_container(path):
                from errmine.corpus.folder_documents import FolderReader

                yield from FolderReader(path, reader, self.languages, self.metadata).read()
            elif not _is_this_runs_output(Path(path)):
                items = reader.read(File.named(path), was_named=True)
                yield from downloads.with_student(items, submissions.get(path))

    def _with_final_labels(self, items: Items) -> Items:
        """Add the metadata sheet's labels, apply --l1-column and --author-column, and normalise every label."""
        sheet = read_metadata(self.metadata, self.columns.l1, self.columns.author) if self.metadata else None
        if sheet:
            items = sheet.label_all(items)
        chosen_columns = {column: () for column in (self.columns.l1, self.columns.author) if column}
        normalize = labels.Normalizer(self.languages)
        clashes = Clashes()
        for item in require_labels(items, chosen_columns, self.languages):
            if isinstance(item, Document):
                item = _with_checked_text(normalize(self._with_chosen_labels(item)))
            clashes.add(item)
            yield item
        clashes.report()

    def _with_chosen_labels(self, document: Document) -> Document:
        if column := self.columns.l1:
            l1 = labels.outer_folder(document) if tidy(column) == "folder" else document.label(column)
            document = replace(document, l1=l1 or document.l1)
        if column := self.columns.author:
            # A document without an author counts as a writer of its own, which is what `id` asks for.
            author = None if tidy(column) == "id" else document.label(column) or document.author
            document = replace(document, author=author)
        return document


def _check_encoding(name: str) -> None:
    try:
        codecs.lookup(name)
        b"text".decode(name, "ignore")  # some codecs, such as base64, do not give text
    except (LookupError, ValueError) as error:
        raise ErrmineError(f"there is no encoding called {name!r}") from error


def _is_this_runs_output(path: Path) -> bool:
    """True of findings.txt in `errmine tag *.txt > findings.txt`."""
    return type_of(path) == "file" and ownership.is_standard_output(path)


def _with_checked_text(document: Document) -> Document | Failure:
    """The document, or a Failure if its text is empty or too long."""
    if not document.text or document.text.isspace():
        return Failure(document.id, IS_EMPTY)
    text = without_half_characters(document.text)
    return limits.within_limit(document if text == document.text else replace(document, text=text))
