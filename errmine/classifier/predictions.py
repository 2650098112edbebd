"""Classify a stream of analyses, a batch at a time."""

from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import NamedTuple

from scipy import sparse

from errmine.batch.batches import batches
from errmine.classifier.dossier import Dossier, grouped, singly
from errmine.classifier.model import Model
from errmine.classifier.results import Prediction
from errmine.features.arrays import Matrix
from errmine.records import Analysis, Failure

_BATCH_CHARACTERS = 100_000
_MOST_WAITING = 2  # batches that are counted but not yet judged


class Judgement(NamedTuple):
    """A prediction, with the texts that it is about."""

    dossier: Dossier
    prediction: Prediction


def judgements(
    results: Iterable[Analysis | Failure], model: Model, priors: Matrix, explain: bool, by: str | None = None
) -> Iterator[Judgement | Failure]:
    """A Judgement for each text, in order, or for each value of the column `by`. Failures are passed on.

    Counting is mostly Python and judging mostly NumPy, so one batch is judged while the next is counted.
    """

    def judged(batch: list[Dossier | Failure], counts: sparse.csr_array) -> list[Judgement | Failure]:
        predicted = model.judge(_dossiers(batch), counts, priors, explain)  # lazy, so failures alone cost nothing
        return [item if isinstance(item, Failure) else Judgement(item, next(predicted)) for item in batch]

    waiting = deque[Future[list[Judgement | Failure]]]()
    with ThreadPoolExecutor(1) as thread:
        for batch in _batches(results, by):
            counts = model.counter.pooled(dossier.analyses for dossier in _dossiers(batch))
            waiting.append(thread.submit(judged, batch, counts))
            while waiting and (len(waiting) > _MOST_WAITING or waiting[0].done()):
                yield from waiting.popleft().result()
        for future in waiting:
            yield from future.result()


def _batches(results: Iterable[Analysis | Failure], by: str | None) -> Iterator[list[Dossier | Failure]]:
    if by:
        return ([item] for item in grouped(results, by))
    return (list(singly(batch)) for batch in batches(results, _BATCH_CHARACTERS))


def _dossiers(batch: list[Dossier | Failure]) -> list[Dossier]:
    return [item for item in batch if isinstance(item, Dossier)]
