"""One or more texts that are judged together, as one writer's."""

import logging
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from errmine import labels
from errmine.classifier import copies
from errmine.classifier.scope import is_english
from errmine.records import Analysis, Failure


@dataclass(frozen=True)
class Dossier:
    """The texts that get one prediction, and the id that it will have."""

    id: str
    analyses: list[Analysis]

    @property
    def word_count(self) -> int:
        """The words of all its texts."""
        return sum(analysis.word_count for analysis in self.analyses)


def singly(results: Iterable[Analysis | Failure]) -> Iterator[Dossier | Failure]:
    """A dossier for each text."""
    return (result if isinstance(result, Failure) else Dossier(result.document.id, [result]) for result in results)


def grouped(results: Iterable[Analysis | Failure], column: str) -> Iterator[Dossier | Failure]:
    """The failures as they come, then a dossier for each value of a column. A text without a value stands alone."""
    dossiers: dict[str | int, Dossier] = {}
    for position, result in enumerate(results):
        if isinstance(result, Failure):
            yield result
            continue
        document = result.document
        value = document.author if column in ("author", "writer") else document.label(column)
        key = labels.comparable(value) if value else position
        dossiers.setdefault(key, Dossier(value or document.id, [])).analyses.append(result)
    if alone := sum(isinstance(key, int) for key in dossiers):
        logging.getLogger("errmine").warning("documents judged alone for having no `%s`: %d", column, alone)
    for dossier in dossiers.values():
        yield Dossier(dossier.id, _independent(dossier.analyses))


def _independent(analyses: list[Analysis]) -> list[Analysis]:
    """The texts that add evidence: those in English, and only the longest of each set of copies."""
    english = [analysis for analysis in analyses if is_english(analysis)] or analyses
    originals = copies.originals([copies.word_keys(analysis.tokens) for analysis in english])
    longest: dict[int, Analysis] = {}
    for original, analysis in zip(originals.tolist(), english, strict=True):
        longest[original] = max(longest.get(original, analysis), analysis, key=lambda draft: draft.word_count)
    return list(longest.values())
