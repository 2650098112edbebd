"""JSON Lines. Output is ASCII, so that no control character or line separator can reach a reader raw."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator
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
    """A line for each row of a profile."""
    return (json.dumps(row._asdict()) + "\n" for row in profile.rows)


def result_json(result: Analysis | Prediction | Failure) -> dict[str, Any]:
    """The fields of one document's line. A prediction has `explanation` only if one was asked for."""
    if isinstance(result, Analysis):
        return {"id": result.document.id, "findings": [finding.to_json() for finding in result.findings]}
    if isinstance(result, Failure) or result.explanation:
        return asdict(result)
    # `asdict` copies every value, which is slow.
    return {field.name: getattr(result, field.name) for field in fields(result) if field.name != "explanation"}
