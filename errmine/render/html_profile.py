"""For researchers: the profile as data, which the page's own scripts lay out. profile-data.js unpacks it."""

from collections import Counter
from collections.abc import Hashable, Iterator
from itertools import combinations
from typing import Generic, TypeVar

import numpy as np

from errmine import lexicons
from errmine.profiles.examples import Occurrence
from errmine.profiles.groups import UNLABELLED
from errmine.profiles.profile import Profile
from errmine.profiles.rows import SIGNIFICANT, SMALL_GROUP, Group, Row
from errmine.profiles.types import CountedMark, Type
from errmine.render import profile_terms
from errmine.render.html import page
from errmine.render.plain import visible
from errmine.render.provenance import Provenance
from errmine.render.review_rows import earlier_rows
from errmine.taxonomy import CODES, label

Key = TypeVar("Key", bound=Hashable)
_MAX_ROWS = 60_000  # beyond this, the types that fewest writers have are left to the CSV
_ALWAYS_SHOWN = ("code", "rollup", "letters")
_MAX_PAIRED_GROUPS = 20  # the tests between pairs grow with the square of this


def report(profile: Profile, provenance: Provenance | None = None) -> Iterator[str]:
    provenance = provenance or Provenance()
    types, least_writers = _shown_types(profile)
    packer = _Packer(profile, types)
    data = {
        "per": profile.design.per,
        "errorUnit": profile_terms.error_unit(profile),
        "digits": packer.digits,
        "significant": SIGNIFICANT,
        "smallGroup": SMALL_GROUP,
        "writers": len({entry.writer for entry in profile.tally.entries}),
        "control": visible(" and ".join(profile.design.control_columns)),
        "comparison": visible(profile_terms.comparison(profile)),
        "source": visible(f"{provenance.corpus()} {provenance.method()}"),
        "codeNames": {code: label(code) for code in (*CODES, *(kind.code for kind in types if kind.level == "code"))},
        "groups": [packer.group(group) for group in profile.groups],
        "pairs": packer.pairs(),
        "earlier": earlier_rows(provenance.review),
    }
    return page(
        "profile.html",
        data=data | packer.tables(),
        profile=profile,
        provenance=provenance,
        size=profile_terms.size(profile),
        least_writers=least_writers,
        accuracy=lexicons.rows("grammar/accuracy.tsv"),
    )


def _shown_types(profile: Profile) -> tuple[list[Type], int]:
    """The types that the page has room for, and the fewest writers that a word or a word-class pair among them has."""
    writers, rows = Counter[Type](), Counter[Type]()
    for row in profile.rows:
        writers[row.type] += row.writers
        rows[row.type] += 1
    for least in (1, 2, 3, 5, 10, 20):
        shown = [kind for kind, count in writers.items() if count >= least or kind.level in _ALWAYS_SHOWN]
        if sum(rows[kind] for kind in shown) <= _MAX_ROWS:
            break
    return shown, least


class _Numbering(dict[Key, int], Generic[Key]):
    """Gives each new key the next number, so that the page holds what is repeated only once."""

    def __missing__(self, key: Key) -> int:
        self[key] = len(self)
        return self[key]


