"""A rule that the user wrote, as plain data that can be hashed, pickled and written as JSON."""

import json
from dataclasses import dataclass
from typing import Any, NamedTuple


class Example(NamedTuple):
    """A text that the rule must flag, one that it must not, or both: then `right` is `wrong` corrected."""

    wrong: str | None = None
    right: str | None = None


@dataclass(frozen=True)
class UserRule:
    """One rule of a rules file. docs/rules.md describes the fields."""

    code: str
    message: str
    patterns_json: str  # a string, because lists and dicts can't be hashed
    suggestion: str | None = None  # a template
    mark: tuple[int, int] | None = None  # the first and last entry of the pattern to mark, counted from 1
    examples: tuple[Example, ...] = ()

    @property
    def patterns(self) -> list[list[dict[str, Any]]]:
        """The rule's Matcher patterns. A match of any of them is an error."""
        return list(json.loads(self.patterns_json))

    def to_json(self) -> dict[str, Any]:
        """The rule as a rules file would have it."""
        return {
            "code": self.code,
            "message": self.message,
            "pattern": self.patterns,
            "suggestion": self.suggestion,
            "mark": self.mark,
            "examples": [example._asdict() for example in self.examples],
        }
