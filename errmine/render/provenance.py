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
    settings: Settings = field(default_factory=Settings)
    gold: bool = False
    review: Review = field(default_factory=Review)

    def corpus(self) -> str:
        """The files and filters. These may name students, so they are not for a student's own sheet."""
        paths = short_list("standard input" if path == "-" else path for path in self.paths)
        return f"Corpus: {paths or 'given through Python'}. Filters: {'; '.join(self.filters) or 'none'}."

    def method(self) -> str:
        """The settings that decided the findings."""
        settings = self.settings
        codes = ", ".join(settings.only) or "all"
        if settings.ignore:
            codes += f", less {', '.join(settings.ignore)}"
        facts = [f"codes: {codes}"]
        if self.gold:
            facts.insert(0, "the corpus's own edits")
        else:
            facts += [
                f"dialect: {settings.dialect}",
                f"minimum confidence: {settings.min_confidence}",
                f"LanguageTool: {'on' if settings.languagetool else 'off'}",
                counted(len(settings.allow), "allowed word"),
            ]
            if settings.rules:
                facts.append(f"{counted(len(settings.rules), 'rule')} of your own")
        if self.review.verdicts:
            facts.append(f"a review sheet with {counted(len(self.review.verdicts), 'verdict')}")
        return f"Settings: {'; '.join(facts)}."
