"""What the classifier's benchmarks share: the bundled recipe without some of its texts, and measures of the results."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from benchmarks.scoring import score
from errmine import Analysis, Document, Prediction, Settings
from errmine.classifier.dataset import Dataset
from errmine.classifier.dossier import Dossier
from errmine.classifier.model import Model
from errmine.classifier.training import ScorerTraining
from errmine.features.arrays import Mask
from recipes.classifier import RECIPE, training_of


class Result(NamedTuple):
    """A real text, and what a model said of it."""

    document: Document
    prediction: Prediction


class Trainer:
    """Solves the recipe's regression once, and then gives models that lack some of the texts.

    Such a model has not used their labels, in its weights or its calibration. Their words did count toward which
    features are common enough to keep.
    """

    def __init__(self, dataset: Dataset, training: ScorerTraining | None = None) -> None:
        self.dataset = dataset
        self._training = training or training_of(dataset)

    def without(self, left_out: Mask) -> Model:
        """The recipe's model, trained and calibrated on all the texts but these."""
        estimator = self.dataset.estimator(RECIPE).fit_without(self._training, left_out)
        return Model.around(estimator, self.dataset.take(~left_out), RECIPE, Settings())


def judged(model: Model, dataset: Dataset, languages: Sequence[str] = ()) -> list[Result]:
    """What `classify` would say of texts whose features are counted already."""
    verdicts = model.verdicts(dataset.counts, [None] * len(dataset), model.priors(languages))
    pairs = zip(dataset.documents, verdicts, strict=True)
    return [Result(document, Prediction(document.id, **verdict._asdict())) for document, verdict in pairs]


def judged_together(model: Model, sets_of_texts: Sequence[list[Analysis]]) -> list[Result]:
    """What `classify --by` would say of each set of texts."""
    dossiers = [Dossier(texts[0].document.id, texts) for texts in sets_of_texts]
    predictions = model.judge(dossiers, model.counter.pooled(sets_of_texts), model.priors(), with_evidence=False)
    return [Result(texts[0].document, prediction) for texts, prediction in zip(sets_of_texts, predictions, strict=True)]


def scored(results: Sequence[Result]) -> dict[str, float]:
    """The figures of the scorer that comes with the corpora."""
    truths = [{"id": number, "l1": result.document.l1} for number, result in enumerate(results)]
    outputs = [
        {"id": number, "probabilities": prediction.probabilities, "language": prediction.language}
        for number, (_, prediction) in enumerate(results)
    ]
    return score("language", truths, outputs)


def mean(values: Iterable[float]) -> float | str:
    """Empty where there is nothing to average."""
    listed = list(values)
    return float(np.mean(listed)) if listed else ""
