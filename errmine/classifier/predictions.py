"""A stream of analyses -> predictions, none made twice."""

import hashlib
import json
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import asdict

from errmine.batch.cache import Cache, pack
from errmine.classifier.hierarchy import Matrix
from errmine.classifier.model import Model
from errmine.records import Analysis, Failure, Prediction
from errmine.settings import Resources


def predictions(
    results: Iterable[Analysis | Failure], model: Model, priors: Matrix, explain: bool, resources: Resources
) -> Iterator[Prediction | Failure]:
    # Only a model from a file has an identity to key on, and evidence is asked for a few texts at a time.
    worth_keeping = resources.cache and model.digest is not None and not explain
    with closing(Cache(Resources(cache=worth_keeping), model.digest, priors.tolist())) as cache:
        for result in results:
            if isinstance(result, Failure):
                yield result
            elif not worth_keeping:
                yield model.predict(result, priors, explain)
            elif kept := cache.get(key := hashlib.sha256(pack(result)).hexdigest()):
                yield Prediction(result.document.id, **json.loads(kept))
            else:
                prediction = model.predict(result, priors)
                cache.put(key, json.dumps({k: v for k, v in asdict(prediction).items() if k != "id"}).encode())
                yield prediction
