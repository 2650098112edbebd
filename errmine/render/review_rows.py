"""The verdicts that a page was made with. It carries them, so that a sheet downloaded from it repeats them."""

from errmine.review.verdicts import Review

_ANSWER_COLUMNS = ("code", "detail", "suggestion")


def earlier_rows(review: Review, hints: bool = False) -> list[dict[str, object]]:
    """The sheets' rows, for `earlier` in review.js. With `hints`, less the cells that give an answer away."""
    left_out = _ANSWER_COLUMNS if hints else ()
    rows: list[dict[str, object]] = []
    for verdict in review.verdicts:
        cells = {column: cell for column, cell in verdict.cells.items() if column not in left_out}
        tidied = {"start": verdict.start, "end": verdict.end, "verdict": "right" if verdict.is_right else "wrong"}
        rows.append({**cells, **tidied})
    return rows
