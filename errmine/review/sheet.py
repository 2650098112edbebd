"""Read a review sheet: the CSV that `search` and the pages write, with its `verdict` column filled in."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from errmine.labels import cell_text
from errmine.records import ErrmineError

_NEEDED_COLUMNS = ("id", "start", "end")
_OFFSET = re.compile(r"(\d{1,15})(?:\.0)?")
FORMULA_OPENERS = tuple("=+-@＝＋－＠")  # a spreadsheet runs a cell that starts with one of these


@dataclass(frozen=True, slots=True)
class Verdict:
    """One row of a sheet. `left + match + right` is the sentence as it stood when the finding was judged."""

    id: str
    start: int
    end: int
    is_right: bool
    code: str = ""  # empty for whichever error is at that place
    detail: str = ""
    suggestion: str = ""
    left: str = ""
    match: str | None = None  # None if the sheet has no such column
    right: str = ""
    cells: Mapping[str, str] = field(default_factory=dict, compare=False)  # the whole row, to write it out again

    def __str__(self) -> str:
        quoted = f' "{self.match}"' if self.match else ""
        return f"{self.id}{quoted} at {self.start}"


def read_verdicts(path: Path) -> Iterator[Verdict]:
    """The rows that have a verdict. A row that can't be understood stops the run, so that no decision is lost."""
    from errmine.corpus.metadata import sheet_rows

    for row in sheet_rows(path, "verdict"):
        cells = {column: _as_written(value) for column, value in row.items()}
        if not cells.get("verdict"):
            continue
        try:
            yield _verdict(cells)
        except ErrmineError as error:
            raise ErrmineError(f"{path}: {error}") from error


def _verdict(cells: Mapping[str, str]) -> Verdict:
    """The verdict in a row whose `verdict` cell is filled."""
    for column in _NEEDED_COLUMNS:
        if not cells.get(column):
            raise ErrmineError(f"a row with a verdict has no `{column}`")
    row_name = f"the row for {cells['id']} at {cells['start']}"
    verdict = cells["verdict"].casefold()
    if verdict not in ("right", "wrong"):
        raise ErrmineError(f"{row_name} has the verdict {cells['verdict']!r}: write right or wrong, or leave it empty")
    start, end = _offset(cells["start"]), _offset(cells["end"])
    if start is None or end is None or start > end:
        raise ErrmineError(f"{row_name} has a `start` or `end` that is no place in a text")
    return Verdict(
        id=cells["id"],
        start=start,
        end=end,
        is_right=verdict == "right",
        code=cells.get("code", ""),
        detail=cells.get("detail", ""),
        suggestion=cells.get("suggestion", ""),
        left=cells.get("left", ""),
        match=cells.get("match"),
        right=cells.get("right", ""),
        cells=cells,
    )


def _offset(cell: str) -> int | None:
    """A cell's whole number, which a spreadsheet may have saved as `12.0`. None if it holds anything else."""
    number = _OFFSET.fullmatch(cell)
    return int(number[1]) if number else None


def _as_written(value: object) -> str:
    """A cell's text, less the apostrophe that kept a spreadsheet from running it as a formula."""
    text = cell_text(value)
    unguarded = text.removeprefix("'").lstrip()
    return unguarded if unguarded.startswith(FORMULA_OPENERS) else text
