"""Find what a linguist could cite in a writer's texts: each type of error, and each telling construction."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal

from errmine.classifier.attribution import Pull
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

# A construction is cited only if real writers bear the model out: enough of them, and clearly more than the rival's.
_MIN_USERS = 5
_MIN_RATIO = 2
_LONGEST_CONSTRUCTION = 3  # words


@dataclass(eq=False)
class Citation:
    """An error type or a construction, where it first occurs, with the pulls of all its occurrences."""

    kind: Literal["spelling", "grammar", "construction"]
    description: str
    text: int
    span: tuple[int, int]
    correction: str | None
    among_writers: dict[str, Share]
    places: list[tuple[int, range]] = field(default_factory=list)  # each occurrence's text and words
    pulls: list[Pull] = field(default_factory=list)

    @property
    def weight(self) -> float:
        return sum(pull.weight for pull in self.pulls)


def is_topical(word: Word) -> bool:
    """Whether a word says what the text is about: a name, or a noun, verb or adjective that is no function word."""
    return word.text == NAME or (word.tag.startswith(("NN", "VB", "JJ")) and word.text not in function_words())


class Citations:
    """Assigns pulls to the errors and constructions that they lie on. `uncited` has the others."""

    def __init__(self, views: Sequence[View], pulls: Iterable[Pull], usage: Usage | None, pair: tuple[str, str]):
        self._views, self._usage, self._pair = views, usage, pair
        self._by_place = defaultdict[tuple[int, range], list[Pull]](list)
        for pull in pulls:
            self._by_place[pull.text, pull.words].append(pull)
        self.errors = self._errors()
        self.constructions = list(self._constructions())
        self.uncited = [pull for pulls_here in self._by_place.values() for pull in pulls_here]

    def _errors(self) -> list[Citation]:
        by_type: dict[str, Citation] = {}
        for text, view in enumerate(self._views):
            for at, finding in view.findings:
                place = text, range(at, at + 1)
                if finding.severity == "error" and (pulls := self._take_for_error(place, finding)):
                    citation = by_type.setdefault(exact_type(finding), self._error_citation(text, finding))
                    citation.places.append(place)
                    citation.pulls += pulls
        return list(by_type.values())

    def _take_for_error(self, place: tuple[int, range], finding: Finding) -> list[Pull]:
        """A grammar error takes the flags on its word. A misspelling also takes the word's own letters."""
        kinds = ("grammar", "doubts") if is_grammar(finding) else ("spelling", "wording")
        here = self._by_place[place]
        self._by_place[place] = [pull for pull in here if pull.kind not in kinds]
        return [pull for pull in here if pull.kind in kinds]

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
        """Strongest first, and no two on the same word."""
        cited_words = {(text, words.start) for error in self.errors for text, words in error.places}
        for citation in sorted(self._phrases(), key=lambda phrase: -abs(phrase.weight)):
            own_words = {(text, at) for text, words in citation.places for at in words}
            if _is_borne_out(citation, self._pair) and not own_words & cited_words:
                cited_words |= own_words
                for place in citation.places:
                    del self._by_place[place]
                yield citation

    def _phrases(self) -> Iterable[Citation]:
        by_wording: dict[str, Citation] = {}
        for (text, words), pulls in self._by_place.items():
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
            by_wording[wording].pulls += pulls
        return by_wording.values()

    def _shares(self, column: int) -> dict[str, Share]:
        return self._usage.shares(column, self._pair) if self._usage else {}


def _may_be_construction(words: Sequence[Word]) -> bool:
    """A phrase within a sentence that has no topic noun or adjective, or one linking adverb such as "nowadays"."""
    if len(words) == 1:
        return words[0].tag == "RB" and len(words[0].text) > len("very")
    is_all_words = all(word.text[0].isalpha() or word.text == "," for word in words)
    has_two_words = sum(word.text != "," for word in words) >= 2
    has_topic = any(is_topical(word) and not word.tag.startswith("VB") for word in words)
    return len(words) <= _LONGEST_CONSTRUCTION and is_all_words and has_two_words and not has_topic


def _is_borne_out(citation: Citation, pair: tuple[str, str]) -> bool:
    if not citation.among_writers:
        return False
    favoured, other = (citation.among_writers[language] for language in (pair if citation.weight > 0 else pair[::-1]))
    return favoured.writers >= _MIN_USERS and favoured.writers * other.of >= _MIN_RATIO * other.writers * favoured.of
