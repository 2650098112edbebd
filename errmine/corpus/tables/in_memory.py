"""Records that are in memory already: dicts, or the rows of a pandas DataFrame."""

from collections.abc import Iterator
from typing import Any

from errmine.corpus.errors import UnreadableError
from errmine.corpus.tables.json_rows import Record, as_record


def numbered(records: Any) -> Iterator[tuple[Any, Record]]:
    """Pair each dict with its number from 0, or each row of a DataFrame with its label in the index."""
    if hasattr(records, "itertuples"):
        return _frame_records(records)
    return enumerate(map(as_record, records))


def _frame_records(frame: Any) -> Iterator[tuple[Any, Record]]:
    """An index with a name is a column too."""
    named_levels = [name for name in frame.index.names if name is not None and name not in frame.columns]
    table = frame.reset_index(named_levels) if named_levels else frame
    if repeated := list(table.columns[table.columns.duplicated()]):
        raise UnreadableError(f"has two `{repeated[0]}` columns: rename one")
    names = list(table.columns)
    for label, cells in zip(frame.index, table.itertuples(index=False, name=None), strict=True):
        yield label, dict(zip(names, map(_without_arrays, cells), strict=True))


def _without_arrays(cell: Any) -> Any:
    """A frame that was read from Parquet holds its lists as NumPy arrays."""
    return cell.tolist() if getattr(cell, "ndim", 0) else cell
