"""Apply a user's verdicts to analyses, and report those that no longer fit."""

import logging
import re
import unicodedata
from collections import defaultdict
from collections.abc import Generator, Iterable, Sequence
from dataclasses import replace
from enum import Enum
from typing import NamedTuple, TypeVar, cast

from errmine.labels import short_list
from errmine.records import Analysis, Finding
from errmine.review.places import Places
from errmine.review.sheet import Verdict

log = logging.getLogger("errmine")
Result = TypeVar("Result")
_Path = tuple[str, ...]


class Judged(NamedTuple):
    """A finding of this run, and what a row of the sheet says of it."""

    id: str
    writer: str
    finding: Finding
    is_right: bool


class _Fit(Enum):
    """How well a row fitted this run, from worst to best. Each value is what the user is told of such rows."""

    NO_DOCUMENT = "rows for documents that are not in this run were not applied"
    NO_SENTENCE = "rows that no longer fit their text were not applied"
    NO_FINDING = "rows that fit no finding of this run had no effect"
    MOVED = "rows whose sentence has moved were applied at its new place"
    EXACT = ""


_WORST_FIRST = list(_Fit)


class Review:
    """Verdicts on findings. Where two rows judge one finding, the later one stands.

    Once `apply` has run to its end, `judged` has the findings that rows were about, and `unfitting` the rows whose
    sentence is no longer in their document.
    """

    def __init__(self, verdicts: Iterable[Verdict] = ()) -> None:
        self.verdicts = list(verdicts)
        self.judged: list[Judged] = []
        self._fits: dict[Verdict, _Fit] = {}
        self._by_path = defaultdict[_Path, list[Verdict]](list)
        for verdict in self.verdicts:
            self._by_path[_path(verdict.id)].append(verdict)
        self._paths_by_file_name = defaultdict[str, list[_Path]](list)
        for path in self._by_path:
            self._paths_by_file_name[path[-1]].append(path)

    @property
    def unfitting(self) -> list[Verdict]:
        """The rows whose sentence is no longer in their document."""
        return self._rows_with(_Fit.NO_SENTENCE)

    def apply(self, results: Iterable[Result]) -> Generator[Result]:
        """Each Analysis without the findings that were called wrong. Anything else passes through."""
        self.judged = []
        self._fits = dict.fromkeys(self.verdicts, _Fit.NO_DOCUMENT)
        for result in results:
            if self.verdicts and isinstance(result, Analysis):
                yield cast(Result, self._reviewed(result))
            else:
                yield result
        self._report()

    def _reviewed(self, analysis: Analysis) -> Analysis:
        is_right = self._judge(analysis)
        document = analysis.document
        self.judged += [Judged(document.id, document.writer, *judgement) for judgement in is_right.items()]
        # A word with two slips has two findings and one correction. Rejecting one rejects both, unless the other
        # is called right.
        rejected = {finding.mark for finding, right in is_right.items() if not right}
        kept = [finding for finding in analysis.findings if is_right.get(finding, finding.mark not in rejected)]
        return replace(analysis, findings=kept)

    def _judge(self, analysis: Analysis) -> dict[Finding, bool]:
        """Whether each finding that a row is about is right."""
        verdicts = self._verdicts_on(analysis.document.id)
        if not verdicts:
            return {}
        # `search` quotes a sentence with its markup, and the class page without it.
        versions = [Places(analysis, skip_markup=False)]
        if analysis.document.markup:
            versions.append(Places(analysis, skip_markup=True))
        is_right: dict[Finding, bool] = {}
        for verdict in verdicts:
            findings, fit = _look_up(verdict, versions)
            is_right |= dict.fromkeys(findings, verdict.is_right)
            # A row may be tried on several documents whose paths end alike. Its best fit is reported.
            self._fits[verdict] = max(self._fits[verdict], fit, key=_WORST_FIRST.index)
        return is_right

    def _verdicts_on(self, document_id: str) -> list[Verdict]:
        """The rows with the document's path. If there are none, those whose path is an ending of it, or the reverse.

        A later run may start from another folder.
        """
        path = _path(document_id)
        if path in self._by_path:
            return self._by_path[path]
        with_same_name = self._paths_by_file_name.get(path[-1], ())
        alike = (other for other in with_same_name if other[-len(path) :] == path[-len(other) :])
        return [verdict for other in alike for verdict in self._by_path[other]]

    def _rows_with(self, fit: _Fit) -> list[Verdict]:
        return [verdict for verdict, its_fit in self._fits.items() if its_fit is fit]

    def _report(self) -> None:
        """Warn of the rows that did not fit exactly."""
        for fit in _WORST_FIRST[:-1]:
            names = [row.id if fit is _Fit.NO_DOCUMENT else str(row) for row in self._rows_with(fit)]
            if names:
                log.warning("review: %s: %s", fit.value, short_list(dict.fromkeys(names)))


def _look_up(verdict: Verdict, versions: Sequence[Places]) -> tuple[list[Finding], _Fit]:
    """The findings that a row judges, and how well it fits, in the first version of the text with its sentence."""
    for places in versions:
        if place := places.find(verdict):
            findings = _meant_by(verdict, place.findings)
            if not findings:
                return [], _Fit.NO_FINDING
            return findings, _Fit.MOVED if place.has_moved else _Fit.EXACT
    return [], _Fit.NO_SENTENCE


def _meant_by(verdict: Verdict, findings: Sequence[Finding]) -> list[Finding]:
    """Which of the findings at a row's place it judges. Another release may give the same correction another code."""
    if not verdict.code:
        errors = [finding for finding in findings if finding.severity == "error"]
        return errors or list(findings)
    same_code = [finding for finding in findings if finding.code == verdict.code]
    same_detail = [finding for finding in same_code if finding.detail == verdict.detail]
    same_suggestion = [found for found in findings if found.suggestion and found.suggestion == verdict.suggestion]
    return same_detail or same_code or same_suggestion


def _path(document_id: str) -> _Path:
    """An id, split at its slashes, in a form that a spreadsheet does not change: it saves 007 as 7."""
    name = unicodedata.normalize("NFC", document_id).strip()
    if number := re.fullmatch(r"0*(\d+)(\.0)?", name):
        return (number[1],)
    parts = tuple(part for part in re.split(r"[/\\]", name) if part not in ("", ".", ".."))
    return parts or (name,)
