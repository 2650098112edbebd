"""Search a corpus for words, findings or patterns."""

from __future__ import annotations

import os
from collections.abc import Generator, Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from errmine.api.reading import FilePath
from errmine.api.tagging import Texts, analyze, documents
from errmine.records import Analysis, Document, Failure
from errmine.streams import first_readable

if TYPE_CHECKING:
    from errmine.profiles.hits import Concordance, Order
    from errmine.profiles.query import Query

Terms = str | Sequence[str] | None


def search(
    texts: Texts,
    *,
    word: Terms = None,
    code: Terms = None,
    detail: Terms = None,
    pattern: FilePath | list[Any] | None = None,
    sample: int | None = None,
    seed: int = 0,
    sort: Order | None = None,
) -> Concordance:
    """Streams a Hit for each match, and a Failure for each text that can't be read.

    `word`, `code` and `detail` each take one term or a list of alternatives. `pattern` is a spaCy Matcher pattern, a
    list of them, or a JSON file. `sample` keeps that many hits, spread over the writers.
    """
    from errmine.profiles.hits import Concordance

    items = documents(texts)
    user_codes: Sequence[str] = ()
    if code:
        # If the texts are analysed already, the first one tells which of the user's rules were used.
        first, items = first_readable(items)
        user_codes = first.user_codes if isinstance(first, Analysis) else ()
    query = make_query(word, code, detail, pattern, user_codes)
    results = analyze(items) if query.needs_tagging else tokenized(items)
    return Concordance(results, query, sample, seed, sort)


def make_query(
    word: Terms, code: Terms, detail: Terms, pattern: FilePath | list[Any] | None, user_codes: Sequence[str] = ()
) -> Query:
    """The query for these terms. `user_codes` are those of the user's rules, which `code` may name too."""
    from errmine.patterns.matching import Patterns
    from errmine.profiles.query import Query

    patterns = None
    if pattern is not None:
        patterns = Patterns.read(Path(pattern)) if isinstance(pattern, str | os.PathLike) else Patterns.of(pattern)
    return Query(_listed(word), _listed(code), _listed(detail), patterns, user_codes)


def tokenized(items: Iterable[Document | Analysis | Failure]) -> Generator[Analysis | Failure]:
    """Like `analyze`, for a query that needs no findings and no tags."""
    from errmine.detect.tokens import tokenize

    for item in items:
        yield Analysis(item, tokenize(item.text, item.markup), []) if isinstance(item, Document) else item


def _listed(terms: Terms) -> list[str]:
    """One term, several or none, as a list."""
    return [terms] if isinstance(terms, str) else list(terms or ())
