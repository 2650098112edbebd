"""A query's hits in a corpus, each in its sentence: all of them or a sample, sorted or as they come."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal

from errmine.excerpts import whole_sentence
from errmine.profiles.sample import WriterSample, lot
from errmine.records import Analysis, ErrmineError, Failure, check_choice
from errmine.taxonomy import describe

if TYPE_CHECKING:
    from errmine.profiles.query import Match, Query

Order = Literal["left", "match", "right"]
FIELDS = ("id", "start", "end", "left", "match", "right", "code", "detail", "suggestion")
RESERVED = (*FIELDS, "verdict", "error")


@dataclass(frozen=True, slots=True)
class Hit:
    """`left + match + right` is the sentence, and `start` and `end` index the document. A word's hit has no code."""

    id: str
    start: int
    end: int
    left: str
    match: str
    right: str
    code: str | None
    detail: str | None
    suggestion: str | None
    l1: str | None
    author: str | None
    metadata: Mapping[str, str]

    def _asdict(self) -> dict[str, Any]:
        """The fields of the JSON output, with the labels among them. `to_records` calls this, as on a named tuple."""
        own = {name: getattr(self, name) for name in FIELDS}
        return own | label_columns(self.l1, self.author, self.metadata, RESERVED)


def label_columns(
    l1: str | None, author: str | None, metadata: Mapping[str, str], taken: Iterable[str]
) -> dict[str, str | None]:
    """A document's labels, to stand beside other columns. A label whose name is `taken` becomes `label_NAME`."""
    reserved = {"l1", "author", *taken}
    others = {f"label_{name}" if name in reserved else name: value for name, value in metadata.items()}
    return {"l1": l1, "author": author} | others


@dataclass
class Frequency:
    """How often a query matched in a set of documents. A word with two slips is one hit."""

    hits: int = 0
    documents: int = 0  # those with a hit
    writers: set[str] = field(default_factory=set)  # those with a hit
    words: int = 0  # in all documents

    @property
    def per_1000_words(self) -> float:
        """The hits per 1,000 words searched."""
        return 1000 * self.hits / max(self.words, 1)


_SORT_KEYS: dict[Order, Callable[[Hit], list[str]]] = {
    "left": lambda hit: hit.left.casefold().split()[::-1],
    "match": lambda hit: [hit.match.casefold(), hit.suggestion or "", *hit.right.casefold().split()],
    "right": lambda hit: hit.right.casefold().split(),
}


class Concordance:
    """A stream of Hit, with a Failure for each document that could not be read.

    Once it has run out, `total`, `by_language` and `kinds` count every hit, sampled or not.
    """

    def __init__(
        self, results: Iterable[Analysis | Failure], query: Query, sample: int | None, seed: int, sort: Order | None
    ) -> None:
        if sample is not None and sample < 1:
            raise ErrmineError(f"a sample needs one hit or more, not {sample}")
        if sort is not None:
            check_choice("order", sort, Order)
        self.query = query
        self.total = Frequency()
        self.by_language = defaultdict[str | None, Frequency](Frequency)
        self.kinds = Counter[str]()  # the words matched, or the types of finding
        self._stream = self._all(results) if sample is None else self._sampled(results, sample, seed)
        if sort:
            self._stream = _sorted(self._stream, _SORT_KEYS[sort])

    def __iter__(self) -> Concordance:
        return self

    def __next__(self) -> Hit | Failure:
        return next(self._stream)

    def _all(self, results: Iterable[Analysis | Failure]) -> Iterator[Hit | Failure]:
        for result in results:
            if isinstance(result, Failure):
                yield result
            else:
                yield from (_hit(result, match) for match in self._count_matches(result))

    def _sampled(self, results: Iterable[Analysis | Failure], size: int, seed: int) -> Iterator[Hit | Failure]:
        sample = WriterSample[Hit](size)
        for result in results:
            if isinstance(result, Failure):
                yield result
                continue
            matches, writer_lot = self._count_matches(result), lot(seed, result.document.writer)
            if sample.may_accept(writer_lot):
                for hit in (_hit(result, match) for match in matches):
                    sample.add(writer_lot, lot(seed, hit.id, hit.start, hit.end, hit.code), hit)
        yield from sample.items()

    def _count_matches(self, analysis: Analysis) -> list[Match]:
        """One text's matches, which are also added to the totals."""
        document, matches = analysis.document, self.query.matches(analysis)
        distinct: dict[tuple[int, int, str | None], Match] = {}
        for match in matches:
            suggestion = match.finding.suggestion if match.finding else None
            distinct.setdefault((match.start, match.end, suggestion), match)
        self.kinds.update(_kind(match, document.text) for match in distinct.values())
        words = analysis.word_count
        for frequency in (self.total, self.by_language[document.l1]):
            frequency.words += words
            if distinct:
                frequency.hits += len(distinct)
                frequency.documents += 1
                frequency.writers.add(document.writer)
        return matches


def _kind(match: Match, text: str) -> str:
    """What a match counts as in the table of commonest hits: its type of finding, or else its words."""
    if match.finding:
        return describe(match.finding.code, match.finding.detail)
    return " ".join(text[match.start : match.end].lower().split())


def _hit(analysis: Analysis, match: Match) -> Hit:
    start, end, finding = match
    document = analysis.document
    left, written, right = whole_sentence(analysis, start, end)
    return Hit(
        id=document.id,
        start=start,
        end=end,
        left=left,
        match=written,
        right=right,
        code=finding.code if finding else None,
        detail=finding.detail if finding else None,
        suggestion=finding.suggestion if finding else None,
        l1=document.l1,
        author=document.author,
        metadata=document.metadata,
    )


def _sorted(items: Iterable[Hit | Failure], key: Callable[[Hit], list[str]]) -> Iterator[Hit | Failure]:
    """The failures as they come, and then the hits in order."""
    hits = []
    for item in items:
        if isinstance(item, Failure):
            yield item
        else:
            hits.append(item)
    yield from sorted(hits, key=key)
