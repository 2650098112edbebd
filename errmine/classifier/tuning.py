"""The tuned constants of errmine's own preset. `python -m recipes.classifier_tuning` chooses them."""

import json
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace

from errmine import lexicons
from errmine.classifier.recipe import HeldOutUnit
from errmine.features.groups import PRESENCE, RATES

TUNED_FILE = lexicons.FOLDER / "classifier-tuning.json"


@dataclass(frozen=True)
class Tuning:
    """How to train for one use: on new writers of the same corpora, or on new corpora."""

    presence: Mapping[str, float]  # the feature groups' weights, as GroupWeights takes them
    rates: Mapping[str, float]
    penalty: float  # the ridge penalty, for a real document of weight 1
    imitation_penalty: float  # the same for an imitation; higher, so that it is fitted less closely
    imitation_target: float  # the score expected of an imitation, where a real text's is 1; imitations show more
    mix_removed: float  # the share of each corpus's mix of languages that is taken out of its targets
    evening: float  # each language's scores are divided by this power of their spread among other writers

    @classmethod
    def bundled(cls, unit: HeldOutUnit) -> "Tuning":
        """The constants that errmine ships with, for a model that is calibrated by this unit."""
        tuned = cls(**json.loads(TUNED_FILE.read_bytes())[unit])
        presence = {group: tuned.presence.get(group, weight) for group, weight in PRESENCE.items()}
        rates = {group: tuned.rates.get(group, weight) for group, weight in RATES.items()}
        return replace(tuned, presence=presence, rates=rates)

    @property
    def groups(self) -> list[str]:
        """The names of the feature groups that have a weight."""
        return list({**self.presence, **self.rates})

    def with_only(self, groups: Collection[str]) -> "Tuning":
        """The same without the other feature groups."""
        presence = {group: weight for group, weight in self.presence.items() if group in groups}
        rates = {group: weight for group, weight in self.rates.items() if group in groups}
        return replace(self, presence=presence, rates=rates)
