"""The rows of a profile: one group's figures for one type."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import repeat
from typing import Any, NamedTuple

import numpy as np

from errmine.profiles.design import Unit
from errmine.profiles.precision import Precision
from errmine.profiles.statistics import Indices, Vector
from errmine.profiles.types import LEVELS, Type
from errmine.profiles.writers import Compared, Totals

SMALL_GROUP = 10  # writers
SIGNIFICANT = 0.05  # a difference is a contrast if its q is lower


class Group(NamedTuple):
    """A group of writers, and its size."""

    name: str
    family: str
    documents: int
    writers: int
    words: int
    errors: int

    @property
    def is_small(self) -> bool:
        """Whether it has so few writers that its figures need care."""
        return self.writers < SMALL_GROUP


class Row(NamedTuple):
    """One group's figures for one type. The fields are the columns of the CSV, which docs/profiles.md explains."""

    level: str
    group: str
    code: str
    detail: str
    count: int  # type: ignore[assignment]
    documents: int
    writers: int
    per_1000_words: float
    low: float
    high: float
    share_of_errors: float | None
    comparison_per_1000_words: float | None
    log_ratio: float | None
    p: float | None
    q: float | None
    small_group: bool
    label: str
    intended: str | None
    written: str | None
    compared_with: str | None
    per: Unit
    share_low: float | None
    share_high: float | None
    comparison_share_of_errors: float | None
    reviewed: int | None
    precision: float | None
    precision_low: float | None
    precision_high: float | None

    @property
    def type(self) -> Type:
        """What the row counts."""
        return Type(self.level, self.code, self.detail)

    @property
    def is_error_code(self) -> bool:
        """Whether this is one of the rows that add up to the group's errors."""
        return self.level == "code" and self.type.is_error

    @property
    def is_contrast(self) -> bool:
        """Whether the group differs significantly from its comparison."""
        return self.q is not None and self.q < SIGNIFICANT

    @property
    def is_more(self) -> bool:
        """Whether the group has the type more than its comparison does, significantly or not."""
        return self.log_ratio is not None and self.log_ratio > 0


class _Description(NamedTuple):
    """The fields of a Row that are the same in every group."""

    level: str
    code: str
    detail: str
    label: str
    intended: str | None
    written: str | None
    per: Unit
    reviewed: int | None = None
    precision: float | None = None
    precision_low: float | None = None
    precision_high: float | None = None


class RowMaker:
    """Turns arrays over all types into rows. A group has a row for each code, each type it has, and each contrast."""

    def __init__(self, types: Sequence[Type], per: Unit, precision: Iterable[Precision]) -> None:
        self._per = per
        self._precision = {judged.code: judged for judged in precision}
        order = sorted(range(len(types)), key=lambda at: (LEVELS.index(types[at].level), types[at]))
        self._order = np.array(order, np.intp)
        self._is_code = np.array([kind.level == "code" for kind in types], bool)
        self._is_error = np.array([kind.is_error for kind in types], bool)
        self._descriptions = [self._describe(kind) for kind in types]

    def rows(self, group: Group, totals: Totals, compared: Compared, q: Vector, against: str | None) -> Iterator[Row]:
        """One group's rows. They are assembled a column at a time, which is much quicker than a row at a time."""
        is_shown = (totals.per_word.count > 0) | self._is_code | (q < SIGNIFICANT)
        shown = self._order[is_shown[self._order]]
        if not len(shown):
            return iter(())

        descriptions = [self._descriptions[at] for at in shown.tolist()]
        by_field = zip(*descriptions, strict=True)
        columns: dict[str, Iterable[Any]] = dict(zip(_Description._fields, by_field, strict=True))
        columns["group"] = repeat(group.name)
        columns["small_group"] = repeat(group.is_small)
        columns["compared_with"] = repeat(against)

        counts = {"count": totals.per_word.count, "documents": totals.documents, "writers": totals.writers}
        for name, values in counts.items():
            columns[name] = values[shown].astype(int).tolist()
        comparison_figures = {
            "comparison_per_1000_words": 1000 * compared.rate[shown],
            "comparison_share_of_errors": compared.share[shown],
            "log_ratio": compared.log_ratio[shown],
            "p": compared.p[shown],
            "q": q[shown],
        }
        for name, values in (self._own_figures(totals, shown) | comparison_figures).items():
            columns[name] = _nan_as_none(values)
        return map(Row._make, zip(*(columns[name] for name in Row._fields), strict=False))

    def _own_figures(self, totals: Totals, shown: Indices) -> dict[str, Vector]:
        """The group's rates and shares with their intervals, for the types that are shown."""
        rate, share = totals.per_word.of_types(shown), totals.per_error.of_types(shown)
        low, high = rate.interval()
        share_low, share_high = share.interval() if self._per == "errors" else np.full((2, len(shown)), np.nan)
        is_error = self._is_error[shown]
        return {
            "per_1000_words": 1000 * rate.value,
            "low": 1000 * low,
            "high": 1000 * high,
            "share_of_errors": np.where(is_error, share.value, np.nan),
            "share_low": np.where(is_error, share_low, np.nan),
            "share_high": np.where(is_error, share_high.clip(max=1), np.nan),
        }

    def _describe(self, kind: Type) -> _Description:
        intended, written = kind.pair or (None, None)
        description = _Description(*kind, kind.label, intended, written, per=self._per if kind.is_error else "words")
        if kind.level != "code" or kind.code not in self._precision:
            return description
        judged = self._precision[kind.code]
        return description._replace(
            reviewed=judged.reviewed, precision=judged.precision, precision_low=judged.low, precision_high=judged.high
        )


def _nan_as_none(values: Vector) -> list[float | None]:
    return list(np.where(np.isnan(values), np.array(None), values).tolist())
