"""The texts that the bundled classifier learns from. docs/model-card.md describes them."""

import csv
import hashlib
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace

import errmine
from errmine import Analysis, Document, Resources
from errmine.classifier.scope import objection_to
from recipes import corpora
from recipes.corpora import MODEL_MADE

IMITATIONS = {"imitations": "imitations.jsonl.gz", "fluent-imitations": "fluent-imitations.jsonl"}
MODEL_LABELLED = "wi"
# The most texts that one language takes from each corpus. More would add time, but hardly any weight.
REAL_CORPORA = {"fce": 300, "kupa": 300, "wi": 300, "realec": 300, "zaebuc": 200, "micusp": 150}


def analyses() -> list[Analysis]:
    """Every training text that is long enough to be judged, tagged through errmine's cache."""
    results = errmine.analyze(documents(), resources=Resources(cache=True))
    return [result for result in results if isinstance(result, Analysis) and not objection_to(result)]


def documents() -> list[Document]:
    """The imitations, and real texts in their languages."""
    imitations = [document for name in IMITATIONS for document in _imitations(name)]
    languages = {document.l1 for document in imitations}
    real = (document for name, most in REAL_CORPORA.items() for document in _at_most(most, _labelled(name)))
    return imitations + [replace(document, edits=None) for document in real if document.l1 in languages]


def _imitations(name: str) -> Iterator[Document]:
    for document in errmine.read(MODEL_MADE / IMITATIONS[name]):
        assert isinstance(document, Document), document
        yield replace(document, metadata={"corpus": name}, edits=None)


def _labelled(corpus: str) -> list[Document]:
    if corpus == "micusp":
        # Its two files are one corpus: apart, each would teach that academic prose means its own languages.
        # The native test writers are kept back for the check in tests/test_quality.py.
        papers = corpora.documents(corpus, "train", "dev") + corpora.documents("micusp-l2")
        return [replace(paper, metadata={"corpus": corpus}) for paper in papers]
    if corpus != MODEL_LABELLED:
        return corpora.documents(corpus)
    with (MODEL_MADE / "wi-l1.csv").open(encoding="utf-8", newline="") as file:
        labels = {row["id"]: row["l1"] for row in csv.DictReader(file) if row["confidence"] != "low"}
    return [replace(essay, l1=labels[essay.id]) for essay in corpora.documents(corpus) if essay.id in labels]


def _at_most(most: int, texts: Iterable[Document]) -> Iterator[Document]:
    """Up to so many texts of each language, taking writers in an order that is random but fixed."""
    taken = Counter[str | None]()
    for document in sorted(texts, key=lambda text: hashlib.sha256(f"cap{text.writer}".encode()).digest()):
        taken[document.l1] += 1
        if taken[document.l1] <= most:
            yield document
