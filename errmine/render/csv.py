"""Tidy CSV in which no cell can run as a formula."""

import csv
import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from tempfile import SpooledTemporaryFile
from typing import TYPE_CHECKING

from errmine.classifier.results import Prediction
from errmine.excerpts import whole_sentence
from errmine.profiles.hits import label_columns
from errmine.records import Analysis, Failure
from errmine.render.plain import Positions, visible
from errmine.review.sheet import FORMULA_OPENERS

if TYPE_CHECKING:
    from errmine.profiles.profile import Profile

_FINDING_FIELDS = ("start", "end", "original", "suggestion", "code", "detail", "severity", "confidence", "rule")
_FINDING_COLUMNS = ("id", "line", "column", *_FINDING_FIELDS, "transfer", "sentence", "error", "l1", "author")
_PREDICTION_COLUMNS = ("id", "language", "family", "reason", "error")
_MATRIX_COLUMNS = ("id", "group", "writer", "words", "errors")
_HELD_IN_MEMORY = 20_000_000  # bytes
MATRIX_MIN_DOCUMENTS = 3  # a type finer than a code needs this many documents to get a column


class _Echo:
    """A file that gives back what is written to it, so that `csv.writer.writerow` returns each line."""

    def write(self, line: str) -> str:
        return line


def table(header: Sequence[str], rows: Iterable[Sequence[object]], keep_lines: bool = False) -> Iterator[str]:
    """The lines of a CSV file. Line breaks in cells become spaces, unless `keep_lines`."""
    writer = csv.writer(_Echo())
    for row in chain([header], rows):
        yield writer.writerow([_cell(value, keep_lines) for value in row])


def _cell(value: object, keep_lines: bool) -> object:
    if isinstance(value, str):
        value = visible(value, keep_lines)
        return f"'{value}" if value.lstrip().startswith(FORMULA_OPENERS) else value  # the apostrophe keeps it text
    return f"{value:.6g}" if isinstance(value, float) else value


def labelled_table(
    header: Sequence[str], records: Iterable[Mapping[str, object]], keep_lines: bool = False
) -> Iterator[str]:
    """A table with a column for every other key that the records have, after those of `header`.

    The last document may bring a new label, so the records wait, on disk if they are many, until all are seen.
    """
    names = dict.fromkeys(header)
    with SpooledTemporaryFile(_HELD_IN_MEMORY, "w+", encoding="ascii") as held:
        for record in records:
            names.update(dict.fromkeys(record))
            held.write(json.dumps(record) + "\n")
        held.seek(0)
        rows = (list(map(record.get, names)) for record in map(json.loads, held))
        yield from table(list(names), rows, keep_lines)


def findings(items: Iterable[Analysis | Failure]) -> Iterator[str]:
    """A row for each finding, with its sentence and its document's labels, and one for each unread document."""
    return labelled_table(_FINDING_COLUMNS, (record for item in items for record in _finding_records(item)))


def _finding_records(item: Analysis | Failure) -> Iterator[Mapping[str, object]]:
    if isinstance(item, Failure):
        yield {"id": item.id, "error": item.error}
        return
    document, positions = item.document, Positions(item.document.text)
    taken = (*_FINDING_COLUMNS, "message") if item.user_codes else _FINDING_COLUMNS
    labels = label_columns(document.l1, document.author, document.metadata, taken)
    for finding in item.findings:
        line, column = positions(finding.start)
        sentence = "".join(whole_sentence(item, finding.start, finding.end))
        place = {"id": document.id, "line": line, "column": column, "sentence": " ".join(sentence.split())}
        fields = {name: getattr(finding, name) for name in _FINDING_FIELDS}
        if finding.message:
            fields["message"] = finding.message
        yield place | fields | {"transfer": " ".join(finding.transfer)} | labels


def predictions(items: Iterable[Prediction | Failure], languages: Sequence[str]) -> Iterator[str]:
    """A row for each document, with a column for each language's probability."""

    def row(item: Prediction | Failure) -> Sequence[object]:
        if isinstance(item, Failure):
            record: dict[str, object] = {"id": item.id, "error": item.error}
        else:
            record = {"id": item.id, "language": item.language, "family": item.family, "reason": item.reason}
        probabilities = {} if isinstance(item, Failure) else item.probabilities
        return [*map(record.get, _PREDICTION_COLUMNS), *map(probabilities.get, languages)]

    return table((*_PREDICTION_COLUMNS, *languages), map(row, items))


def profile_rows(profile: "Profile") -> Iterator[str]:
    """A row for each type in each group."""
    from errmine.profiles.rows import Row

    return table(Row._fields, profile.rows)


def matrix(profile: "Profile") -> Iterator[str]:
    """A row for each document: its labels, then a column for each code and each finer type in a few documents."""
    tally = profile.tally
    documents_with = (tally.counts > 0).sum(axis=0)
    kept = [
        at for at, kind in enumerate(tally.types) if kind.level == "code" or documents_with[at] >= MATRIX_MIN_DOCUMENTS
    ]
    kept.sort(key=lambda at: (tally.types[at].code, tally.types[at].detail))
    kinds = [tally.types[at] for at in kept]
    features = [f"{kind.code}:{kind.detail}" if kind.detail else kind.code for kind in kinds]
    counts = tally.counts[:, kept].astype(int)
    labels = [label_columns(entry.l1, entry.author, entry.metadata, _MATRIX_COLUMNS) for entry in tally.entries]
    label_names = list(dict.fromkeys(name for its_labels in labels for name in its_labels))

    def rows() -> Iterator[Sequence[object]]:
        for number, (entry, its_labels) in enumerate(zip(tally.entries, labels, strict=True)):
            group = profile.grouping.names[entry.cell]
            (its_counts,) = counts[[number]].toarray().tolist()  # a row at a time, since all would not fit in memory
            label_cells = map(its_labels.get, label_names)
            yield entry.id, group, entry.writer, entry.words, entry.errors, *label_cells, *its_counts

    return table([*_MATRIX_COLUMNS, *label_names, *features], rows())
