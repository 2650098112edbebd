"""How often the tagger is right on this corpus, going by the findings that the user has judged."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from errmine.profiles.statistics import wilson_interval
from errmine.review.verdicts import Judged

ALL_ERRORS = "all"


class Precision(NamedTuple):
    code: str  # or "all", for every error
    reviewed: int
    right: int
    precision: float
    low: float
    high: float


def precisions(judged: Iterable[Judged]) -> list[Precision]:
    """All errors together, then each code. A word with two slips is judged once, and is right if both slips are."""
    verdicts = defaultdict[str, dict[tuple[str, str, int, int], bool]](dict)
    for document_id, writer, finding, is_right in judged:
        place = document_id, writer, finding.start, finding.end
        for code in (finding.code, ALL_ERRORS) if finding.severity == "error" else (finding.code,):
            verdicts[code][place] = is_right and verdicts[code].get(place, True)
    found = []
    for code in sorted(verdicts):
        reviewed, right = len(verdicts[code]), sum(verdicts[code].values())
        found.append(Precision(code, reviewed, right, right / reviewed, *wilson_interval(right, reviewed)))
    return found
