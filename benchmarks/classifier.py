"""The bundled classifier's recipe on writers and corpora that it was not trained on: python -m benchmarks.classifier"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import asdict

import errmine
from benchmarks.harness import print_table, score
from errmine import Analysis, Document, Prediction, Resources, Settings
from errmine.classifier.dataset import Dataset
from errmine.classifier.model import Model, counter_for
from errmine.evaluation.validation import splits
from errmine.experiments.questions import opening
from errmine.languages import bundled_languages
from recipes import corpora
from recipes.classifier import RECIPE, documents

FIGURES = ["documents", "accuracy", "family_accuracy", "calibration_error", "answered", "accuracy_when_answered"]
Results = list[tuple[Document, Prediction]]


def analysed(texts: list[Document]) -> list[Analysis]:
    return [item for item in errmine.analyze(texts, resources=Resources(cache=True)) if isinstance(item, Analysis)]


def predicted(model: Model, analyses: list[Analysis]) -> Results:
    return list(zip((analysis.document for analysis in analyses), model.predict(analyses), strict=True))


def cross_validated(analyses: list[Analysis], dataset: Dataset) -> dict[str, Results]:
    found = defaultdict[str, Results](list)
    for train, test in splits(dataset):
        model = Model.train(dataset.take(train), RECIPE, Settings())
        for analysis in (analysis for analysis, is_test in zip(analyses, test, strict=True) if is_test):
            result = predicted(model, [analysis])
            if analysis.document.metadata["corpus"] == "kupa":
                found["KUPA-KEYS"] += result
                continue
            found["FCE"] += result
            split = corpora.split_of(analysis.document.writer)
            found[f"FCE, writers that the tagger was {'' if split == 'train' else 'not '}trained on"] += result
            found["FCE, writers that nothing was tuned on"] += result * (split == "test")
            for words in (50, 100, 200):
                found[f"FCE, first {words:3} words"] += predicted(model, [opening(analysis, words)])
    return dict(sorted(found.items()))


def trials() -> Iterator[tuple[str, Results]]:
    analyses = analysed(documents("fce", "kupa"))
    dataset = Dataset.of(analyses, counter_for(RECIPE.groups, RECIPE.mask_names), bundled_languages())
    yield from cross_validated(analyses, dataset).items()
    is_fce = dataset.column("corpus") == "fce"
    without_kupa = Model.train(dataset.take(is_fce), RECIPE, Settings())
    yield "KUPA-KEYS, left out", predicted(without_kupa, analyses[is_fce.sum() :])
    yield "REALEC, left out", predicted(errmine.load_model(), analysed(corpora.documents("realec", "test")))
    yield "MICUSP, left out", predicted(errmine.load_model(), analysed(corpora.documents("micusp", "test")))


def row(name: str, results: Results) -> list[object]:
    figures = score("language", [{"id": d.id, "l1": d.l1} for d, _ in results], [asdict(p) for _, p in results])
    natives = [
        p.language not in (None, "English") for d, p in results if d.l1 == "English" and "English" in p.probabilities
    ]
    return [name, *(figures[figure] for figure in FIGURES), sum(natives) / len(natives) if natives else ""]


if __name__ == "__main__":
    print_table(["Tested on", *FIGURES, "natives called foreign"], (row(*trial) for trial in trials()))
