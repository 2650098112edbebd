"""JSON Lines. Output is ASCII, so that no control character or line separator can reach a reader raw."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from errmine.classifier.results import Prediction
from errmine.records import Analysis, Failure, Finding

if TYPE_CHECKING:
    from errmine.profiles.profile import Profile


def finding_json(finding: Finding) -> dict[str, Any]:
    names = ("start", "end", "original", "suggestion", "code", "detail", "severity", "confidence")
    fields = {name: getattr(finding, name) for name in names}
    if finding.transfer:
        fields["transfer"] = list(finding.transfer)
    if finding.rule:
        fields["rule"] = finding.rule
    if finding.message:
        fields["message"] = finding.message
    return fields


def result_json(result: Analysis | Prediction | Failure) -> dict[str, Any]:
    if isinstance(result, Analysis):
        return {"id": result.document.id, "findings": list(map(finding_json, result.findings))}
    if isinstance(result, Prediction) and result.explanation:
        return asdict(result)
    return {name: getattr(result, name) for name in result.__match_args__ if name != "explanation"}


def results(items: Iterable[Analysis | Prediction | Failure]) -> Iterator[str]:
    return (json.dumps(result_json(item)) + "\n" for item in items)


def profile_rows(profile: "Profile") -> Iterator[str]:
    return (json.dumps(row._asdict()) + "\n" for row in profile.rows)
