"""The options of an analysis: Settings decide its findings, and Resources only how they are computed."""

from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from functools import cached_property
from pathlib import Path
from typing import Any, Literal

from errmine.dictionaries import Dictionary, as_dictionary
from errmine.records import Analysis, ErrmineError, check_choice
from errmine.taxonomy import CODES, matching

Dialect = Literal["any", "us", "uk"]
DEFAULT_MIN_CONFIDENCE = 0.5


@dataclass(frozen=True)
class Settings:
    """Model files record these, and the cache is keyed by them."""

    only: tuple[str, ...] = ()  # codes or prefixes; empty for all
    ignore: tuple[str, ...] = ()
    dialect: Dialect = "any"
    allow: tuple[str, ...] = ()  # words to accept as they are
    min_confidence: float = DEFAULT_MIN_CONFIDENCE
    languagetool: bool = False
    dictionary: Dictionary = ()  # words to accept and to suggest; may be given as `as_dictionary` takes them

    def __post_init__(self) -> None:
        for name in ("only", "ignore", "allow"):
            value = getattr(self, name)
            object.__setattr__(self, name, (value,) if isinstance(value, str) else tuple(sorted(set(value))))
        object.__setattr__(self, "dictionary", as_dictionary(self.dictionary))
        check_choice("dialect", self.dialect, Dialect)
        if not 0 <= self.min_confidence <= 1:
            raise ErrmineError(f"the minimum confidence must be between 0 and 1, not {self.min_confidence}")
        if not self.codes:
            raise ErrmineError("every code is ignored, so there is nothing to look for")

    @cached_property
    def codes(self) -> frozenset[str]:
        wanted = {code for prefix in self.only for code in matching(prefix)} or set(CODES)
        return frozenset(wanted - {code for prefix in self.ignore for code in matching(prefix)})

    @property
    def spelling_only(self) -> bool:
        return all(code.startswith("spelling.") for code in self.codes)

    def select(self, analysis: Analysis) -> Analysis:
        return replace(analysis, findings=[finding for finding in analysis.findings if finding.code in self.codes])

    def to_json(self) -> dict[str, Any]:
        """The settings in JSON's types, with the contents of files and not their paths."""
        return {field.name: getattr(self, field.name) for field in fields(self)}

    @classmethod
    def from_json(cls, values: Mapping[str, Any]) -> "Settings":
        return cls(**values)


@dataclass(frozen=True)
class Resources:
    """Where the work is done. None of this changes a result."""

    jobs: int | None = None  # processes; None for one on each core
    cache: bool = False
    checkpoint: Path | None = None
    scheduler: str | None = None
    languagetool_url: str | None = None

    @cached_property
    def cores(self) -> int:
        """The number of jobs: by default the cores that this process may use, within a container's quota."""
        if self.jobs:
            return self.jobs
        from loky import cpu_count

        return int(cpu_count())
