"""For teachers: a summary of the class, then each essay with its errors marked in place."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from errmine.profiles.concordance import Line, line
from errmine.records import Analysis, Failure, Finding
from errmine.render.html import page
from errmine.taxonomy import CODES, Code, describe

_PROBLEMS = 3


class Piece(NamedTuple):
    text: str
    label: str | None = None  # None for text that is not marked
    kind: str = ""
    suggestion: str | None = None


class Problem(NamedTuple):
    code: Code
    times: int
    example: Line


class Essay(NamedTuple):
    id: str
    words: int
    errors: int
    problems: list[Problem]
    pieces: list[Piece]


def report(items: Iterable[Analysis | Failure], hints: bool) -> Iterator[str]:
    """With `hints`, no correction is anywhere in the file, so a student can't find one in its source."""
    essays, failures = [], []
    students, affected, totals = set[str](), defaultdict[str, set[str]](set), Counter[str]()
    for item in items:
        if isinstance(item, Failure):
            failures.append(item)
            continue
        errors = item.errors
        counts, first = Counter(f.code for f in errors), {f.code: f for f in reversed(errors)}
        problems = [
            Problem(CODES[code], times, line(item, first[code].start, first[code].end))
            for code, times in counts.most_common(_PROBLEMS)
        ]
        essays.append(Essay(item.document.id, item.word_count, len(errors), problems, list(_pieces(item, hints))))
        students.add(item.document.writer)
        totals += counts
        for code in counts:
            affected[code].add(item.document.writer)
    ranked = sorted(totals, key=lambda code: (-len(affected[code]), -totals[code], code))
    summary = [(CODES[code], len(affected[code]), totals[code]) for code in ranked]
    return page("class.html", essays=essays, failures=failures, students=len(students), summary=summary, hints=hints)


def _pieces(analysis: Analysis, hints: bool) -> Iterator[Piece]:
    text, position = analysis.document.text, 0
    for (start, end), grouped in groupby(analysis.errors, lambda finding: (finding.start, finding.end)):
        together: list[Finding] = list(grouped)
        if start >= position:  # a corpus's own edits may nest
            label = "; ".join(describe(finding.code, None if hints else finding.detail) for finding in together)
            yield Piece(text[position:start])
            yield Piece(
                text[start:end], label, together[0].code.split(".")[0], None if hints else together[0].suggestion
            )
            position = end
    yield Piece(text[position:])
