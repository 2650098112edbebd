"""Parse dates as people write them. A date that could be read in two ways, such as 01/02/2024, is never guessed."""

import datetime
import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Literal, NamedTuple

Order = Literal["day first", "month first"]

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_FIRST_SHORT_YEAR = 1969  # a year of two digits lies in the century that starts here, as in POSIX
_SPREADSHEET_DAY_ZERO = datetime.date(1899, 12, 30)

# Patterns stay uncompiled until a date is seen, since most runs have none.
_WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? )?"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
_MONTH_NAME = rf"(?P<month>{'|'.join(_MONTHS)})[a-z]*\.?"
_YEAR = r"(?P<year>\d{4}|\d\d)"
_TIME = r"\d\d?:\d\d.*"
_OPTIONAL_TIME = rf"(?:[ T,]+{_TIME})?"
_UNAMBIGUOUS_FORMS = (
    r"(?P<year>\d{4})[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)",  # 2024-03-01
    rf"(?P<day>\d\d?)\. ?(?P<month>\d\d?)\. ?{_YEAR}",  # 1.3.2024
    rf"{_WEEKDAY}{_DAY}[-. ]+{_MONTH_NAME}[-, ]+{_YEAR}",  # Friday, 1 March 2024
    rf"{_WEEKDAY}{_MONTH_NAME} {_DAY},? {_YEAR}",  # March 1st, 2024
)
_EITHER_ORDER = rf"(?P<first>\d\d?)[-/](?P<second>\d\d?)[-/]{_YEAR}{_OPTIONAL_TIME}"  # 01/03/2024
_DAY_COUNT = r"([3-5]\d{4})([.,]\d+)?"  # from 1982 to 2064, perhaps with a fraction of a day


class _Fields(NamedTuple):
    year: str
    month: str
    day: str


@lru_cache(4096)
def parse(text: str, order: Order | None = None) -> datetime.date | None:
    """The day that a text gives, or None. 01/02/2024 needs an `order`; 13/02/2024 does not."""
    fields = _fields(text, order)
    if not fields:
        return None
    month = int(fields.month) if fields.month.isdigit() else _MONTHS.index(fields.month.casefold()) + 1
    year = int(fields.year)
    if len(fields.year) == 2:
        year = _FIRST_SHORT_YEAR + (year - _FIRST_SHORT_YEAR) % 100
    try:
        return datetime.date(year, month, int(fields.day))
    except ValueError:
        return None


def standard(text: str, order: Order | None = None) -> str:
    """Write a date as 2024-03-01, followed by its time of day if it had one. Any other text is returned as it is."""
    day = parse(text, order)
    if not day or text.startswith(day.isoformat()):
        return text
    time = re.search(_TIME, text)
    return f"{day} {time[0]}" if time else str(day)


def from_day_count(text: str) -> str:
    """Write a spreadsheet's count of days, such as 45352, as 2024-03-01. Any other text is returned as it is."""
    count = re.fullmatch(_DAY_COUNT, text)
    if not count:
        return text
    return str(_SPREADSHEET_DAY_ZERO + datetime.timedelta(days=int(count[1])))


def is_ambiguous(text: str) -> bool:
    """Whether a text is a date that can be read only if the order of day and month is known."""
    return not parse(text) and bool(parse(text, "day first"))


def why_ambiguous(text: str) -> str:
    """The message for an ambiguous date."""
    return f"the date {text} could have its day or its month first: write it as year-month-day"


def order_of(texts: Iterable[str]) -> Order | None:
    """The order of day and month in a column. None if none of its dates shows it, or if they disagree."""
    matches = (re.fullmatch(_EITHER_ORDER, text) for text in texts)
    orders = {_evident_order(match) for match in matches if match} - {None}
    return orders.pop() if len(orders) == 1 else None


def _fields(text: str, order: Order | None) -> _Fields | None:
    for form in _UNAMBIGUOUS_FORMS:
        if match := re.fullmatch(form + _OPTIONAL_TIME, text, re.IGNORECASE):
            return _Fields(*match.group("year", "month", "day"))
    match = re.fullmatch(_EITHER_ORDER, text)
    if not match:
        return None
    year, first, second = match.group("year", "first", "second")
    order = _evident_order(match) or order
    if order == "day first" or int(first) == int(second):
        return _Fields(year, month=second, day=first)
    return _Fields(year, month=first, day=second) if order else None


def _evident_order(match: re.Match[str]) -> Order | None:
    """The order that a date shows by itself, since a number above 12 must be the day."""
    if int(match["first"]) > len(_MONTHS):
        return "day first"
    return "month first" if int(match["second"]) > len(_MONTHS) else None
