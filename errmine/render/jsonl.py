"""JSON Lines. Output is ASCII, so that no control character or line separator can reach a reader raw."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, fields
from typing import TYPE_CHECKING, Any

from errmine.records import Analysis, Failure

if TYPE_CHECKING:
    from errmine.classifier.results import Prediction
    from errmine.profiles.profile import Profile


def results(items: Iterable[Analysis | Prediction | Failure]) -> Iterator[str]:
    """A line for each document."""
    return (json.dumps(result_json(item)) + "\n" for item in items)


def profile_rows(profile: Profile) -> Iterator[str]:
    """A line for each row of a profile.

    A profile has tens of thousands of rows and few distinct values, so this encodes it a column at a time.
    """
    from errmine.profiles.rows import Row

    line = "{" + ", ".join(f'"{name}": %s' for name in Row._fields) + "}\n"
    columns = map(_each_as_json, zip(*profile.rows, strict=True))
    return (line % values for values in zip(*columns, strict=True))


def result_json(result: Analysis | Prediction | Failure) -> dict[str, Any]:
    """The fields of one document's line. A prediction has `explanation` only if one was asked for."""
    if isinstance(result, Analysis):
        return {"id": result.document.id, "findings": [finding.to_json() for finding in result.findings]}
    if isinstance(result, Failure) or result.explanation:
        return asdict(result)
    # `asdict` copies every value, which is slow.
    return {field.name: getattr(result, field.name) for field in fields(result) if field.name != "explanation"}


def _each_as_json(values: Sequence[object]) -> Iterator[str]:
    """The JSON of each number, string or None. Equal values are encoded once, and all in one call."""
    distinct = list(set(values))
    one_on_each_line = json.dumps(distinct, separators=("\n", ":")).removeprefix("[").removesuffix("]")
    json_of = dict(zip(distinct, one_on_each_line.split("\n"), strict=True))
    return map(json_of.__getitem__, values)
