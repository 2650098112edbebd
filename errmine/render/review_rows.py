"""The rows of a review sheet that a page carries, so that the sheet that it downloads loses no earlier verdict."""

from errmine.review.verdicts import Review

_TELLING_COLUMNS = ("code", "detail", "suggestion")


def earlier_rows(review: Review, hints: bool = False) -> list[dict[str, object]]:
    """The sheets' rows, for `earlier` in review.js. With `hints`, less the cells that give an answer away."""
    rows = []
    for verdict in review.verdicts:
        cells = {column: cell for column, cell in verdict.cells.items() if not (hints and column in _TELLING_COLUMNS)}
        rows.append(cells | {"start": verdict.start, "end": verdict.end, "verdict": cells["verdict"].casefold()})
    return rows
