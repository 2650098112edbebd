"""Give the user the last word on every finding."""

from pathlib import Path

from errmine.api.reading import FilePath
from errmine.review.sheet import read_verdicts
from errmine.review.verdicts import Review


def read_review(*sheets: FilePath) -> Review:
    """The verdicts in review sheets. `apply(analyses)` then leaves out the findings that they call wrong."""
    return Review(verdict for sheet in sheets for verdict in read_verdicts(Path(sheet)))
