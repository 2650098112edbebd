"""A stream of analyses -> predictions, made a batch at a time."""

from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor

from scipy import sparse

from errmine.batch.batches import batches
from errmine.classifier.hierarchy import Matrix
from errmine.classifier.model import Model
from errmine.records import Analysis, Failure, Prediction

_BATCH_CHARACTERS = 100_000


def predictions(
    results: Iterable[Analysis | Failure], model: Model, priors: Matrix, explain: bool
) -> Iterator[Prediction | Failure]:
    """Counting is mostly Python and judging mostly NumPy, so one batch is judged while the next is counted."""

    def judged(batch: list[Analysis | Failure], counts: sparse.csr_array) -> list[Prediction | Failure]:
        predicted = model.judge(_analyses(batch), counts, priors, explain)  # lazy, so failures alone cost nothing
        return [result if isinstance(result, Failure) else next(predicted) for result in batch]

    waiting = deque[Future[list[Prediction | Failure]]]()
    with ThreadPoolExecutor(1) as thread:
        for batch in batches(results, _BATCH_CHARACTERS):
            waiting.append(thread.submit(judged, batch, model.counter.transform(_analyses(batch))))
            while waiting and (len(waiting) > 2 or waiting[0].done()):
                yield from waiting.popleft().result()
        for future in waiting:
            yield from future.result()


def _analyses(batch: list[Analysis | Failure]) -> list[Analysis]:
    return [result for result in batch if isinstance(result, Analysis)]
