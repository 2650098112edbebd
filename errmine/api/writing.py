"""Write results in any of the command line's formats."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from errmine.api.reading import FilePath
from errmine.classifier.results import Prediction
from errmine.evaluation.report import Report
from errmine.profiles.hits import Concordance
from errmine.records import Analysis, Correction, ErrmineError, Failure
from errmine.review.verdicts import Review
from errmine.settings import Settings
from errmine.streams import first_readable

if TYPE_CHECKING:
    from errmine.render.formats import Format


def write(
    results: object,
    output: FilePath | None = None,
    format: str | None = None,
    *,
    hints: bool = False,
    notes: bool = False,
    settings: Settings | None = None,
    review: Review | None = None,
    gold: bool = False,
    force: bool = False,
) -> None:
    """Write analyses, corrections, predictions, a search, a profile or a report, as their command would.

    `output` is a file or a folder; without it, the results are printed. Its extension sets the format, unless `format`
    does. `settings`, `review` and `gold` say how the results were made, for the formats that state this. They do not
    change the results. Without `force`, only a file that errmine wrote is replaced.
    """
    from errmine.render import formats
    from errmine.render.provenance import Provenance
    from errmine.render.writer import Writer, check_hints

    path = None if output is None else Path(output)
    table, first, results = _identify(results)
    chosen = formats.choose(table, format, path, text_as=_own_extension(first))
    check_hints(chosen, hints)
    if "texts" in chosen.shows:
        raise ErrmineError(f"{chosen.name} shows the texts, which a Prediction does not hold: use `errmine classify`")
    Writer(chosen, path, force).write(
        results,
        hints=hints,
        notes=notes,
        provenance=Provenance(settings=settings, gold=gold, review=review or Review()),
        encoding=None,
        paths=(),
        languages=sorted(first.probabilities) if isinstance(first, Prediction) else (),
        unit="document",
        run=None,
    )


def _identify(results: Any) -> tuple[list[Format], object, object]:
    """The table of formats for these results, the first readable result of a stream, and the results again."""
    from errmine.render import formats

    if isinstance(results, Concordance):
        return formats.HITS, None, results
    if isinstance(results, Report):
        return formats.REPORTS, None, results
    if hasattr(results, "rows_by_group"):  # a Profile, whose module is slow to import
        return formats.PROFILES, None, results

    is_stream = isinstance(results, Iterable) and not isinstance(results, str | bytes)
    first, stream = first_readable(results if is_stream else [results])
    if first is None:
        failure = next(stream, None)
        cause = f": {failure.id}: {failure.error}" if isinstance(failure, Failure) else ""
        raise ErrmineError(f"there are no results to write{cause}")
    tables = {Analysis: formats.FINDINGS, Correction: formats.CORRECTIONS, Prediction: formats.PREDICTIONS}
    if type(first) not in tables:
        kinds = "analyses, corrections, predictions, a search, a profile or a report"
        raise ErrmineError(f"what is written must be {kinds}, not {first!r:.60}")
    return tables[type(first)], first, stream


def _own_extension(result: object) -> list[str]:
    """A corrected text may keep the extension of the file that it came from."""
    from errmine.correction import saving

    return [saving.extension(result.document).lower().removeprefix(".")] if isinstance(result, Correction) else []
