"""The choices that define a classifier. This is light to import, so the command line can offer them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from errmine.records import ErrmineError, check_choice

Preset = Literal["errmine", "koppel", "basic", "extended", "grammatical", "infogain"]
Strategy = Literal["flat", "top-down", "reclassify"]
FamilyMethod = Literal["trivial", "standalone", "combined"]
HeldOutUnit = Literal["writer", "corpus"]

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


@dataclass(frozen=True)
class Recipe:
    """How to train a classifier. docs/classifier.md describes each field."""

    preset: Preset = "errmine"
    strategy: Strategy = "top-down"
    family_method: FamilyMethod = "trivial"
    mask_names: bool = True
    min_writers: int = 5  # a language with fewer is left out, with a warning
    corpus_weights: Mapping[str, float] = field(default_factory=dict)  # by the `corpus` column; 1 if not given
    corpus_cap: int | None = None  # a language weighs no more than this many documents in any one real corpus
    imitations: tuple[str, ...] = ()  # corpora that are not by real writers: learned from, but never calibrated on
    calibrate_by: HeldOutUnit = "writer"  # "corpus" for a model that will meet other kinds of text than it was given

    def __post_init__(self) -> None:
        check_choice("strategy", self.strategy, Strategy)
        check_choice("family method", self.family_method, FamilyMethod)
        check_choice("unit of calibration", self.calibrate_by, HeldOutUnit)
        if any(weight <= 0 for weight in self.corpus_weights.values()) or self.corpus_cap == 0:
            raise ErrmineError("a corpus's weight and cap must be above 0")

    @property
    def groups(self) -> tuple[str, ...]:
        """The feature groups that its preset uses."""
        return groups_of(self.preset)


def groups_of(preset: str) -> tuple[str, ...]:
    """The names of the feature groups that a preset uses."""
    from errmine.features.groups import PRESENCE, RATES

    check_choice("preset", preset, Preset)
    return tuple(PRESENCE | RATES if preset == "errmine" else PAPER_SIZES[preset])
