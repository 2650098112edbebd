"""Read the documents in one file, with the reader that its kind calls for."""

import io
import logging
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import cast

from errmine.corpus import formats, kinds, limits, tables
from errmine.corpus.errors import IS_EMPTY, UnreadableError, explaining_errors
from errmine.corpus.files import STANDARD_INPUT, File
from errmine.corpus.row_documents import row_documents
from errmine.corpus.tables import NoSuchColumnError, WantedColumns, json_rows
from errmine.records import Document, Failure

log = logging.getLogger("errmine")
Items = Iterator[Document | Failure]

_JSON_OBJECT = re.compile(rb'(\xef\xbb\xbf)?\s*\{\s*"')


@dataclass(frozen=True)
class FileReader:
    """Reads files with one run's options."""

    options: formats.Options
    columns: WantedColumns

    def read(self, file: File, was_named: bool = False) -> Items:
        """The file's documents, and a Failure for whatever can't be read.

        `was_named` is true if the user gave this very file, and false if it was found in a folder.
        """
        try:
            with explaining_errors():
                yield from self._items(file, was_named)
        except NoSuchColumnError as error:
            if was_named or error.holds_prose:
                yield Failure(file.name, str(error))
            else:
                log.warning("%s: skipped, as it %s; if it holds labels, give it as --metadata", file.name, error)
        except UnreadableError as error:
            yield Failure(file.name, str(error))

    def _items(self, file: File, was_named: bool) -> Items:
        if file.name == STANDARD_INPUT:
            return self._standard_input()
        kind = kinds.kind_of(file, was_named)
        if kind == "table":
            rows = tables.read_rows(file, self.columns, self.options.encoding)
            return _at_least_one(row_documents(rows), otherwise="has no rows")
        if kind == "document":
            return _at_least_one(self._documents(file), otherwise=IS_EMPTY)
        raise UnreadableError(kinds.why_unreadable(file))

    def _documents(self, file: File) -> Items:
        file_format = formats.format_of(file.name) or formats.PLAIN
        limits.check_size(file.size(), file_format.byte_limit)
        table = file.name if file_format.holds_many else None
        can_be_read_again = file.path.is_file()  # a pipe can't
        source = file.name if can_be_read_again and not table else None
        with file.open() as stream:
            for item in formats.read(file.name, stream, self.options, file.sibling):
                yield replace(item, source=source, table=table) if isinstance(item, Document) else item

    def _standard_input(self) -> Items:
        """Standard input is JSON Lines if it opens with an object, and otherwise plain text."""
        stream = cast(io.BufferedReader, sys.stdin.buffer)
        if _JSON_OBJECT.match(stream.peek()):
            return row_documents(json_rows.from_stream(STANDARD_INPUT, stream, self.columns, self.options.encoding))
        return formats.read(STANDARD_INPUT, stream, self.options)


def _at_least_one(items: Items, otherwise: str) -> Items:
    """Yield the items, or raise an UnreadableError if there are none, so that no file is passed over in silence."""
    first = next(items, None)
    if first is None:
        raise UnreadableError(otherwise)
    yield first
    yield from items
