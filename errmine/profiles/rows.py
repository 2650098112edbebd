"""The rows of a profile: one group's figures for one type."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import repeat
from typing import Any, NamedTuple

import numpy as np

from errmine.profiles.design import Unit
from errmine.profiles.precision import Precision
from errmine.profiles.statistics import Indices, Vector
from errmine.profiles.types import LEVELS, Type
from errmine.profiles.writers import Compared, Totals

SMALL_GROUP = 10  # writers
SIGNIFICANT = 0.05


class Group(NamedTuple):
    name: str
    family: str
    documents: int
    writers: int
    words: int
    errors: int

    @property
    def is_small(self) -> bool:
        return self.writers < SMALL_GROUP


class Row(NamedTuple):
    """The fields are the columns of the CSV, which docs/profiles.md explains."""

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
        return Type(self.level, self.code, self.detail)

    @property
    def is_contrast(self) -> bool:
        return self.q is not None and self.q < SIGNIFICANT


class RowMaker:
    """Turns arrays over all types into rows. A group has a row for each code, each type it has, and each contrast."""

    def __init__(self, types: Sequence[Type], per: Unit, precision: Mapping[str, Precision]) -> None:
        self._per = per
        order = sorted(range(len(types)), key=lambda at: (LEVELS.index(types[at].level), types[at]))
        self._order = np.array(order, np.intp)
        self._is_code = np.array([kind.level == "code" for kind in types], bool)
        self._is_error = np.array([kind.is_error for kind in types], bool)
        self._descriptions = [self._describe(kind, precision) for kind in types]

    def rows(self, group: Group, totals: Totals, compared: Compared, q: Vector, against: str | None) -> Iterator[Row]:
        is_shown = (totals.per_word.count > 0) | self._is_code | (q < SIGNIFICANT)
        shown = self._order[is_shown[self._order]]
        if not len(shown):
            return iter(())
        descriptions = [self._descriptions[at] for at in shown.tolist()]
        columns: dict[str, Any] = {name: [fields[name] for fields in descriptions] for name in descriptions[0]}
        counts = {"count": totals.per_word.count, "documents": totals.documents, "writers": totals.writers}
        columns |= {name: values[shown].astype(int).tolist() for name, values in counts.items()}
        figures = self._own_figures(totals, shown) | {
            "comparison_per_1000_words": 1000 * compared.rate[shown],
            "comparison_share_of_errors": compared.share[shown],
            "log_ratio": compared.log_ratio[shown],
            "p": compared.p[shown],
            "q": q[shown],
        }
        columns |= {name: _nan_as_none(values) for name, values in figures.items()}
        columns |= {
            "group": repeat(group.name),
            "small_group": repeat(group.is_small),
            "compared_with": repeat(against),
        }
        return map(Row, *(columns[name] for name in Row._fields))

    def _own_figures(self, totals: Totals, shown: Indices) -> dict[str, Vector]:
        rate, share = totals.per_word.of_types(shown), totals.per_error.of_types(shown)
        low, high = rate.interval()
        share_bounds = share.interval() if self._per == "errors" else np.full((2, len(shown)), np.nan)
        is_error = self._is_error[shown]
        return {
            "per_1000_words": 1000 * rate.value,
            "low": 1000 * low,
            "high": 1000 * high,
            "share_of_errors": np.where(is_error, share.value, np.nan),
            "share_low": np.where(is_error, share_bounds[0], np.nan),
            "share_high": np.where(is_error, share_bounds[1].clip(max=1), np.nan),
        }

    def _describe(self, kind: Type, precision: Mapping[str, Precision]) -> dict[str, object]:
        """The fields that a type has in every group."""
        intended, written = kind.pair or (None, None)
        judged = precision.get(kind.code) if kind.level == "code" else None
        return kind._asdict() | {
            "label": kind.label,
            "intended": intended,
            "written": written,
            "per": self._per if kind.is_error else "words",
            "reviewed": judged and judged.reviewed,
            "precision": judged and judged.precision,
            "precision_low": judged and judged.low,
            "precision_high": judged and judged.high,
        }


def _nan_as_none(values: Vector) -> list[float | None]:
    return list(np.where(np.isnan(values), np.array(None), values).tolist())
