"""Choose the speller's thresholds on the dev writers: python -m recipes.spelling.thresholds

Each threshold in turn is tried at every value of its grid. The dev writers have only a few dozen words near some
thresholds, so a threshold leaves its starting value only for a gain that chance is unlikely to explain.
"""

from dataclasses import replace
from math import sqrt
from typing import NamedTuple

from errmine.detect.spelling.checker import Draft, speller
from errmine.detect.spelling.dictionary import FOLDER, dictionary
from errmine.detect.spelling.thresholds import Thresholds
from errmine.detect.tokens import tokenize
from errmine.records import Document, Finding
from errmine.settings import Settings
from recipes import corpora
from recipes.spelling import texts

# Round figures: a flag on a word that may well be right needs more evidence than one on a non-word.
START = Thresholds(
    non_word=0.5,
    name=0.85,
    rare_word=0.8,
    rare_word_if_poor=0.6,
    real_word=0.95,
    real_word_if_poor=0.9,
    real_word_beside_unknown=0.99,
    poor_speller_rate=0.005,
    foreign_lead=3,
)
CHANCES = (0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.85, 0.9, 0.95, 0.98, 0.99)
GRIDS: dict[str, tuple[float, ...]] = dict.fromkeys(Thresholds._fields, CHANCES) | {
    "poor_speller_rate": (0.002, 0.005, 0.01, 0.02),
    "foreign_lead": (1, 2, 3, 4, 5),
}
# What a finding is worth.
RIGHT_WORD = 1.0
WRONG_WORD = 0.0  # the error is found, but the suggestion misleads
FALSE_ALARM = -2.0  # errmine puts precision first, as F0.5 does
UNMARKED_NON_WORD = -1.0  # half of that, since many of these are typos that nobody marked
STANDARD_ERRORS_NEEDED = 1.5


class Text(NamedTuple):
    """A dev writer's document, already ranked."""

    document: Document
    draft: Draft


def worth(finding: Finding, document: Document) -> float:
    """What a finding is worth to a user, by the corpus's own marks."""
    edits = [edit for edit in document.edits or () if edit.start < finding.end and finding.start < edit.end]
    if not edits and document.metadata["corpus"] in texts.PARTLY_MARKED:
        return 0
    if not edits:
        are_words = all(word in dictionary().words for word in finding.original.lower().split())
        return FALSE_ALARM if are_words else UNMARKED_NON_WORD
    suggestion = (finding.suggestion or "").lower()
    is_right = any(f" {suggestion} " in f" {edit.correction or ''} ".lower() for edit in edits)
    return RIGHT_WORD if is_right else WRONG_WORD


def worth_by_place(ranked: list[Text], thresholds: Thresholds) -> dict[tuple[int, int], float]:
    """The worth of each word that these thresholds report, keyed by its text's number and its offset."""
    found = {}
    for number, (document, draft) in enumerate(ranked):
        fresh = draft._replace(words=replace(draft.words, settled=set(draft.words.settled)))
        for finding in speller().decide(fresh, Settings(), thresholds).findings:
            found[number, finding.start] = worth(finding, document)
    return found


def best_value(ranked: list[Text], thresholds: Thresholds, name: str) -> float:
    """The value of one threshold with the largest clear gain, or its present value if there is none."""
    present = worth_by_place(ranked, thresholds)
    clear_gains: dict[float, float] = {getattr(thresholds, name): 0.0}
    for value in GRIDS[name]:
        tried = worth_by_place(ranked, thresholds._replace(**{name: value}))
        changes = [tried.get(place, 0) - present.get(place, 0) for place in tried.keys() | present.keys()]
        gain, standard_error = sum(changes), sqrt(sum(change**2 for change in changes))
        print(f"{name} = {value}: gain {gain:+.1f} ± {standard_error:.1f}")
        if gain > STANDARD_ERRORS_NEEDED * standard_error:
            clear_gains[value] = gain
    return max(clear_gains, key=clear_gains.__getitem__)


def main() -> None:
    names = (*texts.LEARNERS, *texts.PARTLY_MARKED, *texts.FLUENT)
    documents = [document for name in names for document in corpora.documents(name, "dev")]
    drafts = speller().drafts([(document.text, tokenize(document.text)) for document in documents], Settings())
    ranked = [Text(document, draft) for document, draft in zip(documents, drafts, strict=True) if draft.rankings]
    thresholds = START
    for name in Thresholds._fields:
        thresholds = thresholds._replace(**{name: best_value(ranked, thresholds, name)})
    thresholds.save(FOLDER / "thresholds.json")
    print(thresholds)


if __name__ == "__main__":
    main()
