"""The Python API, which the command line also uses. Each function imports what it needs when it is called."""

from __future__ import annotations

import logging
import os
from collections.abc import Collection, Generator, Iterable, Iterator, Mapping
from contextlib import closing
from itertools import starmap
from pathlib import Path
from typing import TYPE_CHECKING, Literal, cast

from errmine.classifier.recipe import Recipe
from errmine.evaluation.report import Plan, Progress, Report, quietly
from errmine.languages import Languages, bundled_languages
from errmine.profiles.design import Design
from errmine.records import Analysis, Document, ErrmineError, Failure, Finding, Prediction
from errmine.settings import Resources, Settings

if TYPE_CHECKING:
    from errmine.classifier.model import Model
    from errmine.profiles.profile import Profile

log = logging.getLogger("errmine")
Source = str | os.PathLike[str]
Texts = Iterable[str | Document | Analysis | Failure]
Experiment = Literal["koppel", "family", "normalized", "languages", "length"]


def read(
    *paths: Source, metadata: Source | None = None, encoding: str | None = None, languages: Languages | None = None
) -> Iterator[Document | Failure]:
    """The documents in files and folders, with a Failure in place of any that can't be read."""
    from errmine.corpus.reader import Reader

    reader = Reader(None if metadata is None else Path(metadata), encoding, languages or bundled_languages())
    return reader.read(os.fspath(path) for path in paths)


def read_languages(table: Source) -> Languages:
    """The bundled language table, extended by a sheet with the columns `name`, `family` and `codes`."""
    from errmine.corpus.metadata import sheet_rows
    from errmine.corpus.rows import cell

    rows = ({column: cell(value) for column, value in row.items()} for row in sheet_rows(Path(table), "name"))
    return bundled_languages().extended(row for row in rows if row.get("name"))


def tag(text: str, settings: Settings | None = None) -> list[Finding]:
    """The findings in one text."""
    (result,) = analyze([text], settings)
    if isinstance(result, Failure):
        raise ErrmineError(f"the text {result.error}")
    return result.findings


def analyze(
    texts: Texts, settings: Settings | None = None, resources: Resources | None = None
) -> Generator[Analysis | Failure]:
    """Streams an Analysis for each text, in order. Those that are analysed already pass straight through."""
    from errmine.batch.runner import run

    if hasattr(texts, "columns") or isinstance(texts, Mapping):  # their keys would be taken for the texts
        raise ErrmineError("give the texts themselves, such as one column of a table")
    numbered = enumerate([texts] if isinstance(texts, str | Document | Analysis) else texts)
    return run(starmap(_checked, numbered), settings or Settings(), resources or Resources())


def gold(documents: Iterable[Document | Failure], settings: Settings | None = None) -> Generator[Analysis | Failure]:
    """Like `analyze`, but the findings are the corpus's own edits."""
    from errmine.detect.gold import gold_analysis

    for document in documents:
        result = document if isinstance(document, Failure) else gold_analysis(document)
        yield result if isinstance(result, Failure) else (settings or Settings()).select(result)


def profile(
    texts: Texts, design: Design | None = None, languages: Languages | None = None, *, examples: bool = True
) -> Profile:
    """Each group's error rates, and where they differ from a comparison group's."""
    from errmine.profiles.profile import build

    return build(_readable(analyze(texts)), design or Design(), languages or bundled_languages(), examples)


def train(
    texts: Texts, recipe: Recipe | None = None, settings: Settings | None = None, languages: Languages | None = None
) -> Model:
    """A classifier of the documents' `l1`. If they are analysed already, `settings` must be the ones that were used."""
    from errmine.classifier.dataset import Dataset
    from errmine.classifier.model import Model, counter_for

    recipe, settings = recipe or Recipe(), settings or Settings()
    counter = counter_for(recipe.groups, recipe.mask_names)
    dataset = Dataset.of(_readable(analyze(texts, settings)), counter, languages or bundled_languages())
    return Model.train(dataset.with_enough_writers(recipe.min_writers), recipe, settings)


def save_model(model: Model, path: Source) -> None:
    from errmine.classifier import storage

    storage.save(model, Path(path))


def load_model(path: Source | None = None) -> Model:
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
    resources: Resources | None = None,
) -> Generator[Prediction | Failure]:
    """Streams a Prediction for each text, in order. Texts are tagged with the model's own settings."""
    from errmine.classifier.predictions import predictions

    model = model or load_model()
    weights = model.priors(languages, priors)
    with closing(analyze(texts, model.settings, resources)) as results:
        yield from predictions(results, model, weights, explain)


def evaluate(
    texts: Texts,
    recipe: Recipe | None = None,
    plan: Plan | None = None,
    *,
    test: Texts | None = None,
    languages: Languages | None = None,
    progress: Progress = quietly,
) -> Report:
    """Cross-validates the classifier, or tests it on `test`; and scores the tagger where documents have edits."""
    from errmine.evaluation import evaluate as module

    corpus, held_out = _readable(analyze(texts)), None if test is None else _readable(analyze(test))
    return module.evaluate(
        corpus, held_out, recipe or Recipe(), plan or Plan(), languages or bundled_languages(), progress
    )


def experiment(
    name: Experiment,
    texts: Texts,
    recipe: Recipe | None = None,
    plan: Plan | None = None,
    *,
    languages: Languages | None = None,
    progress: Progress = quietly,
) -> Report:
    """One of the papers' experiments, or of Koppel's open questions."""
    from errmine.experiments import family, koppel, questions
    from errmine.experiments.study import Study

    run = {
        "koppel": koppel.run,
        "family": family.run,
        "normalized": questions.normalized_errors,
        "languages": questions.number_of_languages,
        "length": questions.text_length,
    }[name]
    analyses = list(_readable(analyze(texts)))
    return run(
        Study(
            analyses,
            recipe or Recipe("koppel", "flat", "trivial"),
            plan or Plan(),
            languages or bundled_languages(),
            progress,
        )
    )


def _checked(number: int, item: object) -> Document | Analysis | Failure:
    """A missing value in a column, like a bad row in a file, costs only itself."""
    from errmine.corpus.limits import within_limit

    if isinstance(item, Analysis | Failure):
        return item
    document = item if isinstance(item, Document) else Document(str(number), cast(str, item))
    if not isinstance(document.text, str):
        return Failure(document.id, f"is not a string but {type(document.text).__name__}")
    return within_limit(document)


def _readable(results: Iterable[Analysis | Failure]) -> Iterator[Analysis]:
    for result in results:
        if isinstance(result, Failure):
            log.warning("%s: %s", result.id, result.error)
        else:
            yield result
