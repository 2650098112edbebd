"""Which languages the family paper's experiments are run on, in the paper's corpus or any other."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import chain, combinations, product

import numpy as np

from errmine.classifier.dataset import Dataset
from errmine.classifier.recipe import Preset
from errmine.records import ErrmineError

PRESETS: tuple[Preset, ...] = ("basic", "extended", "grammatical", "infogain")
ICLE_ELEVEN = tuple("Bulgarian Czech Dutch French German Italian Norwegian Polish Russian Spanish Swedish".split())
_PAPER_FAMILIES = ("Germanic", "Romance", "Slavic")
_LANGUAGES_FROM_A_FAMILY = 3
_MAX_SETS = 16
_SAME_AS_PAPER = "This is the paper's design."
_UNLIKE_PAPER = (
    "The paper has 16 sets of 9, three from each of three families. Here up to three come from each of the "
    "largest families, so families may differ in size, and chance for a family is the largest one's share."
)


@dataclass(frozen=True)
class FamilyDesign:
    """The families that take part, and the sets of languages to classify."""

    members: dict[str, list[str]]  # each family's languages
    sets: list[list[str]]  # each has up to three languages of every family
    note: str  # says this, for the report

    @classmethod
    def of(cls, dataset: Dataset, random: np.random.Generator) -> "FamilyDesign":
        """The paper's design if the corpus has ICLE's eleven languages, and otherwise the nearest one."""
        present = np.unique(dataset.labels).tolist()
        is_icle = set(ICLE_ELEVEN) <= set(present)
        members = _largest_families(dataset, list(ICLE_ELEVEN) if is_icle else present)

        choices = [combinations(names, min(_LANGUAGES_FROM_A_FAMILY, len(names))) for names in members.values()]
        sets = [list(chain(*parts)) for parts in product(*choices)]
        if len(sets) > _MAX_SETS:
            sets = [sets[index] for index in sorted(random.choice(len(sets), _MAX_SETS, replace=False))]

        listed = "; ".join(f"{family} ({', '.join(names)})" for family, names in members.items())
        comparison = _SAME_AS_PAPER if is_icle else _UNLIKE_PAPER
        return cls(members, sets, f"{len(sets)} sets of {len(sets[0])} languages from {listed}. {comparison}")

    @property
    def language_chance(self) -> float:
        """The accuracy of guessing a language of a set."""
        return 1 / len(self.sets[0])

    @property
    def family_chance(self) -> float:
        """The accuracy of always guessing the family that has the most languages in a set."""
        largest = max(map(len, self.members.values()))
        return min(largest, _LANGUAGES_FROM_A_FAMILY) / len(self.sets[0])


def _largest_families(dataset: Dataset, languages: list[str]) -> dict[str, list[str]]:
    """The three families with the most languages, in alphabetical order. The paper's own families win a tie."""
    members = defaultdict[str, list[str]](list)
    for language in languages:
        members[dataset.families[language]].append(language)
    if len(members) < 2:
        raise ErrmineError("this experiment needs languages from two families or more")
    ranked = sorted(members, key=lambda family: (-len(members[family]), family not in _PAPER_FAMILIES, family))
    return {family: members[family] for family in sorted(ranked[: len(_PAPER_FAMILIES)])}
