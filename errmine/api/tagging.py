"""Find the errors in texts."""

import logging
from collections.abc import Generator, Iterable, Iterator, Mapping
from itertools import chain, islice
from typing import Any, cast

from errmine.api.reading import from_records
from errmine.labels import Normalizer
from errmine.records import Analysis, Document, ErrmineError, Failure, Finding
from errmine.settings import Resources, Settings

log = logging.getLogger("errmine")
Texts = Iterable[str | Document | Analysis | Failure | Mapping[str, Any]]
_DEFAULT_SETTINGS = Settings()


def tag(text: str, settings: Settings | None = None) -> list[Finding]:
    """The findings in one text, in order. Raises ErrmineError if the text can't be analysed."""
    document = text if isinstance(text, Document | Analysis) else Document("0", text)
    (result,) = analyze([document], settings)
    if isinstance(result, Failure):
        raise ErrmineError(f"the text {result.error}")
    return result.findings


def analyze(
    texts: Texts, settings: Settings | None = None, resources: Resources | None = None
) -> Generator[Analysis | Failure]:
    """Streams an Analysis for each text, in order. Those that are analysed already pass straight through.

    `texts` are strings, Documents, dicts or a DataFrame's rows. Labels are normalised as they are in a file.
    """
    from errmine.batch.runner import run

    return run(documents(texts), settings or _DEFAULT_SETTINGS, resources or Resources())


def gold(documents: Texts, settings: Settings | None = None) -> Generator[Analysis | Failure]:
    """Like `analyze`, but the findings are the corpus's own edits."""
    from errmine.detect.gold import gold_analysis

    for item in _checked(_as_many(documents)):
        document = item.document if isinstance(item, Analysis) else item
        result = document if isinstance(document, Failure) else gold_analysis(document)
        yield result if isinstance(result, Failure) else (settings or _DEFAULT_SETTINGS).select(result)


def documents(texts: Texts) -> Iterator[Document | Analysis | Failure]:
    """Whatever `analyze` takes, as Documents with normalised labels. Nothing is tagged."""
    return _checked(_as_many(texts))


def readable(results: Iterable[Analysis | Failure]) -> Iterator[Analysis]:
    """The analyses among the results. Each Failure is logged as a warning."""
    for result in results:
        if isinstance(result, Failure):
            log.warning("%s: %s", result.id, result.error)
        else:
            yield result


def _as_many(texts: Texts) -> Iterable[object]:
    """Something to loop over that gives texts. A string would give its letters, and a DataFrame or dict its keys."""
    if hasattr(texts, "columns"):
        return from_records(texts)
    if isinstance(texts, Mapping) and not isinstance(texts.get("text"), str):
        raise ErrmineError("give the texts themselves, a DataFrame, or a dict for each text with it under `text`")
    return [texts] if isinstance(texts, str | Document | Analysis | Mapping) else texts


def _checked(texts: Iterable[object]) -> Iterator[Document | Analysis | Failure]:
    """Each text as a Document. One that is too long or no string, such as a missing value, becomes a Failure."""
    from errmine.corpus.limits import within_limit

    normalize = Normalizer()
    for number, item in enumerate(_with_records_read(texts)):
        if isinstance(item, Analysis | Failure):
            yield item
            continue
        document = normalize(item) if isinstance(item, Document) else Document(str(number), cast(str, item))
        if isinstance(document.text, str):
            yield within_limit(document)
        else:
            yield Failure(document.id, f"is not a string but {type(document.text).__name__}")


def _with_records_read(texts: Iterable[object]) -> Iterable[object]:
    """The texts as they are, unless the first is a dict. Then all are read as the rows of one table."""
    remaining = iter(texts)
    first = list(islice(remaining, 1))
    everything = chain(first, remaining)
    return from_records(everything) if first and isinstance(first[0], Mapping) else everything
