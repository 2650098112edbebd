"""A labelled corpus as arrays: what training, evaluation and the experiments all start from."""

import logging
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from errmine.classifier.estimator import Classifier
from errmine.classifier.recipe import Recipe
from errmine.features.counter import FeatureCounter
from errmine.languages import Languages
from errmine.records import Analysis, Document, ErrmineError

log = logging.getLogger("errmine")
MIN_WRITERS = 3


@dataclass(frozen=True)
class Dataset:
    counts: sparse.csr_array
    documents: Sequence[Document]  # without their text
    families: Mapping[str, str]

    @classmethod
    def of(cls, analyses: Iterable[Analysis], counter: FeatureCounter, languages: Languages) -> "Dataset":
        documents, unlabelled, first_with_text = list[Document](), 0, dict[int, Document]()

        def labelled() -> Iterator[Analysis]:
            nonlocal unlabelled
            for analysis in analyses:
                if not analysis.document.l1:
                    unlabelled += 1
                    continue
                document = replace(analysis.document, text="", edits=None, l1=languages.name(analysis.document.l1))
                # A copy of a text must not be tested on a model that was trained on the original.
                original = first_with_text.setdefault(hash(analysis.document.text), document)
                documents.append(document if document.author else replace(document, author=original.writer))
                yield analysis

        counts = counter.transform(labelled())
        if unlabelled and documents:
            log.warning("documents left out for having no native language: %d", unlabelled)
        if unknown := sorted({str(d.l1) for d in documents if not languages.find(str(d.l1))}):
            log.warning("not in the language table, so each is a family of its own: %s", ", ".join(unknown[:20]))
        return cls(counts, documents, {str(d.l1): languages.family(str(d.l1)) for d in documents})

    def __len__(self) -> int:
        return len(self.documents)

    def column(self, name: str) -> NDArray[np.str_]:
        return np.array([document.label(name) or "" for document in self.documents])

    @property
    def labels(self) -> NDArray[np.str_]:
        return self.column("l1")

    @property
    def writers(self) -> NDArray[np.str_]:
        return self.column("author")

    def take(self, rows: NDArray[Any]) -> "Dataset":
        indices = np.arange(len(self))[rows]
        return Dataset(self.counts[indices], [self.documents[index] for index in indices], self.families)

    def writers_by_language(self) -> Counter[str]:
        return Counter(language for language, _ in sorted({(str(d.l1), d.writer) for d in self.documents}))

    def with_enough_writers(self, least: int) -> "Dataset":
        least, writers = max(least, MIN_WRITERS), self.writers_by_language()
        if not writers:
            raise ErrmineError("no document has a native language: use an `l1` column, subfolders, or --metadata")
        kept = [language for language, count in writers.items() if count >= least]
        few = ", ".join(f"{language} ({count})" for language, count in writers.items() if count < least)
        if len(kept) < 2:
            have = ", ".join(f"{language} ({count})" for language, count in writers.items())
            raise ErrmineError(f"too few documents: two languages need {least} writers each, and there are only {have}")
        if few:
            log.warning("left out, for having fewer than %d writers: %s", least, few)
        return self.take(np.isin(self.labels, kept)) if few else self

    def fit(self, recipe: Recipe, groups: Sequence[str] | None = None) -> Classifier:
        estimator = Classifier(recipe.preset, recipe.strategy, recipe.family_method, self.families, groups)
        corpora = self.column("corpus")
        weights = [recipe.corpus_weights.get(name, 1.0) for name in corpora]
        return estimator.fit(self.counts, self.labels, self.writers, corpora, weights)
