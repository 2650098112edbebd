"""The bundled classifier's recipe on corpora that it was not trained on: python -m benchmarks.classifier"""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from benchmarks.harness import print_table
from benchmarks.left_out import Result, Trainer, judged, judged_together, mean, scored
from errmine import Analysis
from errmine.classifier.calibration import calibrate
from errmine.classifier.folds import assign_folds
from errmine.classifier.model import Model
from errmine.experiments.questions import opening
from errmine.languages import bundled_languages
from recipes import classifier_data, corpora
from recipes.classifier import dataset_of

FIGURES = ["documents", "accuracy", "family_accuracy", "calibration_error", "answered", "accuracy_when_answered"]
PAIR = ("Spanish", "Polish")
OPENINGS = (50, 100, 200)  # words
TEXTS_TOGETHER = {"wi": 3, "realec": 2, "micusp": 2}  # the corpora whose writers have several texts
FCE_FOLDS = 5
family_of = bundled_languages().family


class Trials:
    """Leaves out each real corpus in turn, and puts its texts to the model in several ways."""

    def __init__(self, analyses: Sequence[Analysis]) -> None:
        dataset = dataset_of(analyses)
        self.trainer = Trainer(dataset)
        self.whole: list[Result] = []
        self.flat: list[Result] = []
        self.two_candidates: list[Result] = []
        self.by_amount = defaultdict[str, list[Result]](list)
        for corpus in classifier_data.REAL_CORPORA:
            is_tested = dataset.column("corpus") == corpus
            model, tested = self.trainer.without(is_tested), dataset.take(is_tested)
            texts = [analyses[example.position] for example in tested.examples]
            self.whole += judged(model, tested)
            self.two_candidates += judged(model, tested, PAIR)
            if corpus == "fce":
                self._try_openings(model, texts)
            if corpus in TEXTS_TOGETHER:
                self._try_writers(model, texts)
            self.flat += judged(_made_flat(model), tested)

    def fce_held_back(self) -> Iterator[Result]:
        """FCE's writers, each judged by a model that learned from FCE's other folds."""
        dataset = self.trainer.dataset
        is_fce = dataset.column("corpus") == "fce"
        fold = assign_folds(dataset.labels, dataset.writers, FCE_FOLDS)
        for number in range(FCE_FOLDS):
            is_tested = is_fce & (fold == number)
            yield from judged(self.trainer.without(is_tested), dataset.take(is_tested))

    def _try_openings(self, model: Model, texts: Sequence[Analysis]) -> None:
        for words in OPENINGS:
            openings = [[opening(text, words)] for text in texts]
            self.by_amount[f"fce, first {words} words"] += judged_together(model, openings)

    def _try_writers(self, model: Model, texts: Sequence[Analysis]) -> None:
        """Writers with several texts, judged on one, on two and so on."""
        by_writer = defaultdict[tuple[str, str | None], list[Analysis]](list)
        for text in texts:
            by_writer[text.document.writer, text.document.l1].append(text)
        corpus = texts[0].document.metadata["corpus"]
        prolific = [own for own in by_writer.values() if len(own) >= TEXTS_TOGETHER[corpus]]
        for count in range(1, TEXTS_TOGETHER[corpus] + 1):
            # Each of a writer's texts starts one set, so that every row rests on the same texts.
            sets = [(own[at:] + own[:at])[:count] for own in prolific for at in range(len(own))]
            words = mean(sum(text.word_count for text in chosen) for chosen in sets)
            name = f"{corpus}, {len(prolific)} writers, {count} together ({words:.0f} words)"
            self.by_amount[name] = judged_together(model, sets)


def _made_flat(model: Model) -> Model:
    estimator = model.estimator
    assert estimator.held_out_
    estimator.hierarchy_.strategy = "flat"
    calibrate(estimator.hierarchy_, estimator.held_out_)
    return model


def _of_corpus(results: Sequence[Result], corpus: str) -> list[Result]:
    return [result for result in results if result.document.metadata["corpus"] == corpus]


def _published(results: Sequence[Result]) -> list[Result]:
    return [result for result in results if result.document.metadata["corpus"] != classifier_data.MODEL_LABELLED]


def _untuned(results: Sequence[Result]) -> list[Result]:
    return [result for result in results if corpora.split_of(result.document.writer) == "test"]


def accuracy_rows(trials: Trials) -> Iterator[list[object]]:
    """The figures for each corpus, for all together, and for each amount of text."""
    held_back = list(trials.fce_held_back())
    sets = {f"{corpus}, left out": _of_corpus(trials.whole, corpus) for corpus in classifier_data.REAL_CORPORA}
    sets["Publishers' labels, left out"] = _published(trials.whole)
    sets["The same, flat"] = _published(trials.flat)
    sets["The same, writers that nothing was tuned on"] = _untuned(_published(trials.whole))
    sets["fce, writers held back"] = held_back
    sets["The same, those that nothing was tuned on"] = _untuned(held_back)
    for name, results in (sets | trials.by_amount).items():
        figures = scored(results)
        yield [name, *(figures[figure] for figure in FIGURES)]


def answer_measures(whole: Sequence[Result], two_candidates: Sequence[Result]) -> dict[str, float | str]:
    """How good the families, the shortlists and the refusals are."""
    unnamed = [result for result in whole if not result.prediction.language]
    family_only = [result for result in unnamed if result.prediction.family]
    natives = [result for result in whole if result.document.l1 == "English"]
    related = set(map(family_of, PAIR))
    unrelated = [result for result in two_candidates if family_of(str(result.document.l1)) not in related]
    of_pair = [result for result in two_candidates if result.document.l1 in PAIR]
    return {
        "Without a language: given a family": len(family_only) / len(unnamed),
        "Those families that are right": mean(p.family == family_of(str(d.l1)) for d, p in family_only),
        "Without a language: the shortlist holds it": mean(d.l1 in p.shortlist for d, p in unnamed),
        "The shortlist's mean length": mean(len(p.shortlist) for _, p in unnamed),
        "Natives called foreign": mean(p.language not in (None, "English") for _, p in natives),
        "--languages es,pl: other families given a language": mean(bool(p.language) for _, p in unrelated),
        "--languages es,pl: their speakers given a language": mean(bool(p.language) for _, p in of_pair),
        "Those languages that are right": mean(p.language == d.l1 for d, p in of_pair if p.language),
    }


def main(analyses: Sequence[Analysis]) -> None:
    trials = Trials(analyses)
    print_table(["Tested on", *FIGURES], accuracy_rows(trials))
    published = answer_measures(_published(trials.whole), _published(trials.two_candidates))
    labelled = classifier_data.MODEL_LABELLED
    by_model = answer_measures(_of_corpus(trials.whole, labelled), _of_corpus(trials.two_candidates, labelled))
    rows = ([name, published[name], by_model[name]] for name in published)
    print_table(["Corpus left out", "Publishers' labels", "Model labels"], rows)


if __name__ == "__main__":
    main(classifier_data.analyses())
