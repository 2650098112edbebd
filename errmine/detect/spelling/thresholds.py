"""The speller's tuned thresholds. `python -m recipes.spelling.thresholds` chooses them on the dev writers."""

import json
from pathlib import Path
from typing import NamedTuple


class Thresholds(NamedTuple):
    """For each kind of word, how likely it must be to be wrong before it is reported. The last two fields differ."""

    non_word: float
    name: float
    rare_word: float
    rare_word_if_poor: float  # in the text of a poor speller
    real_word: float
    real_word_if_poor: float
    real_word_beside_unknown: float  # with no counts for a neighbour, it is judged by half its context
    poor_speller_rate: float  # a poor speller makes at least this many plain typos for each word
    foreign_lead: float  # see `untranslated_words`

    @classmethod
    def load(cls, path: Path) -> "Thresholds":
        """Read the thresholds from a JSON file."""
        return cls(**json.loads(path.read_bytes()))

    def save(self, path: Path) -> None:
        """Write the thresholds to a JSON file."""
        path.write_text(json.dumps(self._asdict(), indent=2) + "\n", encoding="utf-8")
