"""Find what a linguist could cite in a writer's texts: each type of error, and each telling construction."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal

from errmine.classifier.attribution import Contribution
from errmine.classifier.results import Share
from errmine.classifier.usage import Usage
from errmine.features.counter import columns_of
from errmine.features.errors import exact_type, is_grammar
from errmine.features.view import View
from errmine.features.words import NAME, Word, keys_of
from errmine.function_words import function_words
from errmine.hashing import chain
from errmine.records import Finding
from errmine.taxonomy import describe

# A construction is cited only if enough real writers of its language used it, and clearly more than of the other.
_MIN_USERS = 5
_MIN_RATIO = 2
_LONGEST_CONSTRUCTION = 3  # words
_SHORTEST_LINKING_ADVERB = 5  # letters


@dataclass(eq=False)
class Citation:
    """An error type or a construction, where it first occurs, with the contributions of all its occurrences."""

    kind: Literal["spelling", "grammar", "construction"]
    description: str
    text: int  # which of the dossier's texts it is in
    span: tuple[int, int]
    correction: str | None
    among_writers: dict[str, Share]
    places: list[tuple[int, range]] = field(default_factory=list)  # each occurrence's text and words
    contributions: list[Contribution] = field(default_factory=list)

    @property
    def weight(self) -> float:
        """Its total contribution to the log odds."""
        return sum(contribution.weight for contribution in self.contributions)


def is_topical(word: Word) -> bool:
    """Whether a word says what the text is about: a name, or a noun, verb or adjective that is no function word."""
    return word.text == NAME or (word.tag.startswith(("NN", "VB", "JJ")) and word.text not in function_words())


class Citations:
    """Sorts contributions into `errors` and `constructions`, by the words that they lie on, and `uncited`."""

    def __init__(
        self, views: Sequence[View], contributions: Iterable[Contribution], usage: Usage | None, pair: tuple[str, str]
    ):
        self._views, self._usage, self._pair = views, usage, pair
        self._by_place = defaultdict[tuple[int, range], list[Contribution]](list)
        for contribution in contributions:
            self._by_place[contribution.text, contribution.words].append(contribution)
        self.errors = self._errors()
        self.constructions = list(self._constructions())
        self.uncited = [
            contribution for contributions_here in self._by_place.values() for contribution in contributions_here
        ]

    def _errors(self) -> list[Citation]:
        by_type: dict[str, Citation] = {}
        for text, view in enumerate(self._views):
            for at, finding in view.findings:
                place = text, range(at, at + 1)
                if finding.severity == "error" and (contributions := self._take_for_error(place, finding)):
                    citation = by_type.setdefault(exact_type(finding), self._error_citation(text, finding))
                    citation.places.append(place)
                    citation.contributions += contributions
        return list(by_type.values())

    def _take_for_error(self, place: tuple[int, range], finding: Finding) -> list[Contribution]:
        """Remove and return the contributions that belong to an error: its flags, or a misspelt word's letters."""
        kinds = ("grammar", "doubts") if is_grammar(finding) else ("spelling", "wording")
        here = self._by_place[place]
        self._by_place[place] = [contribution for contribution in here if contribution.kind not in kinds]
        return [contribution for contribution in here if contribution.kind in kinds]

    def _error_citation(self, text: int, finding: Finding) -> Citation:
        group = "grammar-errors" if is_grammar(finding) else "slips"
        (column,) = columns_of(keys_of([exact_type(finding)]), group)
        return Citation(
            kind="grammar" if is_grammar(finding) else "spelling",
            description=describe(finding.code, finding.detail),
            text=text,
            span=(finding.start, finding.end),
            correction=finding.suggestion,
            among_writers=self._shares(column),
        )

    def _constructions(self) -> Iterator[Citation]:
        """The phrases that real writers confirm, strongest first, and no two on the same word."""
        cited_words = {(text, words.start) for error in self.errors for text, words in error.places}
        for citation in sorted(self._phrases(), key=lambda phrase: -abs(phrase.weight)):
            own_words = {(text, at) for text, words in citation.places for at in words}
            if _is_confirmed_by_writers(citation, self._pair) and not own_words & cited_words:
                cited_words |= own_words
                for place in citation.places:
                    del self._by_place[place]
                yield citation

    def _phrases(self) -> Iterable[Citation]:
        by_wording: dict[str, Citation] = {}
        for (text, words), contributions in self._by_place.items():
            view = self._views[text]
            if not _may_be_construction(view.words[words.start : words.stop]):
                continue
            wording = view.phrase(words.start, len(words))
            if wording not in by_wording:
                key = chain(*view.columns["text"][words.start : words.stop, None])
                (column,) = columns_of(key, "phrases" if len(words) > 1 else "words")
                description = f'{"Phrase" if len(words) > 1 else "Word"}: "{wording}"'
                span = view.span(words.start, len(words))
                by_wording[wording] = Citation("construction", description, text, span, None, self._shares(column))
            by_wording[wording].places.append((text, words))
            by_wording[wording].contributions += contributions
        return by_wording.values()

    def _shares(self, column: int) -> dict[str, Share]:
        return self._usage.shares(column, self._pair) if self._usage else {}


def _may_be_construction(words: Sequence[Word]) -> bool:
    """A phrase within a sentence that has no topic noun or adjective, or one linking adverb such as "nowadays"."""
    if len(words) == 1:
        return words[0].tag == "RB" and len(words[0].text) >= _SHORTEST_LINKING_ADVERB
    is_all_words = all(word.text[0].isalpha() or word.text == "," for word in words)
    has_two_words = sum(word.text != "," for word in words) >= 2
    has_topic = any(is_topical(word) and not word.tag.startswith("VB") for word in words)
    return len(words) <= _LONGEST_CONSTRUCTION and is_all_words and has_two_words and not has_topic


def _is_confirmed_by_writers(citation: Citation, pair: tuple[str, str]) -> bool:
    if not citation.among_writers:
        return False
    favoured_language, other_language = pair if citation.weight > 0 else pair[::-1]
    favoured, other = citation.among_writers[favoured_language], citation.among_writers[other_language]
    return favoured.writers >= _MIN_USERS and favoured.writers * other.of >= _MIN_RATIO * other.writers * favoured.of
