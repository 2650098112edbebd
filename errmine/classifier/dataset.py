"""A labelled corpus as arrays: what training, evaluation and the experiments all start from."""

import logging
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from errmine import labels
from errmine.classifier import copies
from errmine.classifier.estimator import Classifier
from errmine.classifier.recipe import Recipe
from errmine.classifier.rows import Rows
from errmine.classifier.scope import objection_to
from errmine.features.counter import FeatureCounter
from errmine.hashing import Keys
from errmine.languages import Languages
from errmine.records import Analysis, Document, ErrmineError

log = logging.getLogger("errmine")
MIN_WRITERS = 3


@dataclass(frozen=True, slots=True)
class Example:
    """What is kept of a document once its features are counted."""

    document: Document  # without its text
    position: int  # among the analyses that the dataset was made from
    words: Keys  # to find its copies by
    objection: str | None  # why no model would answer for it
    writer: str = ""  # the unit of every fold: writers who share a text are one
    original: int = -1  # the same for a text and all its copies


@dataclass(frozen=True)
class Dataset:
    """Documents' feature counts and labels, a row for each, and the family of each language."""

    counts: sparse.csr_array
    examples: Sequence[Example]
    families: Mapping[str, str]

    @classmethod
    def of(cls, analyses: Iterable[Analysis], counter: FeatureCounter, languages: Languages) -> "Dataset":
        """Count the features of the texts that have a native language, and find the copies among them."""
        examples: list[Example] = []
        unlabelled = 0

        def labelled() -> Iterator[Analysis]:
            nonlocal unlabelled
            for position, analysis in enumerate(analyses):
                if not analysis.document.l1:
                    unlabelled += 1
                    continue
                language = languages.name(analysis.document.l1)
                document = replace(analysis.document, text="", edits=None, markup=(), l1=language)
                examples.append(Example(document, position, copies.word_keys(analysis.tokens), objection_to(analysis)))
                yield analysis

        counts = counter.transform(labelled())
        if unlabelled and examples:
            log.warning("documents left out for having no native language: %d", unlabelled)
        names = sorted({str(example.document.l1) for example in examples})
        if unknown := [name for name in names if not languages.find(name)]:
            log.warning("not in the language table, so each is a family of its own: %s", labels.short_list(unknown, 20))
        return cls(counts, _with_copies_joined(examples), {name: languages.family(name) for name in names})

    def __len__(self) -> int:
        return len(self.examples)

    @property
    def documents(self) -> list[Document]:
        """The documents, without their texts."""
        return [example.document for example in self.examples]

    @cached_property
    def labels(self) -> NDArray[np.str_]:
        """Each document's native language."""
        return np.array([example.document.l1 or "" for example in self.examples])

    @cached_property
    def writers(self) -> NDArray[np.str_]:
        """Each document's writer. Writers who share a text have one name."""
        return np.array([example.writer for example in self.examples])

    @property
    def copy_count(self) -> int:
        """How many documents repeat an earlier one, exactly or nearly."""
        return len(self) - len({example.original for example in self.examples})

    def column(self, name: str) -> NDArray[np.str_]:
        """Each document's value in a column, such as "corpus" or "family"."""
        if name == "family":
            return np.array([self.families[language] for language in self.labels])
        return np.array([labels.value(document, name) for document in self.documents])

    def take(self, rows: NDArray[Any]) -> "Dataset":
        """The documents that a mask or an array of indices picks."""
        indices = np.arange(len(self))[rows]
        return Dataset(self.counts[indices], [self.examples[index] for index in indices], self.families)

    def relabelled(self, new_labels: Mapping[str, str]) -> "Dataset":
        """With each language replaced by its new label. A language that has none is left without a label."""
        documents = [replace(document, l1=new_labels.get(str(document.l1))) for document in self.documents]
        pairs = zip(self.examples, documents, strict=True)
        return replace(self, examples=[replace(example, document=document) for example, document in pairs])

    def writers_by_language(self) -> Counter[str]:
        """How many writers each language has."""
        pairs = {(str(example.document.l1), example.writer) for example in self.examples}
        return Counter(language for language, _ in sorted(pairs))

    def with_enough_writers(self, least: int) -> "Dataset":
        """Without the languages that have too few writers. Raises unless two languages are left."""
        least, writers = max(least, MIN_WRITERS), self.writers_by_language()
        if not writers:
            raise ErrmineError(
                "no document has a native language: use an `l1` column, subfolders named after languages, "
                "--metadata, or --l1-column (`--l1-column folder` takes any subfolders' names)"
            )
        kept = [language for language, count in writers.items() if count >= least]
        why = "; writers who share a text count as one" if self.copy_count else ""
        if len(kept) < 2:
            have = ", ".join(f"{language} ({count})" for language, count in writers.items())
            raise ErrmineError(
                f"too few documents: two languages need {least} writers each, and there are only {have}{why}"
            )
        few = ", ".join(f"{language} ({count})" for language, count in writers.items() if count < least)
        if few:
            log.warning("left out, for having fewer than %d writers: %s%s", least, few, why)
        return self.take(np.isin(self.labels, kept)) if few else self

    def rows(self, recipe: Recipe) -> Rows:
        """Each document's language, writer and corpus, and its weight under a recipe."""
        corpora = self.column("corpus")
        is_imitation = np.isin(corpora, recipe.imitations)
        if is_imitation.all():
            raise ErrmineError("every document is an imitation, so there is no real writer to calibrate on")
        weights = np.array([recipe.corpus_weights.get(name, 1.0) for name in corpora])
        if recipe.corpus_cap:
            cells = list(zip(corpora, self.labels, strict=True))
            sizes = Counter(cells)
            shares = np.array([min(1, recipe.corpus_cap / sizes[cell]) for cell in cells])
            weights *= np.where(is_imitation, 1, shares)
        return Rows(self.labels, self.writers, corpora, weights, is_imitation)

    def estimator(self, recipe: Recipe, groups: Sequence[str] | None = None) -> Classifier:
        """An unfitted classifier for this dataset's languages."""
        return Classifier(
            recipe.preset, recipe.strategy, recipe.family_method, self.families, groups, recipe.calibrate_by
        )

    def fit(self, recipe: Recipe, groups: Sequence[str] | None = None) -> Classifier:
        """A classifier that is fitted to all the documents."""
        return self.estimator(recipe, groups).fit_rows(self.counts, self.rows(recipe))


def copies_note(count: int) -> str:
    """The note that tells the user how many copies were found."""
    subject = "1 document is a copy or near-copy" if count == 1 else f"{count:,} documents are copies or near-copies"
    return f"{subject} of others, and each was kept in one fold with its original"


def _with_copies_joined(examples: Sequence[Example]) -> list[Example]:
    originals = copies.originals([example.words for example in examples])
    writers = copies.joined_writers([example.document.writer for example in examples], originals)
    rows = zip(examples, writers, originals.tolist(), strict=True)
    return [replace(example, writer=writer, original=original) for example, writer, original in rows]
