"""Filters on documents' labels, such as `l1=es,fr` and `level>=B2`."""

import csv
import logging
import operator
import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from errmine import dates, labels, scales
from errmine.languages import Languages
from errmine.records import Document, ErrmineError, Failure
from errmine.required_labels import require_labels

log = logging.getLogger("errmine")

_FILTER = re.compile(r"(?P<column>[^!=<>]+)(?P<sign>!=|<=|>=|==?|<|>)(?P<values>[^=<>].*|)", re.DOTALL)
_COMPARISONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_REMEMBERED_LABELS = 1024


class Filter(ABC):
    """A test of one column."""

    def __init__(self, column: str, values: Iterable[str] = ()) -> None:
        self.column = column
        self.values = list(values)  # each must occur in some document, or it is probably mistyped

    @abstractmethod
    def keeps(self, document: Document, languages: Languages) -> bool:
        """Whether a document passes the test."""

    def report(self) -> None:  # noqa: B027
        """After the last document, tell the user which labels could not be tested."""


def parse_filter(text: str) -> Filter:
    """The filter that a `--where` option describes."""
    parts = _FILTER.fullmatch(text)
    if not parts or parts["column"].isspace():
        raise ErrmineError(f"a filter looks like l1=Spanish,French, level!=A1 or age>=18, not {text!r}")
    column, sign, values = parts["column"].strip(), parts["sign"], parts["values"].strip()
    if sign in _COMPARISONS:
        return _Comparison(column, sign, values)
    return _Membership(column, values, keeps_listed=sign != "!=")


def filtered(
    items: Iterable[Document | Failure], filters: Sequence[Filter], languages: Languages, check: bool = True
) -> Iterator[Document | Failure]:
    """The documents that pass every filter, and all failures.

    With `check`, a filter that names a column or a value which no document has is an error.
    """
    if not filters:
        yield from items
        return
    if check:
        for each in filters:
            items = require_labels(items, {each.column: each.values}, languages)
    for item in items:
        if isinstance(item, Failure) or all(each.keeps(item, languages) for each in filters):
            yield item
    for each in filters:
        each.report()


class _Membership(Filter):
    """`=` or `!=` with a list of values. An empty value, or `N/A`, stands for documents that have none."""

    def __init__(self, column: str, listed: str, keeps_listed: bool) -> None:
        one_line = " ".join(listed.split())
        (cells,) = csv.reader([one_line], skipinitialspace=True)
        values = [cell.strip() for cell in cells if cell.strip()]
        super().__init__(column, (value for value in values if not labels.is_missing(value)))
        self._keeps_listed = keeps_listed
        self._lists_missing = not values or len(self.values) < len(values)
        self._is_listed = lru_cache(_REMEMBERED_LABELS)(self._matches_a_value)

    def keeps(self, document: Document, languages: Languages) -> bool:
        label = labels.value(document, self.column, languages)
        is_listed = self._is_listed(label, languages) if label else self._lists_missing
        return is_listed == self._keeps_listed

    def _matches_a_value(self, label: str, languages: Languages) -> bool:
        return any(labels.is_match(value, label, self.column, languages) for value in self.values)


class _Comparison(Filter):
    """`<`, `<=`, `>` or `>=`. The bound decides whether labels are read as numbers, dates or levels."""

    def __init__(self, column: str, sign: str, bound: str) -> None:
        super().__init__(column)
        self._compare = _COMPARISONS[sign]
        self._scale, self._bound = scales.scale_of(bound)
        self._rank = lru_cache(_REMEMBERED_LABELS)(self._scale.rank)
        self._decimal_marks = scales.DecimalMarks()
        self._has_compared = False
        self._not_on_scale: dict[str, None] = {}  # in order of appearance

    def keeps(self, document: Document, languages: Languages) -> bool:
        label = labels.value(document, self.column, languages)
        if rank := self._rank(label):
            self._has_compared = True
            self._decimal_marks.check(label)
            as_fine_as_the_bound = rank[: len(self._bound)]  # so that B1.2 equals a bound of B1
            return bool(self._compare(as_fine_as_the_bound, self._bound))
        if dates.is_ambiguous(label):
            raise ErrmineError(f"{document.id}: {dates.why_ambiguous(label)}")
        if label:
            self._not_on_scale[label] = None
        return False

    def report(self) -> None:
        if not self._not_on_scale:
            return
        listed, scale = labels.short_list(self._not_on_scale), self._scale.description
        if not self._has_compared:
            raise ErrmineError(f"no document's `{self.column}` is {scale}: the values are {listed}")
        log.warning("left out, as their `%s` is not %s: documents with %s", self.column, scale, listed)
