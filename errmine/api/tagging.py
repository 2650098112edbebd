"""Find the errors in texts."""

import logging
from collections.abc import Generator, Iterable, Iterator, Mapping
from itertools import starmap
from typing import cast

from errmine.records import Analysis, Document, ErrmineError, Failure, Finding
from errmine.settings import Resources, Settings

log = logging.getLogger("errmine")
Texts = Iterable[str | Document | Analysis | Failure]


def tag(text: str, settings: Settings | None = None) -> list[Finding]:
    """The findings in one text."""
    (result,) = analyze([text], settings)
    if isinstance(result, Failure):
        raise ErrmineError(f"the text {result.error}")
    return result.findings


def analyze(
    texts: Texts, settings: Settings | None = None, resources: Resources | None = None
) -> Generator[Analysis | Failure]:
    """Streams an Analysis for each text, in order. Those that are analysed already pass straight through."""
    from errmine.batch.runner import run

    if hasattr(texts, "columns") or isinstance(texts, Mapping):  # their keys would be taken for the texts
        raise ErrmineError("give the texts themselves, such as one column of a table")
    numbered = enumerate([texts] if isinstance(texts, str | Document | Analysis) else texts)
    return run(starmap(_checked, numbered), settings or Settings(), resources or Resources())


def gold(documents: Iterable[Document | Failure], settings: Settings | None = None) -> Generator[Analysis | Failure]:
    """Like `analyze`, but the findings are the corpus's own edits."""
    from errmine.detect.gold import gold_analysis

    for document in documents:
        result = document if isinstance(document, Failure) else gold_analysis(document)
        yield result if isinstance(result, Failure) else (settings or Settings()).select(result)


def readable(results: Iterable[Analysis | Failure]) -> Iterator[Analysis]:
    for result in results:
        if isinstance(result, Failure):
            log.warning("%s: %s", result.id, result.error)
        else:
            yield result


def _checked(number: int, item: object) -> Document | Analysis | Failure:
    """A missing value in a column, like a bad row in a file, costs only itself."""
    from errmine.corpus.limits import within_limit

    if isinstance(item, Analysis | Failure):
        return item
    document = item if isinstance(item, Document) else Document(str(number), cast(str, item))
    if not isinstance(document.text, str):
        return Failure(document.id, f"is not a string but {type(document.text).__name__}")
    return within_limit(document)
