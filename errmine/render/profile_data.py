"""Pack a profile into the compact JSON that its page carries. templates/profile-data.js unpacks it.

Whatever would be repeated, such as a type, a document or a sentence, is stored once in a table and referred to by its
number there. Figures are rounded here to the digits that the page shows, so that they are rounded only once.
"""

from collections.abc import Hashable
from itertools import combinations
from typing import Generic, TypeVar

import numpy as np

from errmine.profiles.examples import Occurrence
from errmine.profiles.groups import UNLABELLED
from errmine.profiles.profile import Profile
from errmine.profiles.rows import SIGNIFICANT, Group, Row
from errmine.profiles.types import CountedMark, Type
from errmine.render import profile_terms
from errmine.render.plain import visible

Key = TypeVar("Key", bound=Hashable)
_MAX_PAIRED_GROUPS = 20  # the tests between pairs grow with the square of this
_RATIO_DIGITS, _Q_DIGITS = 2, 3
_SMALLEST_Q_SHOWN = 0.001  # below this the page shows "<0.001", but still sorts by the value
_LARGEST_Q_NOT_SHOWN = 0.0009
_NOT_SHOWN = -1


def packed(profile: Profile, types: list[Type]) -> dict[str, object]:
    """The groups with their rows for these types, the tests between pairs of groups, and the tables they refer to."""
    packer = _Packer(profile, types)
    groups = [packer.group(group) for group in profile.groups]  # this fills the tables
    return {"digits": packer.digits, "groups": groups, "pairs": packer.pairs(), **packer.tables()}


class _Table(dict[Key, int], Generic[Key]):
    """Numbers its keys from 0, in the order in which they are first looked up."""

    def __missing__(self, key: Key) -> int:
        self[key] = len(self)
        return self[key]


class _Packer:
    def __init__(self, profile: Profile, types: list[Type]) -> None:
        self._profile, self._folded = profile, profile_terms.folded(profile)
        most_words = max(group.words for group in profile.groups)
        self.digits = max(2, len(str(most_words)) - 3)  # enough to show one occurrence as a rate per 1,000 words
        self._types = {kind: number for number, kind in enumerate(types)}
        self._documents = _Table[int]()  # an index in the tally's entries
        self._sentences = _Table[tuple[int, int, str]]()  # a document, an offset in it, and the text
        self._marks = _Table[tuple[int, int, int, int]]()  # a sentence, a span in it, and a kind of mark
        self._mark_kinds = _Table[tuple[object, ...]]()

    def group(self, group: Group) -> dict[str, object]:
        """A group's size, what it was compared with, and its rows."""
        profile = self._profile
        against = profile_terms.reference(profile, group.name)
        return group._asdict() | {
            "name": visible(group.name),
            "family": visible(group.family),
            "isSmall": group.is_small,
            "isFolded": group in self._folded,
            "isReference": group.name in profile.compared_with.values(),
            "against": against and visible(against),
            "strongest": [self._types[row.type] for row in profile.strongest(group.name) if row.type in self._types],
            "rows": [self._row(row) for row in profile.rows_by_group[group.name] if row.type in self._types],
        }

    def pairs(self) -> dict[str, object]:
        """The tests between every two of the largest groups. The key `0,2` is for the first group and the third."""
        groups = self._profile.groups
        testable = [at for at, group in enumerate(groups) if group.writers > 1 and group.name != UNLABELLED]
        largest = sorted(testable, key=lambda at: -groups[at].writers)[:_MAX_PAIRED_GROUPS]
        type_numbers = np.array([self._types.get(kind, _NOT_SHOWN) for kind in self._profile.tally.types], int)
        tests: dict[str, object] = {}
        for first, second in combinations(sorted(largest), 2):
            compared = self._profile.between(groups[first].name, groups[second].name)
            if compared is None:
                continue
            log_ratios, q = compared
            is_kept = ~np.isnan(q) & (type_numbers != _NOT_SHOWN)
            tests[f"{first},{second}"] = {
                "types": type_numbers[is_kept].tolist(),
                "ratios": [_rounded(value, _RATIO_DIGITS) for value in log_ratios[is_kept].tolist()],
                "q": [_rounded_q(value) for value in q[is_kept].tolist()],
                "sure": type_numbers[is_kept & (q < SIGNIFICANT)].tolist(),
            }
        return tests

    def tables(self) -> dict[str, object]:
        """What the rows packed so far refer to by number."""
        profile = self._profile
        type_families = _Table[tuple[str, str, bool]]()
        types = [
            [type_families[kind.level, kind.code, kind.is_error], visible(kind.detail), visible(kind.label)]
            for kind in self._types
        ]
        group_numbers = {group.name: number for number, group in enumerate(profile.groups)}
        documents = []
        for index in self._documents:
            entry = profile.tally.entries[index]
            labels = [visible(label or "") for label in (entry.id, entry.l1, entry.author)]
            documents.append([group_numbers[profile.grouping.names[entry.cell]], *labels])
        return {
            "typeFamilies": list(type_families),
            "types": types,
            "documents": documents,
            "sentences": [[document, offset, _same_length(text)] for document, offset, text in self._sentences],
            "marks": list(self._marks),
            "markKinds": list(self._mark_kinds),
        }

    def _row(self, row: Row) -> list[object]:
        """The fields in the order that `unpackRow` reads them. The last two are left off if there was no test."""
        measure = profile_terms.measure(row)
        examples = [number for found in self._profile.occurrences(row) for number in self._example(found)]
        counts = [row.count, row.documents, row.writers]
        rates = [_rounded(value, self.digits) for value in (measure.low, measure.high, measure.comparison)]
        test = [] if row.q is None else [_rounded_q(row.q), int(row.is_contrast)]
        return [self._types[row.type], *counts, examples, *rates, _rounded(row.log_ratio, _RATIO_DIGITS), *test]

    def _example(self, found: Occurrence) -> tuple[int, ...]:
        """A mark's number. For usage, three numbers: a sentence's, and a span in it."""
        sentence = self._sentences[self._documents[found.document], found.offset, found.sentence]
        start, end = found.span_in_sentence
        if found.mark is None:
            return sentence, start, end
        return (self._marks[sentence, start, end, self._mark_kind(found.mark)],)

    def _mark_kind(self, mark: CountedMark) -> int:
        """The number of what many marks have in common: a correction, the types they count toward, and findings."""
        suggestion = mark.findings[0].suggestion
        types = tuple(self._types[kind] for kind in mark.types if kind in self._types)
        findings = tuple((finding.code, visible(finding.detail or "")) for finding in mark.findings)
        return self._mark_kinds[suggestion and visible(suggestion), types, findings]


def _rounded(value: float | None, digits: int) -> float | None:
    """A whole number becomes an int, which is shorter in JSON."""
    if value is None:
        return None
    rounded = round(value, digits)
    return int(rounded) if rounded == int(rounded) else rounded


def _rounded_q(q: float) -> float | None:
    """Three decimals, or one significant digit for a q too small to show."""
    if q >= _SMALLEST_Q_SHOWN:
        return _rounded(q, _Q_DIGITS)
    return min(float(f"{q:.1g}"), _LARGEST_Q_NOT_SHOWN)


def _same_length(sentence: str) -> str:
    """The sentence with its control characters replaced one for one, so that offsets still hold."""
    shown = visible(sentence)
    if len(shown) == len(sentence):
        return shown
    return "".join(letter if len(letter) == 1 else "\ufffd" for letter in map(visible, sentence))
