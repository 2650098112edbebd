"""Dates as people write them. One that could be read in two ways is never guessed."""

import datetime
import re
from collections.abc import Iterable
from contextlib import suppress
from typing import Literal, NamedTuple

Order = Literal["day first", "month first"]
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_SERIAL_ZERO = datetime.date(1899, 12, 30)
_WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? )?"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
_MONTH_NAME = rf"(?P<month>{'|'.join(_MONTHS)})[a-z]*\.?"
_YEAR = r"(?P<year>\d{4}|\d\d)"
_TIME = r"(?:[ T,]+(?P<time>\d\d?:\d\d.*))?"
_PLAIN_FORMS = [
    re.compile(form + _TIME, re.IGNORECASE)
    for form in (
        r"(?P<year>\d{4})[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)",
        rf"(?P<day>\d\d?)\. ?(?P<month>\d\d?)\. ?{_YEAR}",
        rf"{_WEEKDAY}{_DAY}[-. ]+{_MONTH_NAME}[-, ]+{_YEAR}",
        rf"{_WEEKDAY}{_MONTH_NAME} {_DAY},? {_YEAR}",
    )
]
_EITHER_ORDER = re.compile(rf"(?P<first>\d\d?)[-/](?P<second>\d\d?)[-/]{_YEAR}{_TIME}")


class _Fields(NamedTuple):
    year: str
    month: str
    day: str


def parse(text: str, order: Order | None = None) -> datetime.date | None:
    """The day that a text gives, or None. 01/02/2024 needs an `order`; 13/02/2024 does not."""
    fields = _fields(text, order)
    if not fields:
        return None
    month = int(fields.month) if fields.month.isdigit() else _MONTHS.index(fields.month.casefold()) + 1
    year = int(fields.year) if len(fields.year) == 4 else datetime.datetime.strptime(fields.year, "%y").year
    with suppress(ValueError):
        return datetime.date(year, month, int(fields.day))
    return None


def standard(text: str, order: Order | None = None) -> str:
    """A date as 2024-03-01, followed by its time of day if it had one. Any other text is returned as it is."""
    day = parse(text, order)
    if not day or text.startswith(day.isoformat()):
        return text
    time = re.search(r"\d\d?:\d\d.*", text)
    return f"{day} {time[0]}" if time else str(day)


def from_serial(text: str) -> str:
    """A date that a spreadsheet left as its count of days, such as 45352, as 2024-03-01. Other text is unchanged."""
    serial = re.fullmatch(r"([3-5]\d{4})([.,]\d+)?", text)
    return str(_SERIAL_ZERO + datetime.timedelta(int(serial[1]))) if serial else text


def is_ambiguous(text: str) -> bool:
    return not parse(text) and bool(parse(text, "day first"))


def why_ambiguous(text: str) -> str:
    return f"the date {text} could have its day or its month first: write it as year-month-day"


def order_of(texts: Iterable[str]) -> Order | None:
    """The order of day and month in a column, if its dates show one order and no other."""
    orders = {_own_order(match) for match in map(_EITHER_ORDER.fullmatch, texts) if match} - {None}
    return orders.pop() if len(orders) == 1 else None


def _fields(text: str, order: Order | None) -> _Fields | None:
    for form in _PLAIN_FORMS:
        if match := form.fullmatch(text):
            return _Fields(*match.group("year", "month", "day"))
    if not (match := _EITHER_ORDER.fullmatch(text)):
        return None
    year, first, second = match.group("year", "first", "second")
    order = _own_order(match) or order
    if order == "day first" or int(first) == int(second):
        return _Fields(year, month=second, day=first)
    return _Fields(year, month=first, day=second) if order else None


def _own_order(match: re.Match[str]) -> Order | None:
    if int(match["first"]) > 12:
        return "day first"
    return "month first" if int(match["second"]) > 12 else None
