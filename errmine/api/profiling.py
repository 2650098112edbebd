"""Compare the errors of groups of writers."""

from __future__ import annotations

import logging
from typing import TYPE_CHECKING

from errmine.api.tagging import Texts, analyze, documents
from errmine.languages import Languages, bundled_languages
from errmine.profiles.design import Design
from errmine.required_labels import require_labels
from errmine.review.verdicts import Review

if TYPE_CHECKING:
    from errmine.profiles.profile import Profile

log = logging.getLogger("errmine")


def profile(
    texts: Texts,
    design: Design | None = None,
    languages: Languages | None = None,
    *,
    examples: bool = True,
    review: Review | None = None,
) -> Profile:
    """Each group's error rates, and where they differ from a comparison group's.

    A `review` leaves out the findings that it calls wrong, and gives the precision of each code that it judges.
    """
    from errmine.profiles.building import build

    design, languages = design or Design(), languages or bundled_languages()
    labelled = require_labels(documents(texts), design.needed_columns, languages)
    built = build(analyze(labelled), design, languages, review or Review(), examples)
    for failure in built.failures:
        log.warning("%s: %s", failure.id, failure.error)
    return built
