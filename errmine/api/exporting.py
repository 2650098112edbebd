"""Turn results into plain records, for pandas or any other table."""

from collections.abc import Iterable, Iterator
from typing import Any

from errmine.classifier.results import Prediction
from errmine.records import Analysis, ErrmineError, Failure, Finding
from errmine.render.jsonl import result_json

Record = dict[str, Any]


def to_records(results: object) -> list[Record]:
    """Dicts with every field of the JSON Lines output, ready for `pandas.DataFrame`.

    Takes findings, analyses, predictions, failures, a profile or its rows; one, or any number. An analysis gives a
    record for each of its findings, with its document's id and labels. A failure gives its `id` and `error`.
    """
    return list(_records(results))


def _records(result: object) -> Iterator[Record]:
    if isinstance(result, Finding):
        yield _finding_record(result)
    elif isinstance(result, Analysis):
        document = result.document
        labels = {"id": document.id, "l1": document.l1, "author": document.author}
        for finding in result.findings:
            record = labels | _finding_record(finding)
            yield record | {column: label for column, label in document.metadata.items() if column not in record}
    elif isinstance(result, Prediction | Failure):
        yield result_json(result)
    elif hasattr(result, "_asdict"):  # a profile's row, or a search's hit
        yield result._asdict()
    elif hasattr(result, "rows"):  # a profile
        yield from _records(result.rows)
    elif isinstance(result, Iterable) and not isinstance(result, str | bytes):
        for member in result:
            yield from _records(member)
    else:
        raise ErrmineError(f"records are made of findings, analyses, profile rows or predictions, not {result!r:.60}")


def _finding_record(finding: Finding) -> Record:
    """A finding's JSON fields, and those that JSON leaves out when empty: every row needs the same columns."""
    return finding.to_json() | {
        "transfer": list(finding.transfer),
        "rule": finding.rule,
        "message": finding.message,
    }
