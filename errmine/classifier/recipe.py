"""The choices that define a classifier. This is light to import, so the command line can offer them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from errmine.records import check_choice

Preset = Literal["errmine", "koppel", "basic", "extended", "grammatical", "infogain"]
Strategy = Literal["flat", "top-down", "reclassify"]
FamilyMethod = Literal["trivial", "standalone", "combined"]

# How many of each group's commonest features the papers take.
_BASIC = {"function-words": 400, "letter-bigrams": 200, "rare-pos": 250, "misspellings": 300}
PAPER_SIZES = {
    "koppel": {"function-words": 400, "letter-ngrams": 200, "koppel-errors": 185, "rare-pos": 250},
    "basic": _BASIC,
    "extended": _BASIC | {"pos-bigrams": 200},
    "grammatical": {"pos-bigrams": 200},
    "infogain": _BASIC | {"pos-bigrams": 200},
}
INFOGAIN_SIZE = 200
# How much each group counts in errmine's own preset: by which of its features occur, and by how often.
PRESENCE = {
    "words": 0.4, "phrases": 2.2, "word-and-pos": 1.2, "letters": 0.8, "roles": 0.5, "edges": 0.5,
    "misspellings": 0.2, "grammar-errors": 0.12, "doubted-words": 0.9,
}  # fmt: skip
RATES = {"words": 0.08, "pos": 0.25, "punctuation": 0.08, "slips": 0.2, "doubts": 0.2, "doubted-pos": 0.1}


@dataclass(frozen=True)
class Recipe:
    preset: Preset = "errmine"
    strategy: Strategy = "top-down"
    family_method: FamilyMethod = "trivial"
    mask_names: bool = True
    min_writers: int = 5  # a language with fewer is left out, with a warning
    corpus_weights: Mapping[str, float] = field(default_factory=dict)  # by the `corpus` column; 1 if not given

    def __post_init__(self) -> None:
        check_choice("strategy", self.strategy, Strategy)
        check_choice("family method", self.family_method, FamilyMethod)

    @property
    def groups(self) -> tuple[str, ...]:
        return groups_of(self.preset)


def groups_of(preset: str) -> tuple[str, ...]:
    check_choice("preset", preset, Preset)
    return tuple(PRESENCE | RATES if preset == "errmine" else PAPER_SIZES[preset])
