"""Reading a command's documents: filters, progress, and the exit status that says how it went."""

import logging
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing
from pathlib import Path
from typing import TypeVar

import typer

import errmine
from errmine import Analysis, Document, ErrmineError, Failure, Resources, Settings
from errmine.filters import filtered, parse_filter
from errmine.languages import Languages
from errmine.required_labels import require_labels

from .progress import tracked

log = logging.getLogger("errmine")
Result = TypeVar("Result")
Read = Callable[..., Iterator[Document | Failure]]


def split_commas(values: Iterable[str] | None) -> tuple[str, ...]:
    return tuple(part.strip() for value in values or () for part in value.split(",") if part.strip())


class Inputs:
    """As a context, stops whatever was started, and ends with status 1 if a document could not be read."""

    def __init__(
        self, read: Read, metadata: Path | None, encoding: str | None, filters: Sequence[str], languages: Languages
    ) -> None:
        """`read` is errmine.read, with the command's other input options given."""
        self.metadata, self.encoding = metadata, encoding
        self.filters, self.languages = list(filters), languages
        self._read = read
        self._tests = [parse_filter(text) for text in filters]
        self._expected = dict[str, Sequence[str]]()
        self._is_first_corpus = True
        self._running = ExitStack()
        self._done = 0
        self.failures = list[Failure]()

    def __enter__(self) -> None:
        pass

    def __exit__(self, error_type: type[BaseException] | None, *_: object) -> None:
        self._running.close()
        if self.failures and not error_type:
            raise typer.Exit(1)

    def expect(self, wanted: Mapping[str, Sequence[str]]) -> None:
        """Stop before any work if no document that passes the filters has these columns, or these values in them."""
        self._expected.update(wanted)

    def documents(self, paths: Sequence[str]) -> Iterator[Document | Failure]:
        # A test set, which is read second, may well lack a value that the filters name.
        is_checked, self._is_first_corpus = self._is_first_corpus, False
        items = self._read(*paths, metadata=self.metadata, encoding=self.encoding, languages=self.languages)
        kept = filtered(items, self._tests, self.languages, check=is_checked)
        return require_labels(kept, self._expected if is_checked else {}, self.languages)

    def results(
        self, paths: Sequence[str], settings: Settings, resources: Resources, gold: bool = False
    ) -> Iterator[Analysis | Failure]:
        documents = self.documents(paths)
        return self.watched(
            errmine.gold(documents, settings) if gold else errmine.analyze(documents, settings, resources), paths
        )

    def analyses(
        self, paths: Sequence[str], settings: Settings, resources: Resources, gold: bool = False
    ) -> Iterator[Analysis]:
        return (result for result in self.results(paths, settings, resources, gold) if isinstance(result, Analysis))

    def watched(self, results: Generator[Result | Failure], paths: Sequence[str]) -> Iterator[Result | Failure]:
        self._running.enter_context(closing(results))
        shown = tracked(results, "Analysing", lambda: None if self.filters else _document_count(paths))
        for result in self._running.enter_context(closing(shown)):
            if isinstance(result, Failure):
                log.error("%s: %s", result.id, result.error)
                self.failures.append(result)
            else:
                self._done += 1
            yield result
        if not self._done:
            raise ErrmineError("no document could be read" if self.failures else "no document passes the filter")


def _document_count(paths: Sequence[str]) -> int | None:
    from errmine.corpus.estimate import expected_documents

    return expected_documents(paths)
