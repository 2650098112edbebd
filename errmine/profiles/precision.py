"""How often the tagger is right on this corpus, going by the findings that the user has judged."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from errmine.profiles.statistics import wilson_interval
from errmine.review.verdicts import Judged

ALL_ERRORS = "all"
_Place = tuple[str, str, int, int]  # a document's id, its writer, and a span


class Precision(NamedTuple):
    """The share of a code's judged findings that were right, with its 95% interval."""

    code: str  # or "all", for every error
    reviewed: int
    right: int
    precision: float
    low: float
    high: float


def precisions(judged: Iterable[Judged]) -> list[Precision]:
    """All errors together, then each code. A word with two slips is judged once, and is right if both slips are."""
    verdicts_by_code = defaultdict[str, dict[_Place, bool]](dict)
    for document_id, writer, finding, is_right in judged:
        place = document_id, writer, finding.start, finding.end
        codes = [finding.code, ALL_ERRORS] if finding.severity == "error" else [finding.code]
        for code in codes:
            verdicts = verdicts_by_code[code]
            verdicts[place] = is_right and verdicts.get(place, True)
    codes = sorted(verdicts_by_code, key=lambda code: (code != ALL_ERRORS, code))
    return [_precision(code, list(verdicts_by_code[code].values())) for code in codes]


def _precision(code: str, verdicts: list[bool]) -> Precision:
    reviewed, right = len(verdicts), sum(verdicts)
    return Precision(code, reviewed, right, right / reviewed, *wilson_interval(right, reviewed))
