"""What an evaluation is asked to do, and its results as plain tables that every output format can show."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from errmine.records import ErrmineError

Progress = Callable[[Sequence[Any], str], Iterable[Any]]  # wraps a long loop, given a name for it


def quietly(items: Sequence[Any], _name: str) -> Iterable[Any]:
    return items


@dataclass(frozen=True)
class Plan:
    folds: int = 10
    group_by: str | None = None  # a metadata column whose groups are held out whole
    ablation: bool = False
    seed: int = 0

    def __post_init__(self) -> None:
        if self.folds < 2:
            raise ErrmineError(f"cross-validation needs two folds or more, not {self.folds}")


@dataclass(frozen=True)
class Table:
    name: str  # its key in JSON, and its file's name
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[Any]]
    plot: Literal["bars", "lines", "matrix", "calibration"] | None = None

    def records(self) -> list[dict[str, Any]]:
        return [dict(zip(self.header, row, strict=True)) for row in self.rows]


@dataclass
class Report:
    title: str
    tables: list[Table] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    headline: dict[str, float] = field(default_factory=dict)

    def table(self, name: str) -> Table:
        return {table.name: table for table in self.tables}[name]