class _Packer:
    """Figures are rounded here to the digits that the page shows, and so only once. The page works out rates itself."""

    def __init__(self, profile: Profile, types: list[Type]) -> None:
        self._profile, self._folded = profile, profile_terms.folded(profile)
        most_words = max(group.words for group in profile.groups)
        self.digits = max(2, len(str(most_words)) - 3)  # enough to show one occurrence
        self._types = {kind: number for number, kind in enumerate(types)}
        self._documents = _Numbering[int]()
        self._sentences = _Numbering[tuple[int, int, str]]()
        self._marks = _Numbering[tuple[int, int, int, int]]()
        self._mark_kinds = _Numbering[tuple[object, ...]]()

    def group(self, group: Group) -> dict[str, object]:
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
        """The tests between every two of the largest groups, under the groups' places in the list."""
        profile, found = self._profile, dict[str, object]()
        testable = [at for at, group in enumerate(profile.groups) if group.writers > 1 and group.name != UNLABELLED]
        largest = sorted(testable, key=lambda at: -profile.groups[at].writers)[:_MAX_PAIRED_GROUPS]
        numbers = np.array([self._types.get(kind, -1) for kind in profile.tally.types], int)
        for first, second in combinations(sorted(largest), 2):
            if compared := profile.between(profile.groups[first].name, profile.groups[second].name):
                ratio, q = compared
                tested = ~np.isnan(q) & (numbers >= 0)
                found[f"{first},{second}"] = {
                    "types": numbers[tested].tolist(),
                    "ratios": [_rounded(value, 2) for value in ratio[tested].tolist()],
                    "q": [_rounded_q(value) for value in q[tested].tolist()],
                    "sure": numbers[tested & (q < SIGNIFICANT)].tolist(),
                }
        return found

    def tables(self) -> dict[str, object]:
        """What the groups' rows refer to by number. Call this last."""
        profile, families = self._profile, _Numbering[tuple[str, str, bool]]()
        types = [
            [families[kind.level, kind.code, kind.is_error], visible(kind.detail), visible(kind.label)]
            for kind in self._types
        ]
        places = {group.name: at for at, group in enumerate(profile.groups)}
        documents = []
        for number in self._documents:
            entry = profile.tally.entries[number]
            names = [visible(name or "") for name in (entry.id, entry.l1, entry.author)]
            documents.append([places[profile.grouping.names[entry.cell]], *names])
        return {
            "typeFamilies": list(families),
            "types": types,
            "documents": documents,
            "sentences": [[document, offset, _same_length(text)] for document, offset, text in self._sentences],
            "marks": list(self._marks),
            "markKinds": list(self._mark_kinds),
        }

    def _row(self, row: Row) -> list[object]:
        _, low, high, comparison = (_rounded(value, self.digits) for value in profile_terms.measure(row))
        examples = [number for found in self._profile.occurrences(row) for number in self._example(found)]
        packed = [self._types[row.type], row.count, row.documents, row.writers, examples, low, high, comparison]
        packed.append(_rounded(row.log_ratio, 2))
        return packed if row.q is None else [*packed, _rounded_q(row.q), int(row.is_contrast)]

    def _example(self, found: Occurrence) -> tuple[int, ...]:
        """A mark's number. For usage, a sentence's number and a span in it."""
        sentence = self._sentences[self._documents[found.document], found.offset, found.sentence]
        place = sentence, found.start - found.offset, found.end - found.offset
        return (self._marks[*place, self._mark_kind(found.mark)],) if found.mark else place

    def _mark_kind(self, mark: CountedMark) -> int:
        """What many marks have in common: a correction, the types that they count toward, and their findings."""
        suggestion = mark.findings[0].suggestion
        types = tuple(self._types[kind] for kind in mark.types if kind in self._types)
        findings = tuple((finding.code, visible(finding.detail or "")) for finding in mark.findings)
        return self._mark_kinds[suggestion and visible(suggestion), types, findings]


def _rounded(value: float | None, digits: int) -> float | None:
    if value is None:
        return None
    rounded = round(value, digits)
    return int(rounded) if rounded == int(rounded) else rounded


def _rounded_q(q: float) -> float | None:
    """Under 0.001 the page shows no digits, but sorts by them."""
    return _rounded(q, 3) if q >= 0.001 else min(float(f"{q:.1g}"), 0.0009)


def _same_length(sentence: str) -> str:
    """With control characters replaced one for one, so that offsets still hold."""
    shown = visible(sentence)
    if len(shown) == len(sentence):
        return shown
    return "".join(letter if len(letter) == 1 else "\ufffd" for letter in map(visible, sentence))
