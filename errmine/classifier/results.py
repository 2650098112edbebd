"""What the classifier says about a text: its answer, and on request the evidence."""

from dataclasses import dataclass, field
from typing import Literal


@dataclass(frozen=True, slots=True)
class Share:
    """How many of a language's real training writers did something."""

    writers: int
    of: int


@dataclass(frozen=True, slots=True)
class Evidence:
    """An error or construction, at the place where it first occurs. `text[start:end] == quote`."""

    description: str
    quote: str  # empty where something is missing
    weight: float  # in natural-log odds, over all its occurrences; positive is toward the likelier language
    kind: Literal["spelling", "grammar", "construction"]
    document: str  # the id of the text that it is in
    start: int
    end: int
    sentence: str
    sentence_start: int
    correction: str | None
    occurrences: int
    among_writers: dict[str, Share]  # for both languages; empty if the model has no count of it


@dataclass(frozen=True, slots=True)
class ErrorRate:
    """How often the likeliest language was wrong, on held-out texts of about this length and confidence."""

    texts: int
    wrong: int
    words: tuple[int, int | None]  # from, and up to
    confidence: tuple[float, float]


@dataclass(frozen=True, slots=True)
class Explanation:
    """Why `language` is likelier than `rival`. The weights of `evidence` and `rest` add up to `log_odds`."""

    language: str
    rival: str
    likelihood_ratio: float  # never beyond what the model's held-out texts support
    evidence: list[Evidence]
    rest: dict[str, float]  # all that is not cited, by kind
    log_odds: float  # the natural logarithm of the ratio
    topic_share: float  # the part of all weight, for or against, that lies on topic words
    error_rate: ErrorRate | None


@dataclass(frozen=True, slots=True)
class Prediction:
    """`language` and `family` are None, with a `reason`, where errmine can't tell. Likeliest comes first."""

    id: str
    language: str | None
    family: str | None
    reason: str | None
    probabilities: dict[str, float]
    family_probabilities: dict[str, float]
    explanation: Explanation | None = None
    shortlist: list[str] = field(default_factory=list)  # the fewest that hold the right one nine times in ten
