"""What a profile compares with what."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from errmine import columns
from errmine.records import ErrmineError, check_choice

Unit = Literal["words", "errors"]


@dataclass(frozen=True)
class Design:
    """How a profile groups writers and compares them.

    `by` and `control` each name a column, or several: in a list, or with commas between them.
    """

    by: str | Sequence[str] = "l1"  # l1, family, author, or metadata columns
    against: str = "rest"  # rest, native, or a group
    per: Unit = "words"  # what the contrasts of errors are relative to
    control: str | Sequence[str] | None = None  # writers are compared only with others who agree in this

    def __post_init__(self) -> None:
        check_choice("unit of `per`", self.per, Unit)
        if not self.group_columns:
            raise ErrmineError("`by` names no column to group by")
        grouped_by = set(map(columns.resolve, self.group_columns))
        if grouped_by.issubset(map(columns.resolve, self.control_columns)):
            raise ErrmineError("groups can't be compared within themselves: `control` must differ from `by`")

    @property
    def group_columns(self) -> tuple[str, ...]:
        """The names in `by`."""
        return _column_names(self.by)

    @property
    def control_columns(self) -> tuple[str, ...]:
        """The names in `control`."""
        return _column_names(self.control or ())

    @property
    def is_by_language(self) -> bool:
        """Whether the groups are native languages and nothing finer."""
        return [columns.resolve(column) for column in self.group_columns] == ["l1"]

    @property
    def needed_columns(self) -> dict[str, tuple[str, ...]]:
        """The columns that the corpus must have. One without languages is profiled by folder, or as a whole."""
        grouping = () if self.is_by_language else self.group_columns
        return dict.fromkeys([*grouping, *self.control_columns], ())


def _column_names(given: str | Sequence[str]) -> tuple[str, ...]:
    listed = given if isinstance(given, str) else ",".join(given)
    return tuple(dict.fromkeys(name.strip() for name in listed.split(",") if name.strip()))
