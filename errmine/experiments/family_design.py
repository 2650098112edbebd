"""Which languages the family paper's experiments are run on, when the corpus is not the paper's."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import combinations, product

import numpy as np

from errmine.classifier.dataset import Dataset
from errmine.records import ErrmineError

ICLE_ELEVEN = (
    "Bulgarian",
    "Czech",
    "Dutch",
    "French",
    "German",
    "Italian",
    "Norwegian",
    "Polish",
    "Russian",
    "Spanish",
    "Swedish",
)
_PAPER_FAMILIES = ("Germanic", "Romance", "Slavic")
_MAX_SETS = 16


@dataclass(frozen=True)
class FamilyDesign:
    members: dict[str, list[str]]  # the families that take part, with all their languages
    sets: list[list[str]]
    note: str

    @classmethod
    def of(cls, dataset: Dataset, chance: np.random.Generator) -> "FamilyDesign":
        present = sorted(map(str, set(dataset.labels)))
        is_icle = set(ICLE_ELEVEN) <= set(present)
        by_family = defaultdict(list)
        for language in ICLE_ELEVEN if is_icle else present:
            by_family[dataset.families[language]].append(language)
        if len(by_family) < 2:
            raise ErrmineError("this experiment needs languages from two families or more")
        largest = sorted(by_family, key=lambda name: (-len(by_family[name]), name not in _PAPER_FAMILIES, name))[:3]
        members = {name: by_family[name] for name in sorted(largest)}
        choices = product(*(combinations(languages, min(3, len(languages))) for languages in members.values()))
        sets = [[language for part in choice for language in part] for choice in choices]
        if len(sets) > _MAX_SETS:
            sets = [sets[index] for index in sorted(chance.choice(len(sets), _MAX_SETS, replace=False))]
        listed = "; ".join(f"{name} ({', '.join(languages)})" for name, languages in members.items())
        note = f"{len(sets)} sets of {len(sets[0])} languages from {listed}. "
        note += (
            "This is the paper's design."
            if is_icle
            else (
                "The paper has 16 sets of 9, three from each of three families. Here up to three come from each of the "
                "largest families, so families may differ in size, and chance for a family is the largest one's share."
            )
        )
        return cls(members, sets, note)
