"""A report that can be filed: each text with its evidence marked, and what identifies the text and the model."""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from errmine.classifier.model import Model
from errmine.classifier.predictions import Judgement
from errmine.classifier.results import Evidence
from errmine.features.arrays import Matrix
from errmine.records import Document, Failure
from errmine.render import prediction_words
from errmine.render.html import page


class Piece(NamedTuple):
    """A stretch of text. `number` is that of the evidence which it shows, from 1."""

    text: str
    number: int | None = None


def report(results: Iterable[Judgement | Failure], model: Model, priors: Matrix) -> Iterator[str]:
    """One page for all the results, in pieces. The predictions must have explanations."""
    everything = list(results)
    weights = zip(model.languages, priors.tolist(), strict=True)
    return page(
        "predictions.html",
        judgements=[result for result in everything if isinstance(result, Judgement)],
        failures=[result for result in everything if isinstance(result, Failure)],
        model=model,
        candidates=[name if weight == 1 else f"{name} (prior {weight:g})" for name, weight in weights if weight],
        words=prediction_words,
        pieces=_pieces,
        hashes=_hashes,
    )


def _pieces(document: Document, evidence: Sequence[Evidence]) -> Iterator[Piece]:
    """The whole text. Where two marks overlap, the later one gets only what the earlier leaves."""
    own = [(item.start, item.end, number) for number, item in enumerate(evidence, 1) if item.document == document.id]
    position = 0
    for start, end, number in sorted(own):
        yield Piece(document.text[position:start])
        yield Piece(document.text[max(start, position) : end], number)
        position = max(position, end)
    yield Piece(document.text[position:])


def _hashes(document: Document) -> dict[str, str]:
    """SHA-256 of the text that was judged, and of its file if it had one to itself."""
    hashes = {"text, as UTF-8": hashlib.sha256(document.text.encode(errors="surrogatepass")).hexdigest()}
    if document.source and Path(document.source).is_file():
        with Path(document.source).open("rb") as file:
            hashes["file"] = hashlib.file_digest(file, "sha256").hexdigest()
    return hashes
