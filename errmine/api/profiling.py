"""Compare the errors of groups of writers."""

from __future__ import annotations

from typing import TYPE_CHECKING

from errmine.api.tagging import Texts, analyze, readable
from errmine.languages import Languages, bundled_languages
from errmine.profiles.design import Design

if TYPE_CHECKING:
    from errmine.profiles.profile import Profile


def profile(
    texts: Texts, design: Design | None = None, languages: Languages | None = None, *, examples: bool = True
) -> Profile:
    """Each group's error rates, and where they differ from a comparison group's."""
    from errmine.profiles.profile import build

    return build(readable(analyze(texts)), design or Design(), languages or bundled_languages(), examples)
