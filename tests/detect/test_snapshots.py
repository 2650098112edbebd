"""The errors found in whole texts of several genres. After a change that is meant: `UPDATE_SNAPSHOTS=1 pytest`."""

import os

import pytest
from support import ROOT

import errmine

GENRES = ROOT / "tests" / "data" / "genres"
SURE = 0.65  # processors round the network's arithmetic differently, so a flag near the threshold may come and go


def rows(path):
    (analysis,) = errmine.analyze(errmine.read(path))
    return [
        (str(found.start), repr(found.original), found.code, repr(found.suggestion), f"{found.confidence:.2f}")
        for found in analysis.errors
    ]


def places(found, least=0):
    return {(start, original) for start, original, *_, confidence in found if float(confidence) >= least}


@pytest.mark.parametrize("path", sorted(set(GENRES.iterdir()) - set(GENRES.glob("*.tsv"))), ids=lambda path: path.name)
def test_the_findings_are_those_on_record(path):
    now, snapshot = rows(path), path.with_suffix(".tsv")
    if os.environ.get("UPDATE_SNAPSHOTS"):
        snapshot.write_text("".join("\t".join(row) + "\n" for row in now), encoding="utf-8")
    recorded = [line.split("\t") for line in snapshot.read_text(encoding="utf-8").splitlines()]
    assert places(recorded, SURE) <= places(now)
    assert places(now, SURE) <= places(recorded)
    assert {tuple(row[:4]) for row in recorded if float(row[4]) >= 0.9 and row[3] != "None"} <= {row[:4] for row in now}
