"""Filters on documents' labels, such as `l1=es,fr` and `level>=B2`."""

import csv
import logging
import operator
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache

from errmine import dates, labels
from errmine.languages import Languages
from errmine.records import Document, ErrmineError, Failure
from errmine.required_labels import require_labels

log = logging.getLogger("errmine")
Rank = tuple[float, ...]
Scale = Callable[[str], Rank | None]  # a label's place in an order, or None if it has none there

_FILTER = re.compile(r"([^!=<>]+)(!=|<=|>=|==?|<|>)([^=<>].*|)", re.DOTALL)
_COMPARISONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_PLAIN_NUMBER = re.compile(r"[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?")
_DECIMAL_COMMA = re.compile(r"[-+]?(\d+|\d{1,3}([. ]\d{3})+),\d+")
_GROUPED_NUMBER = re.compile(r"[-+]?\d{1,3}([, ]\d{3})+(\.\d+)?")
_THOUSANDS_OR_DECIMAL = re.compile(r"[-+]?[1-9]\d{0,2}([.,])\d{3}")
_CEFR = re.compile(r"([ABC][12])(\+?)(?:[-_.](\d|i+))?", re.IGNORECASE)
_CEFR_LEVELS = ("A1", "A2", "B1", "B2", "C1", "C2")
_GRADES = ("low", "medium", "high")  # TOEFL11's
_STAGES = ("beginner", "elementary", "pre intermediate", "intermediate", "upper intermediate", "advanced")


def filtered(
    items: Iterable[Document | Failure], filters: Iterable["Filter"], languages: Languages, check: bool = True
) -> Iterator[Document | Failure]:
    """The documents that pass every filter, and all failures.

    With `check`, a filter that names a column or a value which no document has is an error.
    """
    filters = list(filters)
    if check:
        for each in filters:
            items = require_labels(items, {each.column: each.expected}, languages)
    for item in items:
        if isinstance(item, Failure) or all(each.keeps(item, languages) for each in filters):
            yield item
    for each in filters:
        each.report()


def parse_filter(text: str) -> "Filter":
    if not (parts := _FILTER.fullmatch(text)) or not parts[1].strip():
        raise ErrmineError(f"a filter looks like l1=Spanish,French, level!=A1 or age>=18, not {text!r}")
    column, sign, wanted = (part.strip() for part in parts.groups())
    return _Comparison(column, sign, wanted) if sign in _COMPARISONS else _Membership(column, sign != "!=", wanted)


class Filter(ABC):
    """A test of one column."""

    def __init__(self, column: str, expected: Iterable[str] = ()) -> None:
        self.column = column
        self.expected = list(expected)  # the values that some document must have

    @abstractmethod
    def keeps(self, document: Document, languages: Languages) -> bool: ...

    def report(self) -> None:  # noqa: B027
        """Say what could not be tested, once all documents have been."""


class _Membership(Filter):
    """`=` or `!=` with a list of values. An empty value, or `N/A`, stands for documents that have none."""

    def __init__(self, column: str, is_wanted: bool, listed: str) -> None:
        (cells,) = csv.reader([" ".join(listed.split())], skipinitialspace=True)
        values = [cell.strip() for cell in cells if cell.strip()]
        super().__init__(column, (value for value in values if not labels.is_missing(value)))
        self._is_wanted = is_wanted
        self._lists_missing = not values or len(self.expected) < len(values)

    def keeps(self, document: Document, languages: Languages) -> bool:
        label = labels.value(document, self.column, languages)
        if not label:
            return self._lists_missing == self._is_wanted
        is_listed = any(labels.is_match(value, label, self.column, languages) for value in self.expected)
        return is_listed == self._is_wanted


class _Comparison(Filter):
    """`<`, `<=`, `>` or `>=`. The bound decides whether labels are read as numbers, dates or levels."""

    def __init__(self, column: str, sign: str, bound: str) -> None:
        super().__init__(column)
        self._compare = _COMPARISONS[sign]
        self._kind, scale, self._bound = _scale_of(bound)
        self._scale = lru_cache(1024)(scale)
        self._ranked = 0
        self._unranked = dict[str, None]()
        self._has_decimal_commas, self._doubtful = False, ""

    def keeps(self, document: Document, languages: Languages) -> bool:
        label = labels.value(document, self.column, languages)
        if rank := self._scale(label):
            self._ranked += 1
            self._check_marks(label)
            return bool(self._compare(rank[: len(self._bound)], self._bound))
        if dates.is_ambiguous(label):
            raise ErrmineError(f"{document.id}: {dates.why_ambiguous(label)}")
        if label:
            self._unranked[label] = None
        return False

    def _check_marks(self, label: str) -> None:
        """In a column that also holds 12,5, the point in 1.400 is probably not a decimal one."""
        if _DECIMAL_COMMA.fullmatch(label):
            self._has_decimal_commas = True
        elif _THOUSANDS_OR_DECIMAL.fullmatch(label):
            self._doubtful = label
        if self._has_decimal_commas and self._doubtful:
            raise _unclear_number(self._doubtful)

    def report(self) -> None:
        if not self._unranked:
            return
        listed = labels.short_list(self._unranked)
        if not self._ranked:
            raise ErrmineError(f"no document's `{self.column}` is {self._kind}: the values are {listed}")
        log.warning("left out, as their `%s` is not %s: documents with %s", self.column, self._kind, listed)


def _scale_of(bound: str) -> tuple[str, Scale, Rank]:
    for kind, scale in _SCALES.items():
        if rank := scale(bound):
            return kind, scale, rank
    if dates.is_ambiguous(bound):
        raise ErrmineError(dates.why_ambiguous(bound))
    raise ErrmineError(f"< and > compare with a number, a date such as 2024-03-01 or a level such as B1, not {bound!r}")


def _number(label: str) -> Rank | None:
    text = labels.comparable(label)
    if "," in text and _THOUSANDS_OR_DECIMAL.fullmatch(text):
        raise _unclear_number(label)
    if _DECIMAL_COMMA.fullmatch(text):
        text = re.sub("[. ]", "", text).replace(",", ".")
    elif _GROUPED_NUMBER.fullmatch(text):
        text = re.sub("[, ]", "", text)
    return (float(text),) if _PLAIN_NUMBER.fullmatch(text) else None


def _unclear_number(label: str) -> ErrmineError:
    return ErrmineError(f"the number {label} could hold thousands or decimals: write numbers like 1234.5")


def _day(label: str) -> Rank | None:
    day = dates.parse(label)
    return (day.toordinal(),) if day else None


def _cefr_level(label: str) -> Rank | None:
    """B1+ lies between B1 and B2. B1.2, ICNALE's B1_2 and Write & Improve's B1.ii lie within B1."""
    if not (match := _CEFR.fullmatch(label)):
        return None
    level, plus, part = match.groups()
    rank = _CEFR_LEVELS.index(level.upper()) + (0.5 if plus else 0)
    if not part:
        return (rank,)
    return rank, int(part) if part.isdigit() else len(part)


def _among(names: tuple[str, ...]) -> Scale:
    def scale(label: str) -> Rank | None:
        name = labels.comparable(label.replace("-", " "))
        return (names.index(name),) if name in names else None

    return scale


_SCALES: dict[str, Scale] = {
    "a number": _number,
    "a date": _day,
    "a CEFR level": _cefr_level,
    "low, medium or high": _among(_GRADES),
    "a level from beginner to advanced": _among(_STAGES),
}
