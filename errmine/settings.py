"""The options of an analysis: Settings decide its findings, and Resources only how they are computed."""

from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from functools import cached_property
from pathlib import Path
from typing import Any, Literal

from errmine.dictionaries import NO_WORDS, Dictionary, as_dictionary
from errmine.records import Analysis, ErrmineError, check_choice
from errmine.taxonomy import CODES, family, matching
from errmine.user_rules.rule import UserRule

Dialect = Literal["any", "us", "uk"]
DEFAULT_MIN_CONFIDENCE = 0.5
# The garbage collector's threshold in errmine's own processes, which make millions of records and hardly any cycles.
ALLOCATIONS_BETWEEN_COLLECTIONS = 100_000


@dataclass(frozen=True)
class Settings:
    """What to look for in a text. Model files record these, and the cache is keyed by them."""

    only: tuple[str, ...] = ()  # codes or prefixes; empty for all
    ignore: tuple[str, ...] = ()
    dialect: Dialect = "any"
    allow: tuple[str, ...] = ()  # words to accept as they are
    min_confidence: float = DEFAULT_MIN_CONFIDENCE
    languagetool: bool = False
    dictionary: Dictionary = NO_WORDS  # words to accept and to suggest; may be given as `as_dictionary` takes them
    rules: tuple[UserRule, ...] = ()  # the user's own; may be given as a file's path, a dict, or a list of either

    def __post_init__(self) -> None:
        for name in ("only", "ignore", "allow"):
            value = getattr(self, name)
            object.__setattr__(self, name, (value,) if isinstance(value, str) else tuple(sorted(set(value))))
        object.__setattr__(self, "dictionary", as_dictionary(self.dictionary))
        object.__setattr__(self, "rules", _as_rules(self.rules))
        check_choice("dialect", self.dialect, Dialect)
        if not 0 <= self.min_confidence <= 1:
            raise ErrmineError(f"the minimum confidence must be between 0 and 1, not {self.min_confidence}")
        if not self.codes:
            raise ErrmineError("every code is ignored, so there is nothing to look for")

    @cached_property
    def user_codes(self) -> list[str]:
        """The codes of the user's rules, each once."""
        return list(dict.fromkeys(rule.code for rule in self.rules))

    @cached_property
    def known_codes(self) -> list[str]:
        """errmine's own codes, and then the user's."""
        return list(dict.fromkeys([*CODES, *self.user_codes]))

    @cached_property
    def codes(self) -> frozenset[str]:
        """The codes that `only` and `ignore` leave."""
        wanted = {code for prefix in self.only for code in matching(prefix, self.known_codes)}
        ignored = {code for prefix in self.ignore for code in matching(prefix, self.known_codes)}
        return frozenset(wanted or self.known_codes) - ignored

    @cached_property
    def spelling_only(self) -> bool:
        """Whether the speller alone can find all that is wanted. The user's rules need the network's tags."""
        return all(family(code) == "spelling" for code in self.codes) and self.codes.isdisjoint(self.user_codes)

    def select(self, analysis: Analysis) -> Analysis:
        """The analysis with only the wanted findings. A user's rule wins over errmine's errors on the same words."""
        wanted = [finding for finding in analysis.findings if finding.code in self.codes]
        if not self.rules:
            return analysis if len(wanted) == len(analysis.findings) else replace(analysis, findings=wanted)
        from errmine.user_rules.precedence import with_user_rules_first

        return with_user_rules_first(replace(analysis, findings=wanted, user_codes=self.user_codes))

    def without_rules(self) -> "Settings":
        """The settings that find the same of errmine's own codes, and run none of the user's rules."""
        if not self.rules:
            return self
        own_codes = self.codes & CODES.keys()
        if not own_codes:
            raise ErrmineError("a classifier counts only errmine's own codes, and every one of those is left out")
        return replace(self, rules=(), only=(), ignore=tuple(CODES.keys() - own_codes))

    def to_json(self) -> dict[str, Any]:
        """The settings in JSON's types, with the contents of files and not their paths."""
        values = {field.name: getattr(self, field.name) for field in fields(self) if field.name != "rules"}
        if self.rules:
            values["rules"] = [rule.to_json() for rule in self.rules]
        return values

    @classmethod
    def from_json(cls, values: Mapping[str, Any]) -> "Settings":
        """The reverse of `to_json`."""
        return cls(**values)


def _as_rules(given: object) -> tuple[UserRule, ...]:
    """The reader is imported only if there is something to read."""
    if not given:
        return ()
    from errmine.user_rules.reader import as_rules

    return as_rules(given)


@dataclass(frozen=True)
class Resources:
    """Where the work is done. None of this changes a result."""

    jobs: int | None = None  # processes; None for one on each core
    cache: bool = False
    checkpoint: Path | None = None
    scheduler: str | None = None
    languagetool_url: str | None = None

    @property
    def keeps_analyses(self) -> bool:
        """Whether analyses are read from and written to disk, in the cache or a checkpoint."""
        return self.cache or self.checkpoint is not None

    @cached_property
    def cores(self) -> int:
        """The number of jobs: by default the cores that this process may use, within a container's quota."""
        if self.jobs:
            return self.jobs
        from loky import cpu_count

        return int(cpu_count())
