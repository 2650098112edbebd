"""A stream of analyses -> predictions, made a batch at a time."""

from collections.abc import Iterable, Iterator

from errmine.batch.batches import batches
from errmine.classifier.hierarchy import Matrix
from errmine.classifier.model import Model
from errmine.records import Analysis, Failure, Prediction

_BATCH_CHARACTERS = 50_000


def predictions(
    results: Iterable[Analysis | Failure], model: Model, priors: Matrix, explain: bool
) -> Iterator[Prediction | Failure]:
    for batch in batches(results, _BATCH_CHARACTERS):
        # Being lazy, this does nothing for a batch of failures.
        predicted = model.predict([result for result in batch if isinstance(result, Analysis)], priors, explain)
        yield from (result if isinstance(result, Failure) else next(predicted) for result in batch)
