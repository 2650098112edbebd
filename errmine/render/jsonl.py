"""JSON Lines. Output is ASCII, so that no control character or line separator can reach a reader raw."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from errmine.records import Analysis, Failure, Finding, Prediction

if TYPE_CHECKING:
    from errmine.profiles.profile import Profile


def finding_json(finding: Finding) -> dict[str, Any]:
    names = ("start", "end", "original", "suggestion", "code", "detail", "severity", "confidence")
    fields = {name: getattr(finding, name) for name in names}
    if finding.transfer:
        fields["transfer"] = list(finding.transfer)
    if finding.rule:
        fields["rule"] = finding.rule
    return fields


def results(items: Iterable[Analysis | Prediction | Failure]) -> Iterator[str]:
    for item in items:
        if isinstance(item, Analysis):
            fields = {"id": item.document.id, "findings": list(map(finding_json, item.findings))}
        else:
            fields = {name: getattr(item, name) for name in item.__match_args__}
            if fields.pop("explanation", None):
                fields = asdict(item)
        yield json.dumps(fields) + "\n"


def profile_rows(profile: "Profile") -> Iterator[str]:
    return (json.dumps(row._asdict()) + "\n" for row in profile.rows)
