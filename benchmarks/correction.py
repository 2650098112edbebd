"""Score corrections with ERRANT, as the BEA-2019 shared task did: an edit is right if the corpus has the same one."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import pairwise
from typing import Any, NamedTuple

from errmine.detect.tokens import tokenize
from errmine.evaluation.tagger import f05
from errmine.records import Document, Edit
from recipes import corpora

Change = tuple[int, int, str]  # the first token, the token after the last, and the words put there


class Score(NamedTuple):
    """How many edits the checker made, how many the corpus wants, and how many are in both."""

    right: int = 0
    made: int = 0
    wanted: int = 0

    @property
    def precision(self) -> float:
        return self.right / (self.made or 1)

    @property
    def recall(self) -> float:
        return self.right / (self.wanted or 1)

    @property
    def f05(self) -> float:
        return f05(self.precision, self.recall)


def correction_score(documents: Sequence[Document], outputs: Iterable[dict[str, Any]]) -> Score:
    """The score of the suggestions in `tag`'s lines of JSON, or a peer's."""
    findings = {output["id"]: output.get("findings", []) for output in outputs}
    return scores_by_type(documents, (edits_of(findings[document.id]) for document in documents))["all"]


def scores_by_type(documents: Iterable[Document], suggested: Iterable[Sequence[Edit]]) -> dict[str, Score]:
    """The score over `all` edits, and for each of ERRANT's types.

    The corpus's edits and the suggested ones are applied to the text, and ERRANT derives edits from each result.
    """
    counts = defaultdict[str, Counter[str]](Counter)
    for document, ours in zip(documents, suggested, strict=True):
        for written, wanted_text, made_text in _sentences(document, ours):
            wanted, made = _changes(written, wanted_text), _changes(written, made_text)
            right = {change: kind for change, kind in wanted.items() if change in made}
            made = made | right  # a right edit counts under the type that the corpus's has
            for name, changes in {"right": right, "made": made, "wanted": wanted}.items():
                for kind in changes.values():
                    counts[kind][name] += 1
                    counts["all"][name] += 1
    return {kind: Score(**count) for kind, count in counts.items()}


def edits_of(findings: Iterable[dict[str, Any]]) -> list[Edit]:
    """The suggestions in a line of JSON output, each once."""
    errors = (found for found in findings if found["severity"] == "error" and found["suggestion"] is not None)
    edits = (Edit(found["start"], found["end"], None, found["suggestion"]) for found in errors)
    return list(dict.fromkeys(edits))


def _sentences(document: Document, ours: Sequence[Edit]) -> Iterator[tuple[str, str, str]]:
    """Each sentence as written, as the corpus corrects it, and as the checker does. An edit across two joins them."""
    tokens, theirs = tokenize(document.text), document.edits or ()
    openings = [tokens.starts[at] for at in tokens.sentence_starts[1:]]
    cuts = [at for at in openings if not any(edit.start < at <= edit.end for edit in (*theirs, *ours))]
    past_the_end = len(document.text) + 1  # so that an insertion at the very end falls in the last sentence
    for start, end in pairwise([0, *cuts, past_the_end]):
        text = document.text[start:end]
        yield text, _corrected(text, start, end, theirs), _corrected(text, start, end, ours)


def _corrected(sentence: str, start: int, end: int, edits: Iterable[Edit]) -> str:
    inside = (edit for edit in edits if start <= edit.start < end)
    moved = tuple(replace(edit, start=edit.start - start, end=edit.end - start) for edit in inside)
    return corpora.corrected(Document("", sentence, edits=moved))


@cache
def _changes(written: str, corrected: str) -> dict[Change, str]:
    """ERRANT's edits between two versions of a sentence, each with its type, such as `VERB:TENSE`."""
    before, after = (" ".join(text.replace("’", "'").split()) for text in (written, corrected))
    if before == after:
        return {}
    edits = _annotator().annotate(_parsed(before), _parsed(after))
    return {(edit.o_start, edit.o_end, edit.c_str): edit.type.partition(":")[2] for edit in edits}


@cache
def _parsed(text: str) -> Any:
    return _annotator().parse(text, tokenise=True)


@cache
def _annotator() -> Any:
    import errant

    return errant.load("en")
