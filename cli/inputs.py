"""Read a command's documents: apply the filters, show progress, and report those that can't be read."""

import logging
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing
from typing import TypeVar

import typer

import errmine
from errmine import Analysis, Document, ErrmineError, Failure, Resources, Settings
from errmine.corpus.errors import IS_EMPTY
from errmine.filters import filtered, parse_filter
from errmine.languages import Languages
from errmine.required_labels import require_labels

from .progress import tracked

log = logging.getLogger("errmine")
Result = TypeVar("Result")
Read = Callable[..., Iterator[Document | Failure]]


def split_commas(values: Iterable[str] | None) -> tuple[str, ...]:
    """The values of an option that may be repeated, and may list several at once with commas."""
    parts = (part.strip() for value in values or () for part in value.split(","))
    return tuple(part for part in parts if part)


class Inputs:
    """Reads a command's documents, and keeps count of those that failed.

    Use it in a `with` block. At the end it stops any workers, and exits with status 1 if a document was not read.
    """

    def __init__(self, read: Read, encoding: str | None, filters: Sequence[str], languages: Languages) -> None:
        """`read` is errmine.read, with every input option but the filters already given."""
        self.encoding = encoding
        self.filters = list(filters)
        self.languages = languages
        self.failures: list[Failure] = []
        self.allows_empty = False  # whether an empty file is skipped, rather than a failure
        self._read = read
        self._parsed_filters = [parse_filter(text) for text in filters]
        self._required: dict[str, Sequence[str]] = {}
        self._is_first_corpus = True
        self._running = ExitStack()
        self._has_results = False

    def __enter__(self) -> None:
        pass

    def __exit__(self, error_type: type[BaseException] | None, *_: object) -> None:
        self._running.close()
        if self.failures and not error_type:
            raise typer.Exit(1)

    def expect(self, required: Mapping[str, Sequence[str]]) -> None:
        """Stop before any work if no document that passes the filters has these columns, or these values in them."""
        self._required.update(required)

    def documents(self, paths: Sequence[str]) -> Iterator[Document | Failure]:
        """The documents at these paths that pass the filters."""
        # Only the first corpus is checked: a test set, which is read second, may well lack a value that is named.
        is_checked = self._is_first_corpus
        self._is_first_corpus = False
        kept = filtered(self._read(*paths), self._parsed_filters, self.languages, check=is_checked)
        return require_labels(kept, self._required if is_checked else {}, self.languages)

    def results(
        self, paths: Sequence[str], settings: Settings, resources: Resources, gold: bool = False
    ) -> Iterator[Analysis | Failure]:
        """An Analysis or a Failure for each document. With `gold`, the findings are the corpus's own edits."""
        documents = self.documents(paths)
        results = errmine.gold(documents, settings) if gold else errmine.analyze(documents, settings, resources)
        return self.watched(results, paths)

    def analyses(
        self, paths: Sequence[str], settings: Settings, resources: Resources, gold: bool = False
    ) -> Iterator[Analysis]:
        """Like `results`, without the failures. They are still reported."""
        return (result for result in self.results(paths, settings, resources, gold) if isinstance(result, Analysis))

    def watched(self, results: Generator[Result | Failure], paths: Sequence[str]) -> Iterator[Result | Failure]:
        """Yield results under a progress bar, and report each failure. Raises an ErrmineError if nothing was read."""
        self._running.enter_context(closing(results))
        shown = tracked(results, "Analysing", lambda: None if self.filters else _document_count(paths))
        for result in self._running.enter_context(closing(shown)):
            if not isinstance(result, Failure):
                self._has_results = True
            elif self.allows_empty and result.error == IS_EMPTY:
                self._has_results = True
                continue
            else:
                log.error("%s: %s", result.id, result.error)
                self.failures.append(result)
            yield result
        if not self._has_results:
            raise ErrmineError("no document could be read" if self.failures else "no document passes the filter")


def _document_count(paths: Sequence[str]) -> int | None:
    from errmine.corpus.estimate import expected_documents

    return expected_documents(paths)
