"""Train, save, load and apply classifiers of writers' native languages."""

from __future__ import annotations

import logging
from collections.abc import Collection, Generator, Mapping
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

from errmine.api.reading import FilePath
from errmine.api.tagging import Texts, analyze, readable
from errmine.classifier.recipe import Recipe
from errmine.classifier.results import Prediction
from errmine.languages import Languages, bundled_languages
from errmine.records import Failure
from errmine.settings import Resources, Settings

if TYPE_CHECKING:
    from errmine.classifier.model import Model


def train(
    texts: Texts, recipe: Recipe | None = None, settings: Settings | None = None, languages: Languages | None = None
) -> Model:
    """A classifier of the documents' `l1`. If they are analysed already, `settings` must be the ones that were used."""
    from errmine.classifier.dataset import Dataset, copies_note
    from errmine.classifier.model import Model, counter_for

    recipe, settings = recipe or Recipe(), settings or Settings()
    counter = counter_for(recipe.groups, recipe.mask_names)
    dataset = Dataset.of(readable(analyze(texts, settings)), counter, languages or bundled_languages())
    dataset = dataset.with_enough_writers(recipe.min_writers)
    if dataset.copy_count:
        logging.getLogger("errmine").warning("%s to calibrate the model", copies_note(dataset.copy_count))
    return Model.train(dataset, recipe, settings)


def save_model(model: Model, path: FilePath, *, force: bool = False) -> None:
    """Write a model file. Without `force`, it replaces only a file that errmine wrote and that is unchanged since."""
    from errmine.classifier import storage

    storage.save(model, Path(path), force)


def load_model(path: FilePath | None = None) -> Model:
    """The bundled model, unless a path is given."""
    from errmine.classifier import storage

    return storage.bundled() if path is None else storage.load(Path(path))


def classify(
    texts: Texts,
    model: Model | None = None,
    *,
    languages: Collection[str] = (),
    priors: Mapping[str, float] | None = None,
    explain: bool = False,
    by: str | None = None,
    resources: Resources | None = None,
) -> Generator[Prediction | Failure]:
    """Streams a Prediction for each text, in order. Texts are tagged with the model's own settings.

    With `by`, such as "author", texts that share a value in that column get one Prediction, whose id is the value.
    """
    from errmine.classifier.predictions import judgements

    model = model or load_model()
    weights = model.priors(languages, priors)
    with closing(analyze(texts, model.settings, resources)) as results:
        for result in judgements(results, model, weights, explain, by):
            yield result if isinstance(result, Failure) else result.prediction
