"""The user's own verdicts on findings."""

from pathlib import Path
from typing import Annotated

from errmine.api.reviewing import read_review
from errmine.review.verdicts import Review

from .groups import Options, panel_option


def review(
    review: Annotated[
        list[Path] | None,
        panel_option("Tagging", "Leave out the findings that this sheet calls wrong.", "--review", metavar="SHEET"),
    ] = None,
) -> Review:
    """The option of every command that can leave out dismissed findings."""
    return read_review(*review or ())


ReviewOptions = Annotated[Review, Options(review)]
