"""Reading a command's documents: filters, progress, and the exit status that says how it went."""

import logging
import re
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import ExitStack, closing
from pathlib import Path
from typing import TypeVar

import typer

import errmine
from errmine import Analysis, Document, ErrmineError, Failure, Resources, Settings
from errmine.languages import Languages

from .progress import tracked

log = logging.getLogger("errmine")
Result = TypeVar("Result")


def split_commas(values: Iterable[str] | None) -> tuple[str, ...]:
    return tuple(part.strip() for value in values or () for part in value.split(",") if part.strip())


class Inputs:
    """As a context, stops whatever was started, and ends with status 1 if a document could not be read."""

    def __init__(
        self, metadata: Path | None, filters: Sequence[str], encoding: str | None, languages: Languages
    ) -> None:
        self.languages, self._metadata, self._encoding = languages, metadata, encoding
        self._filters = [self._filter(text) for text in filters]
        self._running = ExitStack()
        self._done = self._failed = 0

    def __enter__(self) -> None:
        pass

    def __exit__(self, error_type: type[BaseException] | None, *_: object) -> None:
        self._running.close()
        if self._failed and not error_type:
            raise typer.Exit(1)

    def documents(self, paths: Sequence[str]) -> Iterator[Document | Failure]:
        items = errmine.read(*paths, metadata=self._metadata, encoding=self._encoding, languages=self.languages)
        return (item for item in items if isinstance(item, Failure) or all(keeps(item) for keeps in self._filters))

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
        shown = tracked(results, "Analysing", lambda: None if self._filters else _expected(paths))
        for result in self._running.enter_context(closing(shown)):
            if isinstance(result, Failure):
                log.error("%s: %s", result.id, result.error)
                self._failed += 1
            else:
                self._done += 1
            yield result
        if not self._done:
            raise ErrmineError("no document could be read" if self._failed else "no document passes the filter")

    def _filter(self, text: str) -> Callable[[Document], bool]:
        if not (parts := re.fullmatch(r"\s*([^!=]+?)\s*(!?=)(.*)", text)):
            raise ErrmineError(f"a filter looks like l1=Spanish,French or level!=A1, not {text!r}")
        column, operator, values = parts.groups()
        wanted = {(self.languages.name(v) if column == "l1" else v).casefold() for v in split_commas([values])}
        return lambda document: (self.languages.label(document, column).casefold() in wanted) == (operator == "=")


def _expected(paths: Sequence[str]) -> int | None:
    from errmine.corpus.estimate import expected_documents

    return expected_documents(paths)
