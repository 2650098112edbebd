"""Apply a user's verdicts to analyses, and report those that no longer fit."""

import logging
import re
import unicodedata
from collections import defaultdict
from collections.abc import Generator, Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple, TypeVar

from errmine.records import Analysis, Finding
from errmine.review.places import Places
from errmine.review.sheet import Verdict

log = logging.getLogger("errmine")
Result = TypeVar("Result")
_ROWS_NAMED = 10


class Judged(NamedTuple):
    """A finding of this run, and what a row of the sheet says of it."""

    id: str
    writer: str
    finding: Finding
    is_right: bool


class Review:
    """Verdicts on findings. Where two rows judge one finding, the later one stands.

    Once `apply` has run to its end, `judged` has the findings that rows were about, and `unfitting` the rows whose
    sentence is no longer in their document.
    """

    def __init__(self, verdicts: Iterable[Verdict] = ()) -> None:
        self.verdicts = list(verdicts)
        self.judged: list[Judged] = []
        self.unfitting: list[Verdict] = []
        self._by_file_name = defaultdict[str, list[Verdict]](list)
        for verdict in self.verdicts:
            self._by_file_name[_path_parts(verdict.id)[-1]].append(verdict)
        self._met: set[Verdict] = set()
        self._placed: set[Verdict] = set()
        self._moved: set[Verdict] = set()

    def apply(self, results: Iterable[Result]) -> Generator[Result]:
        """Each Analysis without the findings that were called wrong. Anything else passes through."""
        self.judged = []
        self._met, self._placed, self._moved = set(), set(), set()
        for result in results:
            yield self._reviewed(result) if isinstance(result, Analysis) else result  # type: ignore[misc]
        self._report()

    def _reviewed(self, analysis: Analysis) -> Analysis:
        is_right = self._judge(analysis)
        if not is_right:
            return analysis
        document = analysis.document
        self.judged += [Judged(document.id, document.writer, *judgement) for judgement in is_right.items()]
        # A word with two slips has two findings and one correction, so rejecting one slip rejects both.
        rejected = {_correction(finding) for finding, right in is_right.items() if not right}
        kept = [finding for finding in analysis.findings if is_right.get(finding, _correction(finding) not in rejected)]
        return replace(analysis, findings=kept)

    def _judge(self, analysis: Analysis) -> dict[Finding, bool]:
        verdicts = self._verdicts_on(analysis.document.id)
        if not verdicts:
            return {}
        self._met.update(verdicts)
        readings = [Places(analysis, skip_markup=False)]
        if analysis.document.markup:
            readings.append(Places(analysis, skip_markup=True))
        is_right = {}
        for verdict in verdicts:
            place = next(filter(None, (places.find(verdict) for places in readings)), None)
            if place is None:
                continue
            self._placed.add(verdict)
            if place.has_moved:
                self._moved.add(verdict)
            is_right |= dict.fromkeys(_meant_by(verdict, place.findings), verdict.is_right)
        return is_right

    def _verdicts_on(self, document_id: str) -> list[Verdict]:
        """The rows with this path. A later run may start from another folder, so failing those, any whose path is
        the end of this one, or ends with it."""
        parts = _path_parts(document_id)
        same_path, same_ending = [], []
        for verdict in self._by_file_name.get(parts[-1], ()):
            its_parts = _path_parts(verdict.id)
            shared = min(len(parts), len(its_parts))
            if its_parts == parts:
                same_path.append(verdict)
            elif its_parts[-shared:] == parts[-shared:]:
                same_ending.append(verdict)
        return same_path or same_ending

    def _report(self) -> None:
        self.unfitting = [verdict for verdict in self.verdicts if verdict in self._met and verdict not in self._placed]
        if self.unfitting:
            log.warning("review: rows that no longer fit their text were not applied: %s", _some(self.unfitting))
        if moved := [verdict for verdict in self.verdicts if verdict in self._moved]:
            log.warning("review: rows whose sentence has moved were applied at its new place: %s", _some(moved))
        if absent := list(dict.fromkeys(verdict.id for verdict in self.verdicts if verdict not in self._met)):
            log.warning("review: rows for documents that are not in this run were not applied: %s", _some(absent))


def _meant_by(verdict: Verdict, findings: Sequence[Finding]) -> list[Finding]:
    """Which of the findings at a row's place it judges. Another release may give the same correction another code."""
    if not verdict.code:
        errors = [finding for finding in findings if finding.severity == "error"]
        return errors or list(findings)
    same_code = [finding for finding in findings if finding.code == verdict.code]
    same_detail = [finding for finding in same_code if finding.detail == verdict.detail]
    same_suggestion = [finding for finding in findings if verdict.suggestion == finding.suggestion]
    return same_detail or same_code or (same_suggestion if verdict.suggestion else [])


def _correction(finding: Finding) -> tuple[object, ...]:
    if finding.severity == "note":
        return (finding,)
    return finding.start, finding.end, finding.suggestion


def _path_parts(document_id: str) -> list[str]:
    """An id, split at its slashes, in a form that a spreadsheet does not change: it saves 007 as 7."""
    name = unicodedata.normalize("NFC", document_id).strip()
    if number := re.fullmatch(r"0*(\d+)(\.0)?", name):
        return [number[1]]
    return [part for part in re.split(r"[/\\]", name) if part not in ("", ".", "..")] or [name]


def _some(rows: Sequence[object]) -> str:
    named = "; ".join(map(str, rows[:_ROWS_NAMED]))
    return named if len(rows) <= _ROWS_NAMED else f"{named}; and {len(rows) - _ROWS_NAMED} more"
