"""What a page says about how it was made."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from errmine.labels import short_list
from errmine.render.plain import counted
from errmine.review.verdicts import Review
from errmine.settings import Settings


@dataclass(frozen=True)
class Provenance:
    """The inputs and options of a run."""

    paths: Sequence[str] = ()
    filters: Sequence[str] = ()
    settings: Settings | None = None  # None if they are not known
    gold: bool = False
    review: Review = field(default_factory=Review)

    def corpus(self) -> str:
        """The files and filters. These may name students, so they are not for a student's own sheet."""
        paths = short_list("standard input" if path == "-" else path for path in self.paths)
        return f"Corpus: {paths or 'given through Python'}. Filters: {'; '.join(self.filters) or 'none'}."

    def method(self) -> str:
        """The settings that decided the findings."""
        facts = ["the corpus's own edits"] if self.gold else []
        if self.settings is not None:
            facts.append(_chosen_codes(self.settings))
            if not self.gold:
                facts += _tagger_settings(self.settings)
        if self.review.verdicts:
            facts.append(f"a review sheet with {counted(len(self.review.verdicts), 'verdict')}")
        return f"Settings: {'; '.join(facts) or 'given through Python'}."


def _chosen_codes(settings: Settings) -> str:
    codes = f"codes: {', '.join(settings.only) or 'all'}"
    return f"{codes}, less {', '.join(settings.ignore)}" if settings.ignore else codes


def _tagger_settings(settings: Settings) -> list[str]:
    """The settings that do not apply to a corpus's own edits."""
    facts = [
        f"dialect: {settings.dialect}",
        f"minimum confidence: {settings.min_confidence}",
        f"LanguageTool: {'on' if settings.languagetool else 'off'}",
        counted(len(settings.allow), "allowed word"),
    ]
    if settings.dictionary:
        facts.append(f"a dictionary of {counted(len(settings.dictionary), 'word')}")
    if settings.rules:
        facts.append(f"{counted(len(settings.rules), 'rule')} of your own")
    return facts
