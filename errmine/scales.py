"""The orders in which `--where` compares labels: numbers, dates and levels of proficiency."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from errmine import dates, labels
from errmine.records import ErrmineError

Rank = tuple[float, ...]  # a label's place in an order; a second number divides a level, as in B1.2

_PLAIN_NUMBER = r"[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?"  # 1234.5
_DECIMAL_COMMA = r"[-+]?(\d+|\d{1,3}([. ]\d{3})+),\d+"  # 1.234,5
_GROUPED_NUMBER = r"[-+]?\d{1,3}([, ]\d{3})+(\.\d+)?"  # 1,234.5
_THOUSANDS_OR_DECIMAL = r"[-+]?[1-9]\d{0,2}([.,])\d{3}"  # 1,234 or 1.234
_CEFR = r"([ABC][12])(\+?)(?:[-_.](\d|i+))?"
_CEFR_LEVELS = ("A1", "A2", "B1", "B2", "C1", "C2")
_TOEFL11_GRADES = ("low", "medium", "high")
_STAGES = ("beginner", "elementary", "pre intermediate", "intermediate", "upper intermediate", "advanced")


class Scale(NamedTuple):
    """An order of labels."""

    description: str  # for messages
    rank: Callable[[str], Rank | None]  # None for a label that is not on this scale


def scale_of(bound: str) -> tuple[Scale, Rank]:
    """The scale that a filter's bound is on, and the bound's rank. Raises an ErrmineError if it is on none."""
    for scale in _SCALES:
        if rank := scale.rank(bound):
            return scale, rank
    if dates.is_ambiguous(bound):
        raise ErrmineError(dates.why_ambiguous(bound))
    raise ErrmineError(f"< and > compare with a number, a date such as 2024-03-01 or a level such as B1, not {bound!r}")


class DecimalMarks:
    """Watches a column's numbers. If one is written 12,5, the point in 1.400 is probably not a decimal point."""

    def __init__(self) -> None:
        self._has_decimal_commas = False
        self._unclear = ""

    def check(self, label: str) -> None:
        """Note a label, and raise an ErrmineError once the column has shown numbers of both kinds."""
        if re.fullmatch(_DECIMAL_COMMA, label):
            self._has_decimal_commas = True
        elif re.fullmatch(_THOUSANDS_OR_DECIMAL, label):
            self._unclear = label
        if self._has_decimal_commas and self._unclear:
            raise _unclear_number(self._unclear)


def _number(label: str) -> Rank | None:
    text = labels.comparable(label)
    if "," in text and re.fullmatch(_THOUSANDS_OR_DECIMAL, text):
        raise _unclear_number(label)
    if re.fullmatch(_DECIMAL_COMMA, text):
        text = re.sub("[. ]", "", text).replace(",", ".")
    elif re.fullmatch(_GROUPED_NUMBER, text):
        text = re.sub("[, ]", "", text)
    return (float(text),) if re.fullmatch(_PLAIN_NUMBER, text) else None


def _unclear_number(label: str) -> ErrmineError:
    return ErrmineError(f"the number {label} could hold thousands or decimals: write numbers like 1234.5")


def _day(label: str) -> Rank | None:
    day = dates.parse(label)
    return (day.toordinal(),) if day else None


def _cefr_level(label: str) -> Rank | None:
    """B1+ lies between B1 and B2. B1.2, ICNALE's B1_2 and Write & Improve's B1.ii lie within B1."""
    match = re.fullmatch(_CEFR, label, re.IGNORECASE)
    if not match:
        return None
    level, plus, part = match.groups()
    rank = _CEFR_LEVELS.index(level.upper()) + (0.5 if plus else 0)
    if not part:
        return (rank,)
    return rank, int(part) if part.isdigit() else len(part)


def _position_in(names: Sequence[str], label: str) -> Rank | None:
    name = labels.comparable(label.replace("-", " "))
    return (names.index(name),) if name in names else None


_SCALES = (
    Scale("a number", _number),
    Scale("a date", _day),
    Scale("a CEFR level", _cefr_level),
    Scale("low, medium or high", partial(_position_in, _TOEFL11_GRADES)),
    Scale("a level from beginner to advanced", partial(_position_in, _STAGES)),
)
