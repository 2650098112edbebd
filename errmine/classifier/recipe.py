"""The choices that define a classifier. This is light to import, so the command line can offer them."""

from dataclasses import dataclass
from typing import Literal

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
# How much each group counts in errmine's own preset.
WEIGHTS = {"words": 1.0, "phrases": 1.0, "letters": 1.0, "pos": 1.0, "skeleton": 1.0, "roles": 1.0, "slips": 0.5, "grammar-errors": 0.5, "error-rates": 0.3}


@dataclass(frozen=True)
class Recipe:
    preset: Preset = "errmine"
    strategy: Strategy = "top-down"
    family_method: FamilyMethod = "standalone"
    mask_names: bool = True
    min_writers: int = 5  # a language with fewer is left out, with a warning

    @property
    def groups(self) -> tuple[str, ...]:
        return groups_of(self.preset)


def groups_of(preset: str) -> tuple[str, ...]:
    return tuple(WEIGHTS if preset == "errmine" else PAPER_SIZES[preset])
