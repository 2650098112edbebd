"""What an evaluation is asked to do, and its results as plain tables that every output format can show."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from errmine.records import ErrmineError

MAX_SEED = 2**32 - 1  # the largest that scikit-learn takes
Progress = Callable[[Sequence[Any], str], Iterable[Any]]  # wraps a long loop, given a name for it


def quietly(items: Sequence[Any], _name: str) -> Iterable[Any]:
    """The Progress that shows nothing."""
    return items


@dataclass(frozen=True)
class Plan:
    """How an evaluation or an experiment is run."""

    folds: int = 10
    group_by: str | None = None  # a metadata column whose groups are held out whole
    ablation: bool = False  # also try each feature group alone, and left out
    seed: int = 0  # of the folds and the sampling

    def __post_init__(self) -> None:
        if self.folds < 2:
            raise ErrmineError(f"cross-validation needs two folds or more, not {self.folds}")
        if not 0 <= self.seed <= MAX_SEED:
            raise ErrmineError(f"the seed must be from 0 to {MAX_SEED}, not {self.seed}")


@dataclass(frozen=True)
class Table:
    """One table of results, and the kind of figure that suits it."""

    name: str  # its key in JSON, and its file's name
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[Any]]
    plot: Literal["bars", "lines", "matrix", "calibration"] | None = None

    def records(self) -> list[dict[str, Any]]:
        """Each row as a dict, keyed by the header."""
        return [dict(zip(self.header, row, strict=True)) for row in self.rows]


@dataclass
class Report:
    """The results of an evaluation or an experiment. `headline` has its main figures, by name."""

    title: str
    tables: list[Table] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    headline: dict[str, float] = field(default_factory=dict)

    def table(self, name: str) -> Table:
        """The table of that name. Raises KeyError if the report has none."""
        return {table.name: table for table in self.tables}[name]
